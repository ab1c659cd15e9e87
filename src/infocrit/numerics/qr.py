"""Triangular factors, from which least squares needs no cross-products."""

import numpy as np

from infocrit.numerics import Floats


def triangular(columns: Floats) -> Floats:
    """The factor R of ``columns = QR``, for one matrix or a stack of them."""
    return np.asarray(np.linalg.qr(columns, mode="r"))


def batches(count: int, cells: int) -> list[slice]:
    """Slices of ``count`` replicates of ``cells`` numbers, each to fit in the cache."""
    size = 1 + 100_000 // (cells + 1)
    return [slice(start, start + size) for start in range(0, count, size)]


def refine(R: Floats, raw: Floats, scales: Floats) -> Floats:
    """Recover the digits that nearly collinear columns, such as powers, cost R.

    The data times the inverse of R would be orthonormal if R were exact, and their
    own factor is the correction. That product cancels heavily, so it is taken in
    parts: the leading bits of both matrices multiply without rounding.
    """
    units = _power_of_two(raw)
    A, B = raw / units, (units / scales)[:, None] * np.linalg.inv(R)
    steps = 2.0**-21, 2.0**-21 * _power_of_two(B)
    A1, B1 = np.rint(A / steps[0]) * steps[0], np.rint(B / steps[1]) * steps[1]
    product = (A1 - A1[0]) @ B1 + (A1 @ (B - B1) + (A - A1) @ B)
    return triangular(product - product.mean(axis=0)) @ R


def _power_of_two(matrix: Floats) -> Floats:
    """For each column, the next power of two above its largest entry."""
    return np.ldexp(1.0, np.frexp(np.abs(matrix).max(axis=0))[1])


def without_first_column(R: Floats) -> Floats:
    """Delete the first column of each factor R[:, :, i], and restore the triangle."""
    row, result = R[0, 1:], R[1:, 1:].copy()
    for i in range(len(result)):
        below = result[i, i:]
        length = np.sqrt(row[0] ** 2 + below[0] ** 2)
        cos, sin = below[0] / length, row[0] / length
        below[:], row = cos * below + sin * row, cos * row[1:] - sin * below[1:]
    return result
