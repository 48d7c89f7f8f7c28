"""How quickly the navigator answers on three million words: over HTTP, and as Chromium shows it.

python -m benchmarks.pages [WORKSPACE]

A workspace that already has the corpus "linux" saves building it. It is copied, and stays as it is.
"""

import json
import random
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

import numpy as np

from benchmarks.common import Cost, english_files, print_table, timed
from termloom.corpusbuilder import Source
from termloom.workspace import Corpus, Workspace
from tests.browser import find_chromium, launched, serving

SAMPLES = 60
WORDS_ON_A_PAGE = 500
COLUMNS = ("first, ms", "median, ms", "95th percentile, ms", "server CPU at the 95th, ms")


def summarise(name: str, costs: Iterable[Cost]) -> list[str]:
    """The first answer may have to build a table. It counts towards the percentiles too."""
    taken, cpu = 1000 * np.array([(cost.seconds, cost.cpu) for cost in costs]).T
    figures = taken[0], np.median(taken), np.percentile(taken, 95), np.percentile(cpu, 95)
    return [name, *(f"{figure:.0f}" for figure in figures)]


def over_http(corpus: Corpus, url: str) -> None:
    opener, chance = build_opener(ProxyHandler({})), random.Random(1)

    def ask(path: str, body: object = None, **query: object) -> Cost:
        data = None if body is None else json.dumps(body).encode()
        request = Request(f"{url}/{path}?{urlencode(query)}", data, {"Content-Type": "application/json"})
        return timed(lambda: opener.open(request).read())

    def decide(key: str) -> Cost:
        row = {"key": key, "status": chance.choice(["accepted", "rejected"]), "revision": 0}
        return ask("review/decide", {"rows": [row]})

    best = [headword for _, headword in corpus.candidates.select().page(0, 2000).keys()]  # noqa: SIM118
    headwords = best[: SAMPLES // 2] + chance.sample(best[SAMPLES:], SAMPLES // 2)
    keys = [f"en:{headword}" for headword in headwords]
    views = [{}, {"status": "undecided"}, {"length": 2, "min_frequency": 5}, {"sort": "frequency"}]
    views += [{"likely": 1, "names": "hide"}, {"sort": "cvalue", "fold_nested": 1}]
    kinds: Sequence[tuple[str, Callable[[str], Cost]]] = [
        ("List, filtered and sorted", lambda _: ask("terms/list", **chance.choice(views))),
        ("Search as you type", lambda key: ask("terms/list", q=key[3 : chance.randint(4, 12)])),
        ("A term's concordance", lambda key: ask("terms/term", term=key)),
        ("Concordance, sorted by context", lambda key: ask("terms/term", term=key, order="right")),
        ("Concordance of any phrase", lambda key: ask("search/results", language="en", phrase=key[3:])),
        ("A term's profile", lambda key: ask("terms/term", term=key, tab="profile")),
        ("Document at a hit", lambda key: ask("reading/pane", term=key)),
        ("Decision, while the list learns", decide),
        ("Next rows, after 1,000", lambda _: ask("terms/more", {"shown": [f"en:{h}" for h in best[:1000]]})),
    ]
    rows = [summarise(name, map(answer, keys)) for name, answer in kinds]

    def rerank(headword: str) -> Cost:
        corpus.candidates.select()  # lets the background thread finish
        corpus.review.decide([("en", headword)], "accepted")
        return timed(corpus.candidates.select)

    print_table(["Over HTTP", *COLUMNS], [*rows, summarise("Re-ranking", map(rerank, best[30:35]))])


def in_chromium(url: str, book_url: str) -> None:
    """From the action until the result is in the page, with the driver's own delay."""
    with launched() as browser:
        page = browser.new_page(viewport={"width": 1920, "height": 1080})

        def until(action: Callable[[], object], condition: str) -> Cost:
            wait = f"async () => {{ while (!({condition})) await new Promise(requestAnimationFrame) }}"
            return timed(lambda: (action(), page.evaluate(wait)))

        has = "document.querySelector('{}')".format
        followed = f"({has('#term > header')}?.dataset.key ?? 0) === {has('tr[aria-current]')}?.dataset.key"
        actions = [
            ("Open a 500-page document", 5, lambda: page.goto(book_url), has(".text [data-term]")),
            (
                "Open the list, a term and its document",
                5,
                lambda: page.goto(f"{url}/terms"),
                has(".text mark"),
            ),
            ("Accept, and see the next term", 30, lambda: page.keyboard.press("a"), followed),
        ]
        rows = [
            summarise(name, [until(action, condition) for _ in range(times)])
            for name, times, action, condition in actions
        ]
    print_table(["In Chromium", *COLUMNS], rows)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        if len(sys.argv) > 1:
            shutil.copytree(sys.argv[1], folder, dirs_exist_ok=True)
        workspace = Workspace(Path(folder))
        corpus = workspace.open_corpus("linux", create=True)
        if not corpus.index():
            corpus.add(english_files(3_000_000), "en")
        book = workspace.create_corpus("book")
        text = b"\n\n".join(path.read_bytes() for path in english_files(500 * WORDS_ON_A_PAGE))
        [document] = book.add([Source("book.txt", text)], "en").added
        with serving(workspace) as site:
            url = f"{site.url}/corpora/{corpus.id}"
            over_http(corpus, url)
            if find_chromium():
                in_chromium(url, f"{site.url}/corpora/{book.id}/reading?doc={document}")
        workspace.close()


if __name__ == "__main__":
    main()
