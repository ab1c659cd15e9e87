"""Laplace's approximation to an integral."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from infocrit.numerics import Floats
from infocrit.numerics.peaks import climb, polish


@dataclass(frozen=True)
class LaplaceApproximation:
    """The result of `laplace`."""

    mode: Any
    curvature: Any
    log_integral: float


@np.errstate(all="ignore")
def laplace(
    log_integrand: Callable[[Any], float],
    start: ArrayLike | None = None,
    bounds: ArrayLike = (-math.inf, math.inf),
) -> LaplaceApproximation:
    r"""Approximate :math:`\log \int e^{h(\theta)} d\theta` from the peak of h.

    With mode :math:`\hat\theta` in k dimensions and curvature
    :math:`j = -h''(\hat\theta)`, the approximation is

    .. math:: h(\hat\theta) + \frac{k}{2} \log 2\pi - \frac{1}{2} \log \det j.

    The result has the ``mode``, the ``curvature`` and the ``log_integral``. Of
    several peaks it sees only the one that it reaches from ``start``. A maximum that
    is on the boundary, flat or a corner is refused.

    Parameters
    ----------
    log_integrand : callable
        The function h, of a number or of a vector.
    start : float or array_like, optional
        Where the search begins; by default, a point inside the bounds. A function
        of a vector needs either this or a pair of bounds for each coordinate.
    bounds : (low, high), or a list of such pairs
        The domain. None or infinity leaves a side open.

    Examples
    --------
    >>> peak = laplace(lambda t: 4000 * math.log(t) - 1000 * t, bounds=(0, None))
    >>> round(peak.mode, 6), round(peak.curvature, 3), round(peak.log_integral, 4)
    (4.0, 250.0, 1543.3357)
    """
    limits = np.array(bounds, dtype=float)
    limits = np.where(np.isnan(limits), [-np.inf, np.inf], limits)
    low, high = limits.T
    if not np.all(low < high):
        raise ValueError(f"bounds must be (low, high) with low < high, not {bounds!r}.")
    if start is None:
        margin = np.minimum((high - low) / 2, 1)
        start = np.clip(0.0, low + margin, high - margin)
    scalar = np.ndim(start) == 0 and limits.ndim == 1
    first = np.atleast_1d(np.asarray(start, dtype=float) + np.zeros_like(low))

    def height(x: Floats) -> float:
        if not ((low < x) & (x < high)).all():
            return -math.inf
        try:
            value = float(log_integrand(x[0] if scalar else x))
        except (ValueError, ArithmeticError):  # math.log and math.exp, out of range
            return -math.inf
        return value if math.isfinite(value) else -math.inf

    if height(first) == -math.inf:
        raise ValueError(
            f"The log integrand is not finite at the starting point {first}. "
            "Give bounds, or a start inside them where it can be evaluated."
        )
    mode = climb(height, first)
    peak = polish(height, mode)
    if peak is None:
        nudges = np.diag(1e-7 * (np.abs(mode) + np.abs(first) + 1e-3))
        at_edge = any(height(mode + d) == -math.inf for d in [*nudges, *-nudges])
        where = mode[0].round(8) if scalar else mode.round(8)
        raise ValueError(
            f"The maximum is on the boundary, near {where}, so no normal curve "
            "matches it. Integrate directly, or change the variable."
            if at_edge and np.abs(mode).max() < 1e30
            else "The log integrand has no smooth peak: it is flat, grows without "
            f"bound or has a corner (the search ended at {where}). Laplace's method "
            "needs a maximum with finite, positive curvature."
        )
    mode, curvature, log_det = peak
    log_integral = height(mode) + (len(mode) * math.log(2 * math.pi) - log_det) / 2
    if scalar:
        return LaplaceApproximation(mode.item(), curvature.item(), log_integral)
    return LaplaceApproximation(mode, curvature, log_integral)
