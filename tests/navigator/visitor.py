"""Ways to use the navigator in a test: without a browser, and in one."""

import time

from lxml import html

from tests.browser import settle


class Visitor:
    """Flask's test client, with addresses relative to one corpus."""

    def __init__(self, app, corpus):
        self.app, self.corpus, self.client = app, corpus, app.test_client()

    def get(self, path, **query):
        return self.client.get(f"/corpora/{self.corpus.id}/{path}", query_string=query)

    def tree(self, path, **query):
        response = self.get(path, **query)
        assert response.status_code == 200, response.text
        return html.document_fromstring(response.text)

    def post(self, path, tab="1", **request):
        headers = {"X-Tab": tab, "HX-Request": "true"}
        return self.client.post(f"/corpora/{self.corpus.id}/{path}", headers=headers, **request)

    def finish(self):
        """Wait for the jobs, and give the last one's outcome."""
        jobs = self.app.extensions["jobs"]
        while jobs.running():
            time.sleep(0.01)
        return jobs.of(self.corpus.id)[-1].outcome


def open_terms(page, corpus, query="language=en"):
    page.goto(f"/corpora/{corpus.id}/terms?{query}")
    page.wait_for_selector("#document mark")
    settle(page)


def listed(page):
    """The headwords in the list, once it has caught up with the keys and filters."""
    settle(page)
    return page.eval_on_selector_all("tr[data-key]", "rows => rows.map(row => row.dataset.key.slice(3))")


def statuses(corpus):
    return {decision.headword: decision.status for decision in corpus.review.decisions() if decision.status}


def downloaded(page, link):
    settle(page)  # a link that is replaced between press and release is not followed
    with page.expect_download() as download:
        link.click()
    return download.value.path().read_bytes()
