"""The query page in Chromium, and the JSON routes."""

import csv

import pytest

from termloom.navigator import create_app
from tests.browser import check_accessibility, chromium, page, settle, site  # noqa: F401
from tests.xpath.corpora import fill
from tests.xpath.engines import RUNAWAY


def test_run_an_example_follow_a_hit_cancel_a_runaway_and_export(page, site):  # noqa: F811
    from playwright.sync_api import expect

    corpus = fill(site.workspace)
    status, field = page.locator("#results [role=status]"), page.get_by_label("XPath query")

    def run(xpath):
        field.fill(xpath)
        field.press("Enter")

    page.goto(f"/corpora/{corpus.id}/query/")
    page.get_by_role("button", name="Terms in headings").click()
    expect(field).to_have_value("//head//term")
    expect(status).to_have_text(f"{corpus.queries.count('//head//term')} results")
    page.get_by_label("XML of result 1", exact=True).click()
    expect(page.locator(".xml pre")).to_contain_text('key="wind turbine"')
    check_accessibility(page)

    page.locator(".hit a", has_text="substation").click()
    expect(page.locator("#document")).to_contain_text("A cable joins each wind turbine")
    page.go_back()
    expect(page.locator(".hit a", has_text="substation")).to_be_visible()

    run(f"//item, {RUNAWAY}")
    expect(
        page.locator(".hit", has_text="<b>text</b>")
    ).to_be_visible()  # shown while the query runs, and as text
    assert page.request.get(f"/api/corpora/{corpus.id}/terms").ok
    page.get_by_role("button", name="Cancel").click()
    expect(status).to_have_text("Cancelled after 1 result")

    run("//term[@n >]")
    expect(page.locator(".mistake mark")).to_have_text("]")
    assert field.evaluate("field => field.selectionStart") == 11

    run("//term[@key = ('wind turbine', 'substation')]")
    expect(status).to_have_text("5 results")
    page.get_by_role("link", name="By term").click()
    expect(status).to_have_text("5 results in 2 groups")
    page.get_by_role("link", name="wind turbine", exact=True).click()
    expect(page.locator(".hit")).to_have_count(3)
    page.locator("summary", has_text="Export").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    rows = csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines())
    assert [row["text"] for row in rows] == ["wind turbine", "wind turbines", "wind turbine"]

    run("//head")
    expect(status).to_have_text(f"{corpus.queries.count('//head')} results")
    settle(page)
    page.get_by_role("button", name="Save…").click()
    page.get_by_role("textbox", name="Name").fill("Headings")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Remove Headings")).to_be_visible()
    page.get_by_role("button", name="Draw candidates from these").click()
    expect(page.locator("#scope")).to_contain_text("Candidates are drawn only from //head")
    page.get_by_role("button", name="Use the whole corpus").click()
    expect(page.locator("#scope")).to_be_hidden()
    assert corpus.settings.scope is None
    assert corpus.queries.history()[0] == "//head"


@pytest.fixture
def client(corpus):
    return create_app(corpus.workspace).test_client()


def test_pages_of_results(client, corpus):
    first = client.post(f"/corpora/{corpus.id}/query/run", data={"xpath": "//node()", "offset": "50"})
    [results] = corpus.queries._started.values()
    results.wait()
    address = f"/corpora/{corpus.id}/query/results/{results.id}"
    assert first.headers["HX-Replace-Url"].endswith("offset=50")
    assert f"51–100 of {len(results)}" in client.get(f"{address}?offset=50").text
    for wrong, status in [
        ("?offset=" + "9" * 30, 200),
        ("?by=colour", 400),
        ("/export.pdf", 400),
        ("0", 404),
    ]:
        assert client.get(address + wrong).status_code == status


def test_another_sites_link_fills_in_a_query_but_does_not_run_it(client, corpus):
    def runs(origin):
        headers = {"Sec-Fetch-Site": origin, "Sec-Fetch-Dest": "document"}
        return (
            'hx-trigger="load"' in client.get(f"/corpora/{corpus.id}/query/?xpath=//w", headers=headers).text
        )

    assert runs("same-origin")
    assert not runs("cross-site")


def test_json_routes(client, corpus):
    url = f"/api/corpora/{corpus.id}/queries"
    answer = client.post(f"{url}?limit=2", json={"xpath": "//term[@key = 'wind turbine']"}).json
    assert (answer["count"], answer["running"], len(answer["results"])) == (3, False, 2)
    found = f"{url}/{answer['id']}"
    assert client.get(f"{found}?offset=2").json["results"][0]["document"] == "farms.xml"
    assert client.get(f"{found}?by=term").json["groups"] == [
        {"label": "wind turbine", "key": "wind turbine", "count": 3}
    ]
    assert client.get(f"{found}/xml/0").json["xml"].startswith("<term")

    runaway = client.post(f"{url}?wait=0", json={"xpath": RUNAWAY}).json
    assert runaway["running"]
    assert client.delete(f"{url}/{runaway['id']}").json["cancelled"]

    mistake = client.post(url, json={"xpath": "//w[doc('a')]"})
    assert (mistake.status_code, mistake.json["position"]) == (400, 4)
    assert client.post(url, json={"xpath": 1}).status_code == 400
    client.put(f"{url}/saved", json={"name": "all", "xpath": "//term"})
    assert client.get(url).json["saved"] == {"all": "//term"}
    assert client.delete(f"{url}/saved", json={"name": "all"}).json == {"saved": {}}
