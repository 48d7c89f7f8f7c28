"""From an empty workspace to an export, in Chromium."""

import threading

import pytest
from playwright.sync_api import expect

from termloom.tei import NAMESPACES, parse_xml
from termloom.workspace import Corpus
from tests.browser import PATIENCE, check_accessibility, settle
from tests.navigator.visitor import downloaded, listed, open_terms
from tests.samples import BASQUE, WIND

GUIDE = f"""# The wind turbine

{WIND}
- a rotor blade
- a gearbox

| Part | Weight |
|---|---|
| rotor blade | 20 t |
"""


def test_the_whole_story(page, monkeypatch):
    bar_seen, add = threading.Event(), Corpus.add  # so few files may be in before the bar is drawn
    monkeypatch.setattr(Corpus, "add", lambda *arguments: bar_seen.wait(PATIENCE) and add(*arguments))
    page.goto("/")
    check_accessibility(page)
    page.get_by_label("Name of a new corpus").fill("Wind / <b>2027</b>")
    page.get_by_role("button", name="Create corpus").click()
    expect(page.locator(".corpus-name")).to_have_text("Wind / <b>2027</b>")
    check_accessibility(page)

    files = page.evaluate_handle(
        """files => {
            const transfer = new DataTransfer();
            for (const [name, text] of files) transfer.items.add(new File([text], name));
            return transfer;
        }""",
        [["guide.md", GUIDE], ["sistema.txt", BASQUE], ["broken.docx", "PK\x03\x04 no more"]],
    )
    page.dispatch_event(".drop", "drop", {"dataTransfer": files})
    expect(page.locator("#jobs progress")).to_be_visible()
    bar_seen.set()
    expect(page.locator("#document mark").first).to_be_visible()
    expect(page.locator("#jobs")).to_contain_text("Added 2 documents")
    expect(page.locator("#jobs .failure")).to_contain_text("broken.docx")
    for term in ("sistema eragile", "wind turbine", "rotor blade"):
        page.keyboard.type(f"/{term}\n")
        assert term in listed(page)
        page.locator(f'tr[data-key$=":{term}"]').click()
        page.keyboard.press("a")  # accepted terms are tagged, whatever their score

    page.locator('tr[data-key="en:rotor blade"]').click()
    settle(page)
    expect(page.locator("#term h2")).to_have_text("rotor blade")
    expect(page.locator(".kwic a")).to_have_count(5)
    page.locator(".kwic a").last.click()
    expect(page.locator("#document td mark")).to_have_text("rotor blade")
    expect(page.locator(".text h2")).to_have_text("The wind turbine")
    expect(page.locator(".text li")).to_have_text(["a rotor blade", "a gearbox"])
    check_accessibility(page)

    page.get_by_role("link", name="Query").click()
    page.get_by_label("XPath query").fill("//head//term")
    page.get_by_role("button", name="Run").click()
    expect(page.locator("#results mark").first).to_have_text("wind turbine")

    page.get_by_role("link", name="Overview").click()
    expect(page.locator(".totals")).to_be_visible()
    exported = parse_xml(downloaded(page, page.get_by_role("link", name="TEI corpus")))
    assert exported.xpath("//tei:head//tei:term[@key='wind turbine']", namespaces=NAMESPACES)


def test_the_demo_is_one_click_away(page):
    page.goto("/")
    page.get_by_role("button", name="Open the demo corpus").click()
    expect(page.locator("#document mark").first).to_be_visible()
    assert "wind turbine" in listed(page)
    languages = page.get_by_label("Language", exact=True).locator("option")
    expect(languages).to_have_text(["All languages", "English", "Basque", "Irish", "Serbian"])


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_page_is_accessible(page, corpus, scheme):
    page.emulate_media(color_scheme=scheme)
    open_terms(page, corpus)
    page.keyboard.type("armxjx2")
    page.get_by_role("button", name="Filters", exact=True).click()
    expect(page.locator(".profile")).to_be_visible()
    check_accessibility(page)
    page.keyboard.type("?")
    expect(page.locator("#keys")).to_be_visible()
    check_accessibility(page)
    pages = {
        "reading?doc=4&term=en:rotor&tab=entry": "#entry",
        "search?phrase=rotor&width=sentence": ".text mark",
        **dict.fromkeys(["documents", "termbases", "overview", "settings", "../../languages", "../.."], "h1"),
        "reading?doc=99": "[role=alert]",
    }
    for path, landmark in pages.items():
        page.goto(f"/corpora/{corpus.id}/{path}")
        page.wait_for_selector(landmark)
        check_accessibility(page)
