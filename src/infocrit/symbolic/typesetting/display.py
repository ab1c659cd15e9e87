"""Lay lines of mathematics out as one aligned block that fits a phone."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

import sympy as sp

from infocrit.symbolic.typesetting.measuring import width
from infocrit.symbolic.typesetting.printing import latex, signed_terms

# In letters, as `width` counts them. A column of 330 px holds about this much.
LINE_WIDTH = 31
NOTE_WIDTH = 44
LONGEST_LEFT_SIDE = 6

# MathJax reads no escapes inside \text, so these are set as mathematics.
_SPECIALS = {c: "\\" + c for c in "%&#_{}$"} | {c: f"{{{c}}}" for c in "<>|"}
_SPECIALS |= {"\\": r"\backslash ", "^": r"\hat{\ }", "~": r"{\sim}"}


class Line(NamedTuple):
    """``left relation right``, and a note under it. Text sides are LaTeX."""

    left: Any
    relation: str
    right: Any
    note: str = ""


class Display:
    """Lines of mathematics that a notebook typesets."""

    def lines(self) -> list[Line]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return "\n".join(
            f"{_tex(left)} {relation} {_tex(right)}".strip()
            + f"\n    [{note}]" * bool(note)
            for left, relation, right, note in self.lines()
        )

    def _repr_latex_(self) -> str:
        lines = self.lines()
        lefts = [_tex(line.left) for line in lines]
        indent = max(map(width, lefts))
        # One long left side would push every row to the right: stack them instead.
        stacked = indent > LONGEST_LEFT_SIDE
        indent = 0 if stacked else indent
        blocks = []
        for line, left in zip(lines, lefts, strict=True):
            lead, used = f"{left} &", indent
            if stacked and left:
                fits = width(f"{left}={_tex(line.right)}") <= LINE_WIDTH
                if all(lefts) and (fits or width(left) <= 3):
                    lead, used = f"& {left} ", width(left)
                else:
                    blocks.append(" \\\\\n".join(_rows("& ", line.left, LINE_WIDTH)))
                    lead = "&"
            rows = _rows(f"{lead}{line.relation} ", line.right, LINE_WIDTH - used - 2)
            rows += _note_rows(line.note, NOTE_WIDTH - 1.5 * indent)
            blocks.append(" \\\\\n".join(rows))
        body = " \\\\[4pt]\n".join(blocks)
        return f"$\\displaystyle \\begin{{aligned}}\n{body}\n\\end{{aligned}}$"


def _tex(side: Any) -> str:
    return side if isinstance(side, str) else latex(side)


def _fill(pieces: list[str], fits: Any) -> list[str]:
    rows = pieces[:1]
    for piece in pieces[1:]:
        longer = f"{rows[-1]} {piece}"
        rows[-1:] = [longer] if fits(longer) else [rows[-1], piece]
    return rows


def _rows(lead: str, side: Any, room: float) -> list[str]:
    pieces = signed_terms(side) if isinstance(side, sp.Basic) else [_tex(side)]
    first, *rest = _fill(pieces, lambda row: width(row) <= room)
    return [lead + first, *(rf"&\quad {{}} {row}" for row in rest)]


def _note_rows(note: str, room: float) -> list[str]:
    """A reason, small and in parentheses, so that it is not taken for mathematics."""
    maths, specials = r"\$([^$]+)\$", re.escape("".join(_SPECIALS))

    def fits(row: str) -> bool:
        return len(re.sub(maths, lambda m: "x" * int(1.2 * width(m[1])), row)) <= room

    def typeset(m: re.Match[str]) -> str:
        text = _SPECIALS.get(m[0], rf"\text{{{m[0]}}}")
        return rf"{{\textstyle {m[1]}}}" if m[1] else text

    words = re.findall(r"(?:\$[^$]+\$|\S)+", note and f"({note})")
    rows = [re.sub(f"{maths}|[^{specials}]+|.", typeset, r) for r in _fill(words, fits)]
    return [rf"&\quad {{\small {row}}}" for row in rows]


@dataclass(frozen=True, repr=False)
class Shown(Display):
    """Lines that were laid out in advance."""

    content: list[Line]

    def lines(self) -> list[Line]:
        return self.content


def show(*sides: Any) -> Shown:
    r"""Display one expression, or pairs ``left, right``, unchecked. Text is LaTeX.

    >>> show(r"\hat p", sp.Symbol("S") / sp.Symbol("n"))
    \hat p = \frac{S}{n}
    """
    if all(isinstance(side, tuple) for side in sides):
        sides = tuple(side for pair in sides for side in pair)
    if len(sides) == 1:
        return Shown([Line("", " ", sides[0])])
    if not sides or len(sides) % 2:
        raise ValueError("show takes one expression, or pairs: show(name, value, ...).")
    return Shown([Line(sides[k], "=", sides[k + 1]) for k in range(0, len(sides), 2)])
