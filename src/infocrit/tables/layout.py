"""Find the table among a file's rows: its header, its body and its columns."""

import re
from itertools import zip_longest
from typing import Any

import numpy as np

from infocrit.tables.cells import Rows
from infocrit.tables.numbers import NO_NUMBER, Cells, is_figure, mostly_figures

_PREAMBLE = re.compile(r"# \S.*:|sep=")
_SUMMARY = re.compile(
    r"(grand )?(tota(l|ls|is)|sum|soma|mean|average|média)( geral)?:?"
)


def filled(row: list[Any]) -> int:
    return len(row) - row.count("")


def find_header(rows: Rows) -> int:
    """Return the first line that is as wide as the table."""
    lines = [line for line in rows if not _PREAMBLE.match(str(rows[line][0]))]
    lines = lines[:200] or list(rows)
    counts = sorted(filled(rows[line]) for line in lines)
    width = max(counts[(len(counts) - 1) * 3 // 4], min(counts[-1], 2))
    at = next(i for i, line in enumerate(lines) if filled(rows[line]) >= width)
    above, row = rows[lines[max(at - 1, 0)]], rows[lines[at]]
    if width == 1 and len(lines) > 2:  # in one column, a title shows only by a gap
        gap = lines[1] - lines[0] > lines[2] - lines[1]
        at = int(gap and not any(map(is_figure, rows[lines[1]])))
    elif at and any(map(is_figure, row)) and not any(map(is_figure, above)):
        # A header may leave a column unnamed, and is then narrower than the data.
        unnamed_index = above[0] == "" and filled(above) == width - 1
        at -= 2 * filled(above) > width or unnamed_index
    header = [cell for cell in rows[lines[at]] if cell != ""]
    figures = [cell for cell in header if is_figure(cell)]
    if figures == header or any(re.search(r"\d[.,]\d", str(c)) for c in figures):
        raise ValueError(
            f"Line {lines[at]} holds numbers, not column names. Add a row of names, "
            "or give the line that has them with header_line=."
        )
    return lines[at]


def without_notes(body: Rows) -> Rows:
    """Drop a row of units from the top, and totals and notes from the foot."""
    rule = {"", "-"}  # a row of dashes
    body = {n: r for n, r in body.items() if len(r) == 1 or not rule.issuperset(r)}
    sample = zip_longest(*list(body.values())[:200], fillvalue="")
    numeric = [mostly_figures(column[1:]) for column in sample]
    top = min(body, default=0)
    first = list(zip(body.get(top, []), numeric, strict=False))
    words = any(is_numeric and cell not in NO_NUMBER for cell, is_numeric in first)
    if words and not any(map(is_figure, body[top])):
        # Units have no label beside them, and do not look like <LOD or #DIV/0!.
        is_data = (re.match(r"[<>#]" if number else r"\w", c) for c, number in first)
        if len(numeric) == 1 or any(is_data):
            raise ValueError(
                f"Line {top} has words where the rows below have numbers. Pass "
                f"header_line={top} if it names the columns, or skip_lines=[{top}] "
                "to leave it out; or correct its cells."
            )
        del body[top]
    for line in sorted(body, reverse=True):
        label = str(next(cell for cell in body[line] if cell != ""))
        note = filled(body[line]) == 1 < len(numeric) and not is_figure(label)
        summary = _SUMMARY.fullmatch(label.lower())
        if not (note or (summary and sum(label in r for r in body.values()) == 1)):
            break
        del body[line]
    return body


def named_columns(header: list[Any], body: Rows) -> dict[str, Cells]:
    """Return each column's cells, without columns that are wholly blank."""
    width = len(header)
    for line, row in body.items():
        if len(row) > width and filled(row[width:]):
            raise ValueError(
                f"Line {line} has {len(row)} cells but the header has {width}. "
                "Put quotation marks round any cell that holds the delimiter, "
                "or set delimiter= or header_line= if these were misjudged."
            )
    padding, columns = [""] * width, {}
    grid = [r if len(r) == width else (r + padding)[:width] for r in body.values()]
    for i, cells in enumerate(np.array(grid, dtype=object).T):
        label = header[i]
        name = " ".join(str(label).split()) or f"column {i + 1}"
        if name in columns:
            raise ValueError(f"Two columns are named {name!r}. Rename one of them.")
        if label != "" or (cells != "").any():
            columns[name] = cells
    return columns
