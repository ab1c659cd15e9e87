"""Every question of the bank. Select one chapter's with, say, ``-k ch02``."""

import copy
import re
import subprocess
import sys
from functools import cache

import nbformat
import numpy as np
import pytest

from infocrit.coursework import Choice, Formula, Model, Number, Written, bank, check
from infocrit.coursework.cells import HOW_TO_TYPE, exercise_cells
from infocrit.coursework.pages import answers_markdown, question_markdown
from infocrit.coursework.parser import parse, value_of
from infocrit.coursework.parts import part_data, part_from_data

SEEDS = range(8)


def numbers_in(chapter):
    """A chapter that cannot be imported fails its own tests, not the collection."""
    try:
        return list(bank.exercises(chapter))
    except Exception:
        return [f"{chapter}.1"]


every_chapter = pytest.mark.parametrize(
    "chapter", bank.chapters(), ids="ch{:02}".format
)
every_question = pytest.mark.parametrize(
    "number",
    [number for chapter in bank.chapters() for number in numbers_in(chapter)],
    ids=lambda number: f"ch{int(number.split('.')[0]):02}-{number}",
)


@cache
def variants(number):
    found = bank.find(number)
    return [found.variant(np.random.default_rng(s)) for s in SEEDS if found.draw]


def checked_parts(*questions):
    parts = [item for question in questions for item in question.parts.items()]
    return [(label, part) for label, part in parts if not isinstance(part, Written)]


def plausible_wrong_answers(part):
    if isinstance(part, Number):
        value = float(value_of(parse(part.key)))
        if not np.isfinite(value):
            return [0]
        return [2 * value if value else 1, -value or -1, value + max(1, abs(value) / 4)]
    if isinstance(part, Choice):
        others = part.options or ["1", " + ".join(part.terms), *part.terms]
        return [name for name in others if name not in map(part.name, part.key)]
    if isinstance(part, Model):
        symbol, likelihood = part.parameters.split()[0], next(iter(part.key.values()))
        return [f"{name}: {symbol} ({key})" for name, key in part.key.items()] + [
            f"{name}: {likelihood}" for name in part.options if name not in part.key
        ]
    if part.up_to:
        return [f"({part.key}) (1 + {name}^2)" for name in part.parameters.split()]
    return [f"({part.key}) + 1", f"2 ({part.key}) + {next(iter(part.symbols))}"]


@every_question
def test_keys_pass(number):
    for label, part in checked_parts(bank.question(number)):
        for key in part.right_answers():
            assert check(label, key), check(label, key)
    for label, part in checked_parts(*variants(number)):
        for key in part.right_answers():
            assert part.mark(key), (label, key, part.mark(key))


@every_question
def test_numbers_pass_when_rounded_as_asked(number):
    for label, part in checked_parts(bank.question(number), *variants(number)):
        if isinstance(part, Number):
            value = float(value_of(parse(part.key)))
            form = f".{part.digits}g" if part.digits else f".{part.decimals or 0}f"
            assert part.mark(format(value, form)), (label, value)


@every_question
def test_named_mistakes_are_recognised(number):
    for label, part in checked_parts(bank.question(number)):
        for slip, message in part.mistakes.items():
            lone_model = isinstance(part, Model) and ":" not in slip
            verdict = part.mark(f"{slip}: 1" if lone_model else slip)
            assert (verdict.status, verdict.message) == ("slip", message), (label, slip)
    for label, part in checked_parts(*variants(number)):
        for slip in () if isinstance(part, Model) else part.mistakes:
            assert part.read(slip).status == "recorded", (label, part.read(slip))


@every_question
def test_plausible_wrong_answers_fail(number):
    for label, part in checked_parts(bank.question(number), *variants(number)[:2]):
        wrong = plausible_wrong_answers(part)
        assert wrong, f"{label} has no wrong answer"
        for answer in wrong:
            assert part.mark(answer).status in ("wrong", "slip"), (label, answer)


