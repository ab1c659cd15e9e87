"""Seeded random values for symbols, data and matrices, within their domains."""

import math
import random
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from itertools import cycle
from typing import Any

import sympy as sp
from mpmath import matrix, mp

from infocrit.symbolic.checking.evaluation import Evaluator, Outside, Undecidable

Domains = Mapping[Any, Any]

POSITIVE_DEFINITE = "positive definite"
SYMMETRIC = "symmetric"
_REALS = (-math.inf, math.inf)


class Point(dict[Any, Any]):
    """Values of symbols, each drawn when it is first looked up.

    The datum ``y[2]`` has the key ``(y, 2)``. Magnitudes lie in `scale`, and the
    symbols in `sizes`, which count terms or rows, are small whole numbers.
    """

    def __init__(
        self, rng: random.Random, domains: Domains, sizes: set[Any], scale: Any
    ) -> None:
        self.rng, self.domains, self.sizes, self.scale = rng, domains, sizes, scale

    def without(self, symbols: Any) -> "Point":
        """A copy in which `symbols` will be drawn afresh."""
        other = copy(self)
        for key in self:
            if (key[0] if isinstance(key, tuple) else key) in symbols:
                del other[key]
        return other

    def __str__(self) -> str:
        names = {k: f"{k[0]}{list(k[1:])}" for k in self if isinstance(k, tuple)}
        shown = sorted(f"{names.get(k, k)} = {as_text(v)}" for k, v in self.items())
        return ", ".join(text for text in shown if not text.startswith("_"))

    def __missing__(self, key: Any) -> Any:
        symbol = key[0] if isinstance(key, tuple) else key
        draw = self._matrix if isinstance(symbol, sp.MatrixSymbol) else self._number
        self[key] = mp.one * draw(symbol, self.domains.get(symbol, _REALS))
        return self[key]

    def _matrix(self, symbol: sp.MatrixSymbol, domain: Any) -> Any:
        rows, columns = (range(int(Evaluator(self)(size))) for size in symbol.shape)
        if not (rows and columns):
            raise Outside("a matrix is empty")
        # Dyadic entries keep symmetry exact at every precision.
        m = matrix([[self.rng.randint(-2048, 2048) for _ in columns] for _ in rows])
        m /= 1024
        if domain == POSITIVE_DEFINITE:
            return m * m.T + mp.eye(m.rows) / 4
        if domain not in (SYMMETRIC, _REALS):
            raise Undecidable(f"{symbol} can be {POSITIVE_DEFINITE!r} or {SYMMETRIC!r}")
        return m + m.T if domain == SYMMETRIC else m

    def _number(self, symbol: Any, domain: Any) -> Any:
        value = Evaluator(self)
        if isinstance(domain, set | sp.FiniteSet):
            return value(self.rng.choice(sp.FiniteSet(*domain).args))
        whole = symbol.is_integer or symbol in self.sizes
        if domain in (sp.Naturals, sp.Naturals0, sp.Integers):
            domain, whole = (domain.inf - 1, sp.oo), True
        elif isinstance(domain, sp.Range) and domain.step == 1:
            domain, whole = (domain.start - 1, domain.stop), True
        elif isinstance(domain, sp.Interval) and not whole:
            domain = domain.start, domain.end
        if not isinstance(domain, tuple | list):
            raise Undecidable(f"the domain of {symbol} is not a pair or a finite set")
        low, high = (float(value(e) if isinstance(e, sp.Basic) else e) for e in domain)
        if symbol.is_nonnegative:
            low = max(low, -1 if whole and not symbol.is_positive else 0)
        elif symbol.is_nonpositive:
            high = min(high, 1 if whole and not symbol.is_negative else 0)
        elif symbol in self.sizes and low == -math.inf:
            low = 0
        if whole:
            low, high = float(mp.floor(low)) + 1, float(mp.ceil(high)) - 1
        if low > high:
            raise Outside(f"the domain of {symbol} is empty")

        least, most = self.scale
        distance = least * (most / least) ** self.rng.random()
        if whole:
            farthest = 7 if symbol in self.sizes else max(7, distance)
            distance = self.rng.randint(0, int(min(farthest, high - low)))
        elif math.isfinite(high - low):
            return low + (high - low) * distance / (1 + distance)
        if math.isfinite(low):
            return low + distance
        if math.isfinite(high):
            return high - distance
        return self.rng.choice((-1, 1)) * distance


def as_text(value: Any) -> str:
    """A number or a matrix, to six digits."""
    value = value.tolist() if isinstance(value, matrix) else value
    return "not real" if value is None else mp.nstr(value, 6).removesuffix(".0")


def random_points(
    expressions: Iterable[sp.Basic], domains: Domains | None
) -> Iterator[Point]:
    """An endless, repeatable stream of points suited to `expressions`."""
    sizes: set[sp.Basic] = set()
    reach, nodes = 50.0, [e for x in expressions for e in sp.preorder_traversal(x)]
    for e in nodes:
        if isinstance(e, sp.Sum | sp.Product):
            sizes |= sp.Tuple(*e.limits).free_symbols
        elif isinstance(e, sp.Indexed | sp.MatrixSymbol | sp.Identity):
            shape = e.indices if isinstance(e, sp.Indexed) else e.shape
            sizes |= sp.Tuple(*shape).free_symbols
        elif isinstance(e, sp.Rational | sp.Float) and (size := abs(float(e))):
            # Reach past every constant, so that a kink at it is seen.
            reach = max(reach, min(10 * max(size, 1 / size), 1e9))
    by_symbol = {getattr(k, "base", k): v for k, v in (domains or {}).items()}
    moderate, wide = (0.3, 3.0), (1 / reach, reach)
    scales = [moderate, wide, (0.1, 10.0), (reach / 10, reach), moderate, wide]
    rng = random.Random(0)
    for scale in cycle([moderate] if any(map(is_numerical, nodes)) else scales):
        yield Point(rng, by_symbol, sizes, scale)


def is_numerical(e: sp.Basic) -> bool:
    """Whether `e` is an integral or a series, known only to a dozen digits."""
    is_series = isinstance(e, sp.Sum) and sp.Tuple(*e.limits).has(sp.oo)
    return is_series or isinstance(e, sp.Integral)
