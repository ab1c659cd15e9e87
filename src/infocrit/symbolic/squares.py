"""Complete the square in a number or a vector."""

from dataclasses import dataclass
from typing import Any

import sympy as sp

from infocrit.symbolic.checking.probing import equal
from infocrit.symbolic.checking.sampling import POSITIVE_DEFINITE, SYMMETRIC, Domains
from infocrit.symbolic.notation import plain, scalar, terms
from infocrit.symbolic.sums import split_sums, substitute, tidy, with_means
from infocrit.symbolic.typesetting.display import Display, Line


@dataclass(frozen=True, repr=False)
class Square(Display):
    """``expr = coefficient * (x - centre)**2 + remainder``, or its matrix form."""

    expr: sp.Expr
    x: Any
    coefficient: Any
    centre: Any
    remainder: sp.Expr

    @property
    def result(self) -> sp.Expr:
        """The completed form, as an ordinary SymPy expression."""
        gap = self.x - self.centre
        if gap.is_Matrix:
            factor, matrix = self.coefficient.as_coeff_mmul()
            return factor * scalar(sp.MatMul(gap.T, matrix, gap)) + self.remainder
        return self.coefficient * gap**2 + self.remainder

    def lines(self) -> list[Line]:
        rest = sp.Add.make_args(self.remainder) if self.remainder else ()
        form = terms(self.result - self.remainder, *rest)
        return with_means([Line(self.expr, "=", form)])


def complete_square(expr: Any, x: Any, domains: Domains | None = None) -> Square:
    r"""Write a quadratic as :math:`a (x - m)^2 + r`, with :math:`r` free of `x`.

    `x` is a symbol; or a list of symbols or a column ``MatrixSymbol``, for the form
    :math:`(x - m)^\top A (x - m) + r`. Declare symmetric matrices in `domains`, as
    in `derive`. `expr` may hold sums over a symbolic n. The answer has
    ``.coefficient``, ``.centre``, ``.remainder`` and ``.result``.

    Examples
    --------
    >>> a, b, x = sp.symbols("a b x")
    >>> square = complete_square(a * x**2 - 2 * b * x, x)
    >>> square.centre, square.remainder
    (b/a, -b**2/a)
    """
    written, expr = expr, plain(expr)
    if isinstance(x, sp.MatrixSymbol):
        parts = _in_matrix_symbol(expr, x, domains or {})
    elif isinstance(x, sp.Symbol):
        parts = _in_scalar(expr, x)
    else:
        x = sp.ImmutableMatrix(x)
        parts = _in_components(expr[0, 0] if expr.is_Matrix else expr, x)
    square = parts and Square(written, x, *parts)
    if not square or not equal(expr, square.result, domains):
        raise ValueError(f"{expr} is not a quadratic in {x}, so it has no square form.")
    return square


def inverse(matrix: Any) -> Any:
    """The inverse of a matrix, with any scalar factor left outside it."""
    if isinstance(matrix, sp.MatrixBase):
        return matrix.inv()
    factor, product = matrix.as_coeff_mmul()
    return (product.doit().inverse() / factor).doit()


def _in_scalar(expr: sp.Expr, x: sp.Symbol) -> tuple[Any, Any, Any] | None:
    a, b = (tidy(split_sums(expr.diff(x, k), multiply_out=x)) for k in (2, 1))
    if a == 0 or a.has(x):
        return None
    centre = tidy(split_sums(-b.subs(x, 0) / a))
    if isinstance(expr, sp.Sum):
        return a / 2, centre, substitute(expr, {x: centre})
    # Each sum of squares leaves its own remainder: a sum of squared deviations.
    for total in expr.atoms(sp.Sum):
        if own := _in_scalar(total, x):
            expr = expr.xreplace({total: Square(total, x, *own).result})
    spread = sp.Add(*(sp.expand_mul(t, deep=False) for t in sp.Add.make_args(expr)))
    constant, varying = spread.as_independent(x, as_Add=True)
    return a / 2, centre, constant + tidy(split_sums(substitute(varying, {x: centre})))


def _in_components(expr: sp.Expr, x: Any) -> tuple[Any, Any, Any] | None:
    matrix = tidy(split_sums(sp.hessian(expr, x).as_immutable() / 2), sp.simplify)
    if matrix.has(*x) or matrix.det() == 0:
        return None
    gradient = sp.ImmutableMatrix([expr.diff(v) for v in x])
    slope = split_sums(gradient.subs(dict.fromkeys(x, 0)))
    centre = tidy(-matrix.inv() * slope / 2, sp.simplify)
    return matrix, centre, tidy(substitute(expr, dict(zip(x, centre, strict=True))))


def _in_matrix_symbol(
    expr: sp.Expr, x: sp.MatrixSymbol, domains: Domains
) -> tuple[Any, Any, Any] | None:
    kinds = SYMMETRIC, POSITIVE_DEFINITE
    symmetric = {sp.Transpose(m): m for m, kind in domains.items() if kind in kinds}

    def simplified(matrix: Any) -> Any:
        return matrix.doit().expand().xreplace(symmetric).doit()

    expr = scalar(expr) if expr.is_Matrix else expr
    gradient = simplified(expr.replace(scalar, sp.Trace).diff(x))
    zero = sp.ZeroMatrix(*x.shape)
    if not gradient.is_Matrix or not gradient.has(x):
        return None
    slope = simplified(gradient.xreplace({x: zero}))
    matrix = simplified(gradient.diff(x) / 2)
    if not isinstance(matrix, sp.MatrixExpr) or matrix.has(x):
        return None
    centre = (inverse(matrix) * (-slope / 2)).doit()

    def value_at(point: Any) -> sp.Expr:
        return expr.xreplace({x: point}).replace(scalar, number)

    def number(m: Any) -> sp.Expr:
        factor, product = m.doit().as_coeff_mmul()
        return sp.S.Zero if m.doit().is_ZeroMatrix else factor * scalar(product.doit())

    forms = value_at(centre), value_at(zero) + number(simplified(slope.T * centre / 2))
    return matrix, centre, min(forms, key=lambda form: len(str(form)))
