"""Chapter 17: time series."""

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
    between,
    data_code,
    exercise,
    positive,
    real,
    require,
    require_clear_winner,
)

Series = Sequence[float]
WRONG_K = "The intercept and the variance both count in $k$."


def _orders(largest: int) -> list[str]:
    return [f"order {p}" for p in range(largest + 1)]


def _series(
    rng: np.random.Generator, phi: Sequence[float], length: int
) -> tuple[float, ...]:
    """An autoregression about the level 20, after 100 steps in which to settle."""
    z = rng.normal(size=100 + length)
    for t in range(len(phi), len(z)):
        z[t] += np.dot(phi, z[t - len(phi) : t][::-1])
    return tuple((20 + z[100:]).round(1).tolist())


def _cycle(rng: np.random.Generator) -> tuple[float, ...]:
    fading, period = rng.uniform(0.8, 0.92), rng.uniform(5, 12)
    return _series(rng, [2 * fading * np.cos(2 * np.pi / period), -(fading**2)], 60)


CYCLE = _cycle(np.random.default_rng(3))
DRIFT = _series(np.random.default_rng(4), [0.9], 30)


def _sums_of_squares(rng: np.random.Generator) -> dict[str, Any]:
    shrinkage = [1, rng.uniform(0.4, 0.7), *rng.uniform([0.85, 0.9, 0.94], 0.995)]
    rss = rng.uniform(80, 160) * np.cumprod(shrinkage)
    return {"length": rng.integers(40, 71), "rss": rss.round(1)}


@exercise("17.1", "From sums of squares to an order", "easy", draw=_sums_of_squares)
def from_sums_of_squares(
    length: int = 54, rss: Series = (120.0, 66.0, 57.5, 54.0, 53.6)
) -> Problem:
    n, k = length - 4, np.arange(5) + 2
    loglik = ic.normal_loglik(rss, n)
    aic, bic = ic.aic(loglik, k), ic.bic(loglik, k, n)
    require_clear_winner(aic)
    require_clear_winner(bic)
    return Problem(
        f"""
        Autoregressions of order 0 to 4, each with an intercept, were fitted to the
        common sample of a series of {length} values. The array `rss` holds their
        residual sums of squares.
        """,
        Number(
            "Find the AIC of order 2.",
            aic[2],
            decimals=1,
            mistakes={
                aic[2] - 2: WRONG_K,
                aic[2] - 4: WRONG_K,
                ic.aic(ic.normal_loglik(rss[2], length), 4): (
                    "The first values are taken as given, and do not count in $n$."
                ),
                ic.aic(ic.normal_loglik(rss[2], length - 2), 4): (
                    "The largest order decides how many values are set aside."
                ),
            },
        ),
        Choice("Which order does AIC choose?", f"order {aic.argmin()}", _orders(4)),
        Choice("Which order does BIC choose?", f"order {bic.argmin()}", _orders(4)),
        hint="Find $n$ first. It is the same for all five models.",
        setup=data_code(rss=rss),
    )


def _high_point(rng: np.random.Generator) -> dict[str, Any]:
    c, phi, sd = rng.integers(2, 7), rng.integers(5, 9) / 10, rng.integers(2, 5)
    last = round(c / (1 - phi) + sd * rng.uniform(1.5, 3))
    return {"c": c, "phi": phi, "sd": sd, "last": last}


@exercise("17.2", "A forecast by hand", "easy", draw=_high_point)
def by_hand(c: int = 4, phi: float = 0.6, sd: int = 2, last: int = 15) -> Problem:
    mean, spread = c / (1 - phi), sd * np.sqrt(1 + phi**2 + phi**4)
    return Problem(
        f"""
        A series follows $y_t = {c} + {phi}\\,y_{{t-1}} + e_t$, and its shocks have
        standard deviation {sd}. The latest value is {last}.
        """,
        Number(
            "Forecast the value three steps ahead.",
            mean + phi**3 * (last - mean),
            decimals=2,
            mistakes={
                c + phi**3 * (last - c): "The intercept is not the mean of the series.",
                c + phi**3 * last: "The intercept enters at every step.",
            },
        ),
        Number(
            "Find the standard deviation of that forecast's error.",
            spread,
            decimals=2,
            mistakes={
                spread**2: "That is the variance.",
                sd * (1 + phi + phi**2): "Variances add; standard deviations do not.",
                sd * np.sqrt(3): "The earlier shocks have partly faded.",
            },
        ),
        hint="Apply the model three times, and keep track of each shock's weight.",
    )


@exercise(
    "17.3", "The length of a cycle", "medium", draw=lambda rng: {"y": _cycle(rng)}
)
def cycle_length(y: Series = CYCLE) -> Problem:
    fits = ic.autoregressions(y, 6)
    phi1, phi2 = fits[2].params["lag1"], fits[2].params["lag2"]
    require(phi1**2 + 4 * phi2 < -0.2, "the fitted model barely cycles")
    angle = np.arccos(phi1 / (2 * np.sqrt(-phi2)))
    return Problem(
        """
        The array `y` is a simulated yearly series. Fit orders 0 to 6 to their common
        sample.
        """,
        Number(
            "By how much does the BIC of order 1 exceed that of order 2?",
            fits[1].bic - fits[2].bic,
            decimals=1,
            mistakes={fits[1].aic - fits[2].aic: "That is the difference in AIC."},
        ),
        Number(
            "What period, in years, do the coefficients of order 2 imply?",
            2 * np.pi / angle,
            decimals=1,
            mistakes={angle: r"That is the angle $\omega$, in radians a year."},
        ),
        hint="Each fit has `params`. Find the fading factor from the second lag's "
        "coefficient, and then the angle from the first.",
        setup=data_code(y=y),
    )


