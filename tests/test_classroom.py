"""From a roster to grades, through the commands that an instructor types."""

import copy
import csv
import json
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import nbformat
import pytest
from openpyxl import load_workbook

from infocrit.coursework import bank
from infocrit.coursework.classroom import files, submissions
from infocrit.coursework.classroom.assignment import load
from infocrit.coursework.classroom.roster import read_roster
from infocrit.coursework.cli import main
from tests.classroom.students import cell_for, fill, kernel, right_answers

FIXTURES = Path(__file__).parent / "classroom"
PARTS = ["own.1a", "own.1b", "own.2", "own.3a", "own.3b"]
ASSIGN = "assign own.1 own.2 own.3 --questions mine.py --roster class.csv"
MOODLE = """\
Identificador,Nome completo,Status,Nota,Nota máxima,Última modificação (nota)
Participante 81,Aluna Igual,Enviado,,"10,00",-
Participante 82,Aluna Igual,Enviado,,"10,00",-
"""
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (5),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Igual, Aluna",81,007,a81,Turma A,7.00,70
"Igual, Aluna",82,008,a82,Turma A,,
"""


@pytest.fixture(scope="module")
def run():
    with kernel() as run_notebook:
        yield run_notebook


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(FIXTURES / "own_questions.py", "mine.py")
    write("class.csv", "id,name\n007,Aluna Ímpar\n008,Aluno Par\n")


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


def read(name):
    return Path(name).read_text(encoding="utf-8-sig")


def infocrit(command):
    assert main(command.split()) == 0


def refusal(command, capsys):
    assert main(command.split()) == 1
    return capsys.readouterr().err


def table(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return {next(iter(row.values())): row for row in csv.DictReader(file)}


def contents(folder):
    paths = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def handout(student, folder="week"):
    pattern = student.replace(" ", "_") + "_*"
    return nbformat.read(next(Path(folder, "handouts").glob(pattern)), 4)


def solved(student, run, changes=(), folder="week"):
    notebook = handout(student, folder)
    return run(fill(notebook, right_answers(notebook) | dict(changes)))


def hand_in(name, members):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in members.items():
            is_notebook = isinstance(content, dict)
            archive.writestr(path, json.dumps(content) if is_notebook else content)


def enter_marks(mark_for):
    book = load_workbook("week/marks.xlsx")
    for item, *_, mark, _comment, _version in book.active.iter_rows(min_row=2):
        mark.value = mark_for(item.value)
    book.save("week/marks.xlsx")


def test_a_class_of_sixty(run):
    ids = [f"{n:03}" for n in range(1, 61)]
    names = {student: f"Estudante Nº{student}ã" for student in ids}
    names["059"] = names["060"] = "Aluna Igual"
    write("class.csv", "id,name\n" + "".join(f"{s},{names[s]}\n" for s in ids))
    infocrit(f"{ASSIGN} --out last --seed old")
    infocrit(f"{ASSIGN} --out week --seed new --points own.1=4 own.2=3")
    worth = dict(zip(PARTS[:4], [2, 2, 3, 1], strict=True))
    slips = {
        "own.1a": "1 / y.mean()",
        "own.1b": '"even" if y.sum() % 2 else "odd"',
        "own.2": '""',
        "own.3a": '"Poisson: theta^S"',
    }

    # From 021 on, the bits of a student's number say which answers are wrong.
    sent, expected = {}, {}
    for n, student in enumerate(ids, start=1):
        wrong = [part for bit, part in enumerate(worth) if n > 20 and n >> bit & 1]
        changes = {part: slips[part] for part in wrong} | {"own.3b": '"No ageing."'}
        if student == "012":
            changes["own.2"] = '"2 mu +"'
        if student == "013":
            changes["own.2"] = "undefined_name"
        sent[student] = {"lista (1).ipynb": solved(student, run, changes)}
        expected[student] = {
            part: 0 if part in wrong else worth[part] for part in worth
        }

    def notebook(student):
        return sent[student]["lista (1).ipynb"]

    def copy_cell(student, label):
        notebook(student).cells.append(
            copy.deepcopy(cell_for(notebook(student), label))
        )
        notebook(student).cells[-1].id = f"copy-{len(notebook(student).cells)}"
        return notebook(student).cells[-1]

    sent["001"] = {}
    sent["002"] = {"a.ipynb": json.dumps(notebook("002"))[:500]}
    sent["003"] = sent["059"] = {"a.pdf": b"%PDF-1.7"}
    sent["004"] = {"a.ipynb": solved("004", run, folder="last")}
    sent["005"] = {"a.ipynb": notebook("030")}
    sent["006"] = {"a.ipynb": handout("006")}
    sent["007"] = {"a.ipynb": b" " * (submissions.MAX_FILE_BYTES + 1)}
    for cell in notebook("008").cells:
        cell.get("outputs", []).clear()
    cell_for(notebook("009"), "own.2").source = 'answer("own.2", "mu")'
    sent["010"]["second.ipynb"] = solved("010", run, {"own.2": '"mu"'})
    copy_cell("011", "own.2").source = 'answer("own.2", "mu")'
    run(notebook("011"))
    cell_for(notebook("014"), "own.2").outputs.clear()
    cell_for(notebook("015"), "own.2").update(cell_for(notebook("040"), "own.2"))
    # None of these is a fault.
    copy_cell("016", "own.2")
    copy_cell("016", "own.1a").source = "y.var()"
    notebook("017").cells.reverse()
    notebook("018").metadata.clear()
    notebook("018").cells.append(nbformat.v4.new_code_cell("while True: pass"))
    sent["019"] = {"renamed.txt": notebook("019"), "working.pdf": b"%PDF-1.7"}
    hand_in("inner.zip", {"work.ipynb": notebook("020")})
    sent["020"] = {"work.zip": Path("inner.zip").read_bytes()}

    members = {
        f"{names[student]}_{9000 + int(student)}_assignsubmission_file_/{name}": content
        for student in ids
        for name, content in sent[student].items()
    }
    members |= {"../../escape.txt": "hello", "__MACOSX/._a.ipynb": "junk"}
    hand_in("all.zip", members)
    infocrit("grade week all.zip")
    assert {row["total"] for row in table("week/grades.csv").values()} == {""}
    enter_marks(lambda item: 0.5 if item.startswith("own.3b") else None)
    infocrit("grade week all.zip")

    unmarkable = {
        "001": "missing",
        "002": "unreadable",
        "003": "a PDF",
        "004": "another assignment",
        "005": "another student's handout",
        "006": "no answers",
        "007": "too large",
        "008": "outputs cleared",
        "059": "a PDF",
    }
    doubtful = {
        "009": "edited but not rerun",
        "010": "two submissions; answers disagree",
        "011": "answers disagree",
        "012": "unreadable answer",
        "013": "error in the cell",
        "014": "cell not run",
        "015": "recorded in another handout",
    }
    grades = table("week/grades.csv")
    assert list(grades) == ids
    for student, row in grades.items():
        marks = {part: float(row[f"Q{part}"]) for part in worth if row[f"Q{part}"]}
        assert row["name"] == names[student]
        assert row["status"] == (unmarkable | doubtful).get(student, "marked"), student
        if student in doubtful:
            del expected[student]["own.2"]
        assert marks == ({} if student in unmarkable else expected[student]), student
        if row["status"] == "marked":
            assert float(row["total"]) == sum(marks.values()) + 0.5
        else:
            assert row["total"] == ""

    accounted = table("week/files.csv")
    assert {name.removesuffix("/work.ipynb") for name in accounted} == set(members)
    assert not list(Path.cwd().parent.rglob("escape.txt"))
    scores = [expected[s]["own.1a"] for s in ids if s not in unmarkable]
    rates = table("week/questions.csv")["Qown.1a"]
    assert float(rates["success rate"]) == round(scores.count(2) / len(scores), 3)
    assert rates["commonest slip"] == "That estimates a rate."
    assert "That estimates a rate." in read(next(Path("week/feedback").glob("021_*")))
    assert "030" not in read(next(Path("week/feedback").glob("005_*")))


def test_a_handout_holds_no_key_seed_or_verdict(run):
    infocrit(f"{ASSIGN} --out week --seed a-private-seed")
    parts = load(Path("week")).papers["007"].parts
    notebook = handout("007")
    nbformat.validate(notebook)
    secrets = ["a-private-seed", parts["own.1a"].key[:5], parts["own.2"].key]
    secrets += ["theta^n", "hazard is constant", "estimates a rate"]
    assert not [secret for secret in secrets if secret in json.dumps(notebook)]

    run(fill(notebook, {"own.2": '"mu"', "own.1b": '"seven"'}))
    shown = cell_for(notebook, "own.2").outputs[0].data["text/plain"]
    assert shown == r"own.2: Recorded. Read as $\mu$."
    summary = "".join(output.text for output in notebook.cells[-1].outputs)
    assert "Still unanswered: own.1a, own.3a, own.3b." in summary
    assert "Could not be read: own.1b." in summary


def test_the_seed_fixes_the_handouts_and_a_late_student_changes_none():
    for folder, seed in (("week", "a"), ("same", "a"), ("other", "b")):
        infocrit(f"{ASSIGN} --out {folder} --seed {seed}")
    before = contents("week/handouts")
    assert before == contents("same/handouts") != contents("other/handouts")
    assert right_answers(handout("007")) != right_answers(handout("008"))
    write("class.csv", "id,name\n001,Aluna Tardia\n008,Aluno Par\n007,Aluna Ímpar\n")
    infocrit(f"{ASSIGN} --out week")
    infocrit(f"{ASSIGN} --out fresh --seed a")
    assert contents("week/handouts") == contents("fresh/handouts")
    assert before.items() < contents("week/handouts").items()


def test_assign_says_what_has_no_variants(capsys):
    infocrit(f"{ASSIGN} --out week")
    assert "the same for every student: own.3." in capsys.readouterr().out


def test_assign_overwrites_nothing(capsys):
    infocrit(f"{ASSIGN} --out week")
    write("week/handouts/007_Aluna_Ímpar.ipynb", "edited")
    before = contents("week")
    infocrit(f"{ASSIGN} --out week")
    assert "seed" in refusal(f"{ASSIGN} --out week --seed other", capsys)
    assert "questions" in refusal("assign 2.1 --roster class.csv --out week", capsys)
    assert "already holds" in refusal(f"{ASSIGN} --out .", capsys)
    write("class.csv", "id,name\n7,Aluna Ímpar\n")
    assert "leading zeros" in refusal(f"{ASSIGN} --out week", capsys)
    assert contents("week") == before


def test_an_interrupted_run_is_finished_by_the_next(monkeypatch):
    infocrit(f"{ASSIGN} --out whole --seed a")
    syncs = iter(range(3))

    def interrupt_the_fourth(descriptor):
        if next(syncs, None) is None:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(files.os, "fsync", interrupt_the_fourth)
        assert main(f"{ASSIGN} --out week --seed a".split()) == 130
    infocrit(f"{ASSIGN} --out week")
    assert contents("week") == contents("whole")


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_git_ignores_the_assignment():
    infocrit(f"{ASSIGN} --out week")
    subprocess.run(["git", "init", "-q"], check=True)
    untracked = subprocess.check_output(["git", "status", "-s"], encoding="utf-8")
    assert "class.csv" in untracked
    assert "week" not in untracked


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("id,name\n007,João Teste\n", "utf-8-sig"),
        ("Turma A\n\nMatrícula;Nome\r\n007;João Teste\r\n;\r\nTotal;1\r\n", "cp1252"),
        ("First name\tLast name\tID number\nJoão\tTeste\t007\n", "utf-16"),
    ],
)
def test_rosters_as_people_save_them(text, encoding):
    Path("class.csv").write_bytes(text.encode(encoding))
    assert read_roster(Path("class.csv")).names == {"007": "João Teste"}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("id,name\n007,A\n008,B\n007,C\n", "Duplicate id.*007"),
        ("id,name\n007,A\n,B\n", "'B' is blank"),
        ("id,name\n2.02E+11,A\n", "rounded"),
        ("code,name\n007,A\n", "--id-column"),
    ],
)
def test_a_bad_roster_is_refused_with_the_cause(text, reason):
    write("class.csv", text)
    with pytest.raises(ValueError, match=reason):
        read_roster(Path("class.csv"))


def test_moodles_worksheet_is_filled_in(run):
    write("class.csv", MOODLE)
    infocrit(f"{ASSIGN} --out week")
    notebook = solved("Participante 81", run, {"own.2": '"mu"'})
    names = [f"Aluna Igual_{n}_assignsubmission_file_a.ipynb" for n in (81, 82)]
    hand_in("all.zip", dict.fromkeys(names, notebook))
    infocrit("grade week all.zip")
    enter_marks(lambda item: "0,5" if item.startswith("own.3b") else None)
    infocrit("grade week all.zip")
    assert read("week/moodle-grades.csv").splitlines() == [
        MOODLE.splitlines()[0],
        'Participante 81,Aluna Igual,Enviado,"7,00","10,00",-',
    ]
    status = table("week/grades.csv")["Participante 82"]["status"]
    assert status == "another student's handout"
    for kind in ("handouts", "feedback"):
        with zipfile.ZipFile(f"week/moodle-{kind}.zip") as archive:
            pieces = [name.split("_")[1:4] for name in archive.namelist()]
        assert pieces == [[n, "assignsubmission", "file"] for n in ("81", "82")]


def test_canvas_gets_its_own_columns(run):
    write("class.csv", CANVAS)
    infocrit(f"{ASSIGN} --out week --title Week3")
    hand_in(
        "all.zip",
        {
            "igualaluna_LATE_81_5501_lista.ipynb": solved("81", run),
            "igualaluna_82_5502_lista.pdf": b"%PDF-1.7",
        },
    )
    infocrit("grade week all.zip")
    enter_marks(lambda item: 1 if item.startswith("own.3b") else None)
    infocrit("grade week all.zip")
    assert read("week/canvas-grades.csv").splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Week3",
        "Points Possible,,,,,5",
        '"Igual, Aluna",81,007,a81,Turma A,5.0',
    ]
    assert table("week/files.csv")["igualaluna_82_5502_lista.pdf"]["student"] == "82"


def test_canvas_grades_take_the_gradebooks_points(run):
    write("class.csv", CANVAS)
    infocrit(f"{ASSIGN} --out week --title quiz --points own.3b=0")
    write("in/a.ipynb", json.dumps(solved("81", run, {"own.2": '"mu"'})))
    infocrit("grade week in")
    columns = [
        line.split(",")[-1] for line in read("week/canvas-grades.csv").split("\n")
    ]
    assert columns == ["Quiz (5)", "10.0", "7.5", ""]


def test_a_parts_hand_mark_keeps_its_share_when_points_change(run):
    infocrit(f"{ASSIGN} --out week")
    write("in/a.ipynb", json.dumps(solved("007", run)))
    infocrit("grade week in")
    enter_marks({"own.3b for 007": 0.5, "total for 008": 0}.get)
    totals = []
    for option in ("--points own.3b=6", "", "--points own.3b=0"):
        infocrit(f"grade week in {option}")
        totals.append([row["total"] for row in table("week/grades.csv").values()])
    assert totals == [["7", "0"], ["7", "0"], ["4", "0"]]
    assert table("week/questions.csv")["Qown.3b"]["right"] == "0"


@pytest.mark.parametrize(
    ("old", "new", "total"),
    [
        ("total for 007,4,5", "total for 007,6,8", "6"),
        ("total for 007,4,", "total for 007,6,8", "6"),
        ("own.2 for 007,0.5,", "own.2 for 007,0.5,1", "5"),
    ],
)
def test_a_mark_that_new_points_would_distort_stops_the_run(
    run, capsys, old, new, total
):
    infocrit(f"{ASSIGN} --out week")
    write("in/a.ipynb", json.dumps(solved("007", run)))
    write("week/marks.csv", f"item,mark,out of\n{old}\nown.3b for 007,0,\n")
    infocrit("grade week in")
    before = contents("week")
    assert "'out of'" in refusal("grade week in --points own.2=4", capsys)
    assert "grade" in refusal(f"{ASSIGN} --out week --points own.2=4", capsys)
    assert contents("week") == before
    write("week/marks.csv", read("week/marks.csv").replace(old, new))
    infocrit("grade week in --points own.2=4")
    assert table("week/grades.csv")["007"]["total"] == total


@pytest.mark.parametrize("first", ["in/x.txt", "in/008.pdf"])
def test_late_work_is_not_dropped_by_a_later_run(run, capsys, first):
    infocrit(f"{ASSIGN} --out week")
    write(first, "%PDF")
    write("late.ipynb", json.dumps(solved("008", run)))
    infocrit("grade week in late.ipynb")
    before = contents("week")
    assert "late.ipynb (008)" in refusal("grade week in", capsys)
    assert contents("week") == before
    infocrit("grade week in --forget")
    assert table("week/grades.csv")["008"]["Qown.2"] == ""


def test_hand_marks_last_until_the_answer_changes(run, capsys):
    infocrit(f"{ASSIGN} --out week")
    write("in/a.ipynb", json.dumps(solved("007", run, {"own.3b": '"First."'})))
    infocrit("grade week in")
    enter_marks(lambda item: 9)
    assert "from 0 to 1" in refusal("grade week in", capsys)
    enter_marks({"own.3b for 007": 0.5, "total for 008": 0}.get)
    write("week/marks.csv", "item;mark;comment\nown.2 for 007;0,25;See me\n")
    for _ in range(2):
        infocrit("grade week in")
        grades = table("week/grades.csv")
        assert [float(row["total"]) for row in grades.values()] == [3.75, 0]
    assert "See me" in read("week/feedback/007_Aluna_Ímpar.html")

    write("in/a.ipynb", json.dumps(solved("007", run, {"own.3b": '"Second."'})))
    write("in/late.ipynb", json.dumps(solved("008", run)))
    infocrit("grade week in")
    assert [row["total"] for row in table("week/grades.csv").values()] == ["", ""]
    marks = [row[5] for row in load_workbook("week/marks.xlsx").active.values]
    assert marks == ["mark", 0.5, 0, None, None]


def test_an_edited_result_is_kept_when_it_is_replaced(run):
    infocrit(f"{ASSIGN} --out week")
    write("in/a.ipynb", json.dumps(solved("007", run)))
    infocrit("grade week in")
    write("week/grades.csv", "my edits")
    infocrit("grade week in")
    assert read("week/previous/1/grades.csv") == "my edits"


def test_mending_a_key_is_one_command(run, capsys):
    right = read("mine.py")
    write("mine.py", right.replace("{2 * k} mu", "{k} mu"))
    infocrit(f"{ASSIGN} --out week")
    write("in/a.ipynb", json.dumps(solved("007", run)))
    write("mine.py", right)
    scores = []
    for option in ("", "--mend", ""):
        infocrit(f"grade week in {option}")
        scores.append(float(table("week/grades.csv")["007"]["Qown.2"]))
    assert scores == [0, 1, 1]
    assert "Keys that changed: own.2." in capsys.readouterr().out
    write("mine.py", right.replace("integers(3, 900)", "integers(1000, 2000)"))
    assert "handed out" in refusal("grade week in --mend", capsys)


def test_a_late_student_gets_the_mended_key():
    right = read("mine.py")
    write("mine.py", right.replace("{2 * k} mu", "{k} mu"))
    write("fixes.py", right + "\ndel poisson_mean, lifetimes\n")
    infocrit(f"{ASSIGN} --out week")
    write("in/a.pdf", "%PDF")
    infocrit("grade week in --mend --questions fixes.py")
    write("class.csv", "id,name\n009,Aluna Tardia\n")
    infocrit(f"{ASSIGN} --out week")
    part = load(Path("week")).papers["009"].parts["own.2"]
    assert part.mark(right_answers(handout("009"))["own.2"].strip("'"))


def test_a_fault_in_a_question_file_is_traced_to_its_line(capsys):
    write("mine.py", "\nundefined_name\n")
    assert "line 2: NameError" in refusal(f"{ASSIGN} --out week", capsys)
    write("mine.py", "\n\ndef (\n")
    assert "mine.py, line 3" in refusal(f"{ASSIGN} --out week", capsys)


def marked(notebook, label):
    """The status and one part's points, when this is the only submission."""
    write("in/a.ipynb", json.dumps(notebook))
    infocrit("grade week in")
    row = table("week/grades.csv")["007"]
    return row["status"].removesuffix("written answer").strip("; "), row[f"Q{label}"]


