"""Load every page of the built site in Chromium, at desktop and phone width."""

import os
import re
import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from threading import Thread

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from scripts.pages import ROOT

SITE = ROOT / "_build" / "html"
CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium")
PAGES = [
    str(PurePosixPath(name).with_suffix(".html"))
    for name in re.findall(
        r"(?:file|root): (\S+)", (ROOT / "_toc.yml").read_text("utf-8")
    )
]
DESKTOP, PHONE = 1280, 360

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def address():
    assert (SITE / "index.html").exists(), "run `make book` first"
    handler = partial(QuietHandler, directory=SITE)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="module")
def tab():
    """One tab for all pages, which keeps MathJax cached, and what goes wrong in it."""
    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=[offline])
        page, errors, requests = browser.new_page(), [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on(
            "console",
            lambda m: m.type == "error" and errors.append(f"{m.text} {m.location}"),
        )
        yield page, errors, requests


@pytest.fixture
def visit(tab, address):
    """Open a page, and fail afterwards on any error or outside request."""
    page, errors, requests = tab
    errors.clear()
    requests.clear()

    def open_page(name, width, colours="light"):
        page.emulate_media(color_scheme=colours)
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(address + name)
        page.evaluate("window.MathJax?.startup?.promise.then(() => null)")
        page.evaluate(
            "document.querySelectorAll('article details').forEach(d => d.open = true)"
        )
        return page

    yield open_page
    assert [url for url in requests if not url.startswith(address)] == []
    assert errors == []


def check_rendering(page):
    # MathJax marks bad syntax as an error, but only paints an unknown macro red.
    errors = page.locator("merror, mtext[mathcolor=red]")
    assert errors.all_text_contents() == []
    assert page.locator("article .math:not(:has(mjx-container))").count() == 0
    prose = page.evaluate(
        """() => {
            const copy = document.querySelector('article').cloneNode(true);
            const notProse = 'pre, code, style, mjx-container';
            copy.querySelectorAll(notProse).forEach(e => e.remove());
            return copy.textContent;
        }"""
    )
    assert re.findall(r".{0,30}(?:\$|\{eval\}|:::|\\[a-z]{3}).{0,30}", prose) == []
    # An inline formula scrolls if it is too wide for its box, and only then.
    misfits = page.evaluate(
        """() => [...document.querySelectorAll('span.math')].filter(e => {
            const wide = e.firstElementChild.offsetWidth > e.clientWidth
                || e.querySelector('mjx-math').offsetWidth > e.clientWidth;
            return wide
                ? getComputedStyle(e).overflowX !== 'auto'
                : e.scrollWidth > e.clientWidth + 1;
        }).map(e => e.textContent)"""
    )
    assert misfits == []
    width = page.evaluate("document.documentElement.scrollWidth")
    assert width <= page.viewport_size["width"]


def check_accessibility(page):
    # MathJax's own markup would take most of axe's time. Keep each formula's box.
    page.evaluate(
        """() => {
            const formulas = [...document.querySelectorAll('mjx-container')];
            const widths = formulas.map(e => e.firstElementChild.offsetWidth);
            formulas.forEach((e, i) => e.innerHTML =
                `<span style="display: inline-block; width: ${widths[i]}px">x</span>`);
        }"""
    )
    # Unfolded code fades in, and has too little contrast until it has arrived.
    page.evaluate("document.getAnimations().forEach(animation => animation.finish())")
    # Preloading asks for stylesheets at addresses that the page never uses.
    options = {"preload": False, "resultTypes": ["violations"]}
    found = Axe().run(page, "article", options).response["violations"]
    serious = [v for v in found if v["impact"] in ("serious", "critical")]
    assert [(v["id"], v["nodes"][0]["html"][:200]) for v in serious] == []


def menu_entry(page):
    return page.locator(".bd-links li.current > a:visible").first


# A class each, so that xdist runs the two side by side.
@pytest.mark.parametrize("name", PAGES)
class TestDesktop:
    def test_page_in_dark_mode(self, visit, name):
        page = visit(name, DESKTOP, "dark")
        check_rendering(page)
        check_accessibility(page)
        expect(menu_entry(page)).to_be_visible()


@pytest.mark.parametrize("name", PAGES)
class TestPhone:
    def test_page(self, visit, name):
        page = visit(name, PHONE)
        check_rendering(page)
        check_accessibility(page)
        expect(menu_entry(page)).to_be_hidden()
        page.locator("button.primary-toggle:visible").click()
        expect(menu_entry(page)).to_be_visible()


@pytest.mark.parametrize(
    ("word", "chapter"), [("AICc", "10_aic"), ("Laplace", "11_bic")]
)
def test_search_finds_the_chapter(visit, word, chapter):
    page = visit(f"search.html?q={word}", DESKTOP)
    link = page.locator(f"#search-results a[href*='chapters/{chapter}']")
    expect(link.first).to_be_visible(timeout=30_000)


@pytest.mark.parametrize("name", PAGES)
def test_launch_button_is_right_or_absent(name):
    html = (SITE / name).read_text(encoding="utf-8")
    links = re.findall(r'href="(https://mybinder\.org/v2[^"]+)"', html)
    notebook = PurePosixPath(name).with_suffix(".ipynb")
    repository = os.environ.get("REPOSITORY_URL")
    if repository and (ROOT / notebook).exists():
        (link,) = links
        assert repository.split("/")[3] in link
        assert link.endswith(f"?urlpath=lab/tree/{notebook}")
    else:
        assert links == []
