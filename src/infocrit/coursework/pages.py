"""Questions as Markdown."""

from collections.abc import Mapping

from infocrit.coursework.authoring import Question
from infocrit.coursework.parts import Written
from infocrit.coursework.verdicts import full_size


def _letter(q: Question, label: str) -> str:
    return f"**({label[-1]})** " if label != q.number else ""


def statement_markdown(q: Question) -> str:
    """The statement and the parts, each with how to type it."""
    blocks = [q.statement]
    for label, part in q.parts.items():
        gap = "\n\n" if part.prompt.endswith(("$$", "```", "|")) else " "
        asked = f"{_letter(q, label)}{part.prompt}{gap}*{part.instructions()}*"
        blocks.append(asked.strip())
    return "\n\n".join(filter(None, blocks))


def hint_markdown(q: Question) -> str:
    """The hint, folded so that it opens without a kernel."""
    return f"<details>\n<summary>Hint</summary>\n\n{q.hint}\n\n</details>"


def _headed(q: Question, remark: str) -> str:
    heading = f"## Exercise {q.number}: {q.title}"
    return f"{heading}\n\n*{remark}.*\n\n{statement_markdown(q)}"


def assigned_markdown(q: Question, points: Mapping[str, float]) -> str:
    """An assigned question's heading, worth, statement and parts."""
    total = round(sum(points[label] for label in q.parts), 2)
    return _headed(q, f"{total:g} point{'' if total == 1 else 's'}")


def question_markdown(q: Question) -> str:
    """A question's heading, difficulty, statement, parts and folded hint."""
    return f"{_headed(q, f'Difficulty: {q.difficulty}')}\n\n{hint_markdown(q)}"


def answers_markdown(q: Question) -> str:
    """The final answers, typeset; empty if every part is written."""
    return "\n\n".join(
        f"{_letter(q, label)}{full_size(part.key_markdown())}"
        for label, part in q.parts.items()
        if not isinstance(part, Written)
    )