@pytest.mark.parametrize(
    ("edited", "stale"),
    [
        ("total = y.sum()\nx = total / 7", True),
        ("total = y.max()\nx = total / 8", True),
        ("total=y.sum()  # A comment.\nx = total / 8\nz = 2 * x", False),
        ("", False),
    ],
)
def test_working_edited_after_its_answer_ran(run, edited, stale):
    infocrit(f"{ASSIGN} --out week")
    notebook = fill(handout("007"), {"own.1a": "x"})
    working = nbformat.v4.new_code_cell("total = y.sum()\nx = total / 8")
    notebook.cells.insert(notebook.cells.index(cell_for(notebook, "own.1a")), working)
    notebook.cells.append(nbformat.v4.new_code_cell("x = 'used again, later'"))
    run(notebook)
    working.source = edited
    expected = ("working edited but answer not rerun", "") if stale else ("", "0")
    assert marked(notebook, "own.1a") == expected


@pytest.mark.parametrize(
    ("source", "status"),
    [
        ('x = y.mean()\nanswer("own.1a", "")', "working but no answer"),
        ('answer("own.1a", "")  # 41.5', "working but no answer"),
        ("y.mean()", "answer cell missing"),
        ('answer("own.1a", 41,5)', "unreadable answer"),
        ('answer("own.1a", y.mean)', "unreadable answer"),
    ],
)
def test_a_misplaced_answer_is_not_a_zero(run, source, status):
    infocrit(f"{ASSIGN} --out week")
    notebook = fill(handout("007"), {"own.2": '"mu"'})
    cell_for(notebook, "own.1a").source = source
    assert marked(run(notebook), "own.1a") == (status, "")


