"""Write a Python or SymPy value as the text that a student could have typed.

Keys, stored assignments and recorded answers are all such text, so one parser reads
everything, and symbols match by name whatever their assumptions.
"""

import numbers

import numpy as np
import sympy as sp
from sympy.printing.str import StrPrinter

from infocrit.coursework.tokens import UnreadableError
from infocrit.symbolic.typesetting.arranging import ordered_terms


class _TextPrinter(StrPrinter):
    def _as_ordered_terms(self, expr: sp.Add, order: None = None) -> list[sp.Expr]:
        return ordered_terms(expr)  # n - S, not -S + n

    def _print_Exp1(self, expr: sp.Expr) -> str:
        return "exp(1)"

    def _print_EulerGamma(self, expr: sp.Expr) -> str:
        return "(-digamma(1))"

    def _print_gamma(self, expr: sp.Expr) -> str:
        return f"Gamma({self._print(expr.args[0])})"

    def _print_Determinant(self, expr: sp.Expr) -> str:
        return f"det({self._print(expr.args[0])})"

    def _print_Dummy(self, expr: sp.Dummy) -> str:
        return expr.name

    def _print_Heaviside(self, expr: sp.Expr) -> str:
        return f"I({self._print(expr.args[0])} >= 0)"

    def _print_And(self, expr: sp.And) -> str:
        return "*".join(map(self._indicator, expr.args))

    def _indicator(self, condition: sp.Basic) -> str:
        text = self._print(condition)
        return text if isinstance(condition, sp.And) else f"I({text})"

    def _print_Piecewise(self, expr: sp.Piecewise) -> str:
        terms, otherwise = [], ""
        for value, condition in expr.args:
            holds = "1" if condition == sp.true else self._indicator(condition)
            if value != 0:
                terms.append(f"({self._print(value)})*{holds}{otherwise}")
            otherwise += f"*(1 - {holds})"
        return f"({' + '.join(terms)})"


def as_text(value: object) -> str:
    """Spell a number, a SymPy expression, text, or a list of them."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if value is None or value is ...:
        return ""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, list | tuple | set):
        return ", ".join(map(as_text, value))
    if not isinstance(value, sp.Basic | numbers.Number):
        raise UnreadableError(
            "Give one number, one SymPy expression, or text in quotation marks."
        )
    try:
        if isinstance(value, sp.Basic):
            return _TextPrinter({"full_prec": False}).doprint(value).replace("**", "^")
        return str(value)
    except ValueError as error:  # Python will not print an integer of many digits.
        raise UnreadableError("A number in it is too large.") from error
