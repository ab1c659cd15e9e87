"""Read a typed formula with a grammar. No text is ever run as Python.

The result is a SymPy tree left as written, so that the echo shows what was typed and
nothing large is ever multiplied out.
"""

import re
from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import Any

import sympy as sp
from lark import Lark, Token, Tree, UnexpectedToken

from infocrit.coursework.tokens import UnreadableError, tokenize
from infocrit.symbolic import factors, latex, terms
from infocrit.symbolic.checking.probing import Undecidable, evaluate

LARGEST_ARGUMENT = 100_000
LARGEST_NUMBER = sp.Float("1e5000")
MAX_DEPTH = 40

# TOUCH is a product implied with no space, as in 2n.
_GRAMMAR = """
?start: sum
?sum: product (SIGN product)*
?product: signed ((TIMES | OVER | TOUCH) signed)*
?signed: SIGN signed -> sign
       | PREFIX signed -> prefix
       | factorial POWER signed -> power
       | factorial
?factorial: atom | atom BANG
?atom: NUMBER | SYMBOL | CONSTANT
     | OPEN item CLOSE -> bracket
     | BAR_OPEN sum BAR_CLOSE -> bars
     | CALL OPEN item (COMMA item)* CLOSE -> call
?item: sum (RELATION sum)*
%declare NUMBER SYMBOL CONSTANT CALL PREFIX SIGN TIMES OVER TOUCH POWER BANG
%declare OPEN CLOSE BAR_OPEN BAR_CLOSE COMMA RELATION
"""

_add = partial(sp.Add, evaluate=False)
_times = partial(sp.Mul, evaluate=False)
_power = partial(sp.Pow, evaluate=False)


def _kept(function: Any) -> Callable[..., sp.Expr]:
    return partial(function, evaluate=False)


def _over(top: sp.Expr, bottom: sp.Expr) -> sp.Expr:
    return _times(top, _power(bottom, -1))


def _log(x: sp.Expr, base: sp.Expr | None = None) -> sp.Expr:
    return _kept(sp.log)(x) if base is None else _over(_log(x), _log(base))


def _normal_cdf(x: sp.Expr) -> sp.Expr:
    return _times(sp.S.Half, _add(1, _kept(sp.erf)(_over(x, sp.sqrt(2)))))


# Each function, with the numbers of arguments that it takes.
_FUNCTIONS: dict[str, tuple[Callable[..., sp.Expr], range]] = {
    **{
        name: (_kept(getattr(sp, name)), range(1, 2))
        for name in (
            *("exp", "sqrt", "loggamma", "factorial", "erf", "erfc"),
            *("sin", "cos", "tan", "floor"),
        )
    },
    "log": (_log, range(1, 3)),
    "log2": (partial(_log, base=sp.Integer(2)), range(1, 2)),
    "log10": (partial(_log, base=sp.Integer(10)), range(1, 2)),
    "abs": (_kept(sp.Abs), range(1, 2)),
    "Gamma": (_kept(sp.gamma), range(1, 2)),
    "digamma": (partial(_kept(sp.polygamma), 0), range(1, 2)),
    "trigamma": (partial(_kept(sp.polygamma), 1), range(1, 2)),
    "polygamma": (_kept(sp.polygamma), range(2, 3)),
    "Phi": (_normal_cdf, range(1, 2)),
    "B": (_kept(sp.beta), range(2, 3)),
    "C": (_kept(sp.binomial), range(2, 3)),
    "max": (_kept(sp.Max), range(2, 9)),
    "min": (_kept(sp.Min), range(2, 9)),
    "indicator": (lambda x: x, range(1, 2)),
}
# Functions that are displayed by their own names, not by their definitions.
_TEX_NAMES = {
    "Phi": r"\Phi",
    "log2": r"\log_2",
    "log10": r"\log_{10}",
    "loggamma": r"\log\Gamma",
}
_FAST_GROWING = {"exp", "factorial", "Gamma", "B", "C", "polygamma", "erfc"}
_CONSTANTS = {"pi": sp.pi, "e": sp.E, "inf": sp.oo}
_RELATIONS = {"<": "<", ">": ">", "<=": r"\le", ">=": r"\ge"}


def value_of(number: sp.Expr) -> Any:
    """The value, in mpmath, of an expression without symbols."""
    try:
        return evaluate(number, {})
    except Undecidable as error:
        raise UnreadableError(f"Part of it has no value: {error}.") from error


