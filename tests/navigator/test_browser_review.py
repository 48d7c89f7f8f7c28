"""The list, and reviewing it by keyboard."""

import threading

from playwright.sync_api import expect

from termloom.workspace import View, Workspace
from tests.browser import PATIENCE, settle
from tests.navigator.visitor import listed, open_terms, statuses
from tests.samples import OFFSHORE, sources, terms_of

KEYS = {"a": "accepted", "r": "rejected", "m": "maybe"}


def test_search_ignores_case_accents_and_script_and_back_works(page, corpus):
    open_terms(page, corpus, "")
    everything = listed(page)
    for typed, found in [("TUIRBIN", "tuirbín gaoithe"), ("elektricna mreza", "електрична мрежа")]:
        page.keyboard.type(f"/{typed}\n")
        assert found in listed(page) and "rotor" not in listed(page)
    page.go_back()
    expect(page.get_by_label("Search candidates")).to_have_value("TUIRBIN")
    assert "tuirbín gaoithe" in listed(page)
    page.go_back()
    expect(page.get_by_label("Search candidates")).to_have_value("")
    assert listed(page) == everything


def test_every_filter_and_order_has_its_address(page, corpus):
    [added] = corpus.add(sources(more=OFFSHORE)).added
    corpus.documents.edit(added, metadata={"genre": "report"})
    open_terms(page, corpus)
    page.get_by_role("button", name="Filters", exact=True).click()
    choices = [
        ("sort", "cvalue", {"sort": "cvalue"}),
        ("fold_nested", True, {"fold_nested": True}),
        ("fold_variants", True, {"fold_variants": True}),
        ("names", "hide", {"names": False}),
        ("metadata", "genre\treport", {"metadata": ("genre", "report")}),
        ("document", str(added), {"document": added}),
        ("new", True, {"new": True}),
        ("length", 2, {"length": 2}),
        ("pattern", "N N", {"pattern": "N N"}),
        ("min_frequency", 2, {"min_frequency": 2}),
    ]
    view = {"language": "en"}
    for name, value, change in choices:
        field = page.locator(f"#filters [name={name}]")
        {bool: field.set_checked, str: field.select_option}.get(
            type(value), lambda n, f=field: f.fill(str(n))
        )(value)
        view |= change
        assert listed(page) == terms_of(corpus, **view)[:50], name
    assert (narrowed := listed(page))
    page.get_by_role("button", name="Filters").first.click()
    page.reload()
    assert listed(page) == narrowed
    expect(page.locator("#filter-count")).to_have_text("9")


def test_fast_typing_loses_and_misplaces_nothing(page, corpus):
    open_terms(page, corpus, "language=en&status=undecided")
    first = listed(page)
    typed = "aarmrarram" * 12
    # All in one go, so that the keys outrun the saving and the loading of further rows.
    page.evaluate(
        """keys => [...keys].forEach(key =>
            document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true})))""",
        typed[:60] + "au" + typed[60:],
    )
    rows = listed(page)
    assert rows[:50] == first and len(set(rows)) == len(rows)
    restarted = Workspace(corpus.workspace.folder).open_corpus(corpus.name)
    assert statuses(restarted) == {term: KEYS[key] for term, key in zip(rows, typed, strict=False)}
    assert all(decision.dated for decision in restarted.review.decisions())


def test_keys_typed_after_a_search_wait_for_its_rows(page, corpus):
    open_terms(page, corpus)
    page.keyboard.type("/blade\nar")
    first, second, *_ = listed(page)
    assert "blade" in first and statuses(corpus) == {first: "accepted", second: "rejected"}


def test_decisions_outlast_a_lost_connection(page, corpus):
    open_terms(page, corpus)
    rows = listed(page)
    page.route("**/review/decide", lambda route: route.abort())
    page.keyboard.type("ar")
    expect(page.locator(".toast")).to_contain_text("does not answer")
    page.unroute("**/review/decide")
    settle(page)
    assert statuses(corpus) == {rows[0]: "accepted", rows[1]: "rejected"}
    assert all("ERR_FAILED" in fault for fault in page.faults)
    page.faults.clear()


def test_many_at_once_and_undo(page, corpus):
    open_terms(page, corpus, "language=en&q=blade")
    rows = listed(page)
    page.keyboard.press("Shift+J")
    page.keyboard.type("jjxa")
    settle(page)
    assert statuses(corpus) == dict.fromkeys([rows[0], rows[1], rows[3]], "accepted")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_text("Decide all").click()
    page.locator("[data-decide-view=rejected]").click()
    settle(page)
    assert statuses(corpus) == dict.fromkeys(terms_of(corpus, language="en", search="blade"), "rejected")
    page.keyboard.type("uu")
    settle(page)
    assert statuses(corpus) == {}
    expect(page.locator("tr[data-status=rejected], tr[data-status=accepted]")).to_have_count(0)


