"""Six families of distributions, fitted to complete or right-censored samples."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import scipy
from numpy.typing import ArrayLike

from infocrit.criteria import Fit, Observations
from infocrit.models.columns import ROUNDING, filled_rows, numbers, vector
from infocrit.models.families import FAMILIES
from infocrit.numerics import Floats


@dataclass(frozen=True, repr=False)
class DistributionFit(Fit):
    """A `Fit` from `fit_distributions`, which can also give its distribution."""

    family: str = ""

    @property
    def distribution(self) -> Any:
        """The fitted distribution as SciPy's, with ``pdf``, ``sf`` and the rest."""
        stats, p = scipy.stats, self.params
        match self.family:
            case "normal":
                return stats.norm(p["mean"], p["sd"])
            case "lognormal":
                return stats.lognorm(p["sdlog"], scale=np.exp(p["meanlog"]))
            case "exponential":
                return stats.expon(scale=1 / p["rate"])
            case "gamma":
                return stats.gamma(p["shape"], scale=1 / p["rate"])
            case "weibull":
                return stats.weibull_min(p["shape"], scale=p["scale"])
        if p["mean"] == np.inf:
            return stats.levy(scale=p["shape"])
        return stats.invgauss(p["mean"] / p["shape"], scale=p["shape"])


def fit_distributions(
    x: ArrayLike,
    families: str | Iterable[str] | None = None,
    observed: ArrayLike | None = None,
) -> list[DistributionFit]:
    r"""Fit distributions to an independent sample by maximum likelihood.

    An event contributes :math:`\log f(x)` and a right-censored value
    :math:`\log P(X > x)`, which assumes that censoring says nothing more about the
    lifetime. Positive families start at zero. Rows with a missing value are
    dropped, with a warning. Each fit has its SciPy ``distribution``.

    Parameters
    ----------
    x : array_like
        The sample.
    families : str or list of str, optional
        By default all six, whose ``params`` are: ``"normal"`` (mean, sd),
        ``"lognormal"`` (meanlog, sdlog), ``"exponential"`` (rate), ``"gamma"``
        (shape, rate), ``"weibull"`` (shape, scale) and ``"inverse gaussian"``
        (mean, shape). Under heavy censoring the last can fit best in its limit of
        infinite mean, the Lévy distribution, which is then what is returned.
    observed : array_like, optional
        For each value in turn, 1 or True for an event, 0 or False if censored.

    Examples
    --------
    >>> times, seen = [3, 5, 8, 11, 24, 24], [1, 1, 0, 1, 0, 0]
    >>> (fit,) = fit_distributions(times, ["exponential"], observed=seen)
    >>> fit.params, fit.events
    ({'rate': 0.04}, 3)
    >>> print(fit.distribution.sf(25).round(4))
    0.3679
    """
    families = list(FAMILIES) if families is None else families
    given = [families] if isinstance(families, str) else families
    names = [str(name).lower().replace("_", " ") for name in given]
    if not names or set(names) - FAMILIES.keys():
        raise ValueError(f"families must be among {list(FAMILIES)}, not {families}.")
    events, censored = _sample(x, observed)
    _check_likelihoods(names, events, censored)
    n, count = len(events) + len(censored), None if observed is None else len(events)
    sample, fits = Observations(events, censored), []
    for name in names:
        with np.errstate(all="ignore"):
            loglik, estimates = FAMILIES[name](events, censored)
        params = {label: float(value) for label, value in estimates.items()}
        k = len(params)
        fits.append(
            DistributionFit(name, float(loglik), k, n, params, count, sample, name)
        )
    return fits


def _sample(x: ArrayLike, observed: ArrayLike | None) -> tuple[Floats, Floats]:
    """The events and the censored values of the complete rows."""
    columns = {"x": vector("x", x)}
    if observed is not None:
        columns["observed"] = vector("observed", observed)
    if len(sizes := {len(cells) for cells in columns.values()}) > 1:
        raise ValueError(f"x and observed have different lengths: {sizes}.")
    if isinstance(x, pd.Series) and isinstance(observed, pd.Series):
        a, b = x.index, observed.index
        if not a.equals(b) and a.isin(b).all():
            raise ValueError("x and observed list their rows in different orders.")
    rows, _ = filled_rows(columns, warn=3)
    values = numbers("x", columns["x"], rows)
    if observed is None:
        return values, values[:0]
    flags = columns["observed"][rows]
    if len(odd := flags[(flags != 0) & (flags != 1)]):
        raise ValueError(
            "observed must be 1 or True for an event and 0 or False for a censored "
            f"value, but holds {str(odd[0])!r}. Pass a comparison, such as status == 2."
        )
    if not flags.any():
        raise ValueError(
            "There are no events: every value is censored, so the likelihood has no "
            "maximum. In observed, 1 marks an event."
        )
    return values[flags == 1], values[flags == 0]


def _check_likelihoods(names: list[str], events: Floats, censored: Floats) -> None:
    """Refuse data on which some family's likelihood is zero or unbounded."""
    first = events.min()
    low, high = censored.min(initial=first), censored.max(initial=events.max())
    allowed = ["normal", "exponential"] if low == 0 < high else ["normal"]
    if low <= 0 and (unfit := [name for name in names if name not in allowed]):
        raise ValueError(
            f"The data contain {low:g}, and these families need positive values: "
            f"{', '.join(unfit)}. Dropping it for some families only would change n. "
            f"Correct the value, or pass families={allowed}."
        )
    if names != ["exponential"] and high - first <= ROUNDING * abs(high):
        raise ValueError(
            f"Every uncensored value is {high:g} and no value is larger, so the "
            "variance is zero and the likelihood is unbounded. Only the exponential, "
            "which has no separate spread, can be fitted."
        )