def test_a_zero_for_the_blank_copy_does_not_outlive_it(run):
    infocrit(f"{ASSIGN} --out week")
    assert marked(handout("007"), "own.2") == ("no answers", "")
    enter_marks({"total for 007": 0}.get)
    assert marked(solved("007", run), "own.2") == ("", "1")
    assert table("week/grades.csv")["007"]["total"] == ""


def test_students_text_stays_text(run):
    text = '=HYPERLINK("x") <script>alert(1)</script> $a$ \x07'
    write("class.csv", "id,name\n../007,=1+<b>1</b>\n")
    infocrit(f"{ASSIGN} --out week")
    notebook = solved("007", run, {"own.3b": repr(text), "own.2": repr(text)})
    hand_in("all.zip", {"a.ipynb": notebook, "@SUM(1).pdf": b"%PDF"})
    infocrit("grade week all.zip")
    assert table("week/grades.csv")["../007"]["name"] == "'=1+<b>1</b>"
    assert "'@SUM(1).pdf" in table("week/files.csv")
    for name in ("marks", "grades"):
        sheets = load_workbook(f"week/{name}.xlsx")
        cells = [cell for sheet in sheets for row in sheet for cell in row]
        assert {c.data_type for c in cells if str(c.value).startswith("=")} == {"s"}
    (page,) = Path("week/feedback").iterdir()
    assert "&lt;script&gt;" in read(page)
    assert not re.search("<script|<b>", read(page))