def test_the_list_learns_without_moving_rows(page, corpus):
    open_terms(page, corpus, "language=en&status=undecided")
    before = listed(page)
    unlearned = terms_of(corpus, language="en", sort="score")[20:70]
    page.keyboard.type("".join("a" if " " in term else "r" for term in before[:20]))
    assert listed(page)[:50] == before
    page.get_by_role("button", name="Re-rank").click()
    learned = [key[1] for key in corpus.candidates.select(View("en", status="undecided")).page(0, 50).keys()]  # noqa: SIM118
    assert listed(page) == learned != unlearned


def test_reviewing_goes_on_where_it_stopped(page, corpus):
    decided = terms_of(corpus, language="en")[:125]
    del decided[72], decided[70]  # the next undecided row after these has yet to load
    corpus.review.decide([("en", term) for term in decided], "maybe")
    cursor = page.locator("tr[aria-current]")
    open_terms(page, corpus)
    page.keyboard.type("alaa")
    settle(page)
    assert sorted(statuses(corpus).values()) == ["accepted"] * 3 + ["maybe"] * len(decided)
    page.keyboard.type("kk")
    settle(page)
    key = cursor.get_attribute("data-key")
    page.reload()
    expect(cursor).to_have_attribute("data-key", key)
    expect(cursor).to_be_in_viewport()


def test_an_entry_is_saved_field_by_field_and_stays_text(page, corpus):
    open_terms(page, corpus, "language=en&term=en:nacelle")
    page.keyboard.type("ea rare room")
    settle(page)
    expect(page.get_by_label("Definition", exact=True)).to_have_value("a rare room")
    page.get_by_label("Subject field").fill("=1+1")
    page.get_by_role("textbox", name="Note").fill("</textarea><b>x")
    page.get_by_label("Headword").fill("<b>x")
    page.keyboard.press("Enter")
    expect(page.locator("#term h2")).to_have_text("<b>x")
    page.get_by_role("button", name="Use as context").first.click()
    expect(page.get_by_label("Source of the context")).not_to_be_empty()
    entry = corpus.review.get("en", "nacelle")
    assert entry.source in [info.name for info in corpus.documents.list()]
    assert (entry.definition, entry.subject, entry.note) == ("a rare room", "=1+1", "</textarea><b>x")
    assert "nacelle" in entry.context and statuses(corpus) == {}
    page.reload()
    expect(page.locator("#term h2")).to_have_text("<b>x")
    expect(page.locator("b")).to_have_count(0)


def test_definitions_typed_ahead_of_their_entries_go_to_the_right_terms(page, corpus, monkeypatch):
    open_terms(page, corpus)
    first, second, *_ = listed(page)
    typed, profile = threading.Event(), corpus.reader.profile
    monkeypatch.setattr(corpus.reader, "profile", lambda *term: typed.wait(PATIENCE) and profile(*term))
    for keys in ("ea mast", "aea ram"):
        page.keyboard.type(keys)
        page.keyboard.press("Escape")
    typed.set()
    settle(page)
    assert [corpus.review.get("en", term).definition for term in (first, second)] == ["a mast", "a ram"]
    assert statuses(corpus) == {first: "accepted"}


def test_synonyms_merge_and_split(page, corpus):
    open_terms(page, corpus)
    first, second, *_ = listed(page)
    third = next(term for term in ("nacelle", "tower", "rotor") if term not in (first, second))
    page.keyboard.type("xjxg3")
    settle(page)
    synonyms = page.locator("[data-synonym] a")
    expect(synonyms).to_have_text([first, second])
    page.get_by_label("Synonym", exact=True).fill("teapot")
    page.keyboard.press("Enter")
    expect(page.locator(".toast.error")).to_contain_text("'teapot' is not a candidate")
    expect(page.get_by_label("Synonym", exact=True)).to_have_value("teapot")
    page.get_by_label("Synonym", exact=True).fill(f"{third}s")
    page.keyboard.press("Enter")
    merged = page.locator(f'[data-synonym="en:{third}"]')
    expect(merged).to_be_visible()
    page.keyboard.type("arm")
    expect(page.get_by_label("Synonym", exact=True)).to_have_value("arm")
    merged.get_by_role("button", name="Prefer").click()
    expect(synonyms.first).to_have_text(third)
    merged.get_by_role("button", name="Split off").click()
    expect(synonyms).to_have_count(2)
    assert corpus.review.get("en", first).concept == corpus.review.get("en", second).concept > 0


def test_two_tabs_never_overwrite_each_other_silently(page, corpus):
    other = page.context.new_page()
    for tab in (page, other):
        open_terms(tab, corpus, "language=en&tab=entry")
    first, second, *_ = listed(page)
    page.keyboard.type("ar")
    settle(page)
    other.get_by_role("textbox", name="Note").fill("my own words")
    other.keyboard.press("Escape")
    expect(other.locator(".toast")).to_contain_text("You had written: my own words")
    other.keyboard.type("jm")
    expect(other.locator(".toast")).to_contain_text("is now rejected")
    expect(other.locator("tr[data-key]").nth(1)).to_have_attribute("data-status", "rejected")
    assert statuses(corpus) == {first: "accepted", second: "rejected"}
    other.keyboard.type("km")
    settle(other)
    assert statuses(corpus)[second] == "maybe"
