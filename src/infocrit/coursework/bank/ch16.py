"""Chapter 16: the L measure."""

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

Sample = Sequence[float]
NO_DOUBT = "You have left out the uncertainty about the parameters."


def _l_squared(rss: Any, n: int, p: Any) -> Any:
    return 2 * (n - 1) * rss / (n - p - 2)


@exercise(
    "16.1",
    "Spread and misfit",
    "easy",
    draw=lambda rng: {
        "y": rng.integers([2, 6, 10], [5, 9, 14]),
        "variance": rng.integers(2, 6),
    },
)
def spread_and_misfit(y: Sequence[int] = (3, 8, 10), variance: int = 2) -> Problem:
    misfit = float(np.sum(np.subtract(y, [4, 6, 12]) ** 2))
    require(misfit > 0, "the weight would make no difference")
    return Problem(
        f"""
        Three observations are {y[0]}, {y[1]} and {y[2]}. A model's replicates of them
        have means 4, 6 and 12, and each has variance {variance}.
        """,
        Number(
            r"Find $\mathcal{L}^2$.",
            3 * variance + misfit,
            decimals=1,
            mistakes={variance + misfit: "Every observation adds its own variance."},
        ),
        Number(
            r"Find $\mathcal{L}_\nu^2$ for $\nu = 1/2$.",
            3 * variance + misfit / 2,
            decimals=1,
            mistakes={
                3 * variance / 2 + misfit: "The weight belongs on the misfit.",
                (3 * variance + misfit) / 2: "Only one of the two sums is weighted.",
            },
        ),
        hint="Work out the two sums separately.",
    )


def _sums_of_squares(rng: np.random.Generator) -> dict[str, Any]:
    # The gains straddle the three prices, so that each criterion's choice varies.
    n, gains = rng.integers(25, 46), [0, *rng.uniform(0.2, [5, 3])]
    rss = rng.uniform(100, 140) * np.exp(-np.cumsum(gains) / n)
    return {"n": n, "rss": rss.round(1)}


@exercise("16.2", "Three criteria, three regressions", "easy", draw=_sums_of_squares)
def three_criteria(n: int = 30, rss: Sample = (120.0, 109.5, 103.9)) -> Problem:
    p, names = np.array([2, 3, 4]), ["A", "B", "C"]
    measures, loglik = _l_squared(np.array(rss), n, p), ic.normal_loglik(rss, n)
    aics, bics = ic.aic(loglik, p + 1), ic.bic(loglik, p + 1, n)
    for scores in (n * np.log(measures), aics, bics):
        require_clear_winner(list(scores), gap=0.3)
    return Problem(
        f"""
        Regressions A, B and C have 2, 3 and 4 coefficients, counting the intercept. On
        the same {n} rows, their residual sums of squares are {rss[0]}, {rss[1]} and
        {rss[2]}. Use the chapter's prior.
        """,
        Number(
            r"Find $\mathcal{L}^2$ for model A.",
            measures[0],
            decimals=1,
            mistakes={
                _l_squared(rss[0], n, 3): "The formula's $p$ leaves out the variance.",
                np.sqrt(measures[0]): "That is its square root.",
            },
        ),
        Choice("Which does the L measure choose?", names[np.argmin(measures)], names),
        Choice("Which does AIC choose?", names[np.argmin(aics)], names),
        Choice("Which does BIC choose?", names[np.argmin(bics)], names),
        hint=r"For a ranking, $n\log\mathrm{RSS}$ can stand in for $-2\ell$.",
    )


@exercise(
    "16.3",
    "Replicating counts",
    "medium",
    draw=lambda rng: {"y": rng.poisson(5, size=8)},
)
def counts(y: Sequence[int] = (4, 7, 3, 6, 9, 5, 2, 6)) -> Problem:
    n = len(y)
    mean = (sum(y) + 2) / (n + 1)
    misfit = float(np.sum(np.subtract(y, mean) ** 2))
    return Problem(
        r"""
        A sample of $n$ Poisson counts has total $S$. The prior for their mean $\lambda$
        is gamma with shape $a$ and rate $b$.
        """,
        Formula(
            "Find the posterior predictive variance of one replicate count.",
            "(S + a)(n + b + 1)/(n + b)^2",
            positive("a b") | whole("S n"),
            mistakes={
                "(S + a)/(n + b)": NO_DOUBT,
                "(S + a)/(n + b)^2": r"That is only the variance of $\lambda$.",
            },
        ),
        Number(
            r"Find $\mathcal{L}^2$ for the counts `y`, with $a = 2$ and $b = 1$.",
            n * mean * (n + 2) / (n + 1) + misfit,
            decimals=2,
            mistakes={n * mean + misfit: NO_DOUBT},
        ),
        hint=r"Find the gamma posterior first. Given $\lambda$, what is "
        r"$\mathrm{E}(z_i^2)$?",
        setup=data_code(y=y),
    )


