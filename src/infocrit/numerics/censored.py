"""Maximise a censored log-likelihood of two standardised parameters."""

from collections.abc import Callable
from typing import Any

import numpy as np

from infocrit.numerics import Floats

_STEP = 3e-4
# A point, its four neighbours and two on a diagonal, evaluated in one call.
_STENCIL = _STEP * np.array([[0, 1, -1, 0, 0, 1, -1], [0, 0, 0, 1, -1, 1, -1]])


def maximise(
    of_events: Callable[[Any, Any], Any],
    log_survival: Callable[[Any, Any, Floats], Floats],
    censored: Floats,
    start: float,
) -> tuple[float, Floats]:
    """Maximise over a standardised location and a log precision, from (0, start)."""

    def climb(point: Floats, times: Floats, counts: Any) -> tuple[float, Floats]:
        return _newton(
            lambda u, v: (
                of_events(u, v) + log_survival(u[:, None], v[:, None], times) @ counts
            ),
            point,
        )

    point = np.array([0.0, start])
    times, counts = np.unique(censored, return_counts=True)
    if len(times) > 1000:  # get close cheaply, with neighbouring times pooled
        firsts = np.unique(len(times) * np.sin(np.linspace(0, 1.57, 400)) ** 2 // 1)
        pooled = np.add.reduceat([times * counts, counts], firsts.astype(int), axis=1)
        _, point = climb(point, pooled[0] / pooled[1], pooled[1])
    return climb(point, times, counts)


def _newton(f: Callable[[Floats, Floats], Floats], x: Floats) -> tuple[float, Floats]:
    """Newton's method in two variables, by central differences, always uphill."""
    values = f(*(x[:, None] + _STENCIL))
    for _ in range(500):
        here, east, west, north, south, rising, falling = values.tolist()
        uu, vv = 2 * here - east - west, 2 * here - north - south
        uv = (2 * here - rising - falling - uu - vv) / 2
        if not np.isfinite(uv):
            break
        bends, axes = np.linalg.eigh([[uu, uv], [uv, vv]])
        slope = np.array([east - west, north - south]) / 2
        step = axes @ (slope @ axes / (np.abs(bends) + 1e-300))
        gain = slope @ step / 2
        step *= _STEP / max(1, _STEP * np.abs(step).max() / 2)
        if gain < 1e-9:
            return here + gain, x + step
        for _ in range(30):
            values = f(*((x + step)[:, None] + _STENCIL))
            if np.isfinite(values).all() and values[0] > here:
                break
            step /= 2
        else:  # rounding errors hide any further gain
            if gain > 1e-4:
                break
            return here, x
        x = x + step
    raise ValueError(
        "The censored likelihood could not be maximised in floating point. Look for "
        "values on a wildly different scale, or fit fewer families."
    )
