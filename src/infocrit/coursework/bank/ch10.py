"""Chapter 10: Akaike's criterion."""

from collections.abc import Sequence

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
    require,
    require_clear_winner,
    whole,
)

Sample = Sequence[float]
VARIANCE_NOT_COUNTED = "The variance is a parameter too, and counts in $k$."
WRONG_DIVISOR = "Maximum likelihood divides RSS by $n$, not by $n - 1$ or $n - p$."


@exercise(
    "10.1",
    "From a sum of squares",
    "easy",
    draw=lambda rng: {
        "n": rng.integers(14, 26),
        "predictors": rng.integers(2, 6),
        "rss": rng.integers(30, 120),
    },
)
def from_rss(n: int = 18, predictors: int = 3, rss: int = 54) -> Problem:
    loglik, k = ic.normal_loglik(rss, n), predictors + 2
    aic = ic.aic(loglik, k)
    return Problem(
        f"""
        A normal regression has an intercept and {predictors} predictors. Fitted to
        {n} observations, it leaves a residual sum of squares of {rss}.
        """,
        Number(
            "Find its AIC.",
            aic,
            decimals=2,
            mistakes={
                aic - 2: f"{VARIANCE_NOT_COUNTED} So does the intercept.",
                aic - 4: "Count the intercept and the variance in $k$.",
                aic + n * np.log(n / (n - 1)): WRONG_DIVISOR,
                aic + n * np.log(n / (n - k + 1)): WRONG_DIVISOR,
                n * np.log(rss / n) + 2 * k: "Keep the log-likelihood's constants.",
            },
        ),
        Number(
            "Find its AICc.",
            ic.aicc(loglik, k, n),
            decimals=2,
            mistakes={
                ic.aicc(loglik, k - 1, n): VARIANCE_NOT_COUNTED,
                ic.aicc(loglik, k - 1, n) + 2: "The correction uses $k$, not $p$.",
                ic.aicc(loglik, k, n + 1): "The denominator is $n - k - 1$.",
            },
        ),
        hint=r"Find $\hat\sigma^2$ and $k$ before anything else.",
    )


@exercise(
    "10.2",
    "Three forecasts",
    "easy",
    draw=lambda rng: {
        "aics": (200 + np.cumsum(rng.uniform(0.6, 2.5, size=3))).round(1),
        "forecasts": rng.choice(np.arange(30, 60, 3), size=3, replace=False),
    },
)
def forecasts(
    aics: Sample = (212.4, 213.6, 216.9), forecasts: Sample = (41, 47, 56)
) -> Problem:
    weights = ic.weights(aics)
    return Problem(
        """
        Suppose that three models for a river's flow have the AIC values `aics`. Their
        forecasts of next spring's peak, in cubic metres a second, are `forecasts`.
        """,
        Number(
            "Find the Akaike weight of the best model.",
            weights.max(),
            decimals=3,
            mistakes={
                ic.weights(2 * np.array(aics)).max(): "Halve the differences first.",
                ic.weights(-np.array(aics)).max(): "Smaller is better: check the sign.",
            },
        ),
        Number(
            "Find the model-averaged forecast.",
            weights @ forecasts,
            decimals=1,
            mistakes={np.mean(forecasts): "The models do not deserve equal weights."},
        ),
        Written(
            "A colleague enters the best model twice, under two names. What happens "
            "to the weights, and what does that say about reading them?",
            "The two copies together get more weight than the one had, with no new "
            "evidence. Weights are relative to the list of candidates.",
        ),
        hint="Subtract the smallest AIC before taking exponentials.",
        setup=data_code(aics=aics, forecasts=forecasts),
    )


@exercise(
    "10.3",
    "Two errors in one function",
    "medium",
    draw=lambda rng: {"y": rng.normal(2 + 0.8 * np.arange(9), 1).round(1)},
)
def planted_errors(
    y: Sample = (2.6, 2.1, 4.4, 3.7, 5.9, 5.2, 7.5, 8.3, 7.6),
) -> Problem:
    n = len(y)
    rss = ic.nested_rss(np.vander(np.arange(n), 2, increasing=True), y)[-1]
    aic = ic.aic(ic.normal_loglik(rss, n), 3)
    excess = n * np.log(n / (n - 1))
    return Problem(
        """
        This function is meant to give the AIC of a straight line through readings
        taken at times 0, 1, 2 and so on. For the readings `y`, its answer is about 1
        too low.

        ```python
        def line_aic(y):
            times = np.arange(len(y))
            beta = np.polyfit(times, y, 1)
            variance = np.var(y - np.polyval(beta, times), ddof=1)
            return len(y) * (np.log(2 * np.pi * variance) + 1) + 2 * len(beta)
        ```
        """,
        Written(
            "Find both errors.",
            "The variance has the divisor n - 1 in place of n, and it is not counted "
            "among the parameters.",
        ),
        Number(
            "Find the right AIC.",
            aic,
            decimals=2,
            mistakes={
                aic + excess - 2: "That is what the faulty function gives.",
                aic + excess: WRONG_DIVISOR,
                aic - 2: VARIANCE_NOT_COUNTED,
            },
        ),
        hint="The errors pull in opposite directions. Check each term against the "
        "definition.",
        setup=data_code(y=y),
    )


