"""Chapter 5: models and parsimony."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import integrate, special

from infocrit.coursework import (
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
INTERCEPT_NOT_COUNTED = "The constant term is a coefficient too."
HALF_THE_GAP = (
    "A coefficient makes the fit look better, and also makes the predictions worse."
)
X = np.arange(10)
FIRST = (2.3, 3.2, 6.9, 6.6, 9.4, 8.1, 9.6, 7.0, 7.4, 4.1)
SECOND = (1.1, 5.3, 5.6, 8.4, 7.7, 9.8, 8.2, 8.9, 5.9, 5.2)


def _two_harvests(rng: np.random.Generator) -> dict[str, Any]:
    u = X / 4.5 - 1
    mean = 12 + 2 * u - rng.choice([0, 5]) * u**2 + rng.choice([0, 8]) * (u**3 - u)
    y, y_new = rng.normal(mean, 1, size=(2, len(X))).round(1)
    return {"y": y, "y_new": y_new}


def _mean_squared_miss(fitted_to: Sample, judged_on: Sample, degree: int) -> float:
    curve = np.polynomial.Polynomial.fit(X, fitted_to, degree)
    return float(np.mean((np.array(judged_on) - curve(X)) ** 2))


@exercise(
    "5.1",
    "What the fit conceals",
    "easy",
    draw=lambda rng: {
        "n": rng.integers(16, 31),
        "degree": rng.integers(3, 8),
        "rss": rng.integers(80, 180),
    },
)
def concealed(n: int = 20, degree: int = 5, rss: int = 117) -> Problem:
    p, sd = degree + 1, 3
    variance = sd**2
    return Problem(
        rf"""
        A polynomial of degree {degree} is fitted to {n} points, and leaves
        $\mathrm{{RSS}} = {rss}$. The errors are known to have standard deviation {sd}.
        """,
        Number(
            "Estimate its mean squared error on fresh data at the same values of $x$.",
            (rss + 2 * p * variance) / n,
            decimals=2,
            mistakes={
                rss / n: "That is the training error.",
                (rss + p * variance) / n: HALF_THE_GAP,
                (rss + 2 * p * sd) / n: "The penalty needs the variance of the errors.",
                (rss + 2 * degree * variance) / n: INTERCEPT_NOT_COUNTED,
                rss + 2 * p * variance: "That is the total over all the points.",
            },
        ),
        Number(
            "What is the lowest degree that is sure to pass through all the points, "
            "if their values of $x$ are distinct?",
            n - 1,
            mistakes={n: INTERCEPT_NOT_COUNTED},
        ),
        Written(
            "What fresh error should we expect of that curve, and why?",
            "Twice the noise variance. It predicts each new value by the old one, so "
            "each miss is the difference of two independent errors.",
        ),
        hint="Count the coefficients, and remember to square the standard deviation.",
    )


@exercise(
    "5.2",
    "Real, but not worth it",
    "easy",
    draw=lambda rng: {
        "c": rng.uniform([20, 4, 1, 0.5, 0.2], [40, 9, 5, 3, 1.5]).round(1)
    },
)
def worth_keeping(c: Sample = (30, 7, 1.5, 3.5, 1)) -> Problem:
    n, variance = 12, 4
    squares = np.square(c)
    bias = np.array([squares[p:].sum() for p in range(1, 6)])
    totals = n * variance + bias + variance * np.arange(1, 6)
    require_clear_winner(totals.tolist())
    p = int(np.argmin(totals)) + 1
    slips = {5: "The true model need not predict best."}
    first_rise = int(np.argmax(np.diff(totals) > 0)) + 1
    if first_rise != p:
        slips[first_rise] = "The error rises at the next step, but look beyond it."
    return Problem(
        r"""
        An experiment has $n = 12$ and $\sigma^2 = 4$. The true curve is a polynomial of
        degree 4. On the chapter's axes its coordinates $c_1, \dots, c_5$ are `c`, and
        the rest are zero. We may fit a polynomial with $p = 1, \dots, 5$ coefficients.
        """,
        Number(
            "Which $p$ gives the least expected fresh error?",
            p,
            mistakes=slips,
        ),
        Number(
            "Find that expected error, for one observation.",
            totals[p - 1] / n,
            decimals=2,
            mistakes={
                totals[p - 1]: "That is the total over all the observations.",
                totals[p - 1] / n - variance: "New data bring their own noise.",
                (totals[p - 1] - 2 * p * variance) / n: (
                    "That is the expected training error."
                ),
            },
        ),
        hint="Work out the total for every $p$. A polynomial cannot skip an axis.",
        setup=data_code(c=c),
    )


@exercise("5.3", "A second harvest", "medium", draw=_two_harvests)
def second_harvest(y: Sample = FIRST, y_new: Sample = SECOND) -> Problem:
    fresh = [_mean_squared_miss(y, y_new, degree) for degree in range(7)]
    require_clear_winner(fresh, gap=0.03)
    best = int(np.argmin(fresh))
    require(best < 6, "the largest model would win")
    return Problem(
        """
        The invented yields `y` and `y_new` come from the same doses `x` in two years.
        Fit polynomials of degree 0 to 6 to `y`, and use them to predict `y_new`.
        """,
        Number(
            "Which degree predicts best?",
            best,
            mistakes={6: "That degree has the least training error."},
        ),
        Number(
            "What is its mean squared error on `y_new`?",
            fresh[best],
            decimals=2,
            mistakes={
                _mean_squared_miss(y, y, best): "That is its training error.",
                len(X) * fresh[best]: "That is the sum of the squares, not their mean.",
            },
        ),
        hint="`np.polynomial.Polynomial.fit(x, y, degree)` returns a curve that you "
        "can call like a function.",
        setup=data_code(x=X, y=y, y_new=y_new),
    )


@exercise("5.4", "A test that every model passes", "medium", draw=_two_harvests)
def planted_error(y: Sample = FIRST, y_new: Sample = SECOND) -> Problem:
    return Problem(
        """
        The invented yields `y` and `y_new` come from the same doses `x` in two years. A
        colleague has heard that models should be judged on new data. They try every
        degree from 0 to 8 with the code below, and report that degree 8 predicts best.

        ```python
        def fresh_error(degree):
            curve = np.polynomial.Polynomial.fit(x, y_new, degree)
            return np.mean((y_new - curve(x)) ** 2)
        ```
        """,
        Written(
            "What is wrong? How could you have foreseen their result without the data?",
            "The curve is fitted to the data that judge it, so this is a training "
            "error. Among nested models that always favours the largest.",
        ),
        Number(
            "Find the mean squared error that degree 8 really makes when `y` is used "
            "to predict `y_new`.",
            _mean_squared_miss(y, y_new, 8),
            decimals=2,
            mistakes={
                _mean_squared_miss(y_new, y_new, 8): "That is your colleague's value.",
                len(X) * _mean_squared_miss(y, y_new, 8): (
                    "That is the sum of the squares, not their mean."
                ),
            },
        ),
        hint="Where does `y` appear in this code?",
        setup=data_code(x=X, y=y, y_new=y_new),
    )


@exercise("5.5", "Keeping part of a term", "medium")
def shrinkage() -> Problem:
    symbols = real("c w") | positive("sigma")
    shorthands = {"sigma2": "sigma^2"}
    return Problem(
        r"""
        One axis has the coordinate $z \sim \mathrm{N}(c, \sigma^2)$. Keeping the axis
        estimates $c$ by $z$, and dropping it estimates $c$ by 0. As a compromise,
        estimate $c$ by $wz$, for a fixed number $w$.
        """,
        Formula(
            r"Find the mean squared error $\mathrm{E}\{(wz - c)^2\}$.",
            "w^2 sigma^2 + (1 - w)^2 c^2",
            symbols,
            shorthands=shorthands,
            mistakes={
                "w^2 sigma^2": "That is the variance. The estimate is biased too.",
                "w sigma^2 + (1 - w)^2 c^2": (
                    "A factor is squared when it comes out of a variance."
                ),
            },
        ),
        Formula(
            "Which $w$ makes it least?",
            "c^2/(c^2 + sigma^2)",
            real("c") | positive("sigma"),
            shorthands=shorthands,
            mistakes={
                "sigma^2/(c^2 + sigma^2)": "More noise should mean a smaller $w$.",
                "1": "An unbiased estimate need not have the least error.",
            },
        ),
        hint="Split the error into variance and squared bias. You then have two "
        "parabolas in $w$ to add.",
    )


@exercise(
    "5.6",
    "How many plots for a slope?",
    "hard",
    draw=lambda rng: {
        "slope": rng.integers(11, 25) / 100,
        "sd": rng.integers(7, 16) / 10,
    },
)
def plots_for_a_slope(slope: float = 0.15, sd: float = 0.8) -> Problem:
    threshold = (sd / slope) ** 2
    require(abs(threshold - round(threshold)) > 0.01, "the two errors tie at some n")
    return Problem(
        r"""
        Half of $n$ plots get no fertiliser, coded as $x = -1$, and half get a full
        dose, coded as $x = 1$. The true mean yield is $\beta_0 + \beta_1 x$, and the
        errors have variance $\sigma^2$. We may fit a constant or a straight line.
        """,
        Formula(
            "Find the expected fresh error of the constant minus that of the line, "
            "for one plot.",
            "beta1^2 - sigma^2/n",
            real("beta1") | positive("sigma") | whole("n", 2),
            shorthands={"sigma2": "sigma^2"},
            mistakes={
                "n beta1^2 - sigma^2": "That is the total over all the plots.",
                "beta1^2 - 2 sigma^2/n": (
                    "The factor 2 belongs to the gap between fresh and training error."
                ),
                "beta1^2 + sigma^2/n": "That is the difference in training error.",
                "sigma^2/n - beta1^2": "The subtraction is the wrong way round.",
            },
        ),
        Number(
            rf"With $\beta_1 = {slope}$ and $\sigma = {sd}$, what is the smallest even "
            "$n$ for which the line predicts better?",
            2 * (int(threshold / 2) + 1),
            mistakes={
                2 * (int(threshold) + 1): (
                    "Compare the two fresh errors. No training error is involved."
                )
            },
        ),
        hint="The squared bias of the constant is the RSS that it would leave if the "
        "data had no noise.",
    )


@exercise(
    "5.7",
    "The price of looking first",
    "hard",
    draw=lambda rng: {"candidates": rng.integers(3, 36)},
)
def looking_first(candidates: int = 10) -> Problem:
    # The mean of the largest square is the area under its survival function.
    largest, _ = integrate.quad(
        lambda t: 1 - special.chdtr(1, t) ** candidates, 0, np.inf
    )
    require(
        abs(2 * largest - round(2 * largest, 1)) < 0.035,
        "a right simulation could round the other way",
    )
    return Problem(
        rf"""
        A researcher has {candidates} candidate terms, on axes at right angles. All are
        useless, so their coordinates $z_j$ are independent and $\mathrm{{N}}(0, 1)$.
        She keeps the one term that lowers the RSS most, and drops the others.
        """,
        Number(
            r"By how much does this term raise $\mathrm{E}(F - \mathrm{RSS})$? "
            "Integrate numerically, or simulate a million researchers.",
            2 * largest,
            decimals=1,
            mistakes={
                2: "That is the price of a term that was chosen in advance.",
                largest: HALF_THE_GAP,
                2 * candidates: "That is the price of keeping all the terms.",
            },
        ),
        Written(
            "Which assumption of the chapter's theorem fails, and what follows for "
            "someone who searches among many models?",
            "The model was not fixed in advance. The penalty is right for each "
            "candidate, but the winner's score is still too optimistic.",
        ),
        hint="Keeping an axis lowers the RSS by $z_j^2$. Given $z_j$, what does it do "
        "to the expected squared miss on new data?",
    )
