"""From a density to its log-likelihood, estimate and observed information."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

import sympy as sp
from mpmath import mp

from infocrit.symbolic.checking.probing import Undefined, evaluate
from infocrit.symbolic.checking.sampling import Domains, random_points
from infocrit.symbolic.notation import plain
from infocrit.symbolic.squares import inverse
from infocrit.symbolic.sums import (
    factored,
    freeze,
    split_sums,
    substitute,
    tidy,
    with_means,
)
from infocrit.symbolic.typesetting.display import Line, Shown
from infocrit.symbolic.typesetting.printing import latex

Root = dict[sp.Symbol, sp.Expr]


def _datum(y: Any, n: Any) -> Any:
    """The i-th observation, with the assumptions of `y`."""
    if n == 1 or isinstance(y, sp.Indexed):
        return y
    return sp.IndexedBase(y.name, **y.assumptions0)[sp.Symbol("i", integer=True)]


def log_likelihood(density: Any, y: Any, n: Any = None) -> sp.Expr:
    r"""The log-likelihood :math:`\sum_{i=1}^n \log f(y_i)` of an independent sample.

    `density` is that of one observation `y`, on its support, and has positive
    factors. Every constant is kept. The sample size `n` is by default a positive
    integer ``n``; give 1 for a single observation.

    Examples
    --------
    >>> y, theta = sp.symbols("y theta", positive=True)
    >>> log_likelihood(theta * sp.exp(-theta * y), y)
    n*log(theta) - theta*Sum(y[i], (i, 1, n))
    """
    density = plain(density)
    if n is None:
        if any(symbol.name == "n" for symbol in density.atoms(sp.Symbol)):
            raise ValueError("The density has its own n. Give n=1, or another symbol.")
        n = sp.Symbol("n", positive=True, integer=True)
    datum = _datum(y, n)
    one = sp.expand_log(sp.log(density), force=True).xreplace({y: datum})
    joined = one.subs(sp.log(sp.pi), sp.log(2 * sp.pi) - sp.log(2))
    one = min(one, joined, key=lambda form: len(sp.Add.make_args(form)))
    return one if n == 1 else split_sums(sp.Sum(one, (datum.indices[0], 1, n)))


@dataclass(frozen=True, repr=False)
class MaximumLikelihood(Shown):
    """A confirmed maximum; with several parameters, in tuples and matrices."""

    loglik: sp.Expr
    score: Any
    estimate: Any
    information: Any
    variance: Any


def _lines(scores: Root, root: Root, information: Any) -> list[Line]:
    hats = {
        theta: sp.Symbol(re.sub(r"^\\?[a-zA-Z]+", r"\\hat{\g<0>}", latex(theta)))
        for theta in scores
    }
    j, name = information.xreplace(hats), ", ".join(map(latex, hats))
    mean, variance = ", ".join(map(str, hats.values())), "j^{-1}"
    if len(hats) == 1:
        lines = [Line(rf"\ell'({name})", "=", s, "the score") for s in scores.values()]
        j, variance = j[0], latex(1 / j[0])
    else:
        slope = r"\frac{\partial\ell}{\partial %s}"
        lines = [Line(slope % latex(theta), "=", s) for theta, s in scores.items()]
        name, mean = f"({name})", f"({mean})"
    normal = rf"\mathrm{{N}}\!\left({mean},\ {variance}\right)"
    return [
        *lines,
        *with_means([Line(hat, "=", root[theta]) for theta, hat in hats.items()]),
        Line("j", "=", j, "observed information, at the maximum"),
        Line(name, r"\mathrel{\dot\sim}", normal, "the normal approximation"),
    ]


def maximum_likelihood(
    density: Any,
    y: Any,
    parameters: Any,
    *,
    n: Any = None,
    support: Any = None,
    domains: Domains | None = None,
) -> MaximumLikelihood:
    r"""Solve :math:`\ell'(\theta) = 0`, and find :math:`j = -\ell''(\hat\theta)`.

    `density`, `y` and `n` are as in `log_likelihood`, and `parameters` is a symbol or
    a list. `support` is where `y` lies, written like one of the `domains` of
    `derive`. The answer has ``.loglik``, ``.score``, ``.estimate``, ``.information``
    and its inverse, ``.variance``.

    The root is confirmed as the maximum on random samples, except those whose
    maximum is on the boundary. If it is not, or has no closed form, or the support
    depends on a parameter, ``ValueError`` is raised.

    Examples
    --------
    >>> y, theta = sp.symbols("y theta", positive=True)
    >>> maximum_likelihood(theta * sp.exp(-theta * y), y, theta).estimate
    n/Sum(y[i], (i, 1, n))
    """
    thetas = parameters if isinstance(parameters, list | tuple) else [parameters]
    loglik = log_likelihood(_on_support(plain(density), support, thetas), y, n)
    scores = {theta: split_sums(loglik.diff(theta)) for theta in thetas}
    scores = {theta: s if s.is_Add else tidy(s) for theta, s in scores.items()}
    j = split_sums(-sp.ImmutableMatrix([*scores.values()]).jacobian(thetas))

    domains = dict(domains or {})
    if isinstance(support, sp.Rel | sp.And):
        support = support.as_set()
    if (support := domains.get(y, support)) is not None:
        domains[y] = domains[_datum(y, n)] = support
    roots = list(_roots(scores))
    equations = " and ".join(f"{score} = 0" for score in scores.values())
    if not roots:
        raise ValueError(f"{equations} has no root, so any maximum is on a boundary.")
    maxima = [root for root in roots if _is_maximum(root, loglik, j, domains)]
    if len(maxima) != 1:
        raise ValueError(
            f"No single root of {equations} is confirmed as the maximum; the roots "
            f"are {roots}. State the support and the symbols' domains."
        )

    root, j = maxima[0], _using_scores(j, list(scores.values()), y)
    values = [sp.Tuple(*(found[t] for t in thetas)) for found in (scores, root)]
    values += [substitute(m, root).applyfunc(tidy) for m in (j, tidy(j, inverse))]
    if len(thetas) == 1:
        values = [value[0] for value in values]
    lines = [Line(r"\ell", "=", loglik), *_lines(scores, root, j)]
    return MaximumLikelihood(lines, loglik, *values)


def _on_support(density: sp.Expr, support: Any, thetas: Any) -> sp.Expr:
    """The density without its indicator, if the score can find its maximum."""
    edges = list(support) if isinstance(support, tuple | list | set) else [support]
    edges += density.atoms(sp.Rel, sp.Heaviside)
    for theta in thetas:
        if any(isinstance(edge, sp.Basic) and edge.has(theta) for edge in edges):
            raise ValueError(
                f"The support depends on the parameter {theta}, so the score cannot "
                "find the maximum. Write the likelihood with its indicator, and look "
                "at the edge that the smallest or largest observation sets."
            )
        if not density.has(theta):
            raise ValueError(f"The density does not depend on {theta}.")
        if any(kink.has(theta) for kink in density.atoms(sp.Abs, sp.Max, sp.Min)):
            raise ValueError(f"The log-likelihood is not differentiable in {theta}.")

    density = density.replace(sp.Heaviside, lambda *_: 1)

    def positive_part(*pieces: Any) -> sp.Expr:
        positive = [value for value, _ in pieces if value != 0]
        return positive[0] if len(positive) == 1 else sp.Piecewise(*pieces)

    return density.replace(sp.Piecewise, positive_part)


def _roots(scores: Root) -> Iterator[Root]:
    """Solve the equations by eliminating one parameter at a time."""
    if not scores:
        yield {}
        return
    for theta, score in scores.items():
        if (values := _solve(score, theta)) is None:
            continue
        for value in values:
            rest = {t: substitute(s, {theta: value}) for t, s in scores.items()}
            del rest[theta]
            for root in _roots(rest):
                yield root | {theta: tidy(substitute(value, root))}
        return
    equations = " and ".join(f"{tidy(s, sp.expand)} = 0" for s in scores.values())
    raise ValueError(
        f"There is no closed form within reach for {', '.join(map(str, scores))}. "
        f"Solve the score equation numerically: {equations}."
    )


def _solve(score: sp.Expr, theta: sp.Symbol) -> list[sp.Expr] | None:
    """Every root; None unless the equation is of a kind that SymPy solves promptly."""
    frozen, back = freeze(split_sums(score, multiply_out=theta))
    if any(total.has(theta) for total in back.values()):
        return None
    roots = []
    numerator = sp.expand(sp.numer(sp.together(sp.expand(frozen, force=True))))
    for factor in sp.Mul.make_args(sp.factor(numerator)):
        base = factor.base if factor.is_Pow else factor
        if not base.has(theta) or base == theta or isinstance(base, sp.exp):
            continue
        unknown, *others = (g for g in base.as_poly().gens if g.has(theta))
        if others or not isinstance(unknown, sp.Symbol | sp.exp | sp.log | sp.Pow):
            return None
        poly = base.as_poly(unknown)
        if poly.degree() > 2 and poly.length() > 2:
            return None
        roots += sp.solve(base, theta, check=False, simplify=False)
    return [root.xreplace(back) for root in roots]


def _is_maximum(root: Root, loglik: sp.Expr, j: Any, domains: Domains) -> bool:
    confirmed = 0
    for point in islice(random_points([loglik], domains), 600):
        try:
            point.update({theta: evaluate(e, point) for theta, e in root.items()})
            top, curvature = evaluate(loglik, point), evaluate(j, point)
        except Undefined:
            continue
        if not mp.isfinite(top) or any(t.is_positive and point[t] <= 0 for t in root):
            continue
        if min(mp.eigsy(mp.eye(len(root)) * curvature, eigvals_only=True)) <= 0:
            return False
        for _ in range(4):
            with suppress(Undefined):
                if evaluate(loglik, point.without(root)) > top:
                    return False
        confirmed += 1
        if confirmed == 12:
            break
    return confirmed >= 4


def _using_scores(information: Any, scores: list[sp.Expr], y: Any) -> Any:
    """Remove sums of the data from the information, since the scores are zero."""
    (information, *scores), back = freeze(sp.Tuple(information, *scores))
    for k in range(len(scores)):
        options = [(information.applyfunc(factored), scores)]
        for statistic in [*back, y]:
            poly = scores[k].as_poly(statistic)
            if poly is not None and poly.degree() == 1:
                value = {statistic: -poly.nth(0) / poly.nth(1)}
                shorter = information.xreplace(value).applyfunc(factored)
                options.append((shorter, [s.xreplace(value) for s in scores]))
        information, scores = min(
            options, key=lambda o: (len(o[0].atoms(sp.Dummy)), sp.count_ops(o[0]))
        )
    return information.xreplace(back)