@exercise(
    "17.4",
    "No rows lost",
    "medium",
    draw=lambda rng: {"y": _series(rng, [0.9], 30)},
)
def planted_error(y: Series = DRIFT) -> Problem:
    require(abs(y[0] - y[-1]) > 2, "the error would not show")
    right = ic.autoregressions(y, 1)[1].params["lag1"]
    return Problem(
        """
        A colleague has found a way to fit order 1 to the series `y` without setting
        any value aside.

        ```python
        lag = np.roll(y, 1)
        phi, c = np.polyfit(lag, y, 1)
        ```
        """,
        Written(
            "What is wrong? For what kind of series does it matter most?",
            "`np.roll` wraps round, so the first value is predicted from the last. "
            "That invented pair matters most in a short series whose ends are far "
            "apart, such as one with a trend.",
        ),
        Number(
            r"Find the right $\hat\phi$.",
            right,
            decimals=3,
            mistakes={
                np.polyfit(np.roll(y, 1), y, 1)[0]: "That is your colleague's value.",
                np.polyfit(y[1:], y[:-1], 1)[
                    0
                ]: "That predicts the past from the future.",
            },
        ),
        hint="Print the first entry of `lag`, and find it in `y`.",
        setup=data_code(y=y),
    )


@exercise(
    "17.5",
    "A penalty in between",
    "medium",
    draw=lambda rng: {
        "first": rng.integers(1821, 1841),
        "last": rng.integers(1900, 1935),
    },
)
def hannan_quinn(first: int = 1821, last: int = 1934) -> Problem:
    lynx = ic.datasets.lynx()
    y = np.log10(lynx["value"][lynx["time"].between(first, last)])
    loglik, k, n = ic.autoregression_logliks(y, 15)
    scores = -2 * loglik + 2 * k * np.log(np.log(n))
    require_clear_winner(scores)
    tie = 2 * (loglik[11] - loglik[2]) / 9
    return Problem(
        rf"""
        Hannan and Quinn's criterion for the order of an autoregression is
        $-2\hat\ell + 2k\log\log n$. The array `y` holds the logarithms of the lynx
        catches from {first} to {last}. Fit orders 0 to 15 to their common sample.
        """,
        Choice("Which order does it choose?", f"order {scores.argmin()}", _orders(15)),
        Number(
            r"For which $C$ does $-2\hat\ell + Ck$ put orders 2 and 11 level?",
            tie,
            decimals=2,
            mistakes={tie / 2: "The criterion doubles the log-likelihood."},
        ),
        hint="`ic.autoregression_logliks` returns the three things that you need.",
        setup=f"""
        lynx = ic.datasets.lynx()
        y = np.log10(lynx["value"][lynx["time"].between({first}, {last})].to_numpy())
        """,
    )


@exercise("17.6", "The exact likelihood", "hard")
def exact_likelihood() -> Problem:
    return Problem(
        r"""
        A stationary series follows $y_t = \phi y_{t-1} + e_t$, with $|\phi| < 1$ and
        $\mathrm{N}(0, \sigma^2)$ shocks. Its exact log-likelihood is the conditional
        one plus $\log f(y_1)$, where $f$ is the density that every value of the series
        has when its past is unknown.
        """,
        Formula(
            r"Write $\log f(y_1)$.",
            "log(1 - phi^2)/2 - log(sigma) - (1 - phi^2) y1^2/(2 sigma^2)",
            between("phi", -1, 1) | positive("sigma") | real("y1"),
            up_to="constant",
            parameters="phi sigma",
            shorthands={"sigma2": "sigma^2"},
            mistakes={
                "-log(sigma) - y1^2/(2 sigma^2)": (
                    "The first value carries the echoes of all the earlier shocks."
                ),
                "-log(sigma) - (1 - phi^2) y1^2/(2 sigma^2)": (
                    r"The normalising constant depends on $\phi$ too."
                ),
            },
        ),
        Written(
            r"Least squares can give $\hat\phi > 1$. Why can the exact likelihood not?",
            r"The new term tends to $-\infty$ as $|\phi|$ tends to 1, while the "
            "conditional part stays bounded, so the maximum lies inside.",
        ),
        hint="In a stationary series, $y_t$ and $y_{t-1}$ have the same variance.",
    )


@exercise("17.7", "A series with no true order", "hard")
def moving_average() -> Problem:
    return Problem(
        r"""
        A **moving average** is $y_t = e_t + \theta e_{t-1}$, with $|\theta| < 1$ and
        independent $\mathrm{N}(0, 1)$ shocks. We approximate it by an autoregression
        of order 1, which predicts $y_t$ by $\phi y_{t-1}$.
        """,
        Formula(
            r"Which $\phi$ makes the mean squared error of prediction least?",
            "theta/(1 + theta^2)",
            between("theta", -1, 1),
            mistakes={"theta": "We observe $y_{t-1}$, and not the shock $e_{t-1}$."},
        ),
        Formula(
            "By how much does that least error exceed 1, the variance of a shock?",
            "theta^4/(1 + theta^2)",
            between("theta", -1, 1),
            mistakes={"1 + theta^4/(1 + theta^2)": "That is the whole error."},
        ),
        Written(
            "What will happen to the orders that AIC and BIC choose as the series "
            "grows? Check by simulation.",
            "Both grow without limit, because every further lag helps a little. AIC's "
            "order is the larger.",
        ),
        hint=r"Write $y_t - \phi y_{t-1}$ in terms of three independent shocks.",
    )
