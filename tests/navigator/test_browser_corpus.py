"""Documents, termbases, settings and the corpus as a whole."""

from io import BytesIO

import openpyxl
from playwright.sync_api import expect

from tests.browser import settle
from tests.navigator.visitor import downloaded, listed, open_terms, statuses
from tests.samples import OFFSHORE, terms_of


def file(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def done(page, summary):
    """Wait for a job's message, and clear it away."""
    expect(page.locator(".job").last).to_contain_text(summary)
    settle(page)
    page.evaluate("document.querySelectorAll('.job button').forEach(button => button.click())")
    expect(page.locator(".job")).to_have_count(0)


def test_documents_are_pasted_described_corrected_downloaded_and_removed(page, corpus):
    page.goto(f"/corpora/{corpus.id}/documents")
    page.get_by_role("button", name="Paste text").click()
    page.get_by_label("Text", exact=True).fill(OFFSHORE)
    page.get_by_label("Name of the text").fill("Cables")
    page.locator("#paste select").select_option("nl")
    page.get_by_role("button", name="Add text").click()
    expect(page.locator("tbody tr")).to_have_count(7)

    page.get_by_role("button", name="Apply a metadata table").click()
    page.get_by_label("Table", exact=True).set_input_files(
        file("about.csv", b"File;Genre\nCables.txt;memo\n")
    )
    page.get_by_role("button", name="Apply", exact=True).click()
    expect(page.locator("tbody tr").first).to_contain_text("genre: memo")

    page.get_by_role("link", name="Cables.txt").click()
    page.locator("#details").get_by_label("Language").select_option("en")
    page.get_by_label("Author").fill("Port office")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".text")).to_have_attribute("lang", "en")
    assert corpus.documents.list()[-1].metadata.items() >= {("genre", "memo"), ("author", "Port office")}
    assert "submarine cable" in terms_of(corpus, language="en")
    original = downloaded(page, page.get_by_role("link", name="Download the original"))
    assert original.decode("utf-8-sig").splitlines() == OFFSHORE.splitlines()

    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Remove the document").click()
    expect(page.locator("#documents tbody tr")).to_have_count(6)


def test_termbases_come_in_and_an_edited_sheet_comes_back(page, corpus):
    def import_as(role, name, data):
        page.goto(f"/corpora/{corpus.id}/termbases")
        page.get_by_label("A file").set_input_files(file(name, data))
        page.get_by_label("Its language").select_option("en")
        page.get_by_role("radio", name=role).check()
        page.get_by_role("button", name="Import").click()
        done(page, f"Imported {name}")

    import_as("Known terms", "known.txt", b"rotor blades\n")
    import_as("Stop list", "stop.txt", b"blade tips\n")
    expect(page.locator("tbody tr")).to_have_count(2)
    open_terms(page, corpus, "language=en&q=blade")
    expect(page.locator('tr[data-key="en:rotor blade"]')).to_contain_text("known")
    assert "blade tip" not in listed(page)

    page.get_by_text("Export", exact=True).click()
    book = openpyxl.load_workbook(BytesIO(downloaded(page, page.get_by_role("link", name="Excel").first)))
    header, first, *_ = book.active.rows
    cells = {name.value: cell for name, cell in zip(header, first, strict=True)}
    assert cells["term"].value == listed(page)[0]
    cells["status"].value = "accepted"
    book.save(sheet := BytesIO())
    import_as("Decisions", "edited.xlsx", sheet.getvalue())
    assert statuses(corpus) == {cells["term"].value: "accepted"}
    assert cells["term"].value.encode() in downloaded(page, page.get_by_role("link", name="TBX-Basic v3"))


