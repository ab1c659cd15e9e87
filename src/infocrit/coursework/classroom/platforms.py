"""Files in the forms that Moodle and Canvas import."""

import re
from collections.abc import Mapping
from typing import Any

from infocrit.coursework.classroom.assignment import Assignment
from infocrit.coursework.classroom.files import Table, csv_bytes, zip_bytes
from infocrit.coursework.classroom.marking import Result
from infocrit.coursework.classroom.roster import squashed


def for_each_student(
    assignment: Assignment, kind: str, suffix: str, contents: Mapping[str, bytes]
) -> dict[str, bytes]:
    """A folder of files by name and, for Moodle, a zip that hands them out."""
    files, members = {}, {}
    for student, content in contents.items():
        stem = assignment.papers[student].stem
        files[f"{kind}/{stem}{suffix}"] = content
        # Moodle splits a folder's name at underscores, and goes by the number.
        number = assignment.roster.platform_number(student)
        folder = f"{stem.replace('_', ' ')}_{number}_assignsubmission_file_"
        members[f"{folder}/{stem}{suffix}"] = content
    if assignment.roster.kind == "moodle":
        files[f"moodle-{kind}.zip"] = zip_bytes(members)
    return files


def _moodle_worksheet(assignment: Assignment, totals: Mapping[str, float]) -> Table:
    rows = assignment.roster.rows
    columns = list(next(iter(rows.values())))
    # Headings are translated, so go by position: the grade comes just before the
    # maximum grade, which is the last column that holds one number throughout.
    maxima = [
        place
        for place, column in enumerate(columns)
        if all(re.fullmatch(r"\d+([.,]\d+)?", r.get(column, "")) for r in rows.values())
        and len({row[column] for row in rows.values()}) == 1
    ]
    if not maxima:
        return []
    place = maxima[-1]
    table = [columns]
    for student, total in totals.items():
        cells = [rows[student].get(column, "") for column in columns]
        grade = total / assignment.out_of * float(cells[place].replace(",", "."))
        cells[place - 1] = f"{grade:.2f}".replace(
            ".", "," if "," in cells[place] else "."
        )
        table.append(cells)
    return table


def _canvas_gradebook(assignment: Assignment, totals: Mapping[str, float]) -> Table:
    columns = assignment.roster.identity_columns
    columns = columns[: columns.index("Section") + 1]
    # An assignment that Canvas has is headed "Title (id)", and keeps its own points.
    known = [
        (heading, points)
        for heading, points in assignment.roster.gradebook.items()
        if squashed(assignment.title)
        in (squashed(heading), squashed(heading.rpartition(" (")[0]))
    ]
    heading, out_of = known[0] if known else (assignment.title, assignment.out_of)
    table: list[list[Any]] = [
        [*columns, heading],
        ["Points Possible", *[""] * (len(columns) - 1), out_of],
    ]
    for student, total in totals.items():
        grade = round(total / assignment.out_of * out_of, 2)
        table.append([*(assignment.roster.rows[student][c] for c in columns), grade])
    return table


def grade_upload(
    assignment: Assignment, results: dict[str, Result]
) -> dict[str, bytes]:
    """The file to import, by name. A student with no total yet is left out of it."""
    kind = assignment.roster.kind
    totals = {
        s: result.total for s, result in results.items() if result.total is not None
    }
    if kind == "plain":
        return {}
    table = (_moodle_worksheet if kind == "moodle" else _canvas_gradebook)(
        assignment, totals
    )
    return {f"{kind}-grades.csv": csv_bytes(table, "utf-8")} if table else {}
