"""The equality engine accepts identities and rejects near misses."""

import math
from itertools import islice

import pytest
import sympy as sp
from sympy import Integral, Product, Sum, exp, gamma, log, oo, pi, sqrt

from infocrit.symbolic import equal, scalar
from infocrit.symbolic.checking.probing import Undecidable, evaluate
from infocrit.symbolic.checking.sampling import random_points

n, m, k = sp.symbols("n m k", positive=True, integer=True)
i, j = sp.symbols("i j", integer=True)
a, b, p, S = sp.symbols("a b p S", positive=True)
x, mu = sp.symbols("x mu", real=True)
y = sp.IndexedBase("y", real=True)
f = sp.Function("f")
X, A, v = (sp.MatrixSymbol(*s) for s in [("X", n, k), ("A", k, k), ("v", k, 1)])
R = (i, 1, n)
normal = exp(-((x - mu) ** 2) / (2 * a**2)) / sqrt(2 * pi * a**2)

IDENTITIES = [
    (sp.beta(a, b), gamma(a) * gamma(b) / gamma(a + b), {}),
    (sp.binomial(n, k), gamma(n + 1) / (gamma(k + 1) * gamma(n - k + 1)), {}),
    (sp.digamma(a + 1), sp.digamma(a) + 1 / a, {}),
    (sp.binomial(n + 1, 2), Sum(i, R), {}),
    (1 - 1 / (1 + exp(-40 * x)), 1 / (1 + exp(40 * x)), {}),
    (Sum(y[i] - Sum(y[i], R) / n, R), 0, {}),
    (Sum(y[i, j], R, (j, 1, m)), Sum(y[i, j], (j, 1, m), R), {}),
    (Sum(y[sp.Idx("r")], (sp.Idx("r"), 1, n)), Sum(y[i], R), {}),
    (Product(exp(y[i]), R), exp(Sum(y[i], R)), {}),
    (Sum(y[i] ** 2, R), Sum(y[i], R), {y: {0, 1}}),
    (abs(n - S), n - S, {S: (0, n)}),
    (abs(a - 5), 5 - a, {a: sp.Interval(0, 5)}),
    (sp.Max(a, b), sp.Piecewise((a, a > b), (b, True)), {}),
    (sp.Derivative(f(x) ** 2, x), 2 * f(x) * f(x).diff(x), {}),
    (Integral(x**2 * normal, (x, -oo, oo)), mu**2 + a**2, {}),
    (Integral((x - mu) * normal, (x, -oo, oo)), 0, {}),
    (Integral(p ** (a - 1) * (1 - p) ** (b - 1), (p, 0, 1)), sp.beta(a, b), {}),
    (Sum(k * p * (1 - p) ** (k - 1), (k, 1, oo)), 1 / p, {p: (0, 1)}),
    (sp.Trace(X * (X.T * X).I * X.T), k, {}),
    (v.T * A * v, sp.Trace(A * v * v.T), {}),
    (abs(scalar(v.T * A * v)), v.T * A * v, {A: "positive definite"}),
    (sp.Determinant(a * A), a**k * sp.Determinant(A), {}),
    (A.T, A, {A: "symmetric"}),
    (sp.Matrix([[a, 1], [0, b]]) ** 2, sp.Matrix([[a**2, a + b], [0, b**2]]), {}),
    (0.0166666666666667, sp.Rational(1, 60), {}),
]
NEAR_MISSES = [
    (abs(a - 5), 5 - a),
    (abs(a - 5000), 5000 - a),
    (abs(mu), mu),
    (S / n, S / (n - 1)),
    (3.2e-12, 0),
    (exp(-500 * a), 2 * exp(-500 * a)),
    (exp(50 * a) + 1, exp(50 * a) * (1 + a / 10**6)),
    (log(x**2), 2 * log(x)),
    (Sum(y[i] ** 2, R), Sum(y[i], R) ** 2),
    (Sum(y[i, j], R, (j, 1, m)), Sum(y[j, i], R, (j, 1, m))),
    (f(a + b), f(a) + f(b)),
    (f(x).diff(x, 3), 0),
    (Integral(normal, (x, 0, oo)), sp.S.Half),
    (A.T, A),
    (v * v.T, v.T * v),
    (oo, -oo),
]
tower = sp.Integer(9)
for _ in range(3):
    tower = sp.Pow(9, tower, evaluate=False)
UNDECIDABLE = {
    "unknown function": sp.besselj(a, b),
    "divergent integral": Integral(1 / x, (x, 1, oo)),
    "divergent series": Sum(2**i, (i, 0, oo)),
    "indefinite integral": Integral(x, x),
    "never real": log(-a),
    "not a number": sp.nan,
    "tower": tower,
    "factorial": sp.factorial(sp.Integer(10) ** 40, evaluate=False),
    "long sum": Sum(i, (i, 1, 10**9)),
}


@pytest.mark.parametrize(("left", "right", "domains"), IDENTITIES)
def test_identity_is_accepted(left, right, domains):
    assert equal(left, right, domains)


@pytest.mark.parametrize(("left", "right"), NEAR_MISSES)
def test_near_miss_is_rejected(left, right):
    assert not equal(left, right)
    assert not equal(right, left)


@pytest.mark.parametrize("name", UNDECIDABLE)
def test_what_cannot_be_evaluated_is_not_even_equal_to_itself(name):
    with pytest.raises(Undecidable):
        equal(UNDECIDABLE[name], UNDECIDABLE[name])


def test_up_to_a_positive_factor():
    key = a**S * exp(-n * a)
    answers = [key / b, a * key, 0, -key]
    verdicts = [equal(key, answer, factor_free_of=[a]) for answer in answers]
    assert verdicts == [True, False, False, False]


def test_up_to_a_constant():
    key = S * log(a) - n * a
    assert equal(key, key - log(b), constant_free_of=[a])
    assert not equal(key, 2 * key, constant_free_of=[a])


def test_a_missing_indicator_is_noticed():
    key = sp.Piecewise((a**-n, a >= b), (0, True))
    assert not equal(key, a**-n, factor_free_of=[a])
    assert not equal(log(key), -n * log(a), constant_free_of=[a])


def test_points_are_repeatable_and_respect_dependent_bounds():
    count = sp.Symbol("count", integer=True)
    domains = {count: (0, n + 1)}
    first, again = (
        [(q[count], q[n]) for q in islice(random_points([count], domains), 24)]
        for _ in range(2)
    )
    assert all(0 < drawn <= most and drawn % 1 == 0 for drawn, most in first)
    assert first == again


def test_evaluate_agrees_with_the_standard_library():
    value = evaluate(log(gamma(a)) + sp.erf(x), {a: 7.5, x: -0.3})
    assert float(value) == pytest.approx(math.lgamma(7.5) + math.erf(-0.3), rel=1e-14)


def test_text_is_refused():
    with pytest.raises(ValueError, match="not a number or a SymPy expression"):
        equal("1 + 1", 2)