@exercise(
    "10.4",
    "How many bends?",
    "medium",
    draw=lambda rng: {
        "y": rng.normal(
            np.polyval([rng.choice([0, 4]), 3, 10], np.linspace(-1, 1, 12)), 1
        ).round(1)
    },
)
def polynomials(
    y: Sample = (10.4, 11.2, 9.9, 8.6, 8.5, 9.9, 10.9, 11.6, 11.7, 12.6, 15.2, 17.3),
) -> Problem:
    n, k = len(y), np.arange(2, 9)
    X = np.vander(np.linspace(-1, 1, n), 7, increasing=True)
    loglik = ic.normal_loglik(ic.nested_rss(X, y), n)
    aic, aicc = ic.aic(loglik, k), ic.aicc(loglik, k, n)
    require_clear_winner(aic)
    require_clear_winner(aicc)
    require(aic.argmin() != aicc.argmin(), "the two criteria agree")
    degrees = [f"degree {degree}" for degree in range(7)]
    return Problem(
        """
        The invented responses `y` belong to the 12 equally spaced points `x`.
        Fit polynomials of degree 0 to 6, with normal errors.
        """,
        Choice("Which does AIC choose?", degrees[aic.argmin()], degrees),
        Choice("Which does AICc choose?", degrees[aicc.argmin()], degrees),
        Number(
            "What is the smallest AICc?",
            aicc.min(),
            decimals=2,
            mistakes={ic.aicc(loglik, k - 1, n).min(): VARIANCE_NOT_COUNTED},
        ),
        hint="`np.vander(x, 7, increasing=True)` holds the powers of `x`. "
        "`ic.nested_rss` fits all seven models at once.",
        setup=f"x = np.linspace(-1, 1, {n})\n{data_code(y=y)}",
    )


@exercise("10.5", "Mallows and the F statistic", "medium")
def mallows() -> Problem:
    return Problem(
        r"""
        The largest regression fits $p$ coefficients to $n$ observations, and gives the
        unbiased variance estimate $s^2$. Dropping $q$ of its predictors raises RSS by
        $R$. The usual statistic for testing them is $F = R/(q s^2)$.
        """,
        Formula(
            "Find $C_p$ for the largest model.",
            "p",
            whole("p") | whole("n", 10),
            mistakes={"2 p": "$s^2$ divides RSS by $n - p$, not by $n$."},
        ),
        Formula(
            "Write the smaller model's $C_p$ minus the largest's in terms of $F$ and "
            "$q$.",
            "q (F - 2)",
            positive("F") | whole("q"),
            mistakes={
                "q (2 - F)": "The subtraction is the wrong way round.",
                "q (F - 1)": "Each coefficient costs 2.",
            },
        ),
        hint="Write the largest model's RSS in terms of $s^2$.",
    )


@exercise(
    "10.6",
    "A correction of your own",
    "hard",
    draw=lambda rng: {"small": rng.integers(5, 8), "large": rng.integers(20, 61)},
)
def two_variances(small: int = 5, large: int = 35) -> Problem:
    penalty = sum(4 * size / (size - 3) for size in (small, large))
    excess = penalty - ic.aicc(0, 4, small + large)
    return Problem(
        """
        Two independent normal samples have sizes $n$ and $m$, both above 3. The model
        gives each its own mean and its own variance. This is not a regression with
        one variance, so the chapter's AICc need not be exact.
        """,
        Formula(
            "Find the exact optimism.",
            "2 n/(n - 3) + 2 m/(m - 3)",
            whole("n m", 4),
            mistakes={
                "4 (n + m)/(n + m - 5)": "That treats them as one regression.",
                "n/(n - 2) + m/(m - 2)": VARIANCE_NOT_COUNTED,
                "4 n/(n - 3) + 4 m/(m - 3)": "That is the penalty, twice the optimism.",
            },
        ),
        Number(
            f"With $n = {small}$ and $m = {large}$, by how much does the exact penalty "
            "exceed that of the usual AICc with $k = 4$?",
            excess,
            decimals=2,
            mistakes={
                penalty - 8: "That is the excess over AIC's penalty.",
                excess / 2: "A penalty is twice an optimism.",
            },
        ),
        hint="The log-likelihood is a sum of two parts that share no parameter.",
    )


@exercise("10.7", "Cross-validation without refitting", "hard")
def leave_one_out() -> Problem:
    return Problem(
        r"""
        The model $\mathrm{N}(\mu, 1)$ is fitted to $n \ge 2$ observations. Write
        $S = \sum_i (y_i - \bar y)^2$.
        """,
        Formula(
            r"Find the hidden penalty $\mathrm{CV} + 2\ell(\hat\mu)$ exactly.",
            "S (2 n - 1)/(n - 1)^2",
            positive("S") | whole("n", 2),
            mistakes={
                "S/(n - 1)": "The factor that stretches each residual must be squared.",
                "S n^2/(n - 1)^2": "Subtract the sum of squares of the full fit.",
                "2 S/n": "That is TIC's penalty, which is only the approximation.",
            },
        ),
        Formula(
            "Find its mean when the true variance is $v$.",
            "v (2 n - 1)/(n - 1)",
            positive("v") | whole("n", 2),
            mistakes={
                "v n (2 n - 1)/(n - 1)^2": "$S$ has $n - 1$ degrees of freedom.",
                "2 v": "That is the limit for large $n$.",
            },
        ),
        hint=r"Write $y_i$ minus the mean of the others as a multiple of "
        r"$y_i - \bar y$.",
    )
