"""From the columns of a user's table to numbers, or to an error that says why not."""

import re
import unicodedata
import warnings
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from infocrit.numerics import Floats

# The relative error of a number that was saved to 15 digits, as spreadsheets do.
ROUNDING = 5e-15
MAX_LEVELS = 500
# Text that is no label: a quantity such as 1.234,5 or 12%, or a date.
QUANTITY = r"(R?\$|€|£)? ?[-+−]?\.?\d[\d., ]*([eE][-+]?\d+)?[%€]?"
DATE = r"\d+[-/]\d+[-/]\d+([ T][\d:.+-]+)?"

Cells = NDArray[Any]


class MissingRowsWarning(UserWarning):
    """Rows with missing values were left out of every model."""


def column_names(data: pd.DataFrame, names: Any) -> list[Any]:
    """One name or several, as a list, each checked against the table."""
    if not isinstance(data, pd.DataFrame):
        raise ValueError("data must be a DataFrame; read_table makes one from a file.")
    names = list(names) if pd.api.types.is_list_like(names) else [names]
    known = list(data.columns)
    for name in names:
        if name not in known:
            folded = {str(column).casefold(): column for column in known}
            near = get_close_matches(str(name).casefold(), folded, n=1)
            hint = f"Did you mean {folded[near[0]]!r}?" if near else f"It has {known}."
            raise ValueError(f"The table has no column {name!r}. {hint}")
        if known.count(name) > 1:
            raise ValueError(f"The table has two columns named {name!r}: rename one.")
        if names.count(name) > 1:
            raise ValueError(f"Column {name!r} is listed twice; list it once.")
    return names


def blank(cells: Cells) -> NDArray[np.bool_]:
    """Which cells are missing, or hold only spaces."""
    if cells.dtype.kind in "OU":
        return pd.isna(cells) | (np.strings.strip(cells.astype("T")) == "")
    return pd.isna(cells)


def filled_rows(columns: Mapping[Any, Cells], warn: int = 0) -> tuple[Any, Any]:
    """An index of the complete rows, and a report of what the others lack.

    With ``warn``, a loss is also reported as a warning at that stack level.
    """
    gaps = {name: gap for name, c in columns.items() if (gap := blank(c)).any()}
    if not gaps:
        return slice(None), {"rows_dropped": 0, "missing": {}}
    lost = np.any(list(gaps.values()), axis=0)
    missing = {name: int(gap.sum()) for name, gap in gaps.items()}
    if warn:
        causes = ", ".join(f"{name!r} lacks {m}" for name, m in missing.items())
        if lost.all():
            raise ValueError(f"No row is complete: {causes}.")
        message = f"Dropped {lost.sum()} of {len(lost)} rows for missing values"
        warnings.warn(f"{message}: {causes}.", MissingRowsWarning, stacklevel=warn + 1)
    return ~lost, {"rows_dropped": int(lost.sum()), "missing": missing}


def complete_rows(data: pd.DataFrame, columns: Iterable[Any]) -> pd.DataFrame:
    """The rows of ``data`` that have a value in every one of ``columns``.

    Models fitted to the result can be compared. Its ``attrs`` count the rows lost
    and each column's empty cells.

    Examples
    --------
    >>> data = pd.DataFrame({"y": [1, 2, 4], "x": [5, None, 7]})
    >>> complete_rows(data, ["y", "x"]).attrs
    {'rows_dropped': 1, 'missing': {'x': 1}}
    """
    rows, loss = filled_rows(
        {c: data[c].to_numpy() for c in column_names(data, columns)}
    )
    result = data.iloc[rows].copy()
    result.attrs = loss
    return result


def vector(name: str, values: Any) -> Cells:
    """The cells of an argument that must be one column."""
    if (cells := np.asarray(values)).ndim != 1 or not cells.size:
        raise ValueError(
            f"{name} must be one list or column of numbers, and not empty."
        )
    return cells


def numbers(name: Any, column: Cells, rows: Any = slice(None)) -> Floats:
    """A copy of rows of a column that must be numeric. True and false are 1 and 0."""
    cells = values = column[rows]
    if cells.dtype.kind not in "biuf":
        if cells.dtype.kind in "mM" or re.fullmatch(DATE, str(cells[0])):
            raise ValueError(
                f"Column {name!r} holds dates or durations. Turn them into a number, "
                "such as days since the start, or list it in categorical=."
            )
        values = pd.to_numeric(cells.astype(object), errors="coerce")
    values = values.astype(float)
    if (finite := np.isfinite(values)).all():
        return values
    first = finite.argmin()
    where = f"{str(cells[first])!r} in data row {row_number(column, rows, first)}"
    if np.isinf(values[first]):
        raise ValueError(
            f"Column {name!r} has the infinite value {where}. Did it come from a "
            "division by zero or the logarithm of zero?"
        )
    raise ValueError(
        f"Column {name!r} has the non-numeric value {where}. Write it as a plain "
        "number or leave the cell empty; read_table reads decimal commas. A term "
        "whose values are labels belongs in categorical=."
    )


def row_number(column: Cells, rows: Any, position: Any) -> int:
    """Where an entry of ``column[rows]`` stood in the column, counted from 1."""
    return int(np.arange(len(column))[rows][position]) + 1


def term_columns(
    column: "pd.Series[Any]", rows: Any, declared: bool
) -> tuple[list[str], Floats]:
    """A term's labels and columns: itself, or indicators of levels after the first."""
    name, has_levels = column.name, isinstance(column.dtype, pd.CategoricalDtype)
    declared = declared or has_levels
    if not declared and (column.dtype.kind != "O" or _has_numbers(column.iloc[rows])):
        return [str(name)], numbers(name, column.to_numpy(), rows)[None]

    cells = column.iloc[rows].map(
        lambda c: " ".join(c.split()) if isinstance(c, str) else c
    )
    codes, levels = pd.factorize(cells, sort=True)
    if len(levels) == 1:
        raise ValueError(f"Column {name!r} is constant on the rows used: leave it out.")
    if len(levels) > min(MAX_LEVELS, len(cells) - 1 if declared else len(cells) / 2):
        raise ValueError(
            f"Column {name!r} has {len(levels)} different labels in {len(cells)} rows, "
            "like an identifier, and each would cost a parameter. Leave it out, or "
            f"list it in categorical= if they group the rows (at most {MAX_LEVELS})."
        )
    spellings: dict[str, Any] = {}
    for level in () if has_levels else levels:
        plain = unicodedata.normalize("NFKD", str(level)).casefold()
        twin = spellings.setdefault(re.sub(r"[ \u0300-\u036f]|\.$", "", plain), level)
        if twin != level:
            raise ValueError(
                f"Column {name!r} has both {twin!r} and {level!r}. If they are one "
                "label, spell them alike. If they differ, as the genotypes Aa and aa "
                "do, rename them or convert the column with astype('category')."
            )
    indicators = codes == np.arange(1, len(levels))[:, None]
    return [f"{name}[{level}]" for level in levels[1:]], indicators.astype(float)


def _has_numbers(cells: "pd.Series[Any]") -> bool:
    return any(re.fullmatch(f"{QUANTITY}|{DATE}", str(c).strip()) for c in set(cells))
