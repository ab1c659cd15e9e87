"""Chapter 13: two normal samples."""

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
VARIANCE_NOT_COUNTED = "The variance is a parameter too, and counts in $k$."
WRONG_DIVISOR = "Maximum likelihood divides a sum of squares by the sample size."


def _two_samples(rng: np.random.Generator) -> dict[str, Any]:
    shift, spread = rng.choice([0, 3]), rng.choice([1, 3])
    return {
        "x": rng.normal(20, 1, size=9).round(1),
        "y": rng.normal(20 + shift, spread, size=8).round(1),
    }


@exercise(
    "13.1",
    "From summaries to a criterion",
    "easy",
    draw=lambda rng: {
        "n": rng.integers(8, 16),
        "m": rng.integers(16, 25),
        "var_x": rng.integers(2, 6),
        "var_y": rng.integers(6, 12),
    },
)
def from_summaries(n: int = 10, m: int = 15, var_x: int = 4, var_y: int = 6) -> Problem:
    size, rss = n + m, n * var_x + m * var_y
    aic = ic.aic(ic.normal_loglik(rss, size), 3)
    return Problem(
        rf"""
        A paper reports two samples, of sizes $n = {n}$ and $m = {m}$, with mean squared
        deviations $s_x^2 = {var_x}$ and $s_y^2 = {var_y}$ (divisors $n$ and $m$).
        Consider model 3: different means and one variance.
        """,
        Number(
            r"Find $\hat\sigma^2$.",
            rss / size,
            decimals=2,
            mistakes={
                (var_x + var_y) / 2: "The larger sample should count for more.",
                rss / (size - 2): WRONG_DIVISOR,
            },
        ),
        Number(
            "Find the AIC.", aic, decimals=1, mistakes={aic - 2: VARIANCE_NOT_COUNTED}
        ),
        hint="Rebuild the two sums of squares. You do not need the means.",
    )


@exercise("13.2", "Two batches of seedlings", "easy", draw=_two_samples)
def seedlings(
    x: Sample = (19.6, 20.9, 20.1, 18.8, 21.2, 19.9, 20.4, 19.3, 20.6),
    y: Sample = (16.2, 23.9, 21.4, 18.0, 25.1, 19.5, 22.7, 17.4),
) -> Problem:
    fits = ic.two_normal_samples(x, y)
    bics = [fit.bic for fit in fits]
    require_clear_winner(bics)
    best = int(np.argmin(bics))
    first_only = ic.bic(fits[best].loglik, fits[best].k, len(x))
    models = [f"model {number}" for number in (1, 2, 3, 4)]
    return Problem(
        """
        The arrays `x` and `y` hold invented heights, in centimetres, of seedlings
        grown in two composts. Fit the chapter's four models.
        """,
        Choice("Which model does BIC choose?", models[best], models),
        Number(
            "What is its BIC?",
            bics[best],
            decimals=2,
            mistakes={
                first_only: "BIC's sample size counts both samples.",
                fits[best].aic: "That is its AIC.",
            },
        ),
        hint="`ic.two_normal_samples` returns the models in the chapter's order.",
        setup=data_code(x=x, y=y),
    )


@exercise("13.3", "When the variances are known", "medium")
def known_variances() -> Problem:
    return Problem(
        r"""
        Two instruments measure the same quantity $\mu$. The first gives $n$ readings
        with mean $\bar x$, and the second $m$ readings with mean $\bar y$. Their errors
        are normal, with known variances $u$ and $v$.
        """,
        Formula(
            r"Find the maximum-likelihood estimate of $\mu$.",
            "(n xbar/u + m ybar/v)/(n/u + m/v)",
            real("xbar ybar") | positive("u v") | whole("n m"),
            mistakes={
                "(n xbar + m ybar)/(n + m)": "That is right only when $u = v$.",
                "(xbar/u + ybar/v)/(1/u + 1/v)": "The sample sizes matter too.",
                "(n xbar u + m ybar v)/(n u + m v)": (
                    "You have given more weight to the noisier instrument."
                ),
            },
        ),
        Written(
            "Why does model 4 need a cubic, when this problem does not?",
            "There the variances, and so the weights, depend on the mean themselves.",
        ),
        hint=r"Keep only the two terms of $\ell$ that hold $\mu$, and differentiate.",
    )


