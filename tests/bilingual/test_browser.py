from lxml import etree

from termloom.exchange.tbx import read_tbx
from tests.bilingual.sample import BAITS, UNITS, tmx
from tests.browser import check_accessibility, chromium, page, settle, site  # noqa: F401


def upload(name, data):
    return {"name": name, "mimeType": "text/plain", "buffer": data}


def test_from_a_tmx_upload_to_a_valid_bilingual_tbx(page, site, shared):  # noqa: F811
    from playwright.sync_api import expect

    units = [*UNITS, ("Paint the blade &amp;lt;script&amp;gt;.", "Pinte la pala &amp;lt;script&amp;gt;.")]
    page.goto(f"/corpora/{site.workspace.create_corpus('Wind').id}/pairs")
    check_accessibility(page)
    page.get_by_label("Translation memories").set_input_files(upload("wind.tmx", tmx(units).data))
    page.get_by_label("Your term list").set_input_files(upload("terms.txt", "\n".join(BAITS).encode()))
    page.get_by_label("Target language").select_option("es")
    page.get_by_role("button", name="Find the translations").click()

    heading = page.locator("#detail h2")
    expect(heading).to_have_text("wind turbine → turbina eólica")
    expect(page.locator(".parallel tr").nth(1).locator("mark")).to_have_text(
        ["wind turbine", "turbina eólica"]
    )
    check_accessibility(page)
    page.keyboard.press("a")
    expect(heading).to_have_text("blade → pala")
    expect(page.locator(".parallel")).to_contain_text("Pinte la pala <script>.")
    page.keyboard.type("ruaetorreta\n")  # faster than the pane can follow
    settle(page)
    expect(heading).to_have_text("tower → torreta")
    page.keyboard.press("a")
    settle(page)
    page.reload()  # the cursor comes back to the first undecided pair
    settle(page)
    expect(heading).to_contain_text("gearbox")
    page.get_by_label("Another translation").fill("multiplicadora")
    page.keyboard.press("Enter")
    expect(page.locator(".alternatives")).to_contain_text("multiplicadora")

    settle(page)
    page.get_by_text("Inconsistent").click()
    expect(page.locator("#pair-list tbody tr")).to_have_count(2)
    page.keyboard.press("*")
    page.keyboard.press("a")
    settle(page)
    page.get_by_text("Export").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="TBX-Basic v3").first.click()
    data = download.value.path().read_bytes()

    schema = shared / "data/schemas/tbx-v3/TBXcoreStructV03_TBX-Basic_integrated.rng"
    etree.RelaxNG(file=str(schema)).assertValid(etree.fromstring(data))
    entries = [entry.by_language() for entry in read_tbx("a.tbx", data)]
    assert {entry["en"][0].text: sorted(term.text for term in entry["es"]) for entry in entries} == {
        "wind turbine": ["turbina eólica"],
        "blade": ["pala"],
        "tower": ["torreta"],
        "gearbox": ["multiplicadora"],
        "bolt": ["perno", "tornillo"],
    }
