"""Squares, kernels and estimates, against quadrature and numerical optimisation."""

import numpy as np
import pytest
import sympy as sp
from scipy import integrate, optimize, stats
from sympy import Product, Sum, exp, factorial, gamma, log, oo, pi, sqrt

from infocrit.symbolic import (
    complete_square,
    equal,
    maximum_likelihood,
    recognise_kernel,
    scalar,
)
from infocrit.symbolic.checking.probing import evaluate

n, k = sp.symbols("n k", positive=True, integer=True)
i = sp.Symbol("i", integer=True)
a, b, t, v, z = sp.symbols("a b t v z", positive=True)
x, mu, w = sp.symbols("x mu w", real=True)
y = sp.IndexedBase("y", positive=True)
A, beta, c = (sp.MatrixSymbol(*s) for s in [("A", k, k), ("beta", k, 1), ("c", k, 1)])
R = (i, 1, n)
S = Sum(y[i], R)
DATA = [0.3, 0.9, 0.4, 0.2]
POINT = {a: 2.5, b: 1.5, v: 0.7, mu: -0.4, n: 4}
POINT |= {(y, place): value for place, value in enumerate(DATA, 1)}


def test_the_sum_of_squares_identity():
    square = complete_square(Sum((y[i] - mu) ** 2, R), mu)
    assert (square.coefficient, square.centre) == (n, S / n)
    assert float(evaluate(square.remainder, POINT)) == pytest.approx(4 * np.var(DATA))
    assert r"(y_{i} - \bar{y})^{2}" in repr(square)


def test_a_prior_and_a_likelihood_combine_by_precision():
    square = complete_square(Sum((y[i] - x) ** 2, R) / v + (x - mu) ** 2 / b, x)
    assert equal(square.centre, (S / v + mu / b) / (n / v + 1 / b))


def test_the_square_in_a_vector():
    square = complete_square(beta.T * A * beta - 2 * c.T * beta, beta, {A: "symmetric"})
    assert (square.coefficient, square.centre) == (A, A.I * c)


@pytest.mark.parametrize("expr", [x**3, x**2 + log(x), 2 * x, Sum(exp(x * y[i]), R)])
def test_only_quadratics_have_a_square(expr):
    with pytest.raises(ValueError, match="not a quadratic"):
        complete_square(expr, x)


@pytest.mark.parametrize(
    ("integrand", "family"),
    [
        (exp(-0.25 * x), "exponential"),
        (x**3 * (1 - x) ** 2, "beta"),
        (x**5 - 2 * x**4 + x**3, "beta"),
        (x**4 * exp(-3 * x), "gamma"),
        (x ** (a - 1) * exp(-x / b), "gamma"),
        ((x / b) ** a * 2**-x, "gamma"),
        (exp(-((x - mu) ** 2) / (2 * v)), "normal"),
        (exp(-(n * x**2 - 2 * n * mu * x) / 2), "normal"),
        (exp(-Sum((y[i] - x) ** 2, R) / (2 * v)), "normal"),
        (Product(exp(-((y[i] - x) ** 2)), R) * exp(-(x**2) / b), "normal"),
        (x**S * exp(-n * x) * x ** (a - 1) * exp(-b * x), "gamma"),
        (Product(x ** y[i] * exp(-x) / factorial(y[i]), R), "gamma"),
        (x ** (S + a - 1) * (1 - x) ** (n - S + b - 1), "beta"),
        ((x / (1 - x)) ** S * (1 - x) ** n, "beta"),
        (x ** (a - 1) * (1 + x) ** -(a + b), "beta prime"),
        (x**2 / (3 + 2 * x) ** 6, "beta prime"),
        ((2 * pi * x) ** (-n / 2) * exp(-b / (2 * x)) / x, "inverse gamma"),
    ],
)
def test_a_kernel_integrates_as_quadrature_does(integrand, family):
    found = recognise_kernel(integrand, x)
    data = {y[place]: value for place, value in enumerate(DATA, 1)}
    values = {key: value for key, value in POINT.items() if isinstance(key, sp.Symbol)}
    numeric = integrand.subs(n, 4).doit().subs(data).subs(values)
    expected, _ = integrate.quad(sp.lambdify(x, numeric), *map(float, found.support))
    assert found.family == family
    assert float(evaluate(found.integral, POINT)) == pytest.approx(expected, rel=1e-7)
    assert family in found._repr_latex_()


def test_the_multivariate_normal_kernel():
    found = recognise_kernel(exp(-scalar((beta - c).T * A.I * (beta - c)) / 2), beta)
    assert found.parameters == {"mean": c, "covariance": A}
    assert found.integral == (2 * pi) ** (k / 2) * sqrt(sp.Determinant(A))
    explicit = recognise_kernel(exp(x - x**2 - x * w - w**2), [x, w])
    expected, _ = integrate.dblquad(
        lambda s, u: np.exp(s - s * s - s * u - u * u), -9, 9, -9, 9
    )
    assert float(explicit.integral) == pytest.approx(expected)


def test_conditions_are_those_left_open():
    assert recognise_kernel(x ** (a - 1) * exp(-mu * x), x).conditions == (mu > 0,)


