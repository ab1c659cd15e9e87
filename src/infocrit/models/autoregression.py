"""Autoregressions of every order, fitted to one common sample."""

from numbers import Integral
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike

from infocrit.criteria import Fit, Observations, normal_loglik
from infocrit.models.columns import ROUNDING, blank, numbers, vector
from infocrit.models.nested import nested_rss
from infocrit.numerics import Floats
from infocrit.numerics.qr import batches

_DETERMINISTIC = (
    "The series is constant or follows exactly from its own past: the residual "
    "variance is zero, so the likelihood is unbounded."
)


def autoregressions(series: ArrayLike, max_order: int) -> list[Fit]:
    r"""Fit autoregressions of order 0 to ``max_order`` to the same observations.

    Order :math:`p` is :math:`y_t = c + \sum_{j=1}^p \phi_j y_{t-j} + e_t`, with
    independent normal errors and :math:`k = p + 2`. Every likelihood is conditional
    on the first ``max_order`` values. If each order used all the rows it could,
    the choice among them would depend on the units.

    ``series`` holds equally spaced values in time order, with none missing. Entry
    ``p`` of the result is named ``AR(p)``, and its ``params`` are ``intercept``,
    ``lag1`` to ``lagp``, and ``sigma2``.

    Examples
    --------
    >>> from infocrit import compare, datasets
    >>> fits = autoregressions(np.log10(datasets.lynx()["value"]), max_order=15)
    >>> compare(fits).index[0], compare(fits, by="bic").index[0]
    ('AR(11)', 'AR(2)')
    """
    if (gaps := blank(cells := vector("series", series))).any():
        raise ValueError(
            f"Value {gaps.argmax() + 1} of the series is missing, and dropping it "
            "would shift the lags. Use a stretch without gaps."
        )
    values = numbers("series", cells)
    logliks, ks, n = autoregression_logliks(values, max_order)
    X, y = _lagged(values, max_order)
    Q, R = np.linalg.qr(X)
    effects, common, fits = y @ Q, Observations(values[max_order:]), []
    for p, k in enumerate(ks.tolist()):
        beta = np.linalg.solve(R[: p + 1, : p + 1], effects[: p + 1])
        params = {
            "intercept": float(beta[0] + values.mean() * (1 - beta[1:].sum())),
            **{f"lag{j}": float(beta[j]) for j in range(1, p + 1)},
            "sigma2": float(np.mean((y - X[:, : p + 1] @ beta) ** 2)),
        }
        fits.append(Fit(f"AR({p})", float(logliks[p]), k, n, params, None, common))
    return fits


def autoregression_logliks(
    series: ArrayLike, max_order: int
) -> tuple[Floats, Any, int]:
    """The log-likelihoods of `autoregressions` for many series at once.

    ``series`` has one series a row. The result is ``loglik``, with a column for each
    order; ``k``, for each order; and ``n``, the size of the common sample.

    Examples
    --------
    >>> from infocrit import bic
    >>> noise = np.random.default_rng(1).normal(size=(3, 500))
    >>> loglik, k, n = autoregression_logliks(noise.cumsum(axis=1), max_order=4)
    >>> bic(loglik, k, n).argmin(axis=1)
    array([1, 1, 1])
    """
    values = np.atleast_1d(np.asarray(series, dtype=float))
    if not isinstance(max_order, Integral) or max_order < 0:
        raise ValueError(f"max_order must be a whole number from 0, not {max_order!r}.")
    length = values.shape[-1]
    if length < 2 * max_order + 2:
        raise ValueError(
            f"max_order {max_order} is too large for a series of length {length}. It "
            f"needs {2 * max_order + 2} values, to leave more rows than coefficients."
        )
    if not np.isfinite(values).all():
        raise ValueError("The series must not hold missing or infinite values.")
    n, rows = length - max_order, values.reshape(-1, length)
    rss = np.empty((len(rows), max_order + 1))
    for batch in batches(len(rows), n * (max_order + 2)):
        try:
            rss[batch] = nested_rss(*_lagged(rows[batch], max_order))
        except ValueError as error:  # the lags are linearly dependent
            raise ValueError(_DETERMINISTIC) from error
    if (np.sqrt(rss[:, -1] / n) <= ROUNDING * np.abs(rows).max(axis=1)).any():
        raise ValueError(_DETERMINISTIC)
    loglik = normal_loglik(rss, n).reshape(*values.shape[:-1], max_order + 1)
    return loglik, np.arange(max_order + 1) + 2, n


def _lagged(values: Floats, max_order: int) -> tuple[Floats, Floats]:
    """The design (ones, lag 1, lag 2, ...) and the response, both of centred values."""
    centred = values - values.mean(axis=-1, keepdims=True)
    n = values.shape[-1] - max_order
    columns = sliding_window_view(centred, n, axis=-1)[..., ::-1, :].copy()
    columns[..., 0, :] = 1
    return columns.mT, centred[..., max_order:]
