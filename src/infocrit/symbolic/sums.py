"""Algebra with sums over a symbolic n, which SymPy's solvers do not see through."""

from collections.abc import Callable, Mapping
from typing import Any

import sympy as sp

from infocrit.symbolic.notation import terms
from infocrit.symbolic.typesetting.display import Line
from infocrit.symbolic.typesetting.printing import latex


def split_sums(expr: sp.Expr, multiply_out: Any = None) -> sp.Expr:
    """Split sums term by term, and move constant factors outside them.

    Summands that hold the symbol `multiply_out` are expanded first.
    """

    def split(term: sp.Expr, limits: Any) -> sp.Expr:
        index, low, high = limits
        if not term.has_free(index):
            return (high - low + 1) * term
        if term.is_Add:
            return sp.Add(*(split(part, limits) for part in term.args))
        constant, rest = term.as_independent(index, as_Add=False)
        return constant * (split(rest, limits) if rest.is_Add else sp.Sum(rest, limits))

    def split_all(total: sp.Sum) -> sp.Expr:
        term = total.function
        if multiply_out is not None and term.has(multiply_out):
            term = sp.expand(term, force=True)
        for limits in total.limits:
            term = split(term, limits)
        return term

    return expr.replace(lambda e: isinstance(e, sp.Sum), split_all)


def freeze(expr: Any) -> tuple[Any, dict[sp.Dummy, sp.Expr]]:
    """Put a symbol for each sum and product; also give the way back."""
    found = sorted(expr.atoms(sp.Sum, sp.Product), key=sp.default_sort_key)
    names = {total: sp.Dummy(positive=total.is_positive or None) for total in found}
    return expr.xreplace(names), {name: total for total, name in names.items()}


def factored(expr: sp.Expr) -> sp.Expr:
    """Factorise, spending a leading minus sign on a difference: p (1 - p)."""
    parts = list(sp.Mul.make_args(sp.factor(expr)))
    for place, part in enumerate(parts):
        base, power = part.as_base_exp()
        mixed = base.is_Add and any(t.could_extract_minus_sign() for t in base.args)
        if parts[0].is_Number and parts[0] < 0 and mixed and power.is_odd:
            parts[0], parts[place] = -parts[0], (-base) ** power
    return sp.Mul(*parts)


def tidy(expr: Any, how: Callable[[Any], Any] = factored) -> Any:
    """Simplify `expr` without looking inside its sums."""
    frozen, back = freeze(expr)
    return how(frozen).xreplace(back)


def substitute(expr: Any, values: Mapping[Any, Any]) -> Any:
    """Substitute, giving a sum that lands inside another an index of its own."""

    def rename_inner(outer: sp.Sum) -> sp.Expr:
        used = {symbol.name for symbol in outer.atoms(sp.Symbol)}
        fresh = sp.Symbol(next(c for c in "jklrstuvw" if c not in used), integer=True)
        renamed = {
            inner: inner.xreplace({inner.variables[0]: fresh})
            for inner in outer.function.atoms(sp.Sum)
            if inner.variables[0] in outer.variables
        }
        return sp.Sum(outer.function.xreplace(renamed), *outer.limits)

    return expr.xreplace(values).replace(lambda e: isinstance(e, sp.Sum), rename_inner)


def with_means(lines: list[Line]) -> list[Line]:
    r"""Write the sum of the y_i as n \bar y, and add a line that defines the mean."""
    means: dict[sp.Symbol, sp.Expr] = {}

    def abbreviate(total: sp.Sum) -> sp.Expr:
        datum, (index, low, high) = total.function, total.limits[0]
        if getattr(datum, "indices", None) != (index,) or len(total.limits) > 1:
            return total
        mean = sp.Symbol(rf"\bar{{{latex(datum.base.label)}}}", real=True)
        means.setdefault(mean, total / (high - low + 1))
        return (high - low + 1) * mean

    def shorten(side: Any) -> Any:
        if isinstance(side, terms):
            return terms(*map(shorten, side.args))
        if not isinstance(side, sp.Expr):
            return side
        short = side.replace(lambda e: isinstance(e, sp.Sum), abbreviate)
        return side if short == side else min(short, tidy(short), key=sp.count_ops)

    lines = [x._replace(left=shorten(x.left), right=shorten(x.right)) for x in lines]
    return lines + [Line(mean, "=", meaning) for mean, meaning in means.items()]
