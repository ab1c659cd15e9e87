"""LaTeX for SymPy expressions, as a lecturer would write them."""

import re
from typing import Any

import sympy as sp
from sympy.core.function import AppliedUndef
from sympy.printing.latex import LatexPrinter

from infocrit.symbolic.notation import factors, terms
from infocrit.symbolic.typesetting.arranging import (
    OPERATORS,
    SUMS,
    TRAILING,
    after_fraction,
    as_fraction,
    is_open_ended,
    ordered_terms,
    unwrapped,
)
from infocrit.symbolic.typesetting.measuring import width

_SELF_CONTAINED = (
    sp.MatrixSymbol,
    AppliedUndef,
    sp.Determinant,
    sp.gamma,
    sp.Abs,
    sp.binomial,
)


def latex(expr: Any) -> str:
    r"""LaTeX for `expr`, in the style of the book's derivations.

    >>> n, p = sp.symbols("n p")
    >>> print(latex(n * sp.log(1 - p) / 2))
    \frac{n}{2} \log(1 - p)
    """
    return _Lecturer().doprint(expr)


def signed_terms(expr: sp.Basic) -> list[str]:
    """The LaTeX of each term of `expr`, all but the first led by its sign."""
    return _Lecturer().signed_terms(expr)


def _bracket(tex: str, grouping: bool = True) -> str:
    """Square brackets outside round ones, except for the arguments of a function."""
    if grouping and "(" in tex:
        return rf"\left[{tex}\right]"
    tall = re.search(r"\\(frac|sum|prod|int|left|begin|binom)", tex)
    return rf"\left({tex}\right)" if tall else f"({tex})"


