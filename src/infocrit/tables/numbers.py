"""Turn a table's cells into numbers, whichever way they were typed."""

import re
from collections import Counter
from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Cells = NDArray[np.object_]
Group = NDArray[np.intp]  # the positions of cells that are alike

_MISSING = {"", "NA", "N/A", "n/a", "#N/A", "#N/D", "NaN", "nan", "NULL", "null"}
NO_NUMBER = _MISSING | {"-", "–", "—", "."}
# Both are by decimal mark. The other mark, a space or an apostrophe groups thousands.
_NUMBER = {
    mark: re.compile(
        rf"[-+−]?(?=[{mark}]?\d)(\d*|[1-9]\d{{0,2}}([{other} '’]\d{{3}})+)"
        rf"([{mark}]\d*)?([eE][-+−]?\d+)?"
    )
    for mark, other in (".,", ",.")
}
_PLAIN = {
    mark: str.maketrans(f"{mark}−", ".-", f"{other} '’") for mark, other in (".,", ",.")
}
_UNIT = re.compile(r"^(?:R?\$|€|£) ?|(?<=\d)(?: ?[%€]| [^\W\d][\w/]*| ?°[CF])$")
_ONES = str.maketrans("23456789", "1" * 8)


def is_figure(cell: Any) -> bool:
    """Whether a cell is a number, or nearly one, such as <0,5 or 12 kg."""
    return bool(re.fullmatch(r"\W*\d[\W\deE]*", _UNIT.sub("", str(cell))))


def mostly_figures(cells: Collection[Any]) -> bool:
    figures = [is_figure(cell) for cell in cells if cell not in NO_NUMBER]
    return 2 * sum(figures) > len(figures)


def typed_table(
    columns: dict[str, Cells], decimal: str | None, delimiter: str | None
) -> tuple[pd.DataFrame, str, dict[str, str]]:
    """Turn text into numbers. Return the table, its decimal mark and its units."""
    table, numeric = dict[str, Any].fromkeys(columns), []
    for name, cells in columns.items():
        if _is_numeric(cells, groups := _alike(cells)):
            numeric.append(_NumericColumn(name, cells, groups))
        else:
            table[name] = [np.nan if c in _MISSING else str(c) for c in cells]
    votes = sum((column.votes for column in numeric), Counter[str]())
    for column in numeric:
        # A column that does not show its own decimal mark follows the others.
        shown = Counter(decimal) or column.votes or votes
        table[column.name] = column.values(shown, delimiter)
    units = {column.name: column.unit for column in numeric if column.unit}
    return pd.DataFrame(table), decimal or max(".,", key=votes.__getitem__), units


def _alike(cells: Cells) -> list[Group]:
    """Group cells such as 3,25 and 7,14, so that the first can stand for them all."""
    text = "\0".join([c if isinstance(c, str) else "\1" for c in cells.tolist()])
    # Of a digit, all that matters is whether it is a leading zero.
    shapes = text.translate(_ONES).replace("10", "11").split("\0")
    codes, _ = pd.factorize(np.array(shapes, dtype=object))
    groups = np.split(codes.argsort(kind="stable"), np.bincount(codes).cumsum()[:-1])
    return [group for group in groups if cells[group[0]] not in NO_NUMBER]


def _is_numeric(cells: Cells, groups: list[Group]) -> bool:
    """Whether most of the cells, or most of the distinct cells, are figures."""
    figures = [group for group in groups if is_figure(cells[group[0]])]
    return len(figures) == len(groups) or any(
        2 * sum(map(size, figures)) > sum(map(size, groups))
        for size in (len, lambda group: len(set(cells[group])))
    )


class _NumericColumn:
    """A column of figures, which may have a unit and a few stray cells."""

    def __init__(self, name: str, cells: Cells, groups: list[Group]) -> None:
        self.name, self.cells, self.groups = name, cells, groups
        self.unit = self._usual_unit()
        # The first cell of each group, under each decimal mark that can read it.
        self.readings = [
            {mark: read[0] for mark in ".," if (read := self._read(group[:1], mark))}
            for group in groups
        ]
        # A cell such as 0,5 reads with one mark only, and so votes for it.
        self.votes = Counter[str]()
        for group, readings in zip(groups, self.readings, strict=True):
            if len(readings) == 1:
                self.votes[min(readings)] += len(group)

    def values(self, votes: Counter[str], delimiter: str | None) -> list[Any]:
        """The numbers, by the mark with most votes. A stray cell stays as text."""
        mark = max(".,", key=votes.__getitem__)
        values = np.full(len(self.cells), np.nan, dtype=object)
        for group, readings in zip(self.groups, self.readings, strict=True):
            cell = self.cells[group[0]]
            # Between commas, nearly every program means a bare 1.234 as a decimal.
            plain = delimiter == "," and mark == "." and "," not in str(cell)
            if len(set(readings.values())) > 1 and len(votes) != 1 and not plain:
                raise ValueError(
                    f"{cell!r} in column {self.name!r} is ambiguous: it is "
                    f"{readings['.']:g} with a decimal point and {readings[',']:g} "
                    "with a decimal comma. Pass decimal='.' or decimal=','."
                )
            values[group] = self._read(group, mark) or self.cells[group]
        return values.tolist()

    def _usual_unit(self) -> str | None:
        """The unit typed beside most of the distinct cells, if they have only one."""
        marked = [g for g in self.groups if _UNIT.search(str(self.cells[g[0]]))]
        typed = {cell for group in marked for cell in self.cells[group]}
        found = {match[0].strip() for c in typed if (match := _UNIT.search(c))}
        is_usual = len(found) == 1 and 2 * len(typed) > len(set(self.cells) - NO_NUMBER)
        return found.pop() if is_usual else None

    def _read(self, group: Group, mark: str) -> list[Any] | None:
        """A group's values, if this decimal mark can read them."""
        cells = self.cells[group].tolist()
        if not isinstance(cells[0], str):  # a workbook's numbers
            return cells
        if self.unit:
            cells = [_UNIT.sub("", cell) for cell in cells]
        if not _NUMBER[mark].fullmatch(cells[0]):
            return None
        plain = "\0".join(cells).translate(_PLAIN[mark]).split("\0")
        is_whole = re.fullmatch(r"[+-]?\d{1,18}", plain[0])
        return list(map(int if is_whole else float, plain))
