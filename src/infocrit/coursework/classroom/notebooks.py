"""A student's handout, as a notebook with no key or seed in it."""

import json
from pprint import pformat

from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from infocrit.coursework.cells import (
    BINDER_WARNING,
    HOW_TO_TYPE,
    IMPORTS,
    answer_cells,
)
from infocrit.coursework.classroom.assignment import Assignment
from infocrit.coursework.pages import assigned_markdown, hint_markdown
from infocrit.coursework.parts import part_data

_INSTRUCTIONS = """\
1. Run the first code cell, and again whenever the kernel restarts.
2. Put each answer in its `answer` cell, and **run the cell**. It shows how the answer \
was read, but not whether it is right. What it shows is what will be marked.
3. Run the last cell. Save, download the notebook, and hand in the `.ipynb` file with \
its outputs.

This notebook is yours alone. Add cells for your working as you like: the first cell \
imports `np`, `pd`, `sp`, SciPy's `stats`, and the book's package as `ic`.\
"""


def _code_span(text: str) -> str:
    return "`{}`".format(" ".join(text.replace("`", "'").split()))


def handout_bytes(assignment: Assignment, student: str) -> bytes:
    """The contents of one student's ``.ipynb`` file."""
    paper = assignment.papers[student]
    install = (
        f"run `%pip install {assignment.install}` in a new cell"
        if assignment.install
        else "download the book's repository and run `pip install .` in its folder"
    )
    parts = {label: part_data(p, with_key=False) for label, p in paper.parts.items()}
    cells = [
        new_markdown_cell(
            f"# {assignment.title}\n\n"
            f"For {_code_span(assignment.roster.names[student])}, "
            f"id {_code_span(student)}.\n\n{_INSTRUCTIONS}\n\n{HOW_TO_TYPE}\n\n"
            "To work on Binder, launch any chapter of the book and upload this file. "
            f"Anywhere else, first {install}.\n\n{BINDER_WARNING}"
        ),
        new_code_cell(
            "# Run this cell first, and leave it as it is.\n"
            f"{IMPORTS.format(names='Handout')}\n\n"
            f"handout = Handout(token={paper.token!r}, student={student!r}, parts=\n"
            f"{pformat(parts, compact=True, sort_dicts=False)})\n"
            "answer = handout.answer",
            metadata={"jupyter": {"source_hidden": True}},
        ),
    ]
    for q in paper.questions:
        text = assigned_markdown(q, assignment.points)
        text += f"\n\n{hint_markdown(q)}"
        cells += [new_markdown_cell(text), *answer_cells(q, "answer")]
    cells += [
        new_markdown_cell(
            "## Before you hand in\n\nRun this cell. It knows the answers that have "
            "been run since the first cell was. Then save and download the notebook."
        ),
        new_code_cell("handout.summary()"),
    ]
    for position, cell in enumerate(cells):
        cell.id = f"handout-{position}"
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    identity = {"token": paper.token, "student": student}
    notebook = new_notebook(
        cells=cells, metadata={"kernelspec": kernel, "infocrit": identity}
    )
    return json.dumps(notebook, ensure_ascii=False, indent=1).encode()
