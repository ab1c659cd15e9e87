"""The Sphinx extension that fits Jupyter Book to this book."""

import os
import re
import shutil
from dataclasses import dataclass, field
from pathlib import Path

import pybtex.plugin
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinxcontrib.bibtex.plugin import register_plugin
from sphinxcontrib.bibtex.style.referencing import BracketStyle
from sphinxcontrib.bibtex.style.referencing.author_year import AuthorYearReferenceStyle

from scripts.pages import ROOT, expand, notebooks
from scripts.pdf import ForPaper
from scripts.plain_markdown import SurnameFirst
from scripts.quoted_numbers import with_minus_signs


def _round_brackets() -> BracketStyle:
    return BracketStyle(left="(", right=")", sep="; ")


@dataclass
class RoundBrackets(AuthorYearReferenceStyle):
    """Cite as the notebooks do: Akaike (1974)."""

    bracket_parenthetical: BracketStyle = field(default_factory=_round_brackets)
    bracket_textual: BracketStyle = field(
        default_factory=lambda: BracketStyle(left="(", right=")")
    )


def add_launch_buttons(app: Sphinx, config: Config) -> None:
    """Turn on the Binder buttons if the build is told where the repository is."""
    url = os.environ.get("REPOSITORY_URL", "").rstrip("/").removesuffix(".git")
    if not url:
        return
    if not re.fullmatch(r"https://git(hub|lab)\.com/[\w.-]+/[\w.-]+", url):
        raise ValueError(
            f"REPOSITORY_URL is {url!r}, but the launch buttons need an address such "
            "as https://github.com/OWNER/NAME or https://gitlab.com/OWNER/NAME."
        )
    config.html_theme_options.update(
        repository_url=url,
        repository_branch=os.environ.get("REPOSITORY_REF") or "main",
        use_repository_button=True,
        launch_buttons={
            "binderhub_url": "https://mybinder.org",
            "notebook_interface": "jupyterlab",
        },
    )


def expand_blocks(app: Sphinx, docname: str, source: list[str]) -> None:
    """Expand the book's own blocks before MyST reads a page."""
    if str(app.env.doc2path(docname)).endswith(".md"):
        source[0] = expand(source[0], fold_solutions=True)


def typeset_quoted_numbers(app: Sphinx, doctree: nodes.document) -> None:
    """Give the computed numbers in the prose proper minus signs."""
    for node in doctree.findall(nodes.inline):
        if "text_plain" in node["classes"]:
            node[:] = [nodes.Text(with_minus_signs(node.astext()))]


def keep_punctuation_with_formulas(app: Sphinx, doctree: nodes.document) -> None:
    """Stop a browser from starting a line with the comma that follows a formula."""
    for formula in list(doctree.findall(nodes.math)):
        # By position: docutils would find the first text that is equal to this one.
        siblings, at = formula.parent, formula.parent.index(formula)
        after = siblings[at + 1] if at + 1 < len(siblings) else None
        if isinstance(after, nodes.Text) and (
            marks := re.match(r"[.,;:?)]+", str(after))
        ):
            joined = [formula.deepcopy(), nodes.Text(marks[0])]
            siblings[at] = nodes.inline("", "", *joined, classes=["unbroken"])
            siblings[at + 1] = nodes.Text(after[marks.end() :])


def offer_plain_notebooks(app: Sphinx, error: Exception | None) -> None:
    """Let the download button give the plain notebook, not one full of MyST."""
    if error is None and app.builder.name == "html":
        for notebook in notebooks():
            target = Path(app.outdir, "_sources", notebook.relative_to(ROOT))
            if target.parent.exists() and notebook.exists():
                shutil.copyfile(notebook, target)


def add_download_link(
    app: Sphinx, page: str, template: str, context: dict[str, object], doctree: object
) -> None:
    """The theme offers a page's notebook only when the launch buttons are on."""
    if (ROOT / f"{page}.md").exists() and (ROOT / f"{page}.ipynb").exists():
        context["ipynb_source"] = f"{page}.ipynb"


def list_the_references(
    app: Sphinx, page: str, template: str, context: dict[str, object], doctree: object
) -> None:
    """Docutils gives references a role that does not count as an item of a list."""
    if isinstance(body := context.get("body"), str):
        context["body"] = body.replace('role="doc-biblioentry"', 'role="listitem"')


def setup(app: Sphinx) -> dict[str, bool]:
    """Connect the hooks."""
    register_plugin("sphinxcontrib.bibtex.style.referencing", "round", RoundBrackets)
    pybtex.plugin.register_plugin(
        "pybtex.style.formatting", "surname_first", SurnameFirst
    )
    app.add_post_transform(ForPaper)
    app.connect("config-inited", add_launch_buttons, priority=100)
    app.connect("source-read", expand_blocks)
    app.connect("doctree-read", typeset_quoted_numbers)
    app.connect("doctree-read", keep_punctuation_with_formulas)
    app.connect("html-page-context", add_download_link, priority=100)
    app.connect("html-page-context", list_the_references)
    app.connect("build-finished", offer_plain_notebooks)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
