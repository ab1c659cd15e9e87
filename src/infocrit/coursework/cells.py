"""Questions as notebook cells."""

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from infocrit.coursework.authoring import Question
from infocrit.coursework.bank import questions
from infocrit.coursework.pages import question_markdown
from infocrit.coursework.parts import Written

HOW_TO_TYPE = """\
Type formulas as you would write them: `9!/11^3`, `7n`, `sqrt(3 pi) theta`, \
`e^(-5 lambda)`, `ln(x)`, `Gamma(x)`, `B(x, y)`, `C(n, k)`. `log` is the natural \
logarithm. A Python number or a SymPy expression, without quotation marks, works too.\
"""
BINDER_WARNING = """\
**Binder saves nothing**, and closes after about ten idle minutes. Download the \
notebook (*File*, then *Download*) whenever you pause.\
"""

# What a question's setup, and a student's working, may use without importing it.
IMPORTS = """\
import numpy as np
import pandas as pd
import sympy as sp
from scipy import stats

import infocrit as ic
from infocrit.coursework import {names}\
"""


def answer_cells(q: Question, function: str) -> list[NotebookNode]:
    """The setup cell, if any, and an empty call of ``function`` for each part."""
    sources = [q.setup] if q.setup else []
    for label, part in q.parts.items():
        blank = '\n    r"""\n\n    """,\n' if isinstance(part, Written) else ' ""'
        opening = "\n    " if isinstance(part, Written) else ""
        sources.append(f'{function}({opening}"{label}",{blank})')
    return [new_code_cell(source) for source in sources]


def exercise_cells(chapter: int) -> list[NotebookNode]:
    """The student's copy of a chapter's exercises, without its title."""
    qs = questions(chapter)
    cells = [
        new_markdown_cell(
            "To have your answers checked, open this page as a notebook and run the "
            "first code cell. Then put each answer between the quotes of its `check` "
            "cell and run that cell: it shows how your answer was read, "
            f"and whether it is right.\n\n{HOW_TO_TYPE}\n\n{BINDER_WARNING}"
        ),
        new_code_cell(IMPORTS.format(names="check, my_answers")),
    ]
    for q in qs:
        cells += [new_markdown_cell(question_markdown(q)), *answer_cells(q, "check")]
    cells += [
        new_markdown_cell(
            "## Keep your answers\n\n"
            "This cell lists the answers that you have checked, as text to copy."
        ),
        new_code_cell("my_answers()"),
    ]
    return cells
