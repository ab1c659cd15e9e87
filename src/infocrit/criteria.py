"""The information criteria, a fitted model, and the table that compares models."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from infocrit.numerics import Floats


def aic(loglik: ArrayLike, k: ArrayLike) -> Any:
    r"""Akaike's criterion, :math:`-2\ell + 2k`, for numbers or arrays.

    ``loglik`` is the maximised log-likelihood, and ``k`` counts every estimated
    parameter, the variance included.

    Examples
    --------
    >>> print(aic(-6, 4))
    20.0
    """
    return -2.0 * np.asarray(loglik) + 2.0 * np.asarray(k)


def aicc(loglik: ArrayLike, k: ArrayLike, n: ArrayLike) -> Any:
    r"""AIC corrected for small samples, :math:`\mathrm{AIC} + 2k(k+1)/(n-k-1)`.

    The correction is exact for a correct normal regression with a fixed design.
    It is undefined for :math:`n \le k + 1`, and the result is then infinite.

    Examples
    --------
    >>> aicc([-9, -7], k=[2, 6], n=6)
    array([26., inf])
    """
    k = np.asarray(k, dtype=float)
    spare = np.asarray(n) - k - 1
    correction = np.where(spare > 0, 2 * k * (k + 1), np.inf) / np.abs(spare)
    return aic(loglik, k) + correction


def bic(loglik: ArrayLike, k: ArrayLike, n: ArrayLike) -> Any:
    r"""Schwarz's Bayesian criterion, :math:`-2\ell + k \log n`.

    Examples
    --------
    >>> print(bic(-6, k=4, n=5).round(4))
    18.4378
    """
    return -2.0 * np.asarray(loglik) + np.asarray(k) * np.log(n)


def normal_loglik(rss: ArrayLike, n: ArrayLike) -> Any:
    r"""The maximised log-likelihood of ``n`` normal errors with a common variance.

    With the variance at its estimate :math:`\mathrm{RSS}/n`, this is
    :math:`-\tfrac{n}{2}\{\log(2\pi\,\mathrm{RSS}/n) + 1\}`.

    Examples
    --------
    >>> print(normal_loglik(rss=10, n=10).round(4))
    -14.1894
    """
    n = np.asarray(n)
    return -n / 2 * (np.log(2 * np.pi / n * np.asarray(rss)) + 1)


def weights(values: ArrayLike) -> Floats:
    r"""Weights proportional to :math:`e^{-\Delta/2}`, along the last axis.

    :math:`\Delta` is a model's criterion minus the smallest. An infinite
    criterion has no weight.

    Examples
    --------
    >>> weights([30000, 30002, np.inf]).round(3)
    array([0.731, 0.269, 0.   ])
    """
    values = np.asarray(values, dtype=float)
    best = values.min(axis=-1, keepdims=True)
    if not np.isfinite(best).all():
        raise ValueError("Weights need numbers, the smallest of them finite.")
    relative = np.exp((best - values) / 2)
    return relative / relative.sum(axis=-1, keepdims=True)


def criterion(by: str, loglik: ArrayLike, k: ArrayLike, n: ArrayLike) -> Any:
    """Evaluate the criterion that ``by`` names."""
    if by == "aic":
        return aic(loglik, k)
    if by == "aicc":
        return aicc(loglik, k, n)
    if by == "bic":
        return bic(loglik, k, n)
    raise ValueError(f"by must be 'aic', 'aicc' or 'bic', not {by!r}.")


@dataclass(frozen=True, eq=False)
class Observations:
    """The data whose density a likelihood is, on the response's original scale."""

    values: Floats
    censored: Floats = field(default_factory=lambda: np.empty(0))
    rows: "pd.Index[Any] | None" = None  # the labels of the values

    def matches(self, other: "Observations") -> bool:
        """Whether both hold the same observations, in any order."""
        pairs = (self.values, other.values), (self.censored, other.censored)
        if not all(a is b or np.array_equal(np.sort(a), np.sort(b)) for a, b in pairs):
            return False
        if self.rows is None or other.rows is None or not other.rows.is_unique:
            return True
        # Equal values may still be different rows. Labels tell, provided that both
        # come from one table: then the labels they share carry the same values.
        where = other.rows.get_indexer(self.rows)
        shared = where >= 0
        one_table = np.array_equal(self.values[shared], other.values[where[shared]])
        return bool(shared.all() or not shared.any() or not one_table)


