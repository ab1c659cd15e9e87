"""From a text file or a workbook to rows of trimmed cells."""

import csv
import io
import re
import unicodedata
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import charset_normalizer
import pandas as pd

from infocrit.tables.numbers import is_figure

# Cells by line number. A cell is text or, in a workbook, a number.
Rows = dict[int, list[Any]]


def read_cells(
    path: Path, delimiter: str | None, sheet: str | int | None
) -> tuple[Rows, str | None, str | None]:
    """Return the file's cells, its encoding and its delimiter."""
    content = path.read_bytes()
    unreadable = f"{path} cannot be read as a table. Save it as xlsx or CSV UTF-8."
    if content.startswith(b"PK\x03\x04"):
        try:
            book = pd.ExcelFile(io.BytesIO(content), engine="openpyxl")
        except (BadZipFile, KeyError, OSError) as error:
            raise ValueError(unreadable) from error
        return _worksheet(book, sheet), None, None
    encodings = ["utf_8", "utf_16", "cp1252"]
    decoded = charset_normalizer.from_bytes(content, cp_isolation=encodings).best()
    source = _normalised(str(decoded)).strip("\0")
    if decoded is None or "\0" in source or path.suffix.lower() == ".xls":
        raise ValueError(unreadable)
    delimiter = delimiter or _find_delimiter(source)
    # A last, empty line shows whether an open quotation mark swallowed the rest.
    lines = [*io.StringIO(source, newline=None), "\n"]
    reader = csv.reader(lines, delimiter=delimiter or "\x1f", skipinitialspace=True)
    with suppress(csv.Error):
        rows = {reader.line_num: list(map(str.strip, r)) for r in reader}  # noqa: B035
        if not rows[len(lines)]:
            return rows, decoded.encoding, delimiter
    raise ValueError(f"{path} has a quotation mark left open.")


def _worksheet(book: pd.ExcelFile, sheet: str | int | None) -> Rows:
    """Return the chosen sheet, or else the one with numbers, or else the first."""
    sheets = {
        name: pd.read_excel(book, name, header=None, dtype=object, na_filter=False)
        for name in (book.sheet_names if sheet is None else [sheet])
    }
    names = [n for n, s in sheets.items() if any(map(is_figure, s.to_numpy().flat))]
    if len(names) > 1:
        raise ValueError(
            f"The sheets {names} all hold numbers. Choose one: sheet={names[0]!r}."
        )
    rows = sheets[next(iter(names or sheets))].to_numpy().tolist()
    return {line: list(map(_workbook_cell, row)) for line, row in enumerate(rows, 1)}


def _find_delimiter(source: str) -> str | None:
    """Return the character that splits most lines alike, or None for one column."""
    lines = [line for line in source[:50_000].splitlines() if line.strip()]
    votes = {}
    for mark in "\t;|,":  # a tie goes to the earlier, as commas also occur in numbers
        widths = Counter(map(len, csv.reader(lines, delimiter=mark)))
        votes[mark] = max((n for width, n in widths.items() if width > 1), default=0)
    best = max(votes, key=votes.__getitem__)
    if best == "," and "," not in "".join(lines[:1]):
        # One column may hold 1,5 or "Surname, Name". A header with a comma ends doubt.
        one_cell = re.compile(r"[^,]*|\W*\d[\d. ]*,\d[\d.,]*\W*|[^,\d]+, [^,\d]+")
        if all(map(one_cell.fullmatch, lines)) and not re.search(r"\d, ", source):
            return None
    return best if votes[best] > min(1, len(lines) - 2) else None


def _workbook_cell(cell: Any) -> Any:
    if type(cell) in (int, float):
        return "" if pd.isna(cell) else cell
    return _normalised(str(cell)).strip()


def _normalised(text: str) -> str:
    """One spelling for accents and spaces, so that what looks alike is alike."""
    text = unicodedata.normalize("NFC", text).replace("\ufeff", "")
    return text.replace("\xa0", " ").replace("\u202f", " ")
