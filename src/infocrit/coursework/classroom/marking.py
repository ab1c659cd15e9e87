"""Mark each student's recorded answers. What is in doubt is flagged, never zero."""

import json
from collections import defaultdict
from dataclasses import dataclass, field

from infocrit.coursework.classroom.assignment import Assignment, Paper
from infocrit.coursework.classroom.attribution import BORROWED
from infocrit.coursework.classroom.records import Entry
from infocrit.coursework.classroom.submissions import File
from infocrit.coursework.fingerprints import fingerprint
from infocrit.coursework.parts import Part, Written
from infocrit.coursework.verdicts import Verdict

MAX_ANSWERS = 5


@dataclass
class Mark:
    """The points for one part, or None while ``flag`` awaits the instructor."""

    answers: list[str]
    points: float | None = None
    flag: str = ""
    verdict: Verdict | None = None
    right: bool = False
    by_hand: bool = False
    comment: str = ""

    @property
    def version(self) -> str:
        """Changes when the answer does, so that a hand mark cannot outlive it."""
        return "v" + fingerprint(json.dumps(sorted(self.answers)))[:8]


@dataclass
class Result:
    """One student's marks. ``whole`` stands for the submission as a whole."""

    student: str
    whole: Mark
    marks: dict[str, Mark] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def so_far(self) -> float | None:
        """The points settled so far, if any are."""
        points = [
            mark.points for mark in self.marks.values() if mark.points is not None
        ]
        return round(sum(points), 4) if points else None

    @property
    def total(self) -> float | None:
        """The final total, or None while anything awaits the instructor."""
        if self.whole.by_hand:
            return self.whole.points
        pending = any(mark.points is None for mark in self.marks.values())
        return None if pending else self.so_far

    @property
    def status(self) -> str:
        """``marked``, or what went wrong and what still needs a look."""
        flags = [mark.flag for mark in self.marks.values() if mark.points is None]
        if self.whole.by_hand:
            flags = ["marked by hand"]
        return "; ".join(dict.fromkeys(self.faults + flags)) or "marked"


def _mark_part(part: Part, entries: list[Entry], token: str, points: float) -> Mark:
    entries = [entry for entry in entries if entry.text]
    answers = list(dict.fromkeys(entry.text for entry in entries))
    mark = Mark(answers[:MAX_ANSWERS])
    for entry in entries:
        if entry.flag or entry.token != token:
            mark.flag = entry.flag or "recorded in another handout"
            return mark
    try:
        verdicts = [part.mark(text) for text in mark.answers or [""]]
    except Exception:  # No answer, however odd, may stop the class being marked.
        mark.flag = "the checker failed"
        return mark
    mark.verdict = verdicts[0]
    if len(answers) > MAX_ANSWERS or (len(answers) > 1 and not all(verdicts)):
        mark.flag = "answers disagree"
    elif mark.verdict.status == "unreadable":
        mark.flag = "unreadable answer"
    elif isinstance(part, Written):  # Even if blank: it may be in a cell of its own.
        mark.flag = "written answer"
    elif not mark.verdict and any(entry.working_changed for entry in entries):
        mark.flag = "working edited but answer not rerun"
    else:
        mark.right = bool(mark.verdict)
        mark.points = points if mark.right else 0
    return mark


def _mark_student(
    student: str, paper: Paper, files: list[File], points: dict[str, float]
) -> Result:
    notebooks = [file.notebook for file in files if file.notebook and not file.fault]
    faulty = [file for file in files if file.fault]
    notes = [f"{file.name}: {file.fault}" for file in faulty]
    # A total given for a faulty file must not outlive a sound one of the same name.
    result = Result(student, Mark(notes.copy()), notes=notes)
    if not notebooks:
        result.faults = [file.fault for file in faulty] or ["missing"]
        result.whole.flag = result.status
        return result

    if len(notebooks) > 1:
        result.faults.append("two submissions")
    for label, part in paper.parts.items():
        entries = [entry for n in notebooks for entry in n.entries.get(label, ())]
        if any(label in notebook.entries for notebook in notebooks):
            result.marks[label] = _mark_part(part, entries, paper.token, points[label])
        else:
            result.marks[label] = Mark([], flag="answer cell missing")
    if not any(mark.answers for mark in result.marks.values()):
        # More likely the wrong copy than a blank paper.
        result.marks.clear()
        result.faults.append("no answers")
        result.whole.flag = result.status
        result.whole.answers += [f"{f.name}: no answers" for f in files if not f.fault]
        return result
    result.whole.answers += [a for mark in result.marks.values() for a in mark.answers]
    if not any(notebook.has_records for notebook in notebooks):
        for mark in result.marks.values():
            mark.flag = "outputs cleared" if mark.flag else ""
    for label, mark in result.marks.items():
        if not points[label]:  # A dropped part holds up no total.
            mark.points = 0
    if blank := [label for label, mark in result.marks.items() if not mark.answers]:
        result.notes.append(f"unanswered: {', '.join(blank)}")
    return result


def mark_class(assignment: Assignment, files: list[File]) -> dict[str, Result]:
    """One result for every student on the roster, from attributed files."""
    theirs = defaultdict(list)
    for file in files:
        for student in file.students:
            theirs[student].append(file)
    results = {
        student: _mark_student(student, paper, theirs[student], assignment.points)
        for student, paper in assignment.papers.items()
    }
    owners = {paper.token: student for student, paper in assignment.papers.items()}
    for file in files:
        if file.fault == BORROWED and file.notebook:
            owner = owners[file.notebook.token]
            results[owner].notes.append(f"this student's handout came as {file.name}")
            for student in file.students:
                results[student].notes.append(f"that handout is {owner}'s")
    return results