@exercise("13.4", "A gain that is too good", "medium", draw=_two_samples)
def planted_error(
    x: Sample = (20.3, 19.1, 21.0, 20.6, 19.4, 20.2, 18.9, 20.8, 19.7),
    y: Sample = (23.5, 21.2, 25.9, 22.4, 19.8, 24.6, 23.1, 26.3),
) -> Problem:
    _, separate, _, common_mean = ic.two_normal_samples(x, y)
    require(separate.loglik - common_mean.loglik > 0.5, "the error would not show")
    return Problem(
        """
        A colleague fits model 4, one mean and two variances, to the samples `x` and
        `y`. Their code is meant to give the maximised log-likelihood and the AIC. It
        runs without complaint.

        ```python
        loglik = sum(-len(s) / 2 * (np.log(2 * np.pi * s.var()) + 1) for s in (x, y))
        aic = -2 * loglik + 2 * 3
        ```
        """,
        Written(
            "What is wrong, and what comparison would have exposed it?",
            "Each variance is taken about its own mean, not the common one. The "
            "log-likelihood equals that of model 2, which needs equal sample means.",
        ),
        Number(
            "Find the right AIC.",
            common_mean.aic,
            decimals=2,
            mistakes={
                separate.aic - 2: "That is your colleague's value.",
                separate.aic: "That is the AIC of model 2.",
            },
        ),
        hint="Where does the common mean appear in this code?",
        setup=data_code(x=x, y=y),
    )


@exercise(
    "13.5",
    "AIC and the t test",
    "hard",
    draw=lambda rng: {"size": rng.integers(8, 41)},
)
def t_test(size: int = 20) -> Problem:
    threshold = np.sqrt((size - 2) * np.expm1(2 / size))
    return Problem(
        r"""
        The usual statistic for comparing two means with a common variance is $t$, where

        $$t^2 = \frac{nm}{N}\,\frac{(\bar x - \bar y)^2}{R/(N - 2)}$$

        and $R = n s_x^2 + m s_y^2$. Write $\mathrm{AIC}_j$ for the AIC of model $j$.
        """,
        Formula(
            r"Write $\mathrm{AIC}_1 - \mathrm{AIC}_3$ in terms of $t$ and $N$.",
            "N log(1 + t^2/(N - 2)) - 2",
            real("t") | whole("N", 3),
            mistakes={
                "N log(1 + t^2/(N - 2))": "The two models have different penalties.",
                "2 - N log(1 + t^2/(N - 2))": "The subtraction is the wrong way round.",
                "t^2 - 2": "That is the limit for large $N$, not the exact value.",
            },
        ),
        Number(
            f"With $N = {size}$, how large must $|t|$ be for AIC to prefer model 3?",
            threshold,
            decimals=3,
            mistakes={
                threshold**2: "That is $t^2$.",
                np.sqrt(2): "That is the limit for large $N$, not the exact value.",
            },
        ),
        hint="The difference depends on the data only through the ratio of the two "
        "models' estimated variances.",
    )


@exercise(
    "13.6",
    "Three groups",
    "hard",
    draw=lambda rng: {
        name: rng.normal(rng.choice([10, 12, 14]), 1, size=6).round(1) for name in "abc"
    },
)
def three_groups(
    a: Sample = (10.2, 9.1, 11.0, 10.6, 9.5, 10.3),
    b: Sample = (12.4, 11.2, 13.1, 12.0, 11.7, 12.9),
    c: Sample = (10.9, 9.8, 10.1, 11.4, 9.6, 10.5),
) -> Problem:
    groupings: dict[str, list[Sample]] = {
        "all equal": [[*a, *b, *c]],
        "only a differs": [a, [*b, *c]],
        "only b differs": [b, [*a, *c]],
        "only c differs": [c, [*a, *b]],
        "all differ": [a, b, c],
    }
    size = len(a) + len(b) + len(c)
    aics = {}
    for name, blocks in groupings.items():
        rss = sum(len(block) * np.var(block) for block in blocks)
        aics[name] = float(ic.aic(ic.normal_loglik(rss, size), len(blocks) + 1))
    require_clear_winner(list(aics.values()))
    best = min(aics, key=aics.__getitem__)
    return Problem(
        """
        The samples `a`, `b` and `c` are normal with one variance. Any two of their
        means, or all three, may be equal. Fit a model for each possibility.
        """,
        Choice("Which model does AIC choose?", best, list(groupings)),
        Number(
            "What is its AIC?",
            aics[best],
            decimals=2,
            mistakes={aics[best] - 2: VARIANCE_NOT_COUNTED},
        ),
        hint="Join the samples that share a mean, and add up the sums of squares.",
        setup=data_code(a=a, b=b, c=c),
    )
