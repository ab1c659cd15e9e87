"""Chapter 12: using the criteria well."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import stats

import infocrit as ic
from infocrit.coursework import (
    Choice,
    Formula,
    Number,
    Problem,
    Written,
    data_code,
    exercise,
    real,
    require,
    require_clear_winner,
    whole,
)

Sample = Sequence[float]
VARIANCE_NOT_COUNTED = "The variance is a parameter too, and counts in $k$."


def _normal_aic(values: Any) -> float:
    return float(ic.aic(ic.normal_loglik(len(values) * np.var(values), len(values)), 2))


@exercise(
    "12.1",
    "When the criteria disagree",
    "easy",
    draw=lambda rng: {"extra": rng.integers(2, 5), "each": rng.integers(15, 28) / 10},
)
def disagreement(extra: int = 3, each: float = 2.1) -> Problem:
    return Problem(
        f"""
        Model B has {extra} more parameters than model A, and its maximised
        log-likelihood is higher by {extra * each:.1f}.
        """,
        Number(
            r"Find $\mathrm{AIC}_A - \mathrm{AIC}_B$.",
            2 * extra * (each - 1),
            decimals=1,
            mistakes={
                -2 * extra * (each - 1): "The subtraction is the wrong way round."
            },
        ),
        Number(
            "What is the smallest sample size at which BIC would prefer A?",
            int(np.exp(2 * each)) + 1,
            mistakes={int(np.exp(each)) + 1: "BIC uses twice the log-likelihood."},
        ),
        hint="Write each difference as a gain in fit minus a price.",
    )


def _reports(rng: np.random.Generator) -> dict[str, Any]:
    n, (a, b, c) = rng.integers(20, 61), rng.uniform(150, 156, size=3)
    short = c - n * (np.log(2 * np.pi) + 1) - 2
    return {"n": n, "printed": np.round([a, b - 2, short], 1)}


@exercise("12.2", "Three programs", "easy", draw=_reports)
def three_programs(n: int = 30, printed: Sample = (151.2, 150.3, 66.9)) -> Problem:
    aics = np.add(printed, [0, 2, n * (np.log(2 * np.pi) + 1) + 2])
    require_clear_winner(list(aics))
    return Problem(
        f"""
        Three normal regressions are fitted to the same {n} rows of one response. R's
        `AIC` gives {printed[0]} for model A. `OLS` in statsmodels gives {printed[1]}
        for model B. R's `step`, applied to an `lm` fit, gives {printed[2]} for model C.
        """,
        Number(
            "Find the AIC of model C in this book's convention.",
            aics[2],
            decimals=1,
            mistakes={aics[2] - 2: VARIANCE_NOT_COUNTED},
        ),
        Choice("Which model is best by AIC?", "ABC"[np.argmin(aics)], ["A", "B", "C"]),
        hint="Restore what each program left out before you compare.",
    )


def _line(rng: np.random.Generator) -> dict[str, Any]:
    x = rng.uniform(0, 10, size=12).round(1)
    return {"x": x, "y": (50 + rng.normal(0, 8, size=12)).round()}


@exercise("12.3", "A predictor with gaps", "medium", draw=_line)
def gaps(
    x: Sample = (2.1, 7.4, 5.0, 8.8, 1.3, 6.2, 3.7, 9.1, 4.4, 0.8, 7.9, 5.6),
    y: Sample = (47, 58, 41, 52, 55, 44, 61, 50, 38, 49, 57, 46),
) -> Problem:
    known = np.asarray(y[3:], dtype=float)
    rss = ic.nested_rss(np.vander(x[3:], 2, increasing=True), known)[-1]
    line = float(ic.aic(ic.normal_loglik(rss, len(known)), 3))
    require(line - _normal_aic(known) > 0.5, "the error would not change the winner")
    return Problem(
        """
        A colleague compares a constant mean for `y` with a straight line in `x`. The
        first three values of `x` are known to be faulty, so those rows are left out of
        the line's fit. The constant mean does not use `x`, and is fitted to all twelve
        rows. The line wins easily.
        """,
        Number(
            "By how much does the line's AIC beat the constant's in this comparison?",
            _normal_aic(y) - line,
            decimals=2,
            mistakes={line - _normal_aic(y): "Give the lead as a positive number."},
        ),
        Number(
            "In a fair comparison, find the line's AIC minus the constant's.",
            line - _normal_aic(known),
            decimals=2,
            mistakes={line - _normal_aic(y): "The models still use different rows."},
        ),
        Written(
            "Why is it no remedy to divide each AIC by its own $n$?",
            "The averages are still over different observations, and the rows left "
            "out may be easier or harder to predict than the rest.",
        ),
        hint="`y[3:]` drops the first three values.",
        setup=data_code(x=x, y=y),
    )


@exercise(
    "12.4",
    "A square root",
    "medium",
    draw=lambda rng: {"y": (1 + rng.gamma(2, 10, size=14)).round(1)},
)
def square_root(
    y: Sample = (12.1, 30.5, 7.4, 18.9, 44.2, 3.0, 25.7, 15.3, 9.8, 21.6, 36.4, 13.5),
) -> Problem:
    require(stats.skew(y) > 0.4, "the sample would not look skewed")
    naive = _normal_aic(np.sqrt(y))
    correction = float(np.log(4 * np.asarray(y)).sum())
    aics = {
        "identity": _normal_aic(y),
        "root": naive + correction,
        "log": _normal_aic(np.log(y)) + 2 * float(np.log(y).sum()),
    }
    require_clear_winner(list(aics.values()))
    return Problem(
        r"""
        The positive measurements `y` are skewed. Three models are proposed: that $y$,
        $\sqrt y$ or $\log y$ is normal, with an unknown mean and variance.
        """,
        Formula(
            r"What must be added to the AIC of a model for $\sqrt y$, to compare it "
            r"with a model for $y$? Write $T$ for $\sum_i \log y_i$.",
            "T + 2 n log(2)",
            real("T") | whole("n"),
            mistakes={
                "T": r"The derivative of $\sqrt y$ has a constant factor too.",
                "2 T": "That is the correction for a logarithm.",
                "-T/2 - n log(2)": "That corrects the log-likelihood, not AIC.",
            },
        ),
        Number(
            "Find the corrected AIC of the square-root model.",
            aics["root"],
            decimals=2,
            mistakes={
                naive: "The Jacobian is missing.",
                naive - correction: "The Jacobian has the wrong sign.",
            },
        ),
        Choice(
            "Which transformation does AIC choose?",
            min(aics, key=aics.__getitem__),
            list(aics),
        ),
        hint=r"Each observation adds $\log h'(y_i)$ to the log-likelihood.",
        setup=data_code(y=y),
    )


@exercise(
    "12.5",
    "A constant that is not shared",
    "medium",
    draw=lambda rng: {"y": rng.geometric(0.2, size=14) - 1},
)
def planted_error(
    y: Sequence[int] = (0, 7, 2, 1, 12, 0, 3, 5, 1, 0, 9, 2, 4, 1),
) -> Problem:
    mean = float(np.mean(y))
    require(mean > 3, "the faulty AIC would not be negative, as the hint needs")
    poisson = float(ic.aic(stats.poisson.logpmf(y, mean).sum(), 1))
    geometric = float(ic.aic(stats.nbinom.logpmf(y, 1, 1 / (1 + mean)).sum(), 1))
    kernel = float(ic.aic(np.sum(y) * (np.log(mean) - 1), 1))
    require(kernel < geometric < poisson - 1, "the error would not change the winner")
    return Problem(
        r"""
        The counts `y` may be Poisson, or geometric with
        $\Pr(Y = y) = \theta(1 - \theta)^y$ for $y = 0, 1, \dots$. This code finds the
        right estimates, and declares the Poisson far better.

        ```python
        mean = y.mean()
        theta = 1 / (1 + mean)
        aic_poisson = -2 * np.sum(y * np.log(mean) - mean) + 2
        aic_geometric = -2 * np.sum(np.log(theta) + y * np.log(1 - theta)) + 2
        ```
        """,
        Written(
            "What is wrong, and when would the same shortcut be harmless?",
            "The Poisson log-likelihood lacks its log y! terms. They cancel only if "
            "every candidate has them, as when all are Poisson.",
        ),
        Number(
            "Find the Poisson's AIC minus the geometric's, correctly.",
            poisson - geometric,
            decimals=2,
            mistakes={
                kernel - geometric: "That is what the code gives now.",
                geometric - poisson: "The subtraction is the wrong way round.",
            },
        ),
        hint="Can the log of a probability be positive?",
        setup=data_code(y=y),
    )


@exercise(
    "12.6",
    "Significant by selection",
    "hard",
    draw=lambda rng: {"count": rng.integers(8, 41)},
)
def selected_noise(count: int = 20) -> Problem:
    kept = stats.chi2.sf(2, 1)
    return Problem(
        rf"""
        A regression has {count} candidate predictors, all of them useless. Suppose that
        their $z$ statistics are independent $\mathrm{{N}}(0, 1)$, and that including a
        predictor lowers $-2\ell$ by its $z^2$. This is exact for uncorrelated
        predictors and a known variance. AIC chooses among all the subsets.
        """,
        Number(
            "How many predictors does it keep, on average?",
            count * kept,
            decimals=2,
            mistakes={
                count * 0.05: "AIC is not a test at the 5% level.",
                count * kept / 2: "A large negative $z$ is kept as well.",
                count * 2 * stats.norm.sf(2): "The threshold applies to $z^2$.",
            },
        ),
        Number(
            "Given that a predictor is kept, what is the chance that its two-sided "
            "$p$-value is below 0.05?",
            0.05 / kept,
            decimals=2,
            mistakes={0.05: "That is the chance before selection."},
        ),
        Number(
            "From what sample size on is every predictor that BIC keeps significant at "
            "that level?",
            int(np.exp(stats.chi2.isf(0.05, 1))) + 1,
        ),
        hint="Each predictor is kept or dropped on its own. Find the condition on $z$.",
    )
