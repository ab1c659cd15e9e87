"""The committed notebooks match their sources. Nothing is executed here."""

import re

import nbformat
import pytest

from scripts import quoted_numbers
from scripts.drafts import draft
from scripts.pages import ROOT, notebooks

REGENERATE = "run `make notebooks`"


@pytest.fixture(params=notebooks(), ids=lambda p: f"{p.parent.name}/{p.stem}")
def path(request):
    return request.param


@pytest.fixture
def notebook(path):
    return nbformat.read(path, as_version=4)


def cells(notebook, kind):
    return [cell for cell in notebook.cells if cell.cell_type == kind]


def test_every_notebook_has_a_source():
    found = {
        path
        for folder in ("chapters", "solutions", "exercises")
        for path in (ROOT / folder).rglob("*.ipynb")
        if ".ipynb_checkpoints" not in path.parts
    }
    assert found == set(notebooks())


def test_notebook_is_current(path, notebook):
    expected = draft(path)
    for new, old in zip(expected.cells, notebook.cells, strict=False):
        if "quoted" in old.metadata:
            new.metadata["quoted"] = old.metadata["quoted"]
    quoted_numbers.fill(expected)

    def sources(book):
        return [(cell.cell_type, cell.source, cell.metadata) for cell in book.cells]

    assert sources(notebook) == sources(expected), REGENERATE


def test_outputs_are_stored(notebook):
    # nbval skips a cell that has no execution count, and compares the others.
    code = cells(notebook, "code")
    counts = [cell.execution_count for cell in code]
    assert counts == list(range(1, len(code) + 1)), REGENERATE
    assert not code or any(cell.outputs for cell in code), REGENERATE


def test_no_cell_escapes_nbval(notebook):
    for cell in cells(notebook, "code"):
        marks = " ".join([cell.source, *cell.metadata.get("tags", [])]).lower()
        assert not re.search(r"nbval|pytest_validate|raises-exception", marks)


def test_outputs_are_fit_to_read(notebook):
    raw = r" at 0x|np\.(float|int)\d|np\.(True|False)_|<Axes|<Figure|dtype: |^array\("
    for cell in cells(notebook, "code"):
        for output in cell.outputs:
            assert output.get("name") != "stderr", output.text
            data = output.get("data", {"text/plain": output.get("text", "")})
            if set(data) == {"text/plain"}:
                assert not re.search(raw, data["text/plain"], re.M), cell.source
                assert data["text/plain"].count("\n") <= 20, cell.source
            assert data.get("text/html", "").count("<tr") <= 20, cell.source


def test_figures_have_a_caption_alt_text_and_labels(notebook):
    for cell in cells(notebook, "code"):
        for output in cell.outputs:
            if "image/png" in output.get("data", {}):
                assert cell.metadata["mystnb"]["figure"]["caption"]
                alt = cell.metadata["mystnb"]["image"]["alt"]
                assert len(alt) > 40 and "{eval}" not in alt and "$" not in alt
                panels = re.findall(
                    r"^  (\S.*) against (.+)", output.data["text/plain"], re.M
                )
                assert panels, "call plotting.use_style() first"
                if "diagram" not in cell.metadata.get("tags", []):
                    assert any(y != "y" for y, _ in panels), cell.source
                    assert any(x != "x" for _, x in panels), cell.source


def test_prose_is_plain_and_its_links_lead_somewhere(path, notebook):
    for cell in cells(notebook, "markdown"):
        assert not re.search(r"\{(eval|cite:.)\}|^:::", cell.source, re.M)
        for target in re.findall(r"\]\(([\w./]+\.(?:ipynb|md))\)", cell.source):
            assert (path.parent / target).resolve() in notebooks(), target


def test_no_quoted_number_stands_inside_a_formula(path):
    # There the site would print the expression itself.
    for cell in cells(draft(path), "markdown"):
        marked = quoted_numbers.EVAL.sub("\0", cell.source)
        marked = re.sub(r"`[^`]*`|\\\$", "", marked)
        formulas = re.findall(r"\$\$.*?\$\$|\$.*?\$", marked, re.S)
        assert not [formula for formula in formulas if "\0" in formula]
