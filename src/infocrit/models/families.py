"""The maximum-likelihood estimates behind `fit_distributions`.

Each family maps events and censored values to its log-likelihood and estimates.
It first divides out the units, so that they cannot affect the search.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import scipy

from infocrit.criteria import normal_loglik
from infocrit.numerics import Floats
from infocrit.numerics.censored import maximise

Estimate = tuple[float, dict[str, float]]

_LOG_2PI = np.log(2 * np.pi)


def _normal(events: Floats, censored: Floats) -> Estimate:
    d, centre = len(events), events.sum() / len(events)
    squares = (deviations := events - centre) @ deviations
    if not len(censored):
        return normal_loglik(squares, d), {"mean": centre, "sd": np.sqrt(squares / d)}
    # In m = (mean - centre) / sd and 1 / sd this log-likelihood is concave.
    above = np.maximum(censored - centre, 0)
    loglik, (m, log_b) = maximise(
        lambda m, log_b: d * (log_b - m**2 / 2) - np.exp(2 * log_b) * squares / 2,
        lambda m, log_b, c: scipy.special.log_ndtr(m - np.exp(log_b) * c),
        censored - centre,
        start=-np.log((squares + above @ above) / d) / 2,
    )
    sd = np.exp(-log_b)
    return loglik - d * _LOG_2PI / 2, {"mean": centre + m * sd, "sd": sd}


def _lognormal(events: Floats, censored: Floats) -> Estimate:
    unit = events[0]
    logs = np.log(events / unit)
    loglik, p = _normal(logs, np.log(censored / unit))
    jacobian = logs.sum() + len(events) * np.log(unit)
    return loglik - jacobian, {"meanlog": p["mean"] + np.log(unit), "sdlog": p["sd"]}


def _exponential(events: Floats, censored: Floats) -> Estimate:
    rate = len(events) / (events.sum() + censored.sum())
    return len(events) * (np.log(rate) - 1), {"rate": rate}


def _weibull(events: Floats, censored: Floats) -> Estimate:
    d, values = len(events), np.concatenate([events, censored])
    unit = values.max()
    logs = np.log(values / unit)  # at most 0, so no power overflows
    mean_log = logs[:d].mean()

    def profile_score(shape: float) -> float:
        powers = np.exp(shape * logs)
        return 1 / shape + mean_log - powers @ logs / powers.sum()

    high = -2 / mean_log  # the score falls, and is positive below half of this
    while profile_score(high) > 0:
        high *= 2
    shape = scipy.optimize.brentq(profile_score, high / 2.01, high, rtol=1e-11)
    log_power = np.log(np.exp(shape * logs).sum() / d)
    loglik = d * (np.log(shape / unit) - log_power + (shape - 1) * mean_log - 1)
    return loglik, {"shape": shape, "scale": unit * np.exp(log_power / shape)}


def _gamma(events: Floats, censored: Floats) -> Estimate:
    d, unit = len(events), events.sum() / len(events)
    logs = np.log(ratios := events / unit)
    gap = (ratios - 1 - logs).sum() / d  # the log of the mean, minus the mean log

    def log_mean(m: Any, shape: Any) -> Any:
        return m * (shape**-0.5 + 1 / shape)  # m counts the spread of log x

    def of_events(m: Any, log_shape: Any) -> Any:
        t = log_mean(m, a := np.exp(log_shape))
        direct = a * (log_shape - 1) - scipy.special.gammaln(a)
        stirling = (log_shape - _LOG_2PI) / 2 - 1 / (12 * a) + 1 / (360 * a**3)
        return d * (np.where(a < 200, direct, stirling) - a * (gap + np.expm1(-t) + t))

    def log_survival(m: Any, log_shape: Any, c: Floats) -> Floats:
        a = np.exp(log_shape)
        return _log_gamma_tail(a, a * np.exp(-log_mean(m, a)) * c)

    if len(censored):
        above = np.maximum(censored / unit, 1)
        start = -np.log(2 * gap + np.sum(np.log(above) ** 2) / d)
        loglik, (m, log_a) = maximise(of_events, log_survival, censored / unit, start)
        shape = np.exp(log_a)
    else:
        m, shape = 0.0, _gamma_shape(gap)
        loglik = of_events(m, np.log(shape))
    rate = shape * np.exp(-log_mean(m, shape)) / unit
    return loglik - logs.sum() - d * np.log(unit), {"shape": shape, "rate": rate}


def _gamma_shape(gap: float) -> float:
    """Solve log a - digamma(a) = gap, whose left side lies between 1/2a and 1/a."""
    if gap < 1e-5:  # the difference cancels, but its series is accurate
        return 1 / (2 * gap) + 1 / 6
    return scipy.optimize.brentq(
        lambda a: math.log(a) - scipy.special.digamma(a) - gap, 0.4 / gap, 1 / gap
    )


def _log_gamma_tail(a: Floats, z: Floats) -> Floats:
    """The log of P(Z > z) for a gamma of shape a, even where that underflows."""
    result = np.log(scipy.special.gammaincc(a, z))
    if (far := result < -600).any():
        a, z = np.broadcast_to(a, z.shape)[far], z[far]
        fraction = z - a + 13  # Legendre's continued fraction
        for j in range(6, 0, -1):
            fraction = z - a + 2 * j - 1 + j * (a - j) / fraction
        result[far] = a * np.log(z) - z - scipy.special.gammaln(a) - np.log(fraction)
    return result


def _inverse_gaussian(events: Floats, censored: Floats) -> Estimate:
    d, unit = len(events), events.sum() / len(events)
    ratios = events / unit
    squares = (deviations := ratios - 1) @ (deviations / ratios)
    jacobian = 1.5 * np.log(ratios).sum() + d * np.log(unit)
    if not len(censored):
        params = {"mean": unit, "shape": unit * d / squares}
        return normal_loglik(squares, d) - jacobian, params

    # The time for Brownian motion with drift b - m to reach b: shape b², and mean
    # b / (b - m). The events' term is the normal's.
    def of_events(m: Any, log_b: Any) -> Any:
        return d * (log_b - m**2 / 2) - np.exp(2 * log_b) * squares / 2

    def log_survival(m: Any, log_b: Any, c: Floats) -> Floats:
        b, root, erfcx = np.exp(log_b), np.sqrt(c), scipy.special.erfcx
        z = (b * (c - 1) - m * c) / root
        reflected = erfcx((z + 2 * b / root) / 2**0.5) / erfcx(z / 2**0.5)
        return scipy.special.log_ndtr(-z) + np.log1p(-reflected)

    times = censored / unit
    start = -np.log((squares + np.sum(np.log(np.maximum(times, 1)) ** 2)) / d) / 2
    # First without drift, where m = b and the mean is infinite: Lévy's distribution.
    # Its one parameter is log b, and the term in u only holds the other at zero.
    loglik, (_, log_b) = maximise(
        lambda u, log_b: of_events(np.exp(log_b), log_b) - u**2,
        lambda _, log_b, c: np.log(scipy.special.erf(np.exp(log_b) / np.sqrt(2 * c))),
        times,
        start=-np.log(np.mean(1 / ratios)) / 2,
    )
    m = b = np.exp(log_b)
    if np.sum(1 / scipy.special.erf(b / np.sqrt(2 * times)) - 1) < d:  # drift helps
        loglik, (m, log_b) = maximise(of_events, log_survival, times, start)
        b = np.exp(log_b)
    mean = unit * b / (b - m) if m < b else np.inf
    return loglik - d * _LOG_2PI / 2 - jacobian, {"mean": mean, "shape": unit * b**2}


FAMILIES: dict[str, Callable[[Floats, Floats], Estimate]] = {
    "normal": _normal,
    "lognormal": _lognormal,
    "exponential": _exponential,
    "gamma": _gamma,
    "weibull": _weibull,
    "inverse gaussian": _inverse_gaussian,
}
