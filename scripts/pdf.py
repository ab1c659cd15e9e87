"""Adapt the pages to paper, where nothing folds and HTML does not exist."""

import re
from typing import Any

from bs4 import BeautifulSoup, Tag
from docutils import nodes
from sphinx import addnodes
from sphinx.transforms.post_transforms import SphinxPostTransform

from scripts.quoted_numbers import with_minus_signs

SUMMARY = re.compile(r"<summary>(.*?)</summary>")
ALIGNED = re.compile(r"\\displaystyle \\begin\{aligned\}(.*)\\end\{aligned\}", re.S)
REASON = re.compile(r"(?: \\\\\n&\\quad \{\\small .*\})+")
IN_PRINT = (
    "This is the printed form of a website and its notebooks. Code that the site folds "
    "away is left out, and hints and answers are printed in full. To follow a "
    "“Try it”, or to have an answer checked, open the notebook. In the solutions, "
    "a line marked “Right” is the checker confirming the answer that the code reached."
)


class ForPaper(SphinxPostTransform):
    """Make one printed book of the pages, which Sphinx has joined into one tree."""

    default_priority = 700
    formats = ("latex",)

    def run(self, **kwargs: Any) -> None:
        contents = self.env.tocs[self.config.root_doc].findall(addnodes.toctree)
        _divide_into_parts(self.document, [part["caption"] for part in contents])
        for page in list(self.document.findall(addnodes.start_of_file)):
            section = page.next_node(nodes.section)
            if page["docname"].startswith("exercises/"):
                _open_exercises(page.parent, section)
            elif page["docname"].startswith("solutions/"):
                # On a new sheet, so that the exercises can be handed out alone.
                page.insert(0, _latex(r"\clearpage"))
                _drop_directions(section[1])
            elif page["docname"].endswith("/references"):
                # LaTeX gives the bibliography a heading of its own.
                page[:] = section[1:]
        for link in list(self.document.findall(nodes.reference)):
            _add_page_number(link)
        for cell in list(self.document.findall(nodes.container)):
            if "tag_hide-input" in cell["classes"]:
                _drop_code(cell)
        for formula in self.document.findall(nodes.math_block):
            _fit_derivation(formula)
        for raw in list(self.document.findall(nodes.raw)):
            if "<summary>Worked solution" in raw.astext():
                _drop_statement(raw.parent)
        for raw in list(self.document.findall(nodes.raw)):
            if summary := SUMMARY.search(raw.astext()):
                _unfold(raw, summary[1])
            elif "<table" in raw.astext():
                raw.replace_self(_table(raw.astext()))
            elif "text_html" in raw["classes"]:
                text = BeautifulSoup(raw.astext(), "html.parser").get_text()
                raw.replace_self(nodes.paragraph("", "", nodes.emphasis(text=text)))
        for rubric in list(self.document.findall(nodes.rubric)):
            # In a docstring, this heading would outweigh the function's name.
            if rubric.astext() == "Examples":
                rubric.parent.remove(rubric)


def _latex(source: str) -> nodes.raw:
    return nodes.raw("", f"\n{source}\n", format="latex")


def _divide_into_parts(document: nodes.document, captions: list[str]) -> None:
    """Make the welcome page a preface, or its sections would be chapters 1 to 3."""
    welcome = document.next_node(nodes.section)
    while sections := [node for node in welcome if isinstance(node, nodes.section)]:
        title, *body = sections[0]
        heading = nodes.rubric("", title.astext())
        welcome.replace(sections[0], [heading, *body])
    preface = r"\chapter*{Preface}\addcontentsline{toc}{chapter}{Preface}"
    welcome.insert(1, _latex(preface + r"\markboth{Preface}{}"))
    parts = [node for node in welcome if "toctree-wrapper" in node["classes"]]
    note = [nodes.rubric("", "On paper"), nodes.paragraph(text=IN_PRINT)]
    welcome.insert(welcome.index(parts[0]), note)
    for part, caption in zip(parts, captions, strict=True):
        _, numbered, name = caption.partition(". ")
        entry = rf"\phantomsection\addcontentsline{{toc}}{{part}}{{{caption}}}"
        appendix = rf"\clearpage\appendix{entry}"
        part.insert(0, _latex(rf"\part{{{name}}}" if numbered else appendix))