def _symbol_tex(name: str) -> str:
    """Typeset a name such as ``sigma0``, or one such as ``det(Sigma)``."""
    if call := re.fullmatch(r"(\w+)\((.+)\)", name):
        return rf"\operatorname{{{call[1]}}}({_symbol_tex(call[2])})"
    if not re.fullmatch(r"\w+", name):
        words = re.sub(r"\w+", lambda word: _symbol_tex(word[0]), name)
        return words.replace("*", " ")
    if re.fullmatch("[A-Z]{2,}c?", name):
        return rf"\mathrm{{{name}}}"
    return latex(sp.Symbol(re.sub("_(?=bar|hat)", "", name)))


def _shorthand_tex(name: str) -> str:
    """Typeset a shorthand as typed: in ``sigma2``, the 2 need not be a subscript."""
    is_numbered = re.fullmatch("[A-Za-z]+[0-9]+", name)
    return rf"\mathrm{{{name}}}" if is_numbered else _symbol_tex(name)


class _Builder:
    """Turns a parse tree into SymPy; for ``display``, with names in LaTeX."""

    def __init__(self, meanings: dict[str, sp.Expr], display: bool) -> None:
        self.meanings, self.display, self.depth = meanings, display, 0

    def __call__(self, node: Any) -> sp.Expr:
        if isinstance(node, Token):
            return getattr(self, node.type.lower())(node.value)
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise UnreadableError("It is nested too deeply.")
        expr = getattr(self, node.data)(*node.children)
        self.depth -= 1
        return expr

    def _moderate(self, expr: sp.Expr, limit: Any) -> sp.Expr:
        """Refuse a huge number before anything tries to work it out in full."""
        if not self.display and expr.is_number and expr != sp.oo:
            size = abs(value_of(expr))
            if size > limit or 0 < size < 1 / LARGEST_NUMBER:
                raise UnreadableError("A power or a factorial in it is too large.")
        return expr

    def number(self, text: str) -> sp.Expr:
        if text.isdecimal():
            return sp.Integer(int(text))
        if re.search("[eE][-+]?0*[1-9][0-9]{3}", text):
            raise UnreadableError("A power of ten in it is too large.")
        return sp.Float(text, 15)

    def symbol(self, name: str) -> sp.Expr:
        if name in self.meanings:
            return self.meanings[name]
        tex = _symbol_tex(name) if self.display else name
        return sp.Symbol(tex if "\\" in tex else name)

    def constant(self, name: str) -> sp.Expr:
        return _CONSTANTS[name]

    def sum(self, first: Any, *rest: Any) -> sp.Expr:
        add = terms if self.display else _add  # Displayed in the order typed.
        return add(self(first), *map(self.sign, rest[::2], rest[1::2]))

    def sign(self, sign: str, operand: Any) -> sp.Expr:
        expr = self(operand)
        if sign == "+":
            return expr
        return -expr if expr.is_Number else _times(-1, expr)

    def product(self, first: Any, *rest: Any) -> sp.Expr:
        above, divided, last = [self(first)], False, first
        below: list[sp.Expr] = []
        for operator, operand in zip(rest[::2], rest[1::2], strict=True):
            if operator.type == "TOUCH" and (divided or _is_open_ended(last)):
                raise UnreadableError(
                    "It can be read in two ways. Add brackets: `1/(2n)` or `(1/2)n` "
                    "for `1/2n`, `e^(-2n)` for `e^-2n`, and `sqrt(2n)` for `√2n`."
                )
            divided, last = operator.type == "OVER", operand
            (below if divided else above).append(self(operand))
        top = self._multiplied(above)
        return _over(top, self._grouped(self._multiplied(below))) if below else top

    def _multiplied(self, parts: list[sp.Expr]) -> sp.Expr:
        """A product that is displayed in the order typed."""
        return factors(*parts) if self.display and len(parts) > 1 else _times(*parts)

    def _grouped(self, expr: sp.Expr) -> sp.Expr:
        """A product that is displayed in brackets wherever they matter."""
        is_product = isinstance(expr, factors | sp.Mul)
        return terms(expr) if self.display and is_product else expr

    def power(self, base: Any, _: Token, exponent: Any) -> sp.Expr:
        bottom = self(base)
        if bottom == sp.E:
            return self.prefix("exp", exponent)
        top = self._moderate(self(exponent), LARGEST_ARGUMENT)
        if self.display:  # As a factor, the exponent of 10^-3 makes no fraction.
            return _power(bottom, factors(top))
        return self._moderate(_power(bottom, top), LARGEST_NUMBER)

    def factorial(self, operand: Any, _: Token) -> sp.Expr:
        if self.display and isinstance(operand, Tree):
            return sp.Symbol(rf"\left({latex(self(operand))}\right)!")
        return self.prefix("factorial", operand)

    def bracket(self, _: Token, inside: Any, __: Token) -> sp.Expr:
        return self._grouped(self(inside))

    def bars(self, _: Token, inside: Any, __: Token) -> sp.Expr:
        return self.prefix("abs", inside)

    def call(self, name: str, *rest: Any) -> sp.Expr:
        return self.prefix(name, *rest[1::2])

    def prefix(self, name: str, *operands: Any) -> sp.Expr:
        function, counts = _FUNCTIONS[name]
        if len(operands) not in counts:
            raise UnreadableError(
                f"`{name}` cannot take {len(operands)} arguments. "
                "If a comma marks decimals, use a decimal point."
            )
        limit = LARGEST_ARGUMENT if name in _FAST_GROWING else LARGEST_NUMBER
        arguments = [self._moderate(self(operand), limit) for operand in operands]
        if self.display and name in _TEX_NAMES:
            function = sp.Function(_TEX_NAMES[name])
        return self._moderate(function(*arguments), LARGEST_NUMBER)

    def item(self, *chain: Any) -> sp.Expr:
        """Inequalities in brackets stand for their indicator."""
        sides, signs = [self(side) for side in chain[::2]], chain[1::2]
        if any(side.has(sp.Piecewise) for side in sides):
            raise UnreadableError("One indicator stands inside another.")
        if self.display:
            tex = latex(sides[0])
            for sign, side in zip(signs, sides[1:], strict=True):
                tex += f" {_RELATIONS[sign]} {latex(side)}"
            return sp.Symbol(rf"\mathbf{{1}}\{{{tex}\}}")
        conditions = map(_kept(sp.Rel), sides, sides[1:], map(str, signs))
        return _times(*(_kept(sp.Piecewise)((1, c), (0, True)) for c in conditions))


