"""The order in which a lecturer writes terms and factors, where SymPy's differs."""

from typing import Any

import sympy as sp
from sympy.core.function import AppliedUndef

from infocrit.symbolic.notation import factors, scalar, terms

SUMS = (sp.Add, terms)
OPERATORS = (sp.Sum, sp.Product, sp.Integral, sp.Derivative)
# Factors that follow a fraction instead of climbing into it, in this order.
TRAILING = (sp.exp, sp.log, sp.Trace, scalar, sp.MatrixExpr, sp.MatrixBase, OPERATORS)


def ordered_terms(expr: sp.Add) -> list[Any]:
    """The terms in SymPy's order, but led by a positive one."""
    parts = list(expr.args) if expr.is_Matrix else expr.as_ordered_terms()
    # A count leads its 1, as in n + 1, but a 1 leads anything else, as in 1 + x.
    counts = any(s.is_integer for s in expr.atoms(sp.Symbol))
    counts &= not expr.has(sp.exp) and sp.denom(expr.args[-1]).is_number
    if len(parts) == 2 and 1 in parts and not any(map(_is_negative, parts)):
        return sorted(parts, key=lambda part: (part == 1) == counts)
    positive = [part for part in parts if not _is_negative(part)]
    if positive and not (positive[0].is_Number and len(parts) > 2):
        parts.insert(0, parts.pop(parts.index(positive[0])))
    return parts


def as_fraction(product: sp.Expr) -> tuple[str, list[Any], list[Any]]:
    """A product's sign, and its factors above and below the bar, each in order."""
    above: list[Any] = []
    below: list[Any] = []
    negative, parts = _is_negative(product), _flat(product, sp.Mul)
    has_bar = any(f.is_Pow and f.exp.is_Rational and f.exp < 0 for f in parts)
    for f in parts:
        if f.is_Add and not f.is_Matrix and _all_negative(f):  # -a - b as -(a + b)
            negative = not negative
            above.append(-f)
        elif f.is_Rational:
            above += [sp.Integer(abs(f.p))] * (abs(f.p) != 1)
            below += [sp.Integer(f.q)] * (f.q != 1)
        elif f.is_Pow and _all_negative(f.exp) and (has_bar or f.exp.is_Add):
            power = sp.Pow(f.base, -f.exp, evaluate=False)
            below.append(f.base if f.exp == -1 else power)
        else:
            above.append(abs(f) if f.is_Number else f)
    above, below = (sorted(side, key=_rank) for side in _join_roots(above, below))
    return "-" if negative else "", above, below


def after_fraction(above: list[Any], below: list[Any]) -> list[Any]:
    """The factors of a numerator that read better after the fraction than in it."""
    if any(f.has(sp.exp, sp.log, scalar, *OPERATORS) for f in below):
        return []  # a ratio of like things, such as two sums
    lone_log = len(above) == 1 and isinstance(above[0], sp.log)
    if lone_log and above[0].args[0].is_Atom and not below[-1].is_number:
        return []  # log n over n
    if all(f.is_Number for f in below) and any(map(_is_call, above)):
        return [f for f in above if not f.is_Number]  # a term of Taylor's series
    over_sum = any(isinstance(unwrapped(f), SUMS) for f in below)
    return [
        f for f in above if isinstance(f, TRAILING) or (_is_tall(f) and not over_sum)
    ]


def _rank(factor: Any) -> tuple[float, bool, str]:
    """The place of a factor in a product.

    Numbers come first, then roots, symbols, data, calls, brackets and `TRAILING`.
    """
    base = factor.base if factor.is_Pow else factor
    if _is_call(base):
        return 3.5, False, ""
    if isinstance(factor, sp.Sum) and isinstance(factor.function, sp.Indexed):
        return 6.5, False, ""
    for place, kind in enumerate(TRAILING):
        if isinstance(factor, kind):
            return 6 + place, False, ""
    if factor.is_Pow and factor.exp == sp.S.Half:
        return 1, not base.is_number, ""
    if factor.is_number:
        return 0, not factor.is_Number, ""
    if base.is_Atom:
        return 2 + isinstance(base, sp.Indexed), not factor.is_integer, str(base)
    return (4 if isinstance(base, SUMS) else 5), _is_tall(factor), ""


def _join_roots(above: list[Any], below: list[Any]) -> list[list[Any]]:
    """Undo SymPy's habit of writing 1/sqrt(2 pi) as sqrt(2)/(2 sqrt(pi))."""

    def is_root(f: Any) -> bool:
        return f.is_Pow and f.exp == sp.S.Half and bool(f.base.is_positive)

    root, whole = sp.sqrt(2), below[0] if below else sp.S.One
    if (
        root in above
        and whole.is_Integer
        and whole % 2 == 0
        and any(map(is_root, below))
    ):
        above.remove(root)
        below = [whole / 2] * (whole != 2) + [root, *below[1:]]
    sides = []
    for side in (above, below):
        roots = [f.base for f in side if is_root(f)]
        if len(roots) > 1:
            joined = sp.sqrt(sp.Mul(*roots, evaluate=False), evaluate=False)
            side = [joined, *(f for f in side if not is_root(f))]
        sides.append(side)
    return sides


def _flat(expr: Any, kind: type[sp.Basic]) -> list[Any]:
    if not isinstance(expr, kind):
        return [expr]
    return [part for arg in expr.args for part in _flat(arg, kind)]


def unwrapped(expr: Any) -> Any:
    """`expr` without wrappers that print nothing, so that its brackets are not lost."""
    wrappers = (scalar, factors, terms, sp.UnevaluatedExpr)
    while isinstance(expr, wrappers) and len(expr.args) == 1:
        expr = expr.args[0]
    return expr


def _is_negative(term: sp.Basic) -> bool:
    return sum(f.is_Number and bool(f < 0) for f in _flat(term, sp.Mul)) % 2 == 1


def _all_negative(expr: sp.Basic) -> bool:
    return all(map(_is_negative, _flat(expr, sp.Add)))


def _is_call(expr: sp.Basic) -> bool:
    """Whether `expr` prints as f(x) or f'(x)."""
    if isinstance(expr, sp.Derivative | sp.Subs):
        return _is_call(expr.expr) and len(expr.atoms(AppliedUndef).pop().args) == 1
    return isinstance(expr, AppliedUndef)


def _is_tall(factor: Any) -> bool:
    """Whether `factor` is a bracket that holds a fraction."""
    base = factor.base if factor.is_Pow and factor.exp != sp.S.Half else factor
    return isinstance(base, SUMS) and any(
        (f.is_Rational and f.q != 1) or (f.is_Pow and f.exp.is_negative)
        for term in base.args
        for f in _flat(term, sp.Mul)
    )


def is_open_ended(expr: sp.Basic) -> bool:
    """Whether a factor written after `expr` would seem to fall under its operator."""
    if isinstance(expr, sp.Mul | factors):
        parts = [unwrapped(part) for part in expr.args]
        return any(
            isinstance(p, sp.log | sp.Determinant) or is_open_ended(p) for p in parts
        )
    return isinstance(expr, sp.Sum | sp.Product | sp.Derivative) and not _is_call(expr)
