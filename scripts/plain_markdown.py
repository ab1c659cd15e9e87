"""Rewrite the book's few MyST constructs as Markdown that JupyterLab displays."""

import re
from functools import cache

from pybtex.database import BibliographyData, parse_file
from pybtex.richtext import Text
from pybtex.style.formatting.plain import Style

from scripts.pages import ROOT

ADMONITION = re.compile(
    r"^:::\{admonition\} ([^\n]+)\n(?::class: [^\n]+\n)?(.*?)\n:::$", re.M | re.S
)
CITATION = re.compile(r"\{cite:([tp])\}`([^`]+)`")
PAGE_LINK = re.compile(r"(\]\([\w./]+)\.md\)")
UNSUPPORTED = re.compile(
    r"^(?::::|```)\{.*|(?<![^\s(])\{(?!eval\})[\w:]+\}`\S.*|^\(\S+\)=$", re.M
)


def plain(text: str) -> str:
    """Rewrite boxes, citations and links. Computed numbers are filled in later."""
    text = ADMONITION.sub(_quotation, text)
    text = CITATION.sub(_citation, text)
    text = PAGE_LINK.sub(r"\1.ipynb)", text)
    if found := UNSUPPORTED.search(text):
        raise ValueError(f"A plain notebook cannot show this MyST: {found[0]}")
    return text


class SurnameFirst(Style):
    """List works as they are cited and sorted, by surname."""

    default_name_style = "lastfirst"


def reference_list(text: str) -> str:
    """List the works that a page cites, or give nothing if it cites none."""
    keys = {key for _, group in CITATION.findall(text) for key in _keys(group)}
    works = SurnameFirst().format_bibliography(_bibliography(), keys)
    items = "\n".join(f"- {work.text.render_as('text')}" for work in works)
    return f"## References\n\n{items}" if keys else ""


def _quotation(box: re.Match[str]) -> str:
    lines = [f"**{box[1]}**", "", *box[2].strip().splitlines()]
    # JupyterLab reads the quotation marks inside a displayed formula as "greater than".
    body = re.sub(r"\$\$.*?\$\$", _one_line, "\n".join(lines), flags=re.S)
    return "\n".join(f"> {line}".rstrip() for line in body.splitlines())


def _one_line(formula: re.Match[str]) -> str:
    return " ".join(formula[0].split())


def _citation(role: re.Match[str]) -> str:
    works = [_authors_and_year(key) for key in _keys(role[2])]
    if role[1] == "t":
        return ", ".join(f"{authors} ({year})" for authors, year in works)
    return "(" + "; ".join(f"{authors}, {year}" for authors, year in works) + ")"


def _keys(group: str) -> list[str]:
    return [key.strip() for key in group.split(",")]


def _authors_and_year(key: str) -> tuple[str, str]:
    entry = _bibliography().entries[key]
    names = [
        Text.from_latex(" ".join(p.prelast_names + p.last_names)).render_as("text")
        for p in entry.persons["author"]
    ]
    authors = " and ".join(names) if len(names) < 3 else f"{names[0]} et al."
    return authors, entry.fields["year"]


@cache
def _bibliography() -> BibliographyData:
    return parse_file(ROOT / "chapters" / "references.bib", encoding="utf-8")