def _is_open_ended(node: Any) -> bool:
    """Whether a factor that touches ``log 2`` or ``e^-n`` might belong inside it."""
    if not isinstance(node, Tree) or node.data not in ("prefix", "sign", "power"):
        return False
    last = node.children[-1]
    signed_exponent = node.data == "power" and getattr(last, "data", "") == "sign"
    return node.data == "prefix" or signed_exponent or _is_open_ended(last)


@cache
def _grammar() -> Lark:
    return Lark(_GRAMMAR, parser="lalr")


def _syntax_tree(text: str, names: tuple[str, ...], any_name: bool) -> Any:
    parser = _grammar().parse_interactive("")
    try:
        for token in list(tokenize(text, names, any_name)):
            parser.feed_token(token)
        return parser.feed_eof()
    except UnexpectedToken as error:
        reason = {
            "$END": "It stops too soon.",
            "COMMA": "Give one answer. If a comma marks decimals, use a decimal point.",
            "RELATION": "An inequality belongs inside an indicator, as in `I(x > 0)`.",
        }.get(error.token.type, f"Something is missing before `{error.token}`.")
        raise UnreadableError(reason) from None


@lru_cache(maxsize=4096)
def parse(
    text: str,
    names: tuple[str, ...] = (),
    shorthands: tuple[tuple[str, str], ...] = (),
    any_name: bool = False,
) -> sp.Expr:
    """Read ``text`` as a formula in ``names``, or raise ``UnreadableError``.

    ``shorthands`` pairs further names with their meanings. With ``any_name``, an
    unknown word is a new symbol.

    Examples
    --------
    >>> parse("2nλ²", ("n", "lambda")).doit()
    2*lambda**2*n
    """
    meanings = {short: parse(full, names) for short, full in shorthands}
    tree = _syntax_tree(text, (*names, *meanings), any_name)
    return _Builder(meanings, display=False)(tree)


@lru_cache(maxsize=4096)
def typeset(
    text: str, names: tuple[str, ...] = (), shorthands: tuple[str, ...] = ()
) -> str:
    """The LaTeX of ``text``, as :func:`parse` reads it, with shorthands unexpanded."""
    tree = _syntax_tree(text, (*names, *shorthands), any_name=False)
    _Builder({}, display=False)(tree)  # Refuses what is too large.
    as_typed = {name: sp.Symbol(_shorthand_tex(name)) for name in shorthands}
    return latex(_Builder(as_typed, display=True)(tree))