@exercise(
    "16.4",
    "Replicates that are too sure",
    "medium",
    draw=lambda rng: {"y": rng.normal(10, 2, size=9).round(1)},
)
def planted_error(y: Sample = (9.1, 12.4, 10.3, 7.8, 11.6, 9.9, 13.0, 8.5)) -> Problem:
    n, rss = len(y), float(len(y) * np.var(y))
    return Problem(
        r"""
        This code is meant to estimate $\mathcal{L}^2$ for a normal sample `y` with an
        unknown mean and variance, under the chapter's prior.

        ```python
        rng = np.random.default_rng(0)
        z = rng.normal(y.mean(), y.std(), size=(100_000, len(y)))
        estimate = ((z - y) ** 2).sum(axis=1).mean()
        ```
        """,
        Number(
            "What does the estimate tend to, as the number of replicates grows?",
            2 * rss,
            decimals=2,
            mistakes={rss + n * rss / (n - 1): "`y.std()` divides by $n$."},
        ),
        Number(
            "What should it tend to?",
            _l_squared(rss, n, 1),
            decimals=2,
            mistakes={
                2 * rss: NO_DOUBT,
                _l_squared(rss, n, 2): "The formula's $p$ leaves out the variance.",
            },
        ),
        Written(
            "If the same shortcut were used to compare nested regressions, which would "
            "win?",
            "The largest, always: plugging in the estimates gives twice the RSS, with "
            "no penalty.",
        ),
        hint="Which parameter values do these replicates use?",
        setup=data_code(y=y),
    )


@exercise(
    "16.5",
    "The L measure and the t statistic",
    "hard",
    draw=lambda rng: {"spare": rng.integers(5, 31)},
)
def t_threshold(spare: int = 12) -> Problem:
    threshold = np.sqrt(spare / (spare - 2))
    return Problem(
        r"""
        Adding one predictor lowers a regression's residual sum of squares from $R_0$ to
        $R_1$, and leaves $r = n - p$ degrees of freedom, where $p$ counts the larger
        model's coefficients. The predictor's $t$ statistic satisfies
        $t^2 = r(R_0 - R_1)/R_1$.
        """,
        Formula(
            r"Above what value of $t^2$ does the L measure, with $\nu = 1$, keep the "
            "predictor?",
            "r/(r - 2)",
            whole("r", 3),
            mistakes={
                "1": "That is the limit for large $r$.",
                "r/(r - 3)": "$r$ belongs to the larger model.",
            },
        ),
        Number(
            f"How large must $|t|$ be when $r = {spare}$?",
            threshold,
            decimals=3,
            mistakes={threshold**2: "That is $t^2$."},
        ),
        hint="The smaller model has one more degree of freedom. Find the ratio "
        "$R_0/R_1$ at which the two measures are equal.",
    )


@exercise("16.6", "Where the weight comes from", "hard")
def compromise() -> Problem:
    return Problem(
        r"""
        We must announce one number $u$, and will be charged
        $(z - u)^2 + c\,(y - u)^2$, where $y$ is an observation, $z$ is its replicate
        and $c > 0$. The replicate has mean $\mu$ and variance $V$.
        """,
        Formula(
            "Which $u$ minimises the expected charge?",
            "(mu + c y)/(1 + c)",
            real("mu y") | positive("c V"),
            mistakes={"(c mu + y)/(1 + c)": "A large $c$ should pull $u$ towards $y$."},
        ),
        Formula(
            r"The minimum has the form $V + \nu(\mu - y)^2$. Find $\nu$.",
            "c/(1 + c)",
            positive("c"),
            mistakes={"c^2/(1 + c)^2": "Both parts of the charge contribute."},
        ),
        hint="Take the expectation first, and then complete the square in $u$.",
    )
