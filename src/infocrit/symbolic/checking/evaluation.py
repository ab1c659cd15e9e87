"""The numerical value of a SymPy expression, by walking its tree in mpmath.

Unlike ``lambdify``, the walk sees cancellation, and refuses astronomical work.
"""

import operator
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache, lru_cache, reduce
from typing import Any

import sympy as sp
from mpmath import matrix, mp

from infocrit.symbolic.notation import scalar

LARGEST_ARGUMENT = mp.mpf(1e30)
MOST_TERMS = 20_000
MOST_SERIES_TERMS = 1_000

Bound = dict[sp.Symbol, Any]


class Undecidable(ValueError):
    """The expression cannot be evaluated, so nothing is known about it."""


class Undefined(Undecidable):
    """There is no usable value at this point: a divergence, say, or an overflow."""


class Outside(Undefined):
    """The point is outside the formula's domain: a pole, say."""


class NotReal(Outside):
    """The value at this point is not a real number."""


def _polygamma(order: Any, x: Any) -> Any:
    if not (mp.isint(order) and 0 <= order <= 50 and x > -1000):
        raise Undefined("polygamma is outside the range that can be evaluated")
    return mp.psi(int(order), x)


# Functions whose cost does not grow with the size of the argument.
_CHEAP: dict[Any, Callable[..., Any]] = {
    sp.log: mp.log, sp.Abs: abs, sp.sign: mp.sign, sp.Max: max, sp.Min: min,
    sp.Lt: operator.lt, sp.Le: operator.le, sp.Gt: operator.gt, sp.Ge: operator.ge,
    sp.Eq: operator.eq, sp.Ne: operator.ne, sp.And: lambda *a: all(a),
    sp.Or: lambda *a: any(a), sp.KroneckerDelta: lambda i, j, *_: mp.mpf(i == j),
}  # fmt: skip
_COSTLY: dict[Any, Callable[..., Any]] = {
    getattr(sp, name): getattr(mp, name)
    for name in ("exp", "sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh",
                 "tanh", "atanh", "erf", "erfc", "floor", "gamma", "loggamma",
                 "digamma", "factorial", "binomial", "beta")
} | {sp.polygamma: _polygamma}  # fmt: skip


def _moderate(value: Any) -> Any:
    if abs(value) > LARGEST_ARGUMENT:
        raise Undefined("a power or a factorial is astronomically large")
    return value


def _whole(value: Any) -> int:
    if not mp.isint(_moderate(value)):
        raise Outside("an index, a limit or a size is not a whole number")
    return int(value)


def _inverse(m: Any) -> Any:
    with suppress(ZeroDivisionError):
        if mp.mnorm(m) * mp.mnorm(inverse := mp.inverse(m)) <= 1e8:
            return inverse
    raise Outside("a matrix is singular")


@lru_cache(maxsize=4096)
def _symbols(expr: sp.Basic) -> frozenset[sp.Symbol]:
    return frozenset(expr.atoms(sp.Symbol, sp.Idx, sp.MatrixSymbol))


@lru_cache(maxsize=256)
def _differentiated(derivative: sp.Derivative) -> sp.Expr:
    inner = derivative.expr.replace(lambda e: e.is_Derivative, _differentiated)
    result = inner.replace(scalar, sp.Trace).diff(*derivative.variable_count)
    if result.has(sp.Derivative):
        raise Undecidable(f"{derivative} cannot be worked out")
    return result