@pytest.mark.parametrize(
    ("integrand", "limits", "cause"),
    [
        (exp(-x) / x, (0, oo), "diverges"),
        (exp(x**2), (-oo, oo), "diverges"),
        (x**2, (0, oo), "diverges"),
        (x / (1 + x) ** 2, (0, oo), "diverges"),
        (exp(-(x**2)), (0, oo), "whole support"),
        (x * exp(-(x**2)), (0, oo), "not recognised"),
        (exp(-abs(x)), (-oo, oo), "not recognised"),
    ],
)
def test_a_kernel_is_refused_with_the_cause(integrand, limits, cause):
    with pytest.raises(ValueError, match=cause):
        recognise_kernel(integrand, (x, *limits))


def normal(value, mean, variance):
    return exp(-((value - mean) ** 2) / (2 * variance)) / sqrt(2 * pi * variance)


COUNTS, TIMES = [2, 1, 3, 1], [1.7, 2.3, 4.0, 1.9]
MODELS = {
    "Bernoulli": (t**z * (1 - t) ** (1 - z), [t], stats.bernoulli.logpmf, [1, 0, 0, 0]),
    "Poisson": (t**z * exp(-t) / factorial(z), [t], stats.poisson.logpmf, COUNTS),
    "geometric": (t * (1 - t) ** (z - 1), [t], stats.geom.logpmf, COUNTS),
    "negative binomial": (
        sp.binomial(z + 2, z) * t**3 * (1 - t) ** z, [t],
        lambda d, t: stats.nbinom.logpmf(d, 3, t), COUNTS,
    ),
    "gamma scale": (
        z ** (a - 1) * exp(-z / t) / (gamma(a) * t**a), [t],
        lambda d, t: stats.gamma.logpdf(d, 2.5, scale=t), TIMES,
    ),
    "Rayleigh": (
        z / t**2 * exp(-(z**2) / (2 * t**2)), [t],
        lambda d, t: stats.rayleigh.logpdf(d, scale=t), TIMES,
    ),
    "Pareto": (
        t * b**t / z ** (t + 1), [t],
        lambda d, t: stats.pareto.logpdf(d, t, scale=1.5), TIMES,
    ),
    "Weibull scale": (
        a / t * (z / t) ** (a - 1) * exp(-((z / t) ** a)), [t],
        lambda d, t: stats.weibull_min.logpdf(d, 2.5, scale=t), TIMES,
    ),
    "normal": (normal(z, mu, t**2), [mu, t], stats.norm.logpdf, TIMES),
    "lognormal": (
        normal(log(z), mu, v) / z, [mu, v],
        lambda d, m, v: stats.lognorm.logpdf(d, v**0.5, scale=np.exp(m)), TIMES,
    ),
    "inverse Gaussian": (
        sqrt(v / (2 * pi * z**3)) * exp(-v * (z - t) ** 2 / (2 * t**2 * z)), [t, v],
        lambda d, t, v: stats.invgauss.logpdf(d, t / v, scale=v), TIMES,
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", MODELS)
def test_the_estimate_and_information_match_numerical_ones(name):
    density, parameters, logpdf, data = MODELS[name]
    fit = maximum_likelihood(density, z, parameters)
    base = fit.loglik.atoms(sp.IndexedBase).pop()
    point = POINT | {(base, place): value for place, value in enumerate(data, 1)}
    size = len(parameters)

    def numbers(value):
        entries = [value] if size == 1 else value
        return np.array([float(evaluate(entry, point)) for entry in entries])

    def loss(theta):
        return -logpdf(data, *theta).sum()

    estimate = numbers(fit.estimate)
    best = optimize.minimize(loss, 0.9 * estimate, method="Nelder-Mead", tol=1e-9)
    assert estimate == pytest.approx(best.x, rel=1e-5)
    at_best = point | dict(zip(parameters, best.x, strict=True))
    assert float(evaluate(fit.loglik, at_best)) == pytest.approx(-best.fun)
    hessian = optimize.approx_fprime(
        estimate, lambda theta: optimize.approx_fprime(theta, loss, 1e-5), 1e-5
    )
    information = numbers(fit.information)
    assert information == pytest.approx(hessian.ravel(), rel=1e-3, abs=2e-3)
    product = information.reshape(size, -1) @ numbers(fit.variance).reshape(size, -1)
    assert product == pytest.approx(np.eye(size))
    assert "normal approximation" in fit._repr_latex_()


def test_a_single_binomial_observation():
    density = sp.binomial(n, k) * t**k * (1 - t) ** (n - k)
    assert maximum_likelihood(density, k, t, n=1).estimate == k / n
    with pytest.raises(ValueError, match="its own n"):
        maximum_likelihood(density, k, t)


@pytest.mark.parametrize(
    ("density", "support", "cause"),
    [
        (1 / t, (0, t), "support depends on the parameter"),
        (1 / t, sp.And(z >= 0, z <= t), "support depends on the parameter"),
        (sp.Piecewise((exp(t - z), z > t), (0, True)), None, "support depends"),
        (1 / t, None, "no root"),
        (z ** (t - 1) * exp(-z) / gamma(t), None, "no closed form.*polygamma"),
        (1 / (pi * (1 + (z - t) ** 2)), None, "no closed form"),
        (exp(-abs(z - t)) / 2, None, "not differentiable"),
        (exp((z - t) ** 2), None, "confirmed as the maximum"),
    ],
)
def test_an_estimate_is_refused_with_the_cause(density, support, cause):
    with pytest.raises(ValueError, match=cause):
        maximum_likelihood(density, z, t, support=support)
