"""Chapter 18: censored data."""

from collections.abc import Sequence
from typing import Any

import numpy as np

import infocrit as ic
from infocrit.coursework import (
    Choice,
    Formula,
    Number,
    Problem,
    Written,
    data_code,
    exercise,
    positive,
    real,
    require,
    require_clear_winner,
    whole,
)

Times = Sequence[float]
Flags = Sequence[int]
DROPPED = "The censored times carry information too."
AS_EVENTS = "A censored time is not an event."


def _listed(y: Times, seen: Flags) -> str:
    return ", ".join(
        f"{time}{'' if event else '+'}" for time, event in zip(y, seen, strict=True)
    )


def _study_code(y: Times, seen: Flags) -> str:
    # The chapter's functions use `seen` as a mask, and would misread ones and zeros.
    return f"{data_code(y=y, status=seen)}\nseen = status == 1"


def _small_study(rng: np.random.Generator) -> dict[str, Any]:
    return {
        "y": np.sort(rng.choice(np.arange(2, 30), size=8, replace=False)),
        "seen": rng.permutation([1, 1, 1, 1, 1, 0, 0, 0]),
    }


def _large_study(rng: np.random.Generator) -> dict[str, Any]:
    shapes = [rng.weibull(2.5, 40), rng.lognormal(0, 0.9, 40), rng.exponential(1, 40)]
    lives, limits = 30 * shapes[rng.integers(3)], rng.uniform(10, 90, 40)
    return {
        "y": np.ceil(np.minimum(lives, limits)).astype(int).tolist(),
        "seen": (lives <= limits).astype(int).tolist(),
    }


BEARINGS = _large_study(np.random.default_rng(1))
SEEDS = _large_study(np.random.default_rng(2))


@exercise("18.1", "Eight pumps", "easy", draw=_small_study)
def pumps(
    y: Times = (3, 6, 7, 11, 14, 18, 24, 27), seen: Flags = (1, 1, 0, 1, 1, 0, 1, 0)
) -> Problem:
    n, d, watched = len(y), sum(seen), sum(y)
    loglik = d * (np.log(d / watched) - 1)
    return Problem(
        f"""
        Eight pumps ran for {_listed(y, seen)} months. A plus sign marks a pump that
        was still working when last seen. Fit an exponential distribution.
        """,
        Number(
            "Estimate the median lifetime, in months.",
            np.log(2) * watched / d,
            decimals=1,
            mistakes={
                watched / d: "That is the mean.",
                np.log(2) * watched / n: AS_EVENTS,
                np.log(2) * np.dot(y, seen) / d: DROPPED,
            },
        ),
        Number(
            "Find the AIC.",
            ic.aic(loglik, 1),
            decimals=1,
            mistakes={
                ic.aic(loglik, 2): "The exponential has no separate variance.",
                ic.aic(n * (np.log(n / watched) - 1), 1): AS_EVENTS,
            },
        ),
        hint="Count the events and the total time. The median is where $S$ is a half.",
    )


@exercise("18.2", "Kaplan-Meier by hand", "easy", draw=_small_study)
def kaplan_meier(
    y: Times = (2, 5, 6, 9, 12, 16, 21, 25), seen: Flags = (1, 0, 1, 1, 0, 1, 1, 0)
) -> Problem:
    events = sum(seen[:6])
    require(seen[5] and events < 6, "censoring would play no part")
    survival = np.prod(1 - np.array(seen[:6]) / np.arange(8, 2, -1))
    return Problem(
        f"""
        Eight seeds were watched for {_listed(y, seen)} days. A plain number is the day
        of germination. A plus sign marks a seed that was lost before it germinated.
        """,
        Number(
            f"Estimate the chance that a seed takes more than {y[5]} days.",
            survival,
            decimals=3,
            mistakes={
                2 / 8: AS_EVENTS,
                1 - events / 8: "A seed that has been lost is no longer at risk.",
                1 - events / sum(seen): DROPPED,
                survival * 3 / 2: f"The germination on day {y[5]} counts too.",
            },
        ),
        Written(
            "The lost seeds were eaten by birds, which prefer those about to sprout. "
            "Is your estimate too high or too low?",
            "Too high. The censoring is informative: the lost seeds would have "
            "germinated sooner than those that remained.",
        ),
        hint="At each germination, count the seeds that were still being watched.",
    )


@exercise("18.3", "A family for the bearings", "medium", draw=_large_study)
def bearings(y: Times = BEARINGS["y"], seen: Flags = BEARINGS["seen"]) -> Problem:
    families = ["exponential", "weibull", "lognormal"]
    fits = ic.fit_distributions(y, families, observed=seen)
    bics = [float(ic.bic(fit.loglik, fit.k, sum(seen))) for fit in fits]
    require_clear_winner(bics)
    best = fits[int(np.argmin(bics))]
    return Problem(
        """
        The array `y` holds simulated running times of 40 bearings, in days, and `seen`
        is true for those that failed. Compare the exponential, Weibull and lognormal
        families by BIC, with the number of events as its sample size.
        """,
        Choice("Which family wins?", best.name, families),
        Number(
            "What is its BIC?",
            min(bics),
            decimals=2,
            mistakes={best.bic: "That counts the rows.", best.aic: "That is its AIC."},
        ),
        Number(
            "What is its median lifetime?",
            best.distribution.median(),
            decimals=1,
            mistakes={np.median(y): "That is the median of the times as recorded."},
        ),
        hint="Look at the argument `bic_n` of "
        "`ic.compare`. Each fit has a `distribution`.",
        setup=_study_code(y, seen),
    )


