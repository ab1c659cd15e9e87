"""An assignment as it is stored: all that marking needs, as plain data."""

import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from infocrit.coursework.authoring import Question
from infocrit.coursework.classroom.roster import Roster
from infocrit.coursework.parts import Part, part_data, part_from_data

FORMAT = 1
FILE_NAME = "assignment.json"


@dataclass
class Paper:
    """One student's questions. ``token`` is in the handout and in every record."""

    token: str
    stem: str
    questions: list[Question]

    @property
    def parts(self) -> dict[str, Part]:
        """Every part, by label."""
        return {label: p for q in self.questions for label, p in q.parts.items()}


@dataclass
class Assignment:
    """The questions set, their points, and each student's paper, by id."""

    title: str
    seed: str
    install: str
    question_files: list[str]
    points: dict[str, float]
    roster: Roster
    sheet: list[Question]
    papers: dict[str, Paper]

    @property
    def numbers(self) -> list[str]:
        """The questions' numbers, in the order set."""
        return [question.number for question in self.sheet]

    @property
    def out_of(self) -> float:
        """The points on offer."""
        return round(sum(self.points.values()), 6)

    @property
    def worth(self) -> dict[str, float]:
        """The points on offer for each part, and for the ``total``."""
        return {**self.points, "total": self.out_of}

    def to_bytes(self) -> bytes:
        """The contents of ``assignment.json``."""

        def as_data(value: Any) -> Any:
            return part_data(value) if isinstance(value, Part) else vars(value)

        data = {"format": FORMAT, **vars(self), "roster": asdict(self.roster)}
        return json.dumps(data, default=as_data, ensure_ascii=False, indent=1).encode()


def _questions(stored: list[dict[str, Any]]) -> list[Question]:
    return [
        replace(
            Question(**data),
            parts={label: part_from_data(p) for label, p in data["parts"].items()},
        )
        for data in stored
    ]


def load(folder: Path) -> Assignment:
    """Read a stored assignment. The question bank is not consulted."""
    path = folder / FILE_NAME
    if not path.is_file():
        raise ValueError(f"{folder} holds no {FILE_NAME}: `infocrit assign` makes one.")
    damaged = f"{path} is damaged; look for a copy under {folder / 'previous'}."
    try:
        data = json.loads(path.read_bytes())
        version = data.pop("format")
        if version == FORMAT:
            data["roster"] = Roster(**data["roster"])
            data["sheet"] = _questions(data["sheet"])
            data["papers"] = {
                student: Paper(**paper | {"questions": _questions(paper["questions"])})
                for student, paper in data["papers"].items()
            }
            return Assignment(**data)
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise ValueError(f"{damaged} ({error!r})") from error
    raise ValueError(
        f"{path} has format {version}, and this release reads format {FORMAT}. "
        "Install the release that made it, or a later one."
    )