class Evaluator:
    """Evaluates expressions at one point, at mpmath's current precision.

    A sum that cancels to less than `noise` times its largest term is exactly 0.
    `blurred` records that a term was too small beside another to keep its digits.
    """

    def __init__(self, point: Mapping[Any, Any], noise: float = 0) -> None:
        self.point, self.noise = point, noise or mp.ldexp(1, 36 - mp.prec)
        self.blurred, self.terms_left = False, MOST_TERMS
        self.known: dict[sp.Basic, Any] = {}

    def __call__(self, expr: sp.Basic, bound: Bound | None = None) -> Any:
        if bound and not _symbols(expr).isdisjoint(bound):
            return self._checked(expr, bound)
        if (value := self.known.get(expr)) is None:
            value = self.known[expr] = self._checked(expr, {})
        return value

    def _checked(self, expr: sp.Basic, bound: Bound) -> Any:
        try:
            value = self._value(expr, bound)
        except Undecidable:
            raise
        except KeyError as error:
            raise Undecidable(f"{error} has no value") from None
        except (ArithmeticError, ValueError) as error:
            raise Outside("it divides by zero or meets a pole") from error
        if isinstance(value, matrix):
            return value[0, 0] if value.rows == value.cols == 1 else value
        if isinstance(value, mp.mpc):
            raise NotReal("it is not a real number")
        if mp.isnan(value):
            raise Outside("it is not a number")
        return value

    def _value(self, e: Any, bound: Bound) -> Any:
        if e.is_Add or e.is_Mul or e.is_Pow:  # first, because most nodes are these
            return self._apply(e, [self(arg, bound) for arg in e.args])
        if e.is_Integer:
            return mp.mpf(e.p)
        if e.is_Float:
            return mp.mpf(repr(float(e))) if 1e-300 < abs(e) < 1e300 else mp.mpf(e)
        if isinstance(e, sp.Indexed):
            indices = (_whole(self(i, bound)) for i in e.indices)
            return mp.one * self.point[e.base, *indices]
        if isinstance(e, sp.Symbol | sp.MatrixSymbol | sp.Idx):
            return bound[e] if e in bound else mp.one * self.point[e]
        if e.is_Atom:
            if e in (sp.true, sp.false):
                return bool(e)
            return mp.nan if e in (sp.nan, sp.zoo) else e._to_mpmath(mp.prec, False)
        if isinstance(e, sp.Piecewise):
            chosen = (piece for piece, holds in e.args if self(holds, bound))
            return self(next(chosen, sp.nan), bound)
        if isinstance(e, sp.Sum | sp.Product | sp.Integral):
            return self._over_limits(e, e.limits, bound)
        if isinstance(e, sp.Derivative):
            return self(_differentiated(e), bound)
        if isinstance(e, sp.Subs):
            at = [self(value, bound) for value in e.point]
            return self(e.expr, bound | dict(zip(e.variables, at, strict=True)))
        if isinstance(e, sp.MatrixBase):
            return matrix([[self(x, bound) for x in row] for row in e.tolist()])
        return self._apply(e, [self(arg, bound) for arg in e.args])

    def _apply(self, e: Any, args: list[Any]) -> Any:
        if isinstance(e, sp.Add):
            return self.add(args)
        if isinstance(e, sp.Mul):
            return reduce(self._multiply, args)
        if isinstance(e, sp.Identity):
            return mp.eye(_whole(args[0]))
        if isinstance(e, sp.ZeroMatrix):
            return mp.zeros(*map(_whole, args))
        if any(isinstance(arg, matrix) for arg in args):
            return self._of_matrix(e, *args)
        if isinstance(e, scalar | sp.Transpose | sp.Trace | sp.Determinant):
            return args[0]  # a 1 x 1 matrix is already a number
        if isinstance(e, sp.Pow | sp.MatPow):
            return args[0] ** _moderate(args[1])
        if e.func in _CHEAP:
            return _CHEAP[e.func](*args)
        if e.func in _COSTLY:
            return _COSTLY[e.func](*map(_moderate, args))
        raise Undecidable(f"{type(e).__name__} cannot be evaluated")

    def _of_matrix(self, e: Any, m: Any, *rest: Any) -> Any:
        if isinstance(e, sp.Transpose):
            return m.T
        if isinstance(e, sp.Trace):
            return self.add(m[k, k] for k in range(m.rows))
        if isinstance(e, sp.Determinant):
            value, largest = mp.mpf(mp.det(m)), mp.fprod(map(mp.norm, m.tolist()))
            return value if abs(value) > self.noise * largest else mp.zero
        if isinstance(e, sp.MatPow) and mp.isint(rest[0]):
            return (_inverse(m) if rest[0] < 0 else m) ** abs(_whole(rest[0]))
        raise Undecidable(f"{type(e).__name__} of a matrix cannot be evaluated")

    def add(self, terms: Iterable[Any]) -> Any:
        """The sum of numbers or of matrices."""
        terms = list(terms)
        if terms and isinstance(terms[0], matrix):
            rows = zip(*(term.tolist() for term in terms), strict=True)
            return matrix([list(map(self.add, zip(*r, strict=True))) for r in rows])
        total, sizes = mp.fsum(terms), [mp.mag(term) for term in terms if term]
        if len(sizes) < 2 or not mp.isfinite(total):
            return total
        self.blurred |= max(sizes) - min(sizes) > mp.prec - 110
        return total if mp.mag(total) > max(sizes) + mp.mag(self.noise) else mp.zero

    def _multiply(self, a: Any, b: Any) -> Any:
        if not (isinstance(a, matrix) and isinstance(b, matrix)):
            return a * b
        rows, columns = a.tolist(), b.T.tolist()
        product = [[self.add(map(operator.mul, r, c)) for c in columns] for r in rows]
        return product[0][0] if a.rows == b.cols == 1 else matrix(product)

    def _over_limits(self, e: Any, limits: Any, bound: Bound) -> Any:
        if not limits:
            return self(e.function, bound)
        variable, *ends = limits[-1]

        def term(at: Any) -> Any:
            return self._over_limits(e, limits[:-1], bound | {variable: mp.mpf(at)})

        if isinstance(e, sp.Integral):
            if len(ends) != 2 or len(limits) > 1 or e.function.has(sp.Integral):
                raise Undecidable("only single, definite integrals can be evaluated")
            return self._integral(term, *(float(self(end, bound)) for end in ends))
        low, high = (self(end, bound) for end in ends)
        if high == mp.inf and isinstance(e, sp.Sum):
            return self._series(term, _whole(low))
        indices = range(_whole(low), _whole(high) + 1)
        if indices.stop < indices.start:
            raise Outside("a sum or a product runs backwards")
        self.terms_left -= indices.stop - indices.start
        if self.terms_left < 0:
            raise Undecidable("a sum or a product has too many terms")
        if isinstance(e, sp.Sum):
            return self.add(map(term, indices))
        return reduce(self._multiply, map(term, indices), mp.one)

    def _series(self, term: Callable[[int], Any], first: int) -> Any:
        # Not mp.nsum, which gives finite values to divergent series.
        terms, largest = [], mp.zero
        for k in range(first, first + MOST_SERIES_TERMS):
            terms.append(term(k))
            largest = max(largest, abs(terms[-1]))
            if len(terms) > 20 and all(abs(t) < 1e-18 * largest for t in terms[-5:]):
                return self.add(terms)
        raise Undefined("an infinite sum diverges, or converges too slowly")

    def _integral(self, term: Callable[[float], Any], low: float, high: float) -> Any:
        from scipy.integrate import quad  # slow to load, and seldom needed

        terms_left = self.terms_left

        @cache
        def f(x: float) -> float:
            self.terms_left = terms_left
            return float(term(x))

        def integrate(g: Callable[[float], float], **tol: float) -> float:
            value, _, _, *trouble = quad(g, low, high, full_output=1, limit=100, **tol)
            if trouble or not mp.isfinite(value):
                raise Undefined("an integral diverges, or converges too slowly")
            return value

        # The integral of |f| sets the scale against which a result counts as 0.
        mass = integrate(lambda x: abs(f(x)), epsabs=0, epsrel=1e-2)
        if mass * (high - low) < 0 or (mass == 0 and low != high):
            raise Undefined("an integral diverges, or its integrand is nowhere seen")
        value = integrate(f, epsabs=1e-11 * abs(mass), epsrel=1e-11)
        return mp.mpf(value if abs(value) > 1e-10 * abs(mass) else 0)
