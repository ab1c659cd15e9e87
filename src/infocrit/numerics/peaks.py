"""The maximum of a costly function in unknown units, and its curvature there."""

from collections.abc import Callable
from itertools import combinations

import numpy as np
import scipy

from infocrit.numerics import Floats

Height = Callable[[Floats], float]


def climb(height: Height, x: Floats) -> Floats:
    """Approach the maximum by a search that needs no derivatives and no units."""
    for _ in range(10):  # a simplex can collapse early, so restart it
        before = height(x)
        simplex = np.vstack([x, x + np.diag(0.1 * np.abs(x) + 0.1 * (x == 0))])
        options = {"initial_simplex": simplex, "fatol": 1e-9, "xatol": 1e-9}
        x = scipy.optimize.minimize(
            lambda x: -height(x),
            x,
            method="Nelder-Mead",
            options=options | {"adaptive": len(x) > 2, "maxfev": 500 * len(x)},
        ).x
        if height(x) - before < 1e-3:
            break
    return x


def polish(height: Height, x: Floats) -> tuple[Floats, Floats, float] | None:
    """Return the mode, curvature and its log determinant, if the peak is smooth.

    Newton's method runs along the peak's own axes, each scaled to its width, so
    that neither units nor correlation spoil the finite differences.
    """
    axes, peak = np.eye(len(x)), None
    for _ in range(12):
        axes = np.array([_scaled_to_peak(height, x, axis) for axis in axes])
        slope, bend, error = _derivatives(height, x, axes)
        if not error < 1e-2:
            return None
        bends, rotation = np.linalg.eigh(bend)
        if bends[0] > 1e-3 * abs(bends[-1]) and np.linalg.det(axes):
            step = np.linalg.solve(bend, slope)
            x, inverse = x + step @ axes, np.linalg.inv(axes)
            log_det = np.log(bends).sum() - 2 * np.linalg.slogdet(axes)[1]
            if step @ slope < 1e-4:
                peak = x, inverse @ bend @ inverse.T, float(log_det)
            if step @ slope < 1e-14:
                break
        axes = rotation.T @ axes
    return peak


def _scaled_to_peak(height: Height, x: Floats, axis: Floats) -> Floats:
    """Scale an axis to the peak's width, or further if rounding errors are large."""
    top = height(x)

    def too_long(step: Floats) -> bool:
        return top - (height(x + step) + height(x - step)) / 2 > 1 + 1e-7 * abs(top)

    while not too_long(axis) and 0 < np.abs(axis).max() < 1e150:
        axis = axis * 2
    while too_long(axis):
        axis = axis / 2
    return axis


def _derivatives(
    height: Height, x: Floats, axes: Floats
) -> tuple[Floats, Floats, float]:
    """Return the gradient and minus the Hessian along axes, and a relative error.

    Central differences at ever shorter steps are extrapolated to a step of zero,
    and the estimate that agrees best with the one before it is kept.
    """
    top, rows = height(x), []
    for size in 0.5 ** np.arange(10):
        steps = size * axes
        up, down = np.array([[height(x + s), height(x - s)] for s in steps]).T - top
        bend = np.diag(-up - down)
        for i, j in combinations(range(len(x)), 2):
            both = (steps[i] + steps[j]) / 2  # halved, to stay inside the domain
            joint = 4 * (2 * top - height(x + both) - height(x - both))
            bend[i, j] = bend[j, i] = (joint - bend[i, i] - bend[j, j]) / 2
        rows.append(np.vstack([(up - down) / (2 * size), bend / size**2]))
    table = np.array(rows)
    for factor in (4, 16):  # Richardson's extrapolation
        table = (factor * table[1:] - table[:-1]) / (factor - 1)
    bends = np.diagonal(table[1:, 1:], axis1=1, axis2=2).min(axis=1)
    errors = np.abs(np.diff(table, axis=0)).max(axis=(1, 2)) / bends
    errors[~(bends > 1e-9 + 1e-14 * abs(top)) | np.isnan(errors)] = np.inf
    best = errors.argmin()
    return table[best + 1, 0], table[best + 1, 1:], errors[best]