def test_settings_change_the_list_and_a_bad_pattern_is_pointed_at(page, corpus):
    general = corpus.workspace.create_corpus("General")
    page.goto(f"/corpora/{corpus.id}/settings")
    page.get_by_label("Minimum frequency").fill("3")
    page.get_by_label("Maximum length").fill("2")
    page.get_by_label("Stop list").fill("rotors")
    page.get_by_role("button", name="Save", exact=True).first.click()
    done(page, "Settings saved")
    terms = terms_of(corpus, language="en")
    assert "rotor blade" in terms and not {"rotor", "offshore wind turbine", "hail"} & set(terms)

    page.get_by_label("Ranker").select_option("cvalue")
    page.get_by_label("Reference corpus").select_option(label="General")
    page.get_by_role("button", name="Save", exact=True).last.click()
    done(page, "Settings saved")
    assert (corpus.settings.ranker, corpus.settings.reference) == ("cvalue", general.id)

    page.locator("summary", has_text="English").click()
    patterns = page.get_by_label("English patterns")
    grammar = patterns.input_value()
    patterns.fill(f"{grammar}\n(((")
    page.get_by_role("button", name="Save the English patterns").click()
    expect(page.locator(".patterns .error").first).to_contain_text("^")
    patterns.fill(f"{grammar}\n# mine")
    page.get_by_role("button", name="Save the English patterns").click()
    done(page, "Settings saved")
    assert corpus.settings.grammars["en"].endswith("# mine")


def test_settings_of_another_tab_are_not_overwritten(page, corpus):
    def save(tab, stop_list):
        tab.get_by_label("Stop list").fill(stop_list)
        tab.get_by_role("button", name="Save", exact=True).first.click()

    other = page.context.new_page()
    for tab in (page, other):
        tab.goto(f"/corpora/{corpus.id}/settings")
    for stop_list in ("rotor", "tower"):
        save(page, stop_list)
        done(page, "Settings saved")
    save(other, "blade")
    expect(other.locator(".error:visible")).to_contain_text("'stop list' has been changed elsewhere")
    assert corpus.settings.stop_list == ["tower"]


def test_an_answer_to_a_replaced_element_changes_nothing(page, corpus):
    page.goto(f"/corpora/{corpus.id}/documents")
    page.evaluate("""async () => {
        const source = document.querySelector("[data-search]");
        const answered = htmx.ajax("GET", "documents/list?q=teapot", {source, target: "#documents"});
        source.remove();
        await answered;
    }""")
    expect(page.locator("#documents tbody tr")).to_have_count(6)


def test_the_overview_counts_and_moves_the_cutoff(page, corpus):
    corpus.review.decide([("en", "rotor"), ("eu", "haize")], "accepted")
    page.goto(f"/corpora/{corpus.id}/overview")
    totals = page.locator(".totals dd")
    expect(totals.first).to_have_text("6")
    expect(totals.last).to_have_text("2")
    expect(page.locator(".scores")).to_have_count(4)
    page.get_by_label("Cut-off", exact=True).fill("0")
    page.get_by_role("button", name="Apply").click()
    expect(totals.nth(3)).to_have_text(f"{corpus.index().size:,}")
    page.get_by_role("button", name="Use the ranker's").click()
    expect(page.get_by_text("The ranker has chosen it")).to_be_visible()


def test_a_corpus_is_renamed_backed_up_deleted_and_restored(page, corpus):
    corpus.review.decide([("en", "rotor")], "accepted")
    page.goto(f"/corpora/{corpus.id}/settings")
    page.get_by_label("Name of the corpus").fill("Gaoth")
    page.get_by_role("button", name="Rename").click()
    expect(page.locator(".corpus-name")).to_have_text("Gaoth")
    backup = downloaded(page, page.get_by_role("link", name="Download a backup", exact=True))
    page.get_by_role("button", name="Delete the corpus").click()
    page.get_by_role("button", name="Delete for good").click()
    expect(page.get_by_role("heading", name="From documents to a termbase")).to_be_visible()

    page.get_by_label("Choose a backup").set_input_files(file("notes.txt", b"not a backup"))
    expect(page.locator(".error:visible")).to_have_count(1)
    page.get_by_label("Choose a backup").set_input_files(file("Gaoth.termloom", backup))
    expect(page.locator("h1")).to_have_text("Gaoth")
    assert statuses(corpus.workspace.open_corpus("Gaoth")) == {"rotor": "accepted"}
