"""``infocrit grade``: from the class's submissions to grades and feedback."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from infocrit.coursework.classroom import drawing, hand_marks, platforms, reports
from infocrit.coursework.classroom.assignment import FILE_NAME, Assignment, load
from infocrit.coursework.classroom.attribution import attribute
from infocrit.coursework.classroom.files import (
    csv_bytes,
    new_workbook,
    publish,
    xlsx_bytes,
)
from infocrit.coursework.classroom.html_pages import feedback, sheets
from infocrit.coursework.classroom.marking import mark_class
from infocrit.coursework.classroom.submissions import IGNORED, File, read_submissions
from infocrit.tables import read_table


def _check_none_left_out(
    last_run: Path, files: list[File], assignment: Assignment
) -> None:
    """Refuse to mark as missing, or as faulty, work that the last run had."""
    if not last_run.exists():
        return
    sent = {student for file in files for student in file.students}
    read = {student for file in files if not file.fault for student in file.students}
    rows = read_table(last_run, text=True).to_numpy().tolist()
    if lost := [
        f"{name} ({student})"
        for name, student, outcome, *_ in rows
        if student in assignment.papers
        and student not in (read if outcome == reports.READ else sent)
    ]:
        more = f" and {len(lost) - 3} more" if len(lost) > 3 else ""
        raise ValueError(
            f"The last run had work that this one lacks: {', '.join(lost[:3])}{more}. "
            "Name every zip, folder and late notebook each time. To mark without "
            "that work, add --forget."
        )


def grade(
    folder: Path,
    sources: Sequence[Path],
    *,
    mend: bool,
    forget: bool,
    points: Mapping[str, float],
    question_files: Sequence[Path],
) -> Iterator[str]:
    """Mark, write the results, and yield what there is to report.

    Nothing is written until everything has been worked out.
    """
    assignment = load(folder)
    worth_before = assignment.worth
    outputs: dict[str, bytes] = {}
    if question_files and not mend:
        raise ValueError("Marking uses the stored keys. Add --mend to replace them.")
    if mend:
        paths = drawing.remember_files(assignment, folder, question_files)
        exercises = drawing.find_exercises(assignment.numbers, paths)
        changed = drawing.mend_keys(assignment, exercises)
        yield f"Keys that changed: {', '.join(changed) or 'none'}."
    if mend or points:
        drawing.set_points(assignment, points)
        outputs = {FILE_NAME: assignment.to_bytes(), **sheets(assignment)}

    files = [file for source in sources for file in read_submissions(source, folder)]
    attribute(files, assignment)
    if not forget:
        _check_none_left_out(folder / "files.csv", files, assignment)
    results = mark_class(assignment, files)
    hand_marks.apply_hand_marks(folder, assignment, results, worth_before)

    tables = {
        "grades": reports.grades_table(assignment, results),
        "questions": reports.questions_table(assignment, results),
        "files": reports.files_table(files),
    }
    pages = {student: feedback(assignment, r) for student, r in results.items()}
    upload = platforms.grade_upload(assignment, results)
    outputs |= hand_marks.with_new_rows(folder, assignment, results)
    outputs |= {f"{name}.csv": csv_bytes(table) for name, table in tables.items()}
    outputs["grades.xlsx"] = xlsx_bytes(new_workbook(tables))
    outputs |= upload | platforms.for_each_student(
        assignment, "feedback", ".html", pages
    )
    archive = publish(folder, outputs)

    yield f"Students: {len(results)}. Files: {len(files)}."
    for status, count in Counter(r.status for r in results.values()).most_common():
        yield f"{count:5}  {status}"
    for file in files:
        if not file.students and file.fault != IGNORED:
            yield f"Matched to no student: {file.name} ({file.fault})"
    for part, settled, right, *_ in tables["questions"][1:]:
        yield f"{part.removeprefix('Q')}: {right} right of {settled} settled"
    if waiting := sum(result.total is None for result in results.values()):
        yield (
            f"Totals still blank: {waiting}. "
            f"Enter marks in {folder / hand_marks.WORKBOOK}, and grade again."
        )
    if assignment.roster.kind == "moodle" and not upload:
        yield "The worksheet has no maximum grade in points, so it was not filled in."
    if archive:
        yield f"Files that changed were first copied to {archive}."
    written = ", ".join(["grades.csv", "grades.xlsx", *upload])
    yield f"Wrote {written} and feedback in {folder}."
