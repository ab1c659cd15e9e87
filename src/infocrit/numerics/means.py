"""The mean of a function under a SciPy distribution, or infinity if it diverges."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import scipy

from infocrit.numerics import Floats

# Maps points x to log g(x) and to the quantity whose mean under g is wanted.
Terms = Callable[[Floats], tuple[Floats, Floats]]


def is_discrete(g: Any) -> bool:
    return isinstance(g.dist, scipy.stats.rv_discrete)


@np.errstate(all="ignore")
def mean_under(g: Any, terms: Terms) -> float:
    """Return a mean under g. A density's tails are extrapolated from its body."""
    centre, (low, high) = float(g.median()), g.support()
    if is_discrete(g):
        for reach in 4 ** np.arange(3, 11):
            points = np.arange(max(low, centre - reach), min(high, centre + reach) + 1)
            if (g.pmf([points[0] - 1, points[-1] + 1]) < 1e-20).all():
                mass, mean = _weighted(terms, points).sum(axis=1)
                if abs(mass - 1) < 1e-7:
                    return float(mean / mass)
    else:
        # A median can be too close to a pole to tell apart.
        centre = min(max(centre, low + _margin(low)), high - _margin(high))
        left, left_tail = _side(terms, centre, low)
        right, right_tail = _side(terms, centre, high)
        body = _integrate(terms, np.unique(np.r_[left, centre, right]))
        mass, mean = body + left_tail + right_tail
        if abs(mass - 1) < 1e-5 and np.isfinite(body[1]):
            return float(mean / mass)
    raise ValueError(
        "The result cannot be computed in floating point: g is spread too widely, "
        "or SciPy's log-density overflows or underflows where g has mass."
    )


def _margin(end: float) -> float:
    """Return a distance from an end of the support that floats resolve well."""
    return 1e-8 * abs(end) + 1e-280 if math.isfinite(end) else 0.0


def _weighted(terms: Terms, x: Floats) -> Floats:
    """Return the density at x, and its product with the value there."""
    log_g, value = terms(x)
    density = np.exp(log_g)
    product = np.where(value == np.inf, np.inf, density * value)
    return np.where(np.isfinite(log_g), [density, product], 0.0)


def _side(terms: Terms, centre: float, end: float) -> tuple[Floats, Floats]:
    """Return points from the centre towards an end, and the mass and mean beyond.

    Each point doubles the distance from the centre, or halves that to a finite end.
    """
    reach, nothing = abs(end - centre), np.zeros(2)
    if math.isinf(end):
        distance = 2.0 ** np.arange(-60, 400)
        x = centre + math.copysign(1, end - centre) * distance
    else:
        distance = 2.0 ** -np.arange(-60, 1000)
        distance = distance[(distance > _margin(end) / 100) & (distance < reach)]
        x = end - math.copysign(1, end - centre) * distance
    log_g, value = terms(x)
    log_mass = log_g + np.log(distance)
    # Stop short of where the density underflows.
    usable = np.flatnonzero((np.minimum(log_g, log_mass) > -600) & np.isfinite(value))
    if len(usable) < 3:
        return x[:3], nothing
    last = usable[-1]
    # Far out, the mass per step falls geometrically, and the value's increments
    # grow geometrically. The mean diverges unless the first outruns the second.
    earlier, decay = -np.diff(log_mass[last - 2 : last + 1])
    before, rise = np.diff(value[last - 2 : last + 1])
    growth = np.log(rise / before) if min(rise, before) > 1e-6 else 0.0
    mass = np.exp(log_mass[last]) * math.log(2) / decay
    if growth > max(decay - 1e-5, 0) and abs(mass) * rise > 1e-12:
        return x[: last + 1], np.array([mass, math.inf])
    if abs(mass) * (1 + abs(value[last])) < 1e-30:
        return x[: last + 1], nothing
    if decay > 1.5 * earlier and (log_g[last + 1 :] < -600).all():
        return x[: last + 2], nothing  # a light tail, which one more step exhausts
    slope = rise / scipy.special.exprel(-growth)
    return x[: last + 1], mass * np.array([1, value[last] + slope / (decay - growth)])


def _integrate(terms: Terms, points: Floats) -> Floats:
    """Integrate between all the points at once, each piece mapped to (0, 1)."""
    widths = np.diff(points)

    def pieces(t: Floats) -> Floats:
        return (_weighted(terms, points[:-1] + t * widths) @ widths).T

    limits = {"rtol": 1e-9, "atol": 1e-11, "max_subdivisions": 100}
    return scipy.integrate.cubature(pieces, [0], [1], **limits).estimate