def test_the_sheet_needs_no_network_and_only_its_key_has_answers():
    infocrit(f"{ASSIGN} --out week")
    sheet, key = read("week/sheet.html"), read("week/sheet-key.html")
    assert "<math" in sheet
    assert not re.search(r"src=|href=|url\(|\$", sheet + key)
    assert "hazard is constant" in key
    assert "hazard is constant" not in sheet


def test_a_format_1_assignment_is_marked_without_the_bank(monkeypatch, capsys):
    """These files are frozen: a later release must mark them as the first did."""
    monkeypatch.delattr(bank, "exercises")
    Path("mine.py").unlink()
    stored = read(FIXTURES / "format1" / "assignment.json")
    write("week/assignment.json", stored)
    write("in/a.ipynb", read(FIXTURES / "format1" / "submission.json"))
    infocrit("grade week in")
    row = table("week/grades.csv")["007"]
    assert [row[f"Q{part}"] for part in PARTS] == ["0", "1", "1", "1", ""]
    assert "That estimates a rate." in read("week/questions.csv")

    write("week/assignment.json", stored.replace('"format": 1', '"format": 2'))
    assert "format 2" in refusal("grade week in", capsys)


def test_unusable_submissions_are_refused(monkeypatch, capsys):
    infocrit(f"{ASSIGN} --out week")
    write("cut.zip", "PK")
    assert "not a whole zip" in refusal("grade week cut.zip", capsys)
    assert "blank handouts" in refusal("grade week .", capsys)
    monkeypatch.setattr(submissions, "MAX_FILES", 1)
    hand_in("all.zip", {"a": "", "b": ""})
    assert "more than 1 files" in refusal("grade week all.zip", capsys)


def test_list_shows_the_book_and_own_questions(capsys):
    infocrit("list 2 --questions mine.py")
    rows = {
        line.split()[0]: line.split() for line in capsys.readouterr().out.splitlines()
    }
    assert rows["2.1"][2] == "yes"
    assert rows["own.3"] == ["own.3", "medium", "no", "2", "1", "Lifetimes"]
