"""A term's page, concordances and documents."""

from playwright.sync_api import expect

from termloom.corpusbuilder import Source
from tests.browser import settle
from tests.navigator.visitor import open_terms, statuses

SELECT = """words => {
    const walker = document.createTreeWalker(document.querySelector(".text"), NodeFilter.SHOW_TEXT);
    const nodes = [];
    while (walker.nextNode()) nodes.push(walker.currentNode);
    const place = (offset) => {
        const node = nodes.find((each) => offset < each.length || !((offset -= each.length) >= 0));
        return [node, offset];
    };
    const start = nodes.map((node) => node.data).join("").indexOf(words);
    getSelection().setBaseAndExtent(...place(start), ...place(start + words.length));
}"""


def test_a_terms_page(page, corpus):
    open_terms(page, corpus, "language=en&term=en:tip speed ratio&tab=profile")
    section = lambda title: page.locator(".profile section", has=page.get_by_role("heading", name=title))  # noqa: E731
    expect(section("Definitions")).to_contain_text("is the speed of the blade tip")
    expect(section("Variants")).to_contain_text("TSR")
    open_terms(page, corpus, "language=en&term=en:wind turbine&tab=profile")
    expect(section("Forms")).to_contain_text("wind turbines")
    expect(section("Collocates")).to_contain_text("offshore")
    expect(section("Shorter terms")).to_contain_text("turbine")
    for title, part in [("Spread", "rect"), ("Why this score", "li"), ("Best examples", "mark")]:
        expect(section(title).locator(part).first).to_be_visible()
    section("Longer terms").get_by_role("link", name="offshore wind turbine", exact=True).click()
    page.keyboard.press("a")
    settle(page)
    assert statuses(corpus) == {"offshore wind turbine": "accepted"}
    page.go_back()
    expect(page.locator("#term h2")).to_have_text("wind turbine")


def test_a_concordance_of_any_phrase_sorts_widens_and_leads_to_the_place(page, corpus):
    page.goto(f"/corpora/{corpus.id}/search")
    page.get_by_label("Search the text").fill("raise the")
    expect(page.locator(".kwic mark")).to_have_text(["raises the", "raises the", "raise the", "raises the"])
    settle(page)
    page.get_by_role("button", name="Right").click()
    expect(page.locator(".kwic a").nth(1)).to_contain_text("turbulence")
    page.get_by_role("button", name="Left").click()
    expect(page.locator(".kwic a").first).to_contain_text("buildings raise")
    page.get_by_role("button", name="Wide").click()
    expect(page.locator(".passages a").first).to_contain_text("¶")
    page.locator(".passages a").first.click()
    expect(page.locator("#document h2").first).to_have_text("Planning a wind farm")
    expect(page.locator("#hits span")).to_have_text("3 of 4")
    page.keyboard.press("n")
    expect(page.locator("#hits span")).to_have_text("4 of 4")
    expect(page.locator(".text mark").first).to_be_in_viewport()


def test_a_phrase_of_another_language_is_one_click_away(page, corpus):
    page.goto(f"/corpora/{corpus.id}/search?phrase=gaoithe")
    page.get_by_role("link", name="Look in the Irish text").click()
    expect(page.locator(".kwic mark").first).to_contain_text("aoithe")


def test_terms_are_chosen_decided_and_added_in_the_document(page, corpus):
    corpus.change_settings(cutoff=0.0)
    page.goto(f"/corpora/{corpus.id}/reading?doc=4")
    expect(page.locator(".tei-note")).to_contain_text("would stop the air")
    inner = page.locator('.text h2 [data-term="wind turbine"] [data-term="turbine"]')
    seen = []
    while "turbine" not in seen:
        inner.click()
        settle(page)
        seen.append(page.locator("#term h2").inner_text())
        assert len(set(seen)) == len(seen)
    assert "wind turbine" in seen
    page.keyboard.press("r")
    expect(inner).to_have_attribute("data-status", "rejected")

    settle(page)
    page.evaluate(SELECT, "ut of the win")
    page.get_by_role("button", name="Add as a term").click()
    expect(page.locator('[data-term="out of the wind"]').first).to_have_attribute("data-status", "accepted")
    assert statuses(corpus) == {"turbine": "rejected", "out of the wind": "accepted"}


def test_a_long_document_opens_at_the_place_and_reads_on_both_ways(page, site):
    sections = (f"# Section {n}\n\n" + "The wind blows over the open sea all day. " * 40 for n in range(60))
    text = "\n\n".join(sections).replace("Section 30\n\n", "Section 30\n\nA gearbox fails. ")
    corpus = site.workspace.create_corpus("book")
    corpus.add([Source("book.md", text.encode())], "en")
    open_terms(page, corpus, "term=en:gearbox")
    expect(page.locator(".text mark")).to_be_in_viewport()
    assert page.locator(".text h2").count() < 20
    numbers = "headings => headings.map(heading => Number(heading.textContent.split(' ')[1]))"
    for end in ("start", "end"):
        parts = page.locator(".part").count()
        page.eval_on_selector(f".more.{end}", "marker => marker.scrollIntoView()")
        expect(page.locator(".part").nth(parts)).to_be_attached()
        settle(page)
    shown = page.eval_on_selector_all(".text h2", numbers)
    assert shown == list(range(shown[0], shown[-1] + 1))
    page.get_by_label("Go to a section").select_option(label="Section 55")
    expect(page.get_by_role("heading", name="Section 55")).to_be_in_viewport()
