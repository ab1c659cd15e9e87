"""What the checker says about one answer."""

import re
from dataclasses import dataclass
from typing import Literal

Status = Literal["right", "wrong", "slip", "unreadable", "unanswered", "recorded"]

_OPENINGS: dict[Status, str] = {
    "right": "Right.",
    "wrong": "Not right.",
    "slip": "Not right.",
    "unreadable": "Could not be read.",
    "unanswered": "Not answered yet.",
    "recorded": "Recorded.",
}


def full_size(markdown: str) -> str:
    """Set each formula that has a fraction as large as a displayed one."""
    return re.sub(
        r"\$([^$]+)\$",
        lambda m: rf"$\displaystyle {m[1]}$" if r"\frac" in m[1] else m[0],
        markdown,
    )


@dataclass(frozen=True, repr=False)
class Verdict:
    """The outcome of checking one answer. It is true only if the answer is right.

    Attributes
    ----------
    status
        ``"right"``, ``"wrong"``, ``"slip"`` (wrong in a named way), ``"unreadable"``,
        ``"unanswered"``, or ``"recorded"`` (kept, but not judged).
    message
        The named slip, or why the answer could not be read, in Markdown.
    echo
        The answer as it was understood, in Markdown.
    label
        The question and part, such as ``"4.2b"``.
    """

    status: Status
    message: str = ""
    echo: str = ""
    label: str = ""

    def __bool__(self) -> bool:
        return self.status == "right"

    def _sentences(self, emphasis: str, echo: str) -> str:
        label = f"{self.label}: " if self.label else ""
        opening = f"{emphasis}{label}{_OPENINGS[self.status]}{emphasis}"
        reading = f"Read as {echo}." if echo else ""
        return " ".join(filter(None, [opening, reading, self.message]))

    def __repr__(self) -> str:
        return self._sentences("", self.echo)

    def _repr_markdown_(self) -> str:
        return self._sentences("**", full_size(self.echo))
