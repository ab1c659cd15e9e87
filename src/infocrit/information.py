"""Entropy and Kullback-Leibler divergence."""

import math
from typing import Any

import numpy as np
import pandas as pd
import scipy

from infocrit.numerics import Floats
from infocrit.numerics.means import is_discrete, mean_under


def entropy(g: Any, base: float = math.e) -> float:
    r"""Return the entropy :math:`-E_g[\log g(X)]`, with :math:`0 \log 0 = 0`.

    ``g`` is probabilities that sum to 1, or a frozen SciPy distribution. A density
    gives the differential entropy, which can be negative. ``base=2`` gives bits.

    Examples
    --------
    >>> entropy([0.5, 0.25, 0.125, 0.125], base=2)
    1.75
    """
    unit, g = _log_base(base), _checked(g, "g")
    if isinstance(g, np.ndarray):
        return float(scipy.special.entr(g).sum()) / unit
    (g,), scale = _in_units_of_first(g)
    nats = mean_under(g, lambda x: (log_g := _log_density(g, x), -log_g))
    return (nats + math.log(scale)) / unit


def kl(g: Any, f: Any, base: float = math.e) -> float:
    r"""Return the divergence :math:`E_g[\log g(X) - \log f(X)]` of f from g.

    It is infinite if f excludes anything that g allows, however improbable, or if
    the integral diverges, as for a Cauchy truth and a normal model.

    The truth ``g`` and the model ``f`` are two probability vectors (Series are
    matched by label), or two frozen SciPy distributions, both discrete or both
    continuous. ``base=2`` gives bits.

    Examples
    --------
    >>> from scipy import stats
    >>> round(kl(stats.gamma(4, scale=4), stats.weibull_min(2, scale=20)), 5)
    0.0462
    >>> kl([0.5, 0.5], [1, 0])
    inf
    """
    if isinstance(g, pd.Series) and isinstance(f, pd.Series):
        g, f = g.align(f, fill_value=0)
    unit, g, f = _log_base(base), _checked(g, "g"), _checked(f, "f")
    if _kind(g) != _kind(f):
        raise ValueError(
            f"g is a {_kind(g)} and f is a {_kind(f)}. The divergence compares like "
            "with like: probabilities with probabilities, densities with densities."
        )
    if isinstance(g, np.ndarray):
        if g.shape != f.shape:
            raise ValueError(
                f"g and f have different lengths, {g.shape} and {f.shape}: "
                "each needs one probability for every outcome."
            )
        return max(float(scipy.special.rel_entr(g, f).sum()), 0.0) / unit

    (low, high), (f_low, f_high) = g.support(), f.support()
    # An end computed as loc + scale may be out by a rounding error.
    outside = low < f_low - 4e-16 * abs(f_low) or high > f_high + 4e-16 * abs(f_high)
    if is_discrete(g):  # its support() can overstate, as for binom(10, 0)
        beyond = [end for end in (f_low - 1, f_high + 1) if math.isfinite(end)]
        outside = np.isfinite(g.logpmf(beyond)).any()
    if outside:
        return math.inf
    (g, f), _ = _in_units_of_first(g, f)

    def terms(x: Floats) -> tuple[Floats, Floats]:
        log_g = _log_density(g, x)
        return log_g, log_g - _log_density(f, x)

    return max(mean_under(g, terms), 0.0) / unit


def _log_base(base: float) -> float:
    if not 1 < base < math.inf:
        raise ValueError(f"base must exceed 1 (2 gives bits), but is {base}.")
    return math.log(base)


def _checked(g: Any, name: str) -> Any:
    """Return a valid frozen distribution or array of probabilities."""
    if hasattr(g, "freeze") and not g.numargs:
        g = g.freeze()
    if hasattr(g, "dist") and hasattr(g, "support"):
        if np.shape(g.support()) != (2,) or np.isnan(g.support()).any():
            raise ValueError(f"{name} needs one valid value for each parameter.")
        return g
    try:
        p = np.atleast_1d(np.asarray(g, dtype=float))
    except (TypeError, ValueError):
        raise ValueError(
            f"{name} must be a list of probabilities or a frozen univariate SciPy "
            "distribution, such as scipy.stats.gamma(4, scale=4)."
        ) from None
    if not (p >= 0).all():
        raise ValueError(f"{name} has a negative or missing probability.")
    if abs(p.sum() - 1) > 1e-6:
        raise ValueError(
            f"{name} does not sum to 1 but to {p.sum():.8g}. "
            "If it holds counts or rounded values, divide them by their total."
        )
    return p / p.sum()


def _kind(g: Any) -> str:
    if isinstance(g, np.ndarray):
        return "probability vector"
    return "discrete distribution" if is_discrete(g) else "continuous distribution"


def _log_density(g: Any, x: Floats) -> Floats:
    return g.logpmf(x) if is_discrete(g) else g.logpdf(x)


def _in_units_of_first(*densities: Any) -> tuple[list[Any], float]:
    """Move the first density to loc 0 and scale 1, where floats resolve it best."""
    if is_discrete(densities[0]):
        return list(densities), 1.0
    moved, units = [], None
    for g in densities:
        names = [*(g.dist.shapes or "").replace(",", " ").split(), "loc", "scale"]
        given = dict(zip(names, g.args, strict=False)) | g.kwds
        loc, scale = given.pop("loc", 0.0), given.pop("scale", 1.0)
        origin, unit = units = units or (loc, scale)
        moved.append(g.dist(**given, loc=(loc - origin) / unit, scale=scale / unit))
    return moved, unit