def _open_exercises(contents: nodes.Element, page: nodes.section) -> None:
    """Put the chapter's own introduction in place of the notebook's instructions."""
    page[1:] = [
        node
        for node in page
        if isinstance(node, nodes.section) and node.astext().startswith("Exercise ")
    ]
    for exercise in page.children[2:]:
        # Prefer to end a page between exercises, to keep each with its data.
        page.insert(page.index(exercise), _latex(r"\filbreak"))
    last = contents.previous_sibling()
    if isinstance(last, nodes.section) and last[0].astext() == "Exercises":
        contents.parent.remove(last)
        page[1:1] = last[1:]


def _drop_directions(opening: nodes.Element) -> None:
    """Drop the sentences that lead round the site. Any after them set notation."""
    links = [k for k, node in enumerate(opening) if isinstance(node, nodes.reference)]
    if links and links[-1] + 1 < len(opening):
        end, *rest = opening[links[-1] + 1 :]
        opening[:] = [nodes.Text(end.astext().partition(".")[2].lstrip()), *rest]


def _add_page_number(link: nodes.reference) -> None:
    """Say where a link leads, unless its text does, as in "chapter 3"."""
    target = re.fullmatch(r"%((?:chapters|solutions)/[^#]+)", link.get("refuri", ""))
    if target and not re.search(r"\d", link.astext()):
        page = rf" (p.~\pageref{{\detokenize{{{target[1]}::doc}}}})"
        after = link.parent.index(link) + 1
        link.parent.insert(after, nodes.raw("", page, format="latex"))


def _drop_code(cell: nodes.container) -> None:
    """Leave the bare output, so that a formula stays with the text that leads to it."""
    outputs = [part for part in cell.children if "cell_output" in part["classes"]]
    cell[:] = outputs
    if outputs and isinstance(outputs[0].next_node(), nodes.math_block):
        cell.parent.replace(cell, outputs[0].children)


def _fit_derivation(formula: nodes.math_block) -> None:
    """Rejoin reasons that were wrapped for a phone, and let a page end after one."""
    if not (aligned := ALIGNED.fullmatch(formula.astext().strip())):
        return
    rows = REASON.sub(_reason, aligned[1].strip())
    formula[:] = [nodes.Text(f"\\begin{{align*}}\n{rows}\n\\end{{align*}}")]
    formula["nowrap"] = True


def _reason(rows: re.Match[str]) -> str:
    words = r"\ ".join(re.findall(r"\\small (.*)\}", rows[0]))
    return rf" \\ &\quad \text{{\small${words}$}} \displaybreak[0]"


def _unfold(opening: nodes.raw, summary: str) -> None:
    """Run a fold's title into its first paragraph."""
    title = [nodes.strong(text=f"{summary}."), nodes.Text(" ")]
    first = opening.next_node(descend=False, siblings=True)
    if isinstance(first, nodes.paragraph):
        first[:0] = title
    else:
        opening.replace_self(nodes.paragraph("", "", *title))


def _drop_statement(section: nodes.Element) -> None:
    """The exercises stand a page or two earlier, so a solution starts at its answer."""
    starts = re.compile("<summary>(Answer|Worked solution)")
    while not (
        isinstance(section[1], nodes.raw) and starts.search(section[1].astext())
    ):
        del section[1]


def _table(html: str) -> list[nodes.Element]:
    soup = BeautifulSoup(html, "html.parser")
    head, body = (
        nodes.thead("", *map(_row, soup.select("thead tr"))),
        nodes.tbody("", *map(_row, soup.select("tbody tr"))),
    )
    columns = [nodes.colspec(colwidth=1) for _ in body[0].children]
    parts = [part for part in (head, body) if len(part)]
    # Labels to the left, and numbers to the right.
    spec = "".join(
        "l" if cell.name == "th" else "r"
        for cell in soup.select("tbody tr")[0].select("th, td")
    )
    return [
        addnodes.tabular_col_spec(spec=spec),
        nodes.table("", nodes.tgroup("", *columns, *parts, cols=len(columns))),
    ]


def _row(line: Tag) -> nodes.row:
    row = nodes.row()
    for cell in line.select("th, td"):
        text = with_minus_signs(cell.get_text().strip())
        below = int(str(cell.get("rowspan", "1"))) - 1
        # Repeated, since a spanning head would seem to belong to its last column.
        for _ in range(int(str(cell.get("colspan", "1")))):
            row += nodes.entry("", nodes.paragraph(text=text), morerows=below)
    return row
