"""Whether two formulas are the same answer."""

import math
import re
from collections.abc import Sequence
from typing import Literal

import sympy as sp

from infocrit.coursework.domains import Domain, Symbols
from infocrit.coursework.parser import parse
from infocrit.coursework.spelling import as_text
from infocrit.symbolic.checking.probing import Probe, Undecidable

UpTo = Literal["factor", "constant"] | None


def _as_set(domain: Domain) -> object:
    low = -math.inf if domain.low is None else domain.low
    high = math.inf if domain.high is None else domain.high
    return sp.Range(low, high + 1) if domain.whole else (low, high)


def agrees(
    answer: sp.Expr,
    key: sp.Expr,
    symbols: Symbols,
    up_to: UpTo,
    parameters: Sequence[str],
) -> bool:
    """Compare on the symbols' domains. A symbol without one is positive."""
    domains = {
        symbol: _as_set(symbols.get(symbol.name, Domain(0, None)))
        for symbol in answer.atoms(sp.Symbol) | key.atoms(sp.Symbol)
    }
    free_of = [sp.Symbol(name) for name in parameters]
    probe = Probe(answer, key, domains)

    def counterexample(count: int) -> str | None:
        probe.count = count
        if up_to is None:
            return probe.equal()
        return (probe.proportional if up_to == "factor" else probe.shifted)(free_of)

    try:
        # One point first, so that an answer undecidable everywhere fails quickly.
        return not any(map(counterexample, (1, probe.count)))
    except Undecidable:
        return False


def check_freedom(up_to: UpTo, parameters: str) -> None:
    """Refuse an ``up_to`` that is unknown, or that lacks its parameters."""
    if up_to not in (None, "factor", "constant") or bool(up_to) != bool(parameters):
        raise ValueError(
            'up_to is "factor" or "constant", and goes with the parameters that the '
            'factor or constant is free of, such as parameters="mu sigma".'
        )


def equivalent(
    answer: object,
    key: object,
    symbols: Symbols | None = None,
    *,
    up_to: UpTo = None,
    parameters: str = "",
) -> bool:
    """Whether an answer is the key in another form.

    Both are evaluated to 50 digits at seeded random points. Symbols match by name.

    Parameters
    ----------
    answer, key
        Numbers, SymPy expressions, or text such as ``"4!/3^5"``.
    symbols
        Domains, such as ``real("mu")``. Other symbols are positive, unless the key is
        a SymPy expression that declares them real or whole.
    up_to, parameters
        ``"factor"`` ignores a positive factor, and ``"constant"`` an added constant,
        that is free of the ``parameters``, such as ``"mu sigma"``.

    Raises
    ------
    ValueError
        If text cannot be read, with the reason.

    Examples
    --------
    >>> equivalent("sqrt(2 pi sigma^2/n)", "sigma*sqrt(2*pi/n)")
    True
    >>> equivalent("S/(n - 1)", "S/n")
    False
    >>> equivalent("p^y/y!", "p^y", up_to="factor", parameters="p")
    True
    """
    check_freedom(up_to, parameters)
    typed, wanted = as_text(answer), as_text(key)
    if typed.lower() in ("", "nan") or isinstance(answer, list | tuple | set):
        return False
    domains = {**_declared(key), **(symbols or {})}
    summaries = re.findall(r"\b(?:det|tr|sum|prod|max|min)\(\w+\)", f"{wanted} {typed}")
    names = {*domains, *summaries, *parameters.split()}
    formula = parse(wanted, tuple(sorted(names)), any_name=True)
    names |= {symbol.name for symbol in formula.atoms(sp.Symbol)}
    given = parse(typed, tuple(sorted(names)), any_name=True)
    return agrees(given, formula, domains, up_to, parameters.split())


def _declared(key: object) -> dict[str, Domain]:
    """The domains that a SymPy key's assumptions state."""
    domains = {}
    for symbol in key.atoms(sp.Symbol) if isinstance(key, sp.Basic) else ():
        whole = bool(symbol.is_integer)
        low = None if symbol.is_real and not symbol.is_nonnegative else 0
        low = 1 if whole and symbol.is_positive else low
        high = (-1 if whole else 0) if symbol.is_negative else None
        domains[as_text(symbol).replace("lamda", "lambda")] = Domain(low, high, whole)
    return domains