@exercise("18.4", "The wrong tail", "medium", draw=_large_study)
def planted_error(y: Times = SEEDS["y"], seen: Flags = SEEDS["seen"]) -> Problem:
    (right,) = ic.fit_distributions(y, ["weibull"], observed=seen)
    (uncensored,) = ic.fit_distributions(y, ["weibull"])
    return Problem(
        """
        A colleague fits a Weibull distribution to the right-censored times `y`, where
        `seen` marks the events. They maximise this function, and the search converges.

        ```python
        from scipy import stats


        def loglik(shape, scale):
            model = stats.weibull_min(shape, scale=scale)
            return np.where(seen, model.logpdf(y), model.logcdf(y)).sum()
        ```
        """,
        Written(
            "What does this code assume about the censored times? Which way will the "
            "estimated lifetimes be wrong?",
            "That each event happened before its censoring time, not after it. The "
            "lifetimes will be too short.",
        ),
        Number(
            "Find the right estimate of the scale.",
            right.params["scale"],
            decimals=1,
            mistakes={
                uncensored.params["scale"]: AS_EVENTS,
                right.params["shape"]: "That is the shape.",
            },
        ),
        hint="Say in words which event has the probability `model.cdf(y)`.",
        setup=_study_code(y, seen),
    )


@exercise("18.5", "A single inspection", "medium")
def one_inspection() -> Problem:
    return Problem(
        r"""
        We switch on $n$ lamps and come back once, at time $c$. We find that $d$ have
        failed, with $0 < d < n$, but not when. Their lifetimes are exponential with
        rate $\lambda$.
        """,
        Formula(
            r"Find $\hat\lambda$.",
            "-log(1 - d/n)/c",
            positive("c") | whole("d", 1, 8) | whole("n", 9),
            mistakes={
                "d/(n c)": "The lamps that failed did not burn for the whole time.",
                "-log(d/n)/c": "That exchanges the failures and the survivors.",
            },
        ),
        Written(
            "By how much does the AIC of a Weibull model exceed the exponential's, if "
            "we count its two parameters? Is that evidence for a constant hazard?",
            "By exactly 2, since both fit the share that failed perfectly. It is no "
            "evidence: one inspection cannot show the shape of the hazard.",
        ),
        hint="No lamp contributes a density. What is the probability of what we saw?",
    )


@exercise("18.6", "The Weibull's profile", "hard")
def weibull_profile() -> Problem:
    symbols = positive("a A") | whole("d") | real("B")
    return Problem(
        r"""
        Write the Weibull's survival function as $S(y) = \exp(-b y^a)$, with shape $a$.
        A censored sample has $d$ events. Let $A = \sum y_i^a$ over all the times, and
        $B = \sum \log y_i$ over the events alone.
        """,
        Formula(
            "For a fixed shape, which $b$ maximises the likelihood?",
            "d/A",
            symbols,
            mistakes={"A/d": "A larger $b$ means shorter lives."},
        ),
        Formula(
            "Put that value back to find the profile log-likelihood, with every "
            "constant kept.",
            "d log(a) + d log(d/A) + (a - 1) B - d",
            symbols,
            mistakes={
                "d log(a) + d log(d/A) + (a - 1) B": "What becomes of $-bA$?",
                "d log(d/A) + (a - 1) B - d": "Differentiating $y^a$ brings down $a$.",
            },
        ),
        hint="The density is $-S'(y)$. Every time contributes $\\log S$, and an event "
        "contributes the logarithm of the hazard as well.",
    )


@exercise("18.7", "A partial likelihood in full", "hard")
def partial_likelihood() -> Problem:
    return Problem(
        r"""
        Two smokers have the times 2 and 7+, and three non-smokers have 3+, 5 and 8+. A
        plus sign marks censoring. In Cox's model, a smoker's hazard is $u = e^\beta$
        times a non-smoker's.
        """,
        Formula(
            "Write the partial likelihood.",
            "u/((2u + 3)(u + 2))",
            positive("u"),
            up_to="factor",
            parameters="u",
            mistakes={
                "u/((2u + 3)(u + 3))": "Someone was censored between the two events.",
                "u/(2u + 3)^2": "The set of people at risk shrinks as time passes.",
            },
        ),
        Number(
            r"Find $\hat u$.",
            "sqrt(3)",
            decimals=2,
            mistakes={"log(3)/2": r"That is $\hat\beta$."},
        ),
        Choice(
            "Does AIC prefer this model to the one with $u = 1$?", "no", ["yes", "no"]
        ),
        hint="There is one factor for each event. List who is at risk just before it.",
    )