@dataclass(frozen=True, repr=False)
class Fit:
    """A model fitted by maximum likelihood, here or in other software.

    Parameters
    ----------
    name : str
        The model's label in a comparison table.
    loglik : float
        The maximised log-likelihood: natural logarithm, every constant kept.
    k, n : int
        The numbers of estimated parameters, variance included, and of observations.
    params : dict, optional
        The estimates, by name.
    events : int, optional
        Under censoring, the number of observations that were not censored.

    Examples
    --------
    >>> fit = Fit("line", loglik=-26.9, k=3, n=10)
    >>> fit, round(fit.aic, 1)
    (Fit('line', loglik=-26.9000, k=3, n=10), 59.8)
    """

    name: str
    loglik: float
    k: int
    n: int
    params: Mapping[str, float] = field(default_factory=dict, hash=False)
    events: int | None = None
    observations: Observations | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        k, n, events = self.k, self.n, self.events
        numeric = all(isinstance(value, Real) for value in (self.loglik, k, n))
        if not (numeric and 0 <= k < np.inf and n >= 1 and n % 1 == 0):
            raise ValueError(
                f"Model {self.name} has loglik={self.loglik!r}, k={k!r} and n={n!r}. "
                "All must be numbers: k counts parameters and n observations."
            )
        if events is not None and not 1 <= events <= n:
            raise ValueError(f"Model {self.name} needs 1 to {n} events, not {events}.")

    def __repr__(self) -> str:
        events = "" if self.events is None else f", events={self.events}"
        return (
            f"Fit({self.name!r}, loglik={self.loglik:.4f}, k={self.k}, n={self.n}"
            f"{events})"
        )

    @property
    def aic(self) -> float:
        """Akaike's criterion."""
        return float(aic(self.loglik, self.k))

    @property
    def aicc(self) -> float:
        """AIC corrected for small samples; infinite where it is undefined."""
        return float(aicc(self.loglik, self.k, self.n))

    @property
    def bic(self) -> float:
        """The Bayesian criterion, with n the number of rows."""
        return float(bic(self.loglik, self.k, self.n))


def compare(
    fits: Iterable[Fit] | Mapping[str, Fit], by: str = "aic", bic_n: str = "rows"
) -> pd.DataFrame:
    """Rank models, refusing any that were fitted to different observations.

    Parameters
    ----------
    fits : iterable of Fit, or dict of Fit
        The candidates. The keys of a dict replace their names.
    by : {"aic", "aicc", "bic"}
        The criterion that orders the table and gives ``delta`` and ``weight``.
    bic_n : {"rows", "events"}
        What BIC takes as its sample size when some observations are censored.

    Returns
    -------
    DataFrame
        One row a model, best first, with columns ``k n loglik aic aicc bic delta
        weight``. Under censoring a last column, ``bic_n``, is the n that BIC used.

    Examples
    --------
    >>> fits = [Fit("line", -26.9, k=3, n=10), Fit("curve", -20.1, k=4, n=10)]
    >>> compare(fits)[["k", "aic", "delta", "weight"]].round(3)
           k   aic  delta  weight
    curve  4  48.2    0.0   0.997
    line   3  59.8   11.6   0.003
    """
    given = fits.values() if isinstance(fits, Mapping) else fits
    models = list(given) if isinstance(given, Iterable) else []
    if not models or not all(isinstance(fit, Fit) for fit in models):
        raise ValueError("compare needs a list of Fit objects, as in compare([a, b]).")
    names = list(fits) if isinstance(fits, Mapping) else [fit.name for fit in models]
    _check_comparable(models)
    if repeated := [name for name in set(names) if names.count(name) > 1]:
        raise ValueError(
            f"Two models are named {min(repeated)!r}. Name them apart with a dict, as "
            "in compare({'first': a, 'second': b})."
        )
    if bic_n not in ("rows", "events"):
        raise ValueError(f"bic_n must be 'rows' or 'events', not {bic_n!r}.")

    n, counts = models[0].n, {fit.events for fit in models if fit.events}
    if len(counts) > 1:
        raise ValueError(f"The models have different numbers of events: {counts}.")
    if bic_n == "events" and not counts and not any(f.observations for f in models):
        raise ValueError("bic_n='events' needs their number: Fit(..., events=...).")
    events = min(counts, default=n)
    size = events if bic_n == "events" else n
    loglik, k = np.array([f.loglik for f in models]), np.array([f.k for f in models])
    table = ranking(names, loglik, k, n, by, size)
    return table.assign(bic_n=size) if events < n else table


def _check_comparable(fits: list[Fit]) -> None:
    first = next((fit for fit in fits if fit.observations), fits[0])
    advice = "Likelihoods compare only on the same rows of the same response."
    for fit in fits:
        if not np.isfinite(fit.loglik):
            raise ValueError(
                f"The log-likelihood of model {fit.name} is not finite "
                f"({fit.loglik}): its fit failed, or its likelihood has no maximum."
            )
        if fit.n != first.n:
            raise ValueError(
                f"Models {first.name!r} and {fit.name!r} have different numbers of "
                f"observations: {first.n} and {fit.n}. {advice} If values are "
                "missing, fit every model to complete_rows(data, columns)."
            )
        mine, theirs = fit.observations, first.observations
        if mine and theirs and not mine.matches(theirs):
            raise ValueError(
                f"Models {first.name!r} and {fit.name!r} were fitted to different "
                f"observations. {advice} Use complete_rows for missing values, and "
                "transform='log' instead of a column of logarithms."
            )


def ranking(
    names: Any, loglik: Floats, k: NDArray[Any], n: int, by: str, bic_n: int
) -> pd.DataFrame:
    """Build the comparison table."""
    score = criterion(by, loglik, k, bic_n if by == "bic" else n)
    order = np.argsort(score, kind="stable")
    loglik, k, score = loglik[order], k[order], score[order]
    if np.isinf(score[0]):
        raise ValueError(
            f"AICc is undefined for every model: it needs k + 1 < n = {n}."
        )
    columns = {"k": k, "n": np.full(len(k), n), "loglik": loglik, "aic": aic(loglik, k)}
    columns |= {"aicc": aicc(loglik, k, n), "bic": bic(loglik, k, bic_n)}
    columns |= {"delta": score - score[0], "weight": weights(score)}
    return pd.DataFrame(columns, np.asarray(names, dtype=object)[order], copy=False)
