"""Two normal samples, with their means and variances equal or not."""

import numpy as np
from numpy.typing import ArrayLike

from infocrit.criteria import Fit, Observations, normal_loglik
from infocrit.models.columns import ROUNDING, filled_rows, numbers, vector
from infocrit.numerics import Floats


def two_normal_samples(x: ArrayLike, y: ArrayLike) -> list[Fit]:
    r"""Fit the four normal models for two independent samples.

    In order, they are "same mean, same variance", "different means, different
    variances", "different means, same variance" and "same mean, different
    variances". Each has the ``params`` ``mu_x``, ``mu_y``, ``var_x`` and ``var_y``,
    with variances divided by the sample size.

    In the fourth, the common mean minimises
    :math:`n \log \hat\sigma_x^2(\mu) + m \log \hat\sigma_y^2(\mu)`. It is a root of
    a cubic, and of three real roots the one with the highest likelihood.

    Examples
    --------
    >>> fits = two_normal_samples([-1, 0, 1], [8, 10, 12])
    >>> fits[3].name, round(fits[3].params["mu_x"], 4)
    ('same mean, different variances', 0.0658)
    """
    x, y = _sample(x, "x"), _sample(y, "y")
    observations = Observations(np.r_[x, y])
    sizes, origin = np.array([len(x), len(y)]), x.mean()
    n = len(x) + len(y)
    means = np.array([(x - origin).mean(), (y - origin).mean()])
    variances = np.array([(x - origin).var(), (y - origin).var()])

    pooled_mean, common_mean = sizes @ means / n, _common_mean(sizes, means, variances)
    total = sizes @ (variances + (means - pooled_mean) ** 2) / n
    about_common = variances + (means - common_mean) ** 2
    models = {
        "same mean, same variance": (2, pooled_mean, total),
        "different means, different variances": (4, means, variances),
        "different means, same variance": (3, means, sizes @ variances / n),
        "same mean, different variances": (3, common_mean, about_common),
    }
    fits = []
    for name, (k, mean, variance) in models.items():
        loglik = float(normal_loglik(sizes * variance, sizes).sum())
        estimates = np.r_[np.full(2, origin + mean), np.full(2, variance)].tolist()
        params = dict(zip(["mu_x", "mu_y", "var_x", "var_y"], estimates, strict=True))
        fits.append(Fit(name, loglik, k, n, params, observations=observations))
    return fits


def _common_mean(sizes: Floats, means: Floats, variances: Floats) -> float:
    # The cubic is ill-conditioned in raw units. Measured from the tighter sample's
    # mean, a root close to that mean keeps all its digits.
    tight, loose = np.argsort(variances)
    gap = means[loose] - means[tight]
    unit = np.sqrt(gap**2 + variances[loose])
    d, v = gap / unit, variances[tight] / unit**2
    n, m = sizes[tight], sizes[loose]
    roots = np.roots([n + m, -(2 * n + m) * d, n + m * v, -m * v * d])
    # The real part of a complex root is only one more candidate, and cannot win.
    candidates = means[tight] + unit * roots.real
    deviance = np.log(variances + (means - candidates[:, None]) ** 2) @ sizes
    return candidates[deviance.argmin()]


def _sample(values: ArrayLike, name: str) -> Floats:
    cells = vector(name, values)
    sample = numbers(name, cells, filled_rows({name: cells}, warn=3)[0])
    if len(sample) < 2:
        raise ValueError(f"Sample {name} needs at least 2 values for a variance.")
    if np.ptp(sample) <= ROUNDING * np.abs(sample).max():
        raise ValueError(
            f"Sample {name} has zero variance, so the likelihood of the models with "
            "different variances is unbounded. regression can still compare the means."
        )
    return sample
