"""Do an integral by recognising its integrand as the kernel of a density."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import sympy as sp

from infocrit.symbolic.checking.probing import Undecidable, equal
from infocrit.symbolic.checking.sampling import POSITIVE_DEFINITE, Domains
from infocrit.symbolic.notation import plain, scalar
from infocrit.symbolic.squares import complete_square, inverse
from infocrit.symbolic.sums import freeze, split_sums, tidy, with_means
from infocrit.symbolic.typesetting.display import Display, Line
from infocrit.symbolic.typesetting.printing import latex

_LINE, _HALF_LINE, _UNIT = (-sp.oo, sp.oo), (0, sp.oo), (0, 1)


@dataclass(frozen=True, repr=False)
class Kernel(Display):
    """An integrand ``constant * kernel``, whose kernel integrates to `normaliser`."""

    family: str
    parameters: dict[str, Any]
    support: tuple[Any, Any]
    kernel: sp.Expr
    normaliser: sp.Expr
    constant: sp.Expr = sp.S.One

    @property
    def needs(self) -> dict[str, Any]:
        return {k: _positive(v) for k, v in self.parameters.items() if k != "mean"}

    @property
    def conditions(self) -> tuple[Any, ...]:
        """What the symbols' assumptions do not already ensure."""
        return tuple(dict.fromkeys(c for c in self.needs.values() if c != sp.true))

    @property
    def integral(self) -> sp.Expr:
        """The integral over the whole support."""
        return tidy(self.constant * self.normaliser, _join_powers)

    def lines(self) -> list[Line]:
        low, high = map(latex, self.support)
        where = " in each coordinate" * self.family.startswith("multivariate")
        note = f"{self.family} kernel, on $({low}, {high})${where}"
        lines = [Line(r"\text{kernel}", "=", self.kernel, note)]
        lines += [Line(rf"\text{{{k}}}", "=", v) for k, v in self.parameters.items()]
        definite = "the covariance is positive definite"
        needs = " and ".join(
            f"${latex(c)}$" if c.is_Relational else definite for c in self.conditions
        )
        lines += [Line(r"\text{integral}", "=", self.integral, needs and f"if {needs}")]
        return with_means(lines) if self.family == "normal" else lines


def recognise_kernel(
    integrand: Any, x: Any = None, domains: Domains | None = None
) -> Kernel:
    """Find the density of which `integrand` is a multiple, and so its integral.

    The families are the exponential, gamma (by rate), inverse gamma, beta, beta
    prime, normal and multivariate normal. `x` is as in `complete_square`, or is
    ``(x, low, high)``; a definite ``Integral`` needs none. Square matrices are taken
    to be positive definite. The answer has ``.family``, ``.parameters``,
    ``.support``, ``.integral`` and ``.conditions``. If no family matches on the
    limits, or the integral diverges, ``ValueError`` is raised.

    Examples
    --------
    >>> x = sp.Symbol("x")
    >>> found = recognise_kernel(x**4 * sp.exp(-3 * x), (x, 0, sp.oo))
    >>> found.family, found.parameters, found.integral
    ('gamma', {'shape': 5, 'rate': 3}, 8/81)
    """
    if x is None:
        if not isinstance(integrand, sp.Integral) or len(integrand.limits) != 1:
            raise ValueError("Name the variable: recognise_kernel(integrand, x).")
        integrand, x = integrand.function, tuple(integrand.limits[0])
    x, *limits = x if isinstance(x, tuple) else (x,)
    integrand = sp.nsimplify(plain(integrand), rational=True)
    squares = [m for m in integrand.atoms(sp.MatrixSymbol) if m.is_square and m != x]
    domains = dict.fromkeys(squares, POSITIVE_DEFINITE) | dict(domains or {})
    variables = list(x) if isinstance(x, list | sp.MatrixBase) else [x]

    problem = (
        f"{integrand} is not recognised as an exponential, gamma, inverse gamma, "
        f"beta, beta prime or normal kernel in {x}."
    )
    for found in _candidates(integrand, x, variables, domains):
        inside = {v: found.support for v in variables if v.is_Symbol}
        try:
            if not equal(integrand, found.constant * found.kernel, domains | inside):
                continue
        except Undecidable:
            continue
        if limits and tuple(limits) != found.support:
            if "diverges" not in problem:
                problem = (
                    f"The {found.family} kernel lives on {found.support}, but the "
                    f"limits are {tuple(limits)}. The trick needs the whole support."
                )
        elif failed := [k for k, need in found.needs.items() if need == sp.false]:
            problem = (
                f"The integral diverges: the {found.family} kernel's {failed[0]} "
                f"is {found.parameters[failed[0]]}, which is not positive."
            )
        else:
            return found
    raise ValueError(problem)


def _join_powers(product: sp.Expr) -> sp.Expr:
    return sp.powsimp(product, combine="exp")


def _positive(value: Any) -> Any:
    if not value.is_Matrix:
        return tidy(value, lambda v: v > 0)
    known = value.is_positive_definite if isinstance(value, sp.MatrixBase) else None
    return sp.Q.positive_definite(value) if known is None else sp.sympify(known)


