"""Read a table from a file as people save it."""

from collections.abc import Collection
from pathlib import Path

import pandas as pd

from infocrit.tables.cells import read_cells
from infocrit.tables.layout import filled, find_header, named_columns, without_notes
from infocrit.tables.numbers import typed_table


def read_table(
    path: str | Path,
    *,
    decimal: str | None = None,
    delimiter: str | None = None,
    header_line: int | None = None,
    skip_lines: Collection[int] = (),
    sheet: str | int | None = None,
    text: bool = False,
) -> pd.DataFrame:
    """Read a CSV, TSV or xlsx file, finding its layout and its decimal mark.

    Titles, empty rows, a row of units, and totals or notes at the foot are left
    out. A stray cell such as ``<0,5`` stays as text among the numbers, so that a
    model can name it. Text files may be UTF-8, UTF-16 or Windows-1252.

    Parameters
    ----------
    path : str or Path
    decimal : {".", ","}, optional
        The decimal mark, for a file whose numbers, such as 1.234, do not show it.
    delimiter : str, optional
        The character between cells, if not a tab, semicolon, bar or comma.
    header_line : int, optional
        The line of column names, counted from 1.
    skip_lines : list of int
        Lines to leave out, counted likewise.
    sheet : str or int, optional
        The worksheet's name or its position from 0, if several hold numbers.
    text : bool
        Keep every row below the header, and every cell as trimmed text: ``007``
        stays ``"007"`` and a blank is ``""``.

    Returns
    -------
    DataFrame
        Its ``attrs`` give the ``encoding``, ``delimiter``, ``decimal`` mark,
        ``header_line``, ``skipped_lines`` and the ``units`` typed beside numbers.

    Examples
    --------
    >>> from importlib.resources import files
    >>> table = read_table(files("infocrit") / "data/linthurst.csv")
    >>> table.shape, table.attrs["decimal"], table.attrs["header_line"]
    ((45, 6), '.', 1)
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', not {decimal!r}.")
    raw, encoding, delimiter = read_cells(Path(path).expanduser(), delimiter, sheet)
    written = {line: row for line, row in raw.items() if filled(row)}
    rows = {line: row for line, row in written.items() if line not in skip_lines}
    if not rows:
        raise ValueError(f"{path} is empty.")
    header_line = header_line or find_header(rows)
    if header_line not in rows:
        raise ValueError(f"Line {header_line} is empty, so it cannot be the header.")
    body = {line: row for line, row in rows.items() if line > header_line}
    if not text:
        body = without_notes(body)
    if not body:
        raise ValueError(f"{path} has no data below its header on line {header_line}.")

    columns = named_columns(rows[header_line], body)
    units: dict[str, str] = {}
    if text:
        table = pd.DataFrame(columns, dtype=object).map(str)
    else:
        table, decimal, units = typed_table(columns, decimal, delimiter)
    table.attrs = {
        "encoding": encoding,
        "delimiter": delimiter,
        "decimal": decimal,
        "header_line": header_line,
        "skipped_lines": sorted(written.keys() - body.keys() - {header_line}),
        "units": units,
    }
    return table
