"""Headless Chromium on a real server. Import the fixtures that a test module needs:

    from tests.browser import chromium, page, site  # noqa: F401

`page.goto("/")` opens the site. A test fails if its page logs an error or asks another host for anything.
"""

import shutil
import threading
from contextlib import contextmanager
from dataclasses import dataclass

import pytest
from flask import Flask
from playwright.sync_api import expect, sync_playwright

from termloom.navigator import create_app
from termloom.navigator.server import Server
from termloom.workspace import Workspace
from tests.needs import need

# Chromium and htmx log each refusal, which is how the server reports a user's mistake.
REFUSALS = (
    "Failed to load resource: the server responded with a status of 4",
    "Response Status Error Code 4",
)
PATIENCE = 90  # seconds: other tests may share the machine

# A page is drawn before its scripts have run. Hidden until then, it makes Playwright wait with a click.
HIDE_UNTIL_LOADED = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("body { visibility: hidden }");
    document.adoptedStyleSheets = [sheet];
    addEventListener("load", () => (document.adoptedStyleSheets = []));
}"""
SETTLE = """async () => {
    const uses = (name) => performance.getEntriesByName(`${location.origin}/static/${name}.js`).length;
    const [page, review, panes] = await Promise.all(
        ["page", "review", "panes"].map((name) => uses(name) ? import(`/static/${name}.js`) : null));
    const isBusy = () => page?.saving.waiting || document.querySelector("[aria-busy=true], .htmx-request")
        || (panes && `${panes.state}` !== `${new URLSearchParams(location.search)}`);
    const deadline = Date.now() + 1000 * PATIENCE;
    let typed = !review;
    review?.act(() => (typed = true));
    do await new Promise((resolve) => setTimeout(resolve, 20));
    while ((!typed || isBusy()) && Date.now() < deadline);
    return typed && !isBusy();
}""".replace("PATIENCE", str(PATIENCE))


@dataclass
class Site:
    workspace: Workspace
    app: Flask
    url: str


@contextmanager
def serving(workspace, password=None):
    app = create_app(workspace, password)
    server = Server(app, port=0)
    threading.Thread(target=server.run, daemon=True).start()
    try:
        yield Site(workspace, app, server.url)
    finally:
        server.stop()


@contextmanager
def launched():
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=find_chromium()) as browser,
    ):
        yield browser


def find_chromium():
    return next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)


@pytest.fixture(scope="module")
def chromium():
    need(find_chromium(), "Chromium")
    with launched() as browser:
        yield browser


@pytest.fixture
def site(tmp_path, monkeypatch):
    """An empty workspace, served on loopback."""
    monkeypatch.setattr(
        "termloom.navigator.views.jobs.PATIENCE", PATIENCE
    )  # or a slow page is a waiting page
    with serving(Workspace(tmp_path / "served")) as served:
        yield served


@pytest.fixture
def page(chromium, site):
    """`page.context.new_page()` opens a second tab, which is watched too."""
    context = chromium.new_context(base_url=site.url, viewport={"width": 1280, "height": 800})
    context.set_default_timeout(1000 * PATIENCE)
    context.add_init_script(HIDE_UNTIL_LOADED)
    faults = []

    def note_message(message):
        missing_asset = "/static/" in message.location["url"] and message.text.startswith(REFUSALS[0])
        if message.type == "error" and (missing_asset or not message.text.startswith(REFUSALS)):
            faults.append(message.text)

    context.on("console", note_message)
    context.on("weberror", lambda error: faults.append(str(error.error)))
    context.on(
        "request", lambda sent: sent.url.startswith(site.url) or faults.append(f"asked for {sent.url}")
    )
    expect.set_options(timeout=1000 * PATIENCE)
    first = context.new_page()
    first.faults = faults
    yield first
    before_closing = list(faults)  # closing breaks off requests
    context.close()
    assert not before_closing, before_closing


def settle(page):
    """Wait until every key has acted, every change is saved, and the panes and the address have followed."""
    page.wait_for_load_state()
    assert page.evaluate(SETTLE), "The page stays busy."


def check_accessibility(page):
    """Fail on any serious or critical finding of axe-core."""
    from axe_playwright_python.sync_playwright import Axe

    settle(page)
    findings = Axe().run(page).response["violations"]
    serious = [finding for finding in findings if finding["impact"] in ("serious", "critical")]
    assert [
        (f["id"], node["target"], node["failureSummary"]) for f in serious for node in f["nodes"][:3]
    ] == []