def _split_product(product: sp.Product) -> sp.Expr:
    """Turn a product of powers of one base into a power with a sum in its exponent."""
    result, limits = sp.S.One, product.limits
    for factor in sp.Mul.make_args(sp.expand_power_base(product.function, force=True)):
        base, power = factor.as_base_exp()
        if base.has(*product.variables):
            result *= sp.Product(factor, *limits)
        else:
            result *= base ** split_sums(sp.Sum(power, *limits))
    return result


def _candidates(
    integrand: sp.Expr, x: Any, variables: list[Any], domains: Domains
) -> Iterator[Kernel]:
    integrand = integrand.replace(lambda e: isinstance(e, sp.Product), _split_product)
    integrand = integrand.replace(
        lambda e: isinstance(e, sp.exp) and e.args[0].is_Matrix,
        lambda e: sp.exp(scalar(e.args[0])),
    )
    outside, inside = integrand.as_independent(*variables, as_Add=False)
    inside = tidy(inside) if inside.is_Add else inside
    powers = [factor.as_base_exp() for factor in sp.Mul.make_args(inside)]
    logarithm = sp.Add(*(power * sp.log(base) for base, power in powers))
    if normal := _normal(logarithm, x, domains):
        yield replace(normal, constant=outside * normal.constant)
    elif isinstance(x, sp.Symbol):
        for found in _on_positive_numbers(logarithm, x):
            ratio = split_sums(inside / found.kernel, multiply_out=x).subs(x, sp.S.Half)
            ratio = tidy(sp.expand_power_base(ratio, force=True), sp.simplify)
            yield replace(found, constant=outside * ratio)


def _normal(logarithm: sp.Expr, x: Any, domains: Domains) -> Kernel | None:
    try:
        square = complete_square(logarithm, x, domains)
    except ValueError:
        return None
    constant = sp.exp(square.remainder)
    kernel = sp.exp(square.result - square.remainder)
    if isinstance(x, sp.Symbol):
        variance = tidy(-1 / (2 * square.coefficient))
        parameters = {"mean": square.centre, "variance": variance}
        area = sp.sqrt(2 * sp.pi * variance)
        return Kernel("normal", parameters, _LINE, kernel, area, constant)
    covariance = inverse(-2 * square.coefficient)
    parameters = {"mean": square.centre, "covariance": covariance}
    explicit = isinstance(covariance, sp.MatrixBase)
    determinant = covariance.det() if explicit else sp.Determinant(covariance)
    volume = (2 * sp.pi) ** (sp.S(covariance.rows) / 2) * sp.sqrt(determinant)
    return Kernel("multivariate normal", parameters, _LINE, kernel, volume, constant)


def _on_positive_numbers(logarithm: sp.Expr, x: sp.Symbol) -> Iterator[Kernel]:
    """Read parameters off the slope of the log, a straight line over a quadratic."""
    slope, back = freeze(split_sums(logarithm.diff(x), multiply_out=x))
    if any(total.has(x) for total in back.values()):
        return

    def line(denominator: sp.Expr) -> list[sp.Expr]:
        poly = sp.cancel(slope * denominator).as_poly(x)
        is_line = poly is not None and poly.degree() < 2
        return [sp.expand(poly.nth(k)).xreplace(back) for k in (0, 1) if is_line]

    def beta(a: sp.Expr, b: sp.Expr) -> sp.Expr:
        area = sp.beta(a, b)
        return area.rewrite(sp.gamma) if area.is_number else area

    if c := line(x):
        a, b = c[0] + 1, -c[1]
        kernel, area = x ** (a - 1) * sp.exp(-b * x), sp.gamma(a) / b**a
        if a == 1:
            yield Kernel("exponential", {"rate": b}, _HALF_LINE, kernel, area)
        else:
            yield Kernel("gamma", {"shape": a, "rate": b}, _HALF_LINE, kernel, area)
    elif c := line(x**2):
        a, b = -c[1] - 1, c[0]
        kernel, area = x ** (-a - 1) * sp.exp(-b / x), sp.gamma(a) / b**a
        parameters = {"shape": a, "scale": b}
        yield Kernel("inverse gamma", parameters, _HALF_LINE, kernel, area)
    if c := line(x * (1 - x)):
        a, b = c[0] + 1, 1 - c[0] - c[1]
        kernel = x ** (a - 1) * (1 - x) ** (b - 1)
        yield Kernel("beta", {"shape1": a, "shape2": b}, _UNIT, kernel, beta(a, b))
    elif (pole := sp.denom(sp.cancel(slope * x)).as_poly(x)) and pole.degree() == 1:
        s = pole.nth(0) / pole.nth(1)
        if s and (c := line(x * (s + x))):
            s = s.xreplace(back)
            a, b = tidy(c[0] / s, sp.cancel) + 1, -c[1] - 1
            kernel, area = x ** (a - 1) * (s + x) ** (-a - b), beta(a, b) / s**b
            parameters = {"shape1": a, "shape2": b} | ({} if s == 1 else {"scale": s})
            yield Kernel("beta prime", parameters, _HALF_LINE, kernel, area)
