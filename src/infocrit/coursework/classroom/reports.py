"""The instructor's tables: grades, success rates, and what became of each file."""

from collections import Counter
from typing import Any

from infocrit.coursework.classroom.assignment import Assignment
from infocrit.coursework.classroom.files import Table
from infocrit.coursework.classroom.marking import Result
from infocrit.coursework.classroom.submissions import File

READ = "read"  # The outcome of a file that was marked.


def _rounded(points: float | None, scale: float = 1) -> float | None:
    if points is None:
        return None
    rounded = round(points * scale, 2)
    return int(rounded) if rounded % 1 == 0 else rounded


def grades_table(assignment: Assignment, results: dict[str, Result]) -> Table:
    """One row a student. A blank is a mark still to be given, and never a zero."""
    identity, labels = assignment.roster.identity_columns, list(assignment.points)
    totals = ["status", "total", "out of", "grade out of 10", "points so far"]
    table: list[list[Any]] = [[*identity, *totals, *(f"Q{n}" for n in labels), "notes"]]
    for student, result in results.items():
        points = {label: mark.points for label, mark in result.marks.items()}
        table.append(
            [
                *(assignment.roster.rows[student][column] for column in identity),
                result.status,
                _rounded(result.total),
                _rounded(assignment.out_of),
                _rounded(result.total, 10 / assignment.out_of),
                _rounded(result.so_far),
                *(_rounded(points.get(label)) for label in labels),
                "; ".join(result.notes),
            ]
        )
    return table


def questions_table(assignment: Assignment, results: dict[str, Result]) -> Table:
    """For each part, the share of settled marks that are full, and the usual slip."""
    header = ["part", "settled", "right", "success rate", "unanswered", "to review"]
    table: list[list[Any]] = [[*header, "commonest slip", "made by"]]
    for label in assignment.points:
        marks = [result.marks[label] for result in results.values() if result.marks]
        settled = [mark for mark in marks if mark.by_hand or not mark.flag]
        right = sum(mark.right for mark in settled)
        verdicts = [mark.verdict for mark in settled if mark.verdict is not None]
        slips = Counter(v.message for v in verdicts if v.status == "slip")
        table.append(
            [
                f"Q{label}",
                len(settled),
                right,
                round(right / len(settled), 3) if settled else None,
                sum(not mark.answers for mark in marks),
                sum(mark.points is None for mark in marks),
                *(slips.most_common(1)[0] if slips else ("", None)),
            ]
        )
    return table


def files_table(files: list[File]) -> Table:
    """Every file that was found, whose it is, and whether it was marked."""
    rows = [[f.name, " or ".join(f.students), f.fault or READ] for f in files]
    return [["file", "student", "outcome"], *rows]
