"""Read a class list as a spreadsheet, Moodle or Canvas saves it."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from infocrit.tables import read_table

# Headings in English and Portuguese, the most telling first.
_ID = (
    *("id", "student id", "id number", "número de identificação", "matrícula"),
    *("student number", "username", "login", "email address", "endereço de email"),
    "email",
)
_NAME = ("full name", "nome completo", "name", "student", "student name", "aluno")
_FIRST_NAME = ("first name", "given name", "nome")
_LAST_NAME = ("last name", "surname", "family name", "sobrenome")
_OTHER_IDENTITY = (
    *("sis user id", "sis login id", "integration id", "root account"),
    *("section", "group", "turma"),
)
_PARTICIPANT = re.compile(r"(?i)(?:parti?e?cip|teilnehm)\D*(\d+)")
_NOT_A_STUDENT = re.compile(r"(?i)points possible|manual posting|muted|total:?")


@dataclass
class Roster:
    """A class list. ``rows`` holds each student's cells, by id."""

    kind: Literal["plain", "moodle", "canvas"]
    identity_columns: list[str]
    names: dict[str, str]
    rows: dict[str, dict[str, str]]
    gradebook: dict[str, float] = field(default_factory=dict)  # Canvas's points

    def platform_number(self, student: str) -> str:
        """The number by which Moodle or Canvas names a student's files."""
        return re.sub(r"\D", "", student)


def squashed(text: str) -> str:
    """Letters and digits alone, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def _find(headings: tuple[str, ...], columns: list[str]) -> list[str]:
    return [
        c for heading in headings for c in columns if squashed(c) == squashed(heading)
    ]


def read_roster(path: Path, id_column: str | None = None) -> Roster:
    """Read a roster, and refuse one whose ids do not tell students apart."""
    table = read_table(path, text=True)
    columns = [str(column) for column in table.columns]
    lines = table.to_numpy().tolist()
    rows = [
        dict(zip(columns, cells, strict=True))
        for cells in lines
        if squashed("".join(cells))
        and not _NOT_A_STUDENT.fullmatch(next(filter(None, cells)))
    ]
    if not rows:
        raise ValueError(f"{path} lists no students.")
    filled = [column for column in columns if any(row[column] for row in rows)]

    roster = Roster("plain", [], {}, {})
    if id_column is not None:
        candidates = _find((id_column,), filled)
    elif all(_PARTICIPANT.fullmatch(row[columns[0]]) for row in rows):
        roster.kind, candidates = "moodle", columns[:1]
    else:
        candidates = _find(_ID, filled)
        if columns[0] in ("Student", "LastName") and {"ID", "Section"} <= set(columns):
            roster.kind, roster.gradebook = "canvas", _points_possible(columns, lines)
    if not candidates:
        raise ValueError(
            f"{path} has no column named {id_column or 'id'!r}, only {columns}. "
            "Name the column that identifies students with --id-column."
        )
    id_column = candidates[0]
    ids = [row[id_column] for row in rows]
    _check_ids(ids, rows, f"column {id_column!r} of {path}")

    first, last = _find(_FIRST_NAME, filled)[:1], _find(_LAST_NAME, filled)[:1]
    name_columns = _find(_NAME, filled)[:1] or first + last
    known = (*_ID, *_NAME, *_FIRST_NAME, *_LAST_NAME, *_OTHER_IDENTITY)
    identity = {id_column, *_find(known, columns)}
    roster.identity_columns = [column for column in columns if column in identity]
    # Moodle wants its worksheet back whole; from any other, keep no more than needed.
    kept = columns if roster.kind == "moodle" else roster.identity_columns
    for student, row in zip(ids, rows, strict=True):
        name = " ".join(row[column] for column in name_columns)
        roster.names[student] = " ".join(name.split()) or student
        roster.rows[student] = {column: row[column] for column in kept}
    return roster


def _points_possible(columns: list[str], lines: list[list[str]]) -> dict[str, float]:
    return {
        column: points
        for cells in lines
        if cells[0] == "Points Possible"
        for column, cell in zip(columns, cells, strict=True)
        if re.fullmatch(r"\d+([.,]\d\d?)?", cell)
        and (points := float(cell.replace(",", ".")))
    }


def _check_ids(ids: list[str], rows: list[dict[str, str]], where: str) -> None:
    for student, row in zip(ids, rows, strict=True):
        cells = ", ".join(filter(None, row.values()))
        if not student:
            raise ValueError(
                f"The row {cells!r} is blank in {where}. "
                "Fill it in, or choose another column with --id-column."
            )
        if re.fullmatch(r"\d([.,]\d+)?[eE]\+\d+", student):
            raise ValueError(
                f"A spreadsheet has rounded the id {student!r} in {where}. "
                "Format the column as text and enter the ids again."
            )
    if repeated := [student for student, count in Counter(ids).items() if count > 1]:
        raise ValueError(f"Duplicate id in {where}: {', '.join(repeated)}.")