@every_question
def test_nothing_shown_gives_the_key_away(number):
    def squeezed(text):
        return re.sub(r"\\left|\\right|\\[,!]|[\s{}$*]", "", text)

    question = bank.question(number)
    for label, part in checked_parts(question):
        if not isinstance(part, Number | Formula):
            continue
        assert not any(map(part.mark, re.findall("`(.+?)`", HOW_TO_TYPE))), label
        verdicts = [part.mark(a) for a in [*plausible_wrong_answers(part), "?"]]
        messages = [*part.mistakes.values(), *(v.message for v in verdicts)]
        shown = [question_markdown(question), question.setup, *messages]
        # A short key, such as 2 or n, turns up by chance.
        for form in map(squeezed, [part.key, *part.key_markdown().split(r"\approx")]):
            if len(form) > (4 if isinstance(part, Number) else 11):
                leak = rf"(?<![\d.]){re.escape(form)}(?!\d)"
                assert not re.search(leak, squeezed(" | ".join(shown))), (label, form)


@every_question
def test_a_handout_reads_answers_without_holding_a_key(number):
    for question in [bank.question(number), *variants(number)[:2]]:
        for label, part in question.parts.items():
            handed_out = part_data(part, with_key=False)
            other = copy.copy(part)
            other.key = "another key"
            if not isinstance(part, Written):
                other.mistakes = {"another slip": "Another message."}
            shorthands = getattr(part, "shorthands", {})
            if shorthands:
                other.shorthands = dict.fromkeys(shorthands, "another meaning")
            assert part_data(other, with_key=False) == handed_out, label
            for text in [*part.right_answers(), *shorthands]:
                assert part_from_data(handed_out).read(text) == part.read(text), label


@every_question
def test_questions_are_complete(number):
    question = bank.question(number)
    assert question.title and question.statement and question.hint
    assert bool(answers_markdown(question)) == bool(checked_parts(question))
    # A backslash outside a raw string turns \theta into a tab and "heta".
    assert not re.search(r"[\x00-\x09\x0b-\x1f]", question_markdown(question))
    assert question_markdown(question).count("$") % 2 == 0


@every_question
def test_variants_differ_and_repeat(number):
    drawn = variants(number)
    if not drawn:
        assert bank.find(number).draw is None
        return
    shown = [(question_markdown(q), q.setup) for q in drawn]
    keys = [str([part.right_answers() for _, part in checked_parts(q)]) for q in drawn]
    assert len(set(shown)) >= 4
    assert len(set(keys)) >= 3
    assert len(set(zip(shown, keys, strict=True))) == len(set(shown)), "hidden input"
    assert all(list(q.parts) == list(bank.question(number).parts) for q in drawn)
    again = bank.find(number).variant(np.random.default_rng(SEEDS[0]))
    assert (question_markdown(again), again.setup) == shown[0]


@pytest.mark.parametrize("number", ["2.1", "3.1", "5.7", "11.6"])
def test_published_answers_fail_on_every_variant(number):
    # These have few variants, so that the book's own would soon be drawn.
    book = bank.question(number).parts
    labels = [label for label, part in book.items() if isinstance(part, Number)]
    for seed in range(60):
        parts = bank.find(number).variant(np.random.default_rng(seed)).parts
        assert not all(parts[label].mark(book[label].key) for label in labels)


@every_chapter
def test_students_copy_runs_unanswered(chapter):
    assert all(n.startswith(f"{chapter}.") for n in bank.exercises(chapter))
    namespace = {}
    for cell in exercise_cells(chapter):
        if cell.cell_type == "code" and cell.source.startswith("check("):
            assert eval(cell.source, namespace).status == "unanswered"
        elif cell.cell_type == "code":
            exec(cell.source, namespace)


@every_chapter
def test_students_copy_is_clean(chapter, pytestconfig):
    notebook = nbformat.v4.new_notebook(cells=exercise_cells(chapter))
    config = ["--no-cache", "--stdin-filename", "exercises/copy.ipynb"]
    for command in (["check"], ["format", "--diff"]):
        ruff = subprocess.run(
            [sys.executable, "-m", "ruff", *command, *config],
            input=nbformat.writes(notebook),
            capture_output=True,
            encoding="utf-8",
            cwd=pytestconfig.rootpath,
        )
        assert ruff.returncode == 0, ruff.stdout + ruff.stderr
