"""Derivations whose printed lines are the lines that were checked."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import sympy as sp

from infocrit.symbolic.checking.probing import Probe, Undecidable
from infocrit.symbolic.checking.sampling import Domains
from infocrit.symbolic.notation import expand_abbreviations, plain
from infocrit.symbolic.typesetting.display import Line, Shown
from infocrit.symbolic.typesetting.printing import latex

Where = Mapping[Any, Any]
# From the line before, this line, `domains` and `where`, to a counterexample or None.
Check = Callable[[sp.Expr, sp.Expr, Domains, Where], str | None]


@dataclass(frozen=True)
class Step:
    """A line of a derivation, and how it follows from the line before."""

    expr: Any
    relation: str
    note: str
    check: Check | None


def _exact(expr: Any, reason: str = "") -> Step:
    return Step(expr, "=", reason, lambda a, b, on, _: Probe(a, b, on, 1e-30).equal())


def approx(
    expr: Any, reason: str, *, order: Any, small: Any = None, large: Any = None
) -> Step:
    """A step whose error is :math:`O(h^{order})` or :math:`O(n^{-order})`.

    Give either ``small=h``, a symbol or a difference such as ``theta - theta0``, or
    ``large=n``, a symbol. The error is absolute, and the other symbols stay fixed.

    >>> h = sp.Symbol("h")
    >>> derive(sp.exp(h), approx(1 + h, "Taylor", small=h, order=2)).result
    h + 1
    """
    if (small is None) == (large is None):
        raise ValueError("approx needs either small= or large=, and not both.")
    size = plain(large if small is None else small)
    power = sp.Pow(size, sp.nsimplify(order if large is None else -order))

    def check(a: sp.Expr, b: sp.Expr, domains: Domains, where: Where) -> str | None:
        symbol = gap = expand_abbreviations(size, where)
        if not gap.is_Symbol:
            moving = [term for term in sp.Add.make_args(gap) if term.is_Symbol]
            if not moving or (gap - moving[0]).has(moving[0]):
                raise Undecidable(f"{size} is not a symbol, or one minus a centre")
            symbol = sp.Symbol(f"({size})", real=True)
            a, b = (side.subs(moving[0], symbol - gap + moving[0]) for side in (a, b))
        if not (a.has(symbol) or b.has(symbol)):
            raise Undecidable(f"neither line depends on {size}")
        return Probe(a, b, domains).of_order(symbol, order, large is not None)

    bound = f"1/{latex(1 / power)}" if large is not None and order > 0 else latex(power)
    return Step(expr, r"\approx", f"{reason}; error $O({bound})$", check)


def quoted(expr: Any, theorem: str, relation: str = "=") -> Step:
    r"""A step that rests on a cited theorem. It is not checked, and says so.

    >>> derive(sp.Symbol("W"), quoted(sp.Symbol("k"), "Wilks", r"\to"))
    W \to k
        [Quoted, not checked: Wilks]
    """
    return Step(expr, relation, f"Quoted, not checked: {theorem}", None)


def proportional(expr: Any, reason: str, *, to: Any) -> Step:
    """A step that drops a positive factor free of `to`, a symbol or several.

    >>> x = sp.Symbol("x")
    >>> derive(3 * x, proportional(x, "drop the 3", to=x)).result
    x
    """
    symbols = list(to) if isinstance(to, list | tuple | set) else [to]

    def check(a: sp.Expr, b: sp.Expr, domains: Domains, _: Where) -> str | None:
        if not a.has(*symbols):
            raise Undecidable(f"the line before does not depend on {to}")
        found = Probe(a, b, domains).proportional(symbols)
        return found and f"the ratio is not positive and free of {to}: {found}"

    return Step(expr, r"\propto", reason, check)


def at_most(expr: Any, reason: str) -> Step:
    """A step to an upper bound, probed at a few hundred points.

    >>> x = sp.Symbol("x", positive=True)
    >>> derive(sp.log(x), at_most(x - 1, "a tangent")).result
    x - 1
    """
    return Step(expr, r"\le", reason, lambda a, b, on, _: Probe(a, b, on).at_most())


def at_least(expr: Any, reason: str) -> Step:
    """A step to a lower bound, probed at a few hundred points.

    >>> x = sp.Symbol("x", real=True)
    >>> derive(sp.exp(x), at_least(1 + x, "a tangent")).result
    x + 1
    """
    return Step(expr, r"\ge", reason, lambda a, b, on, _: Probe(b, a, on).at_most())


@dataclass(frozen=True, repr=False)
class Derivation(Shown):
    """A checked chain of expressions, whose last line is `result`."""

    result: sp.Expr


def derive(
    start: Any,
    *steps: Step | tuple[Any, str],
    name: Any = None,
    where: Where | None = None,
    domains: Domains | None = None,
) -> Derivation:
    r"""Check a chain of expressions, and display it as on a blackboard.

    Each line is compared with the one before at seeded random points, in 50-digit
    arithmetic: strong evidence, though not a proof. A step that is false, or has no
    value at many points, raises ``ValueError``. ``.result`` is the last line.

    SymPy sorts and combines as you type; `terms` and `factors` keep a line as you
    wrote it. An undefined ``Function`` stands for any smooth function.

    Parameters
    ----------
    start : SymPy expression
    *steps
        ``(expr, reason)`` for an equality, or one of `approx`, `proportional`,
        `at_most`, `at_least` and `quoted`. A reason may hold ``$maths$``.
    name : str, optional
        LaTeX for the left of the first line.
    where : dict, optional
        Abbreviations, written out for the check only, and taken on trust:
        ``{ybar: Sum(...) / n, e[i]: y[i] - ybar, ell(mu): ...}``.
    domains : dict, optional
        Where the real symbols lie, beyond their assumptions: ``{p: (0, 1), S: (0, n),
        y: {0, 1}, A: "symmetric", Sigma: "positive definite"}``. Pairs are open.

    Examples
    --------
    >>> a, b = sp.symbols("a b")
    >>> derive((a + b) * (a - b), (a**2 - b**2, "multiply out"))
    (a + b) (a - b) = a^{2} - b^{2}
        [multiply out]
    """
    if not steps or not all(isinstance(step, Step | tuple) for step in steps):
        raise ValueError("After its first line, derive takes steps: (expr, reason).")
    where, domains = where or {}, domains or {}
    chain = [_exact(*step) if isinstance(step, tuple) else step for step in steps]
    sides = [expand_abbreviations(e, where) for e in (start, *(s.expr for s in chain))]
    for k, step in enumerate(chain, 1):
        try:
            found = step.check and step.check(sides[k - 1], sides[k], domains, where)
        except Undecidable as error:
            raise ValueError(
                f"Step {k} ({step.note}) cannot be decided: {error}. State the "
                "symbols' domains, or mark the step as quoted."
            ) from None
        if found:
            raise ValueError(f"Step {k} ({step.note}) is false: {found}.")
    first, *rest = (Line("", step.relation, step.expr, step.note) for step in chain)
    head = (
        [first._replace(left=start)]
        if name is None
        else [Line(name, "=", start), first]
    )
    return Derivation([*head, *rest], plain(chain[-1].expr))
