"""Decide whether formulas agree by evaluating them at seeded random points."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

import sympy as sp
from mpmath import matrix, mp
from sympy.core.function import AppliedUndef

from infocrit.symbolic.checking.evaluation import (
    Evaluator,
    NotReal,
    Outside,
    Undecidable,
    Undefined,
)
from infocrit.symbolic.checking.sampling import (
    Domains,
    Point,
    as_text,
    is_numerical,
    random_points,
)
from infocrit.symbolic.notation import plain

__all__ = ["Probe", "Undecidable", "Undefined", "equal", "evaluate"]

DIGITS = 50
_KINKS = (sp.Abs, sp.Piecewise, sp.Max, sp.Min, sp.sign, sp.floor)


def _prepared(expr: Any) -> sp.Expr:
    """Replace each undefined function by a smooth one with random coefficients."""

    def generic(call: AppliedUndef) -> sp.Expr:
        def c(*label: int) -> sp.Symbol:
            return sp.Symbol(f"_{call.name}{label}", real=True)

        phases = [sum(c(k, j) * x for j, x in enumerate(call.args)) for k in (1, 2, 3)]
        waves = sum(c(k) * sp.sin(k + phase) for k, phase in enumerate(phases, 1))
        return sp.exp(sp.sin(waves)) * c(0) ** 2 if call.is_positive else c(0) + waves

    return plain(expr).replace(lambda e: isinstance(e, AppliedUndef), generic)


def evaluate(expr: Any, point: Mapping[Any, Any]) -> Any:
    """The value of `expr` at `point`, in mpmath; `Undecidable` if it has none."""
    with mp.workdps(DIGITS):
        return Evaluator(point)(_prepared(expr))


class Probe:
    """A search for a point at which a claim about `a` and `b` fails.

    Each claim returns a counterexample in words, or None if it holds.
    """

    def __init__(
        self, a: Any, b: Any, domains: Domains | None, tolerance: float = 1e-15
    ) -> None:
        self.a, self.b, self.domains = _prepared(a), _prepared(b), domains
        nodes = [*sp.preorder_traversal(self.a), *sp.preorder_traversal(self.b)]
        self.numerical = any(map(is_numerical, nodes))
        self.count = 96 if any(isinstance(e, _KINKS) for e in nodes) else 24
        self.noise = 1e-14 * any(isinstance(e, sp.Float) for e in nodes)
        if self.numerical:
            self.count, self.noise = 6, 1e-10
        self.tolerance = max(tolerance, 1000 * self.noise)
        self.blurred = False

    def equal(self) -> str | None:
        """Claim that a = b."""
        return self._search(lambda point: self._close(*self._values(point)))

    def at_most(self) -> str | None:
        """Claim that a <= b."""

        def holds(point: Point) -> bool:
            a, b = self._numbers(point)
            return a <= b or self._close(a, b)

        self.count *= 3 if self.numerical else 10
        return self._search(holds)

    def proportional(self, symbols: Sequence[Any]) -> str | None:
        """Claim that a / b is positive and free of `symbols`."""

        def holds(point: Point) -> bool:
            a, b, c, d = *self._numbers(point), *self._numbers(point.without(symbols))
            if not any((a, b, c, d)):
                raise Outside("both sides are zero, so they have no ratio")
            signs = mp.sign(a) == mp.sign(b) and mp.sign(c) == mp.sign(d)
            return signs and self._close(a * d, b * c)

        return self._search(holds)

    def shifted(self, symbols: Sequence[Any]) -> str | None:
        """Claim that a - b is free of `symbols`."""

        def holds(point: Point) -> bool:
            a, b, c, d = *self._numbers(point), *self._numbers(point.without(symbols))
            if not all(map(mp.isfinite, (a, b, c, d))):
                return all(mp.isfinite(u - v) or u == v for u, v in ((a, b), (c, d)))
            return self._close(self._gap(a, c), self._gap(b, d))

        return self._search(holds)

    def of_order(self, symbol: sp.Symbol, order: Any, large: bool) -> str | None:
        """Claim that a - b is O(symbol**order) at 0, or O(symbol**-order) at oo."""
        if self.numerical:
            raise Undecidable("integrals and series are too coarse to show an order")
        self.noise, self.count, errors = 0, 12, []

        def holds(point: Point) -> bool:
            with suppress(Undefined):
                self._values(point)  # draws the other symbols at ordinary sizes
            sign = mp.sign(point[symbol])
            with mp.workdps(100 + 30 * abs(int(order))):
                for h in (mp.mpf(10) ** 12, mp.mpf(10) ** 24):
                    point[symbol] = h if large else sign / h
                    gap = self._gap(*self._numbers(point))
                    errors.append(abs(gap) * h ** float(order))
            self.blurred = False
            return errors[-1] <= 1.2 * errors[-2] < mp.inf

        if self._search(holds) is None:
            return None
        growth = " to ".join(map(as_text, errors[-2:]))
        return f"the error over its stated order grows from {growth}"

    def _values(self, point: Point) -> list[Any]:
        """Both values; None stands for the one that is not real."""
        value, values = Evaluator(point, self.noise), [None, None]
        for side, expr in enumerate((self.a, self.b)):
            with suppress(NotReal):
                values[side] = value(expr)
        self.blurred |= value.blurred and not self.numerical
        if any(isinstance(v, bool) for v in values):
            raise Undecidable("an equation has no value; give one side of it")
        if all(v is None for v in values):
            raise Outside("neither side is a real number")
        return values

    def _numbers(self, point: Point) -> list[Any]:
        values = self._values(point)
        if any(isinstance(v, matrix) for v in values):
            raise Undecidable("matrices can only be compared for equality")
        return [mp.nan if v is None else v for v in values]

    def _gap(self, a: Any, b: Any) -> Any:
        value = Evaluator({}, self.noise)
        gap = value.add([a, -b])
        self.blurred |= value.blurred
        return gap

    def _close(self, a: Any, b: Any) -> bool:
        if a is None or b is None:
            return False
        shapes = [(v.rows, v.cols) if isinstance(v, matrix) else () for v in (a, b)]
        if shapes[0] != shapes[1]:  # but 0 may stand for a matrix of zeros
            return not (all(shapes) or mp.norm(a) or mp.norm(b))
        size = min(mp.norm(a), mp.norm(b))
        return a == b or mp.norm(a - b) <= self.tolerance * size < mp.inf

    def _verdict(self, holds: Callable[[Point], bool], point: Point) -> bool:
        for digits in (DIGITS, 6 * DIGITS):
            self.blurred = False
            with mp.workdps(digits):
                if holds(point):
                    return True
            if self.numerical:
                break
        if self.blurred:
            raise Undefined("rounding hides the result")
        return False

    def _search(self, holds: Callable[[Point], bool]) -> str | None:
        """Overflow and rounding may cost a third of the points, no more."""
        # An integral that fails at one point may diverge on a whole region.
        spare = 0 if self.numerical else max(12, self.count // 2)
        passed, lost, obstacle = 0, 0, ""
        points = random_points((self.a, self.b), self.domains)
        for point in islice(points, 20 * self.count):
            try:
                if not self._verdict(holds, point):
                    with mp.workdps(DIGITS):
                        sides = " and ".join(map(as_text, self._values(point)))
                    return f"the two sides are {sides} at {point}".removesuffix(" at ")
                passed += 1
                if passed == self.count or not point:
                    return None
            except Undefined as error:
                lost, obstacle = lost + (not isinstance(error, Outside)), str(error)
                if lost > spare or not point:
                    break
        raise Undecidable(f"{obstacle} at too many points")


def equal(
    a: Any,
    b: Any,
    domains: Domains | None = None,
    *,
    factor_free_of: Sequence[Any] = (),
    constant_free_of: Sequence[Any] = (),
    tolerance: float = 1e-15,
) -> bool:
    """Whether two formulas agree at seeded random points, in `domains` as in `derive`.

    They may differ by a positive factor free of the symbols `factor_free_of`, or by
    a constant free of `constant_free_of`. The relative `tolerance` is at least 1e-11
    if a float appears, and 1e-7 if an integral or an infinite sum does. If too
    many points give no value, ``ValueError`` is raised.

    Examples
    --------
    >>> a = sp.Symbol("a", positive=True)
    >>> equal(abs(a - 5), 5 - a), equal(abs(a - 5), 5 - a, {a: (0, 5)})
    (False, True)
    """
    probe = Probe(a, b, domains, tolerance)
    if factor_free_of:
        return probe.proportional(factor_free_of) is None
    if constant_free_of:
        return probe.shifted(constant_free_of) is None
    return probe.equal() is None
