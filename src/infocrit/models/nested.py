"""Many nested regressions at once, for simulations."""

import numpy as np
from numpy.typing import ArrayLike

from infocrit.numerics import Floats
from infocrit.numerics.qr import batches, triangular


def nested_rss(X: ArrayLike, y: ArrayLike) -> Floats:
    r"""Residual sums of squares of ``y`` on every leading set of columns of ``X``.

    If :math:`X = QR`, column :math:`j` lowers the residual sum of squares by
    :math:`(q_j^\top y)^2`, so one factorisation fits all the nested models. Entry
    ``j`` of the result, of shape (..., p), is for the columns ``0`` to ``j``.

    Parameters
    ----------
    X : array of shape (..., n, p)
        Designs with independent columns. No intercept is added. A single design
        of shape (n, p) is factorised once, however many responses there are.
    y : array of shape (..., n)
        Responses. The leading axes, one entry a replicate, broadcast with ``X``'s.

    Examples
    --------
    >>> X = np.vander([0, 1, 2, 3], 2, increasing=True)
    >>> nested_rss(X, [[0, 1, 1, 2], [3, 1, 1, 3]]).round(6)
    array([[2. , 0.2],
           [4. , 4. ]])
    """
    X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
    if X.ndim < 2 or y.shape[-1:] != X.shape[-2:-1] or X.shape[-1] >= X.shape[-2]:
        raise ValueError(
            "X needs shape (..., n, p) and y shape (..., n), with more rows n than "
            f"columns p; the shapes are {X.shape} and {y.shape}."
        )
    n, p = X.shape[-2:]
    if not (np.isfinite(X).all() and np.isfinite(y).all()):
        raise ValueError("X and y must not hold missing or infinite values.")

    if X.ndim == 2:
        Q, R = np.linalg.qr(X)
        effects = y @ Q
        residuals = effects @ Q.T
        residuals -= y
        smallest = np.einsum("...i,...i", residuals, residuals)
    else:
        shape = np.broadcast_shapes(X.shape[:-2], y.shape[:-1])
        X, y = np.broadcast_to(X, (*shape, n, p)), np.broadcast_to(y, (*shape, n))
        R = np.empty((*shape, p + 1, p + 1))
        for batch in batches(len(X), X[:1].size):
            both = np.concatenate([X[batch].mT, y[batch, ..., None, :]], axis=-2)
            R[batch] = triangular(both.mT)
        R, effects, smallest = R[..., :p, :p], R[..., :p, p], R[..., p, p] ** 2

    lengths = np.sqrt(np.einsum("...ij,...ij->...j", R, R))
    dependent = np.abs(np.diagonal(R, axis1=-2, axis2=-1)) <= 1e-14 * lengths
    if dependent.any():
        raise ValueError(
            f"Column {np.nonzero(dependent)[-1].min()} of X is a linear combination "
            "of the columns before it, so it adds no parameter."
        )
    # Summing from the largest model down never subtracts, so no digits cancel.
    parts = np.concatenate([effects[..., 1:] ** 2, smallest[..., None]], axis=-1)
    return np.cumsum(parts[..., ::-1], axis=-1)[..., ::-1]