class _Lecturer(LatexPrinter):
    """SymPy calls ``_print_X`` for each node of class X."""

    in_exponent = False  # where a fraction takes a slash

    def __init__(self) -> None:
        super().__init__({"mat_delim": "("})

    def signed_terms(self, expr: sp.Basic) -> list[str]:
        if not isinstance(expr, SUMS):
            return [self._print(expr)]
        printed: list[str] = []
        for part in ordered_terms(expr) if isinstance(expr, sp.Add) else expr.args:
            if isinstance(part, terms) and len(part.args) > 1:
                printed.append(_bracket(self._print(part)))
            else:
                printed += [tex.removeprefix("+ ") for tex in self.signed_terms(part)]
        signed = [f"- {t[1:].lstrip()}" if t[0] == "-" else f"+ {t}" for t in printed]
        return printed[:1] + signed[1:]

    def _print_Add(self, expr: sp.Basic, order: None = None) -> str:
        return " ".join(self.signed_terms(expr))

    _print_terms = _print_MatAdd = _print_Add

    def _juxtapose(self, parts: list[Any], alone_is_bare: bool = True) -> str:
        """Factors side by side, each bracketed only if it could be misread."""
        tex = ""
        for place, part in enumerate(parts, 1):
            inner = unwrapped(part)
            if isinstance(inner, sp.MatAdd) and inner.rows == 1 != inner.cols:
                inner = sp.Transpose(inner.T)  # SymPy multiplies out (a - b)^T
            piece, last = self._print(inner), place == len(parts)
            if len(parts) == 1 and alone_is_bare:
                return piece
            if (
                isinstance(inner, SUMS)
                or (piece.startswith("-") and (place > 1 or not alone_is_bare))
                or (not last and is_open_ended(inner))
            ):
                piece = _bracket(piece)
            elif isinstance(inner, sp.log | sp.Determinant) and not last:
                name = r"\log" if isinstance(inner, sp.log) else r"\det"
                piece = self._call(name, inner.args[:1])
            # Without a dot, 2 3 would read as 23, and 2 1/3 as a mixed number.
            digit = re.match(r"\d", piece) or (
                piece.startswith(r"\frac") and re.search(r"(^|[ -])\d+$", tex)
            )
            before = sp.Mul.make_args(parts[place - 2])
            after_root = all(getattr(f, "exp", None) == sp.S.Half for f in before)
            gap = r" \cdot " if digit else r" \, " if after_root else " "
            tex += gap * bool(tex) + piece
        return tex or "1"

    def _print_factors(self, expr: factors) -> str:
        return self._juxtapose(list(expr.args))

    def _print_Mul(self, expr: sp.Expr) -> str:
        sign, above, below = as_fraction(expr)
        if not below:
            return sign + self._juxtapose(above, alone_is_bare=not sign)
        if self.in_exponent and not expr.has(sp.log, factors, *OPERATORS):
            bottom = self._juxtapose(below, alone_is_bare=False)
            bottom = _bracket(bottom) if len(below) > 1 else bottom
            return f"{sign}{self._juxtapose(above, alone_is_bare=False)}/{bottom}"
        after = after_fraction(above, below)
        top = self._juxtapose([f for f in above if f not in after])
        tex = rf"{sign}\frac{{{top}}}{{{self._juxtapose(below)}}}"
        return f"{tex} {self._juxtapose(after, alone_is_bare=False)}" if after else tex

    _print_MatMul = _print_Mul

    def _print_Rational(self, expr: sp.Rational) -> str:
        return str(expr) if expr.q == 1 else self._print_Mul(expr)

    def _exponent(self, expr: sp.Basic) -> str:
        outer, self.in_exponent = self.in_exponent, True
        tex = self._print(expr)
        self.in_exponent = outer
        return tex

    def _raised(self, base: Any, exponent: str) -> str:
        tex = self._print(base)
        closed = isinstance(
            base, sp.Symbol | sp.Indexed | sp.MatrixSymbol | sp.NumberSymbol
        ) and not re.search(r"[\^'+-]", tex)
        closed |= isinstance(base, AppliedUndef | sp.Abs | sp.gamma | sp.MatrixBase)
        if not closed and not re.fullmatch(r"[\d.]+", tex):
            tex = _bracket(tex)
        return f"{tex}^{{{exponent}}}"

    def _print_Pow(self, expr: Any) -> str:
        if not expr.is_Matrix and expr.exp == sp.S.Half:
            return rf"\sqrt{{{self._print(expr.base)}}}"
        if not expr.is_Matrix and expr.exp.is_Rational and expr.exp < 0:
            return self._print_Mul(expr)
        return self._raised(expr.base, self._exponent(expr.exp))

    _print_MatPow = _print_Inverse = _print_Pow

    def _print_Transpose(self, expr: sp.Transpose) -> str:
        return self._raised(expr.arg, r"\top")

    def _print_exp(self, expr: sp.exp, exp: None = None) -> str:
        tex = self._exponent(expr.args[0])
        if width(tex) <= 10 and not re.search(r"\\(sum|frac|top)|/\(|\)\^", tex):
            return f"e^{{{tex}}}"
        return self._call(r"\exp", expr.args)

    def _operator(self, name: str, argument: Any) -> str:
        """log x, but log(1 - x)."""
        tex = self._print(argument)
        simple = argument.is_Atom and (argument.is_Integer or not argument.is_Number)
        simple |= isinstance(argument, _SELF_CONTAINED)
        if tex.startswith(r"\frac") and not isinstance(argument, (*SUMS, factors)):
            simple |= not any(isinstance(f, TRAILING) for f in argument.args)
        return (
            f"{name} {tex}"
            if simple and tex[0] != "-"
            else self._call(name, [argument])
        )

    def _print_log(self, expr: sp.log, exp: None = None) -> str:
        base = "".join(f"_{{{self._print(b)}}}" for b in expr.args[1:])
        return self._operator(rf"\log{base}", expr.args[0])

    def _print_Determinant(self, expr: sp.Determinant) -> str:
        return self._operator(r"\det", expr.arg)

    def _call(self, name: str, arguments: Any) -> str:
        tex = _bracket(", ".join(map(self._print, arguments)), grouping=False)
        return name + r"\!" * tex.startswith(r"\left") + tex

    def _print_Trace(self, expr: Any) -> str:
        names = {sp.Trace: r"\operatorname{tr}", sp.gamma: r"\Gamma", sp.beta: "B"}
        return self._call(names[expr.func], expr.args)

    _print_gamma = _print_beta = _print_Trace

    def _print_polygamma(self, expr: sp.polygamma) -> str:
        order, x = expr.args
        marks = {0: "", 1: "'"}.get(order, f"^{{({self._print(order)})}}")
        return self._call(rf"\psi{marks}", [x])

    def _print_Function(self, expr: sp.Function, exp: str | None = None) -> str:
        if isinstance(expr, AppliedUndef):
            return self._call(self._print(sp.Symbol(expr.name)), expr.args)
        return super()._print_Function(expr, exp)

    def _print_Symbol(self, expr: sp.Symbol, style: str = "plain") -> str:
        return expr.name if "\\" in expr.name else super()._print_Symbol(expr)

    _print_MatrixSymbol = _print_Symbol

    def _print_Indexed(self, expr: sp.Indexed) -> str:
        base = self._print(expr.base.label)
        indices = [self._print(index) for index in expr.indices]
        joined = ("" if all(len(i) == 1 for i in indices) else ",").join(indices)
        return (f"{{{base}}}" if "_" in base else base) + f"_{{{joined}}}"

    def _print_Identity(self, expr: sp.Identity) -> str:
        return f"I_{{{self._print(expr.rows)}}}"

    def _print_scalar(self, expr: sp.Expr) -> str:
        return self._juxtapose([expr], alone_is_bare=False)

    _print_UnevaluatedExpr = _print_scalar

    def _print_Sum(self, expr: Any) -> str:
        sign = r"\sum" if isinstance(expr, sp.Sum) else r"\prod"
        heads = [
            f"{sign}_{{{self._print(i)}={self._print(low)}}}^{{{self._print(high)}}}"
            for i, low, high in reversed(expr.limits)
        ]
        return " ".join([*heads, self._operand(expr.function)])

    _print_Product = _print_Sum

    def _operand(self, expr: sp.Basic) -> str:
        expr = unwrapped(expr)
        tex = self._print(expr)
        return _bracket(tex) if isinstance(expr, SUMS) or tex[0] == "-" else tex

    def _print_Integral(self, expr: sp.Integral) -> str:
        tex = self._operand(expr.function)
        for x, *ends in expr.limits:
            scripts = zip("_^", map(self._print, ends), strict=False)
            limits = "".join(f"{mark}{{{end}}}" for mark, end in scripts)
            tex = rf"\int{limits} {tex} \, d{self._print(x)}"
        return tex

    def _primed(self, expr: Any, at: Any) -> str | None:
        """f''(at), if `expr` is a derivative of a function of one variable."""
        f = expr.expr if isinstance(expr, sp.Derivative) else None
        if not isinstance(f, AppliedUndef) or set(f.args) != set(expr.variables):
            return None
        name = self._print(sp.Symbol(f.name)) + "'" * len(expr.variables)
        return self._call(name, at) if len(f.args) == 1 else None

    def _print_Derivative(self, expr: sp.Derivative) -> str:
        if primed := self._primed(expr, expr.expr.args):
            return primed
        below = r" \, ".join(
            rf"\partial {self._print(x if k == 1 else sp.Pow(x, k, evaluate=False))}"
            for x, k in expr.variable_count
        )
        order = f"^{{{expr.derivative_count}}}" * (expr.derivative_count != 1)
        return rf"\frac{{\partial{order}}}{{{below}}} {self._operand(expr.expr)}"

    def _print_Subs(self, expr: sp.Subs) -> str:
        return self._primed(expr.expr, expr.point) or super()._print_Subs(expr)
