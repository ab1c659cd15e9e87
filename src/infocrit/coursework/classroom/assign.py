"""``infocrit assign``: make an assignment, or add late students to one."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from infocrit.coursework.classroom import drawing
from infocrit.coursework.classroom.assignment import FILE_NAME, Assignment, load
from infocrit.coursework.classroom.files import PARTIAL, publish
from infocrit.coursework.classroom.html_pages import sheets
from infocrit.coursework.classroom.notebooks import handout_bytes
from infocrit.coursework.classroom.platforms import for_each_student
from infocrit.coursework.classroom.roster import Roster, read_roster


def _check_unused(folder: Path) -> None:
    """The folder is about to hide itself from git, so it must hold nothing else."""
    for path in folder.glob("*"):
        left_by_us = path.name == ".gitignore" and path.read_bytes() == b"*\n"
        if not (left_by_us or path.suffix == PARTIAL):
            raise ValueError(
                f"{folder} already holds {path.name}. Choose a new folder."
            )


def _merge(stored: Roster, new: Roster) -> list[str]:
    """Bring the stored roster up to date, and return the ids no longer listed."""
    if (new.kind, new.identity_columns) != (stored.kind, stored.identity_columns):
        raise ValueError(
            f"This roster has the columns {new.identity_columns}, but the assignment "
            f"was made with {stored.identity_columns}. Use the same kind of roster."
        )
    absent = {s.lstrip("0"): s for s in stored.names if s not in new.names}
    for student in new.names.keys() - stored.names.keys():
        if before := absent.get(student.lstrip("0")):
            raise ValueError(
                f"The id {before} has become {student}, as when a spreadsheet drops "
                "leading zeros. Restore it, or that student would get other numbers."
            )
    unlisted = [student for student in stored.names if student not in new.names]
    stored.names |= new.names
    stored.rows |= new.rows
    stored.gradebook |= new.gradebook
    return unlisted


def assign(
    numbers: Sequence[str],
    roster_path: Path,
    folder: Path,
    *,
    seed: str | None,
    title: str | None,
    install: str | None,
    id_column: str | None,
    points: Mapping[str, float],
    question_files: Sequence[Path],
) -> Iterator[str]:
    """Write the handouts and the sheet, and yield what there is to report."""
    if len(set(numbers)) < len(numbers):
        raise ValueError("A question is listed twice.")
    roster = read_roster(roster_path, id_column)
    if (folder / FILE_NAME).exists():
        assignment = load(folder)
        for what, given, stored in (
            ("questions", list(numbers), assignment.numbers),
            ("seed", seed, assignment.seed),
            ("title", title, assignment.title),
            ("--install", install, assignment.install),
        ):
            if given is not None and given != stored:
                raise ValueError(
                    f"{folder} holds an assignment that differs in its {what}. "
                    "Choose a new folder, or repeat the first command."
                )
        if unlisted := _merge(assignment.roster, roster):
            yield f"Kept, though no longer on the roster: {', '.join(unlisted)}."
    else:
        _check_unused(folder)
        title = " ".join((title or f"Exercises {', '.join(numbers)}").split())
        seed = seed or secrets.token_hex(16)
        assignment = Assignment(title, seed, install or "", [], {}, roster, [], {})

    files = drawing.remember_files(assignment, folder, question_files)
    exercises = drawing.find_exercises(numbers, files)
    if not assignment.sheet:
        sheet = drawing.draw_questions(exercises, assignment.seed, drawing.SHEET)
        assignment.sheet = sheet
        assignment.points = {label: 1 for question in sheet for label in question.parts}
    before = assignment.worth
    drawing.set_points(assignment, points)
    if assignment.worth != before and (folder / "grades.csv").exists():
        raise ValueError(
            "Marking has begun, and these points differ from the stored ones. Leave "
            "--points out, or give it to `infocrit grade`, which checks hand marks."
        )
    added = drawing.add_papers(assignment, exercises)

    notebooks = {}
    for student, paper in assignment.papers.items():
        # A handout that exists may have been sent out or edited, so it is left alone.
        path = folder / "handouts" / f"{paper.stem}.ipynb"
        notebooks[student] = (
            path.read_bytes() if path.exists() else handout_bytes(assignment, student)
        )
    handouts = for_each_student(assignment, "handouts", ".ipynb", notebooks)
    # The keys go first: from them, a second run can finish an interrupted one.
    stored_first = {".gitignore": b"*\n", FILE_NAME: assignment.to_bytes()}
    archive = publish(folder, stored_first | handouts | sheets(assignment))

    yield (
        f"Handouts in {folder / 'handouts'}: {len(assignment.papers)}, "
        f"of which {len(added)} new. Points on offer: {assignment.out_of:g}."
    )
    if fixed := [exercise.number for exercise in exercises if not exercise.draw]:
        yield f"No variants, so the same for every student: {', '.join(fixed)}."
    if archive:
        yield f"Files that changed were first copied to {archive}."
    yield f"{folder / FILE_NAME} holds the seed and the keys. Keep it private and safe."
