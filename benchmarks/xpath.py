"""XPath on three million words: the embedded back end beside an indexed BaseX that holds the same XML.

python -m benchmarks.xpath [WORKSPACE CORPUS], where the corpus is one that may be changed
"""

import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import geometric_mean

from benchmarks.common import TERMLOOM, english_files, print_table, run, timed
from termloom.database.basex import server
from termloom.database.basex.client import Connection
from termloom.database.xpath.budget import Budget
from termloom.database.xpath.rules import prepare
from termloom.database.xpath.tree import PREFIXES
from termloom.workspace import Corpus, Workspace
from tests.xpath.basex_process import basex_server

TYPICAL = [
    "//term",
    "//head//term",
    "//term//term",
    "//term[@key = 'device driver']",
    "//term[@tl:cvalue > 50]",
    "//term[contains(@key, 'memory')]",
    "//term[. = 'page table']",
    "//s[.//term/@key = 'interrupt' and .//term/@key = 'device driver']",
    "//s[count(.//term) > 3]",
    "//s[contains(., 'page table')]",
    "//p/s[1]",
    "//w[@lemma = 'interrupt']",
    "//w[matches(@lemma, '^un.*able$')]",
    "//term/following-sibling::*[1][@pos = 'VERB']",
    "distinct-values(//term/@key)",
]
OUTSIDE_THE_INDEX = [
    "//s[sum(term/@n) > 100]",
    "//term[string(.) != @key]",
    "//head ! [normalize-space(), count(.//term)]",
]
REPEATS = 2  # after a run that warms both up


def best(work: Callable[[], object]) -> float:
    """Milliseconds."""
    return min(timed(work).seconds for _ in range(REPEATS)) * 1000


def first_page(corpus: Corpus, xpath: str) -> tuple[float, float, int]:
    """Seconds to 50 results with their concordance lines, seconds to the end, and the count."""
    began = time.perf_counter()
    results = corpus.queries.start(xpath)
    results.wait(count=50)
    results.page()
    shown = time.perf_counter() - began
    results.wait()
    results.raise_error()
    return shown, results.seconds, len(results)


def cold_page(corpus: Corpus) -> float:
    return first_page(corpus, f"({OUTSIDE_THE_INDEX[0]})[position() <= 50]")[0]


def measure_catching_up(corpus: Corpus) -> None:
    count = partial(corpus.queries.count, "//term")
    rows = [("The first page of a query outside the index, with nothing built", cold_page(corpus))]
    rows.append(("The first full count, which builds the index", timed(count).seconds))
    command = (*TERMLOOM, "--workspace", corpus.workspace.folder, "query", corpus.name, "//term", "--count")
    rows.append(("`termloom query --count` as a whole process, afterwards", run(*command).seconds))
    corpus.review.decide([("en", "page table")], "accepted")
    rows.append(("The first query after accepting *page table*", timed(count).seconds))
    print_table(["Catching up", "Seconds"], [(name, f"{seconds:.1f}") for name, seconds in rows])


def measure_saxon(corpus: Corpus) -> None:
    rows = []
    for xpath in OUTSIDE_THE_INDEX:
        shown, ended, count = first_page(corpus, xpath)
        rows.append((f"`{xpath}`", f"{count:,}", f"{shown:.2f}", f"{ended:.1f}"))
    print_table(["Outside the index", "Results", "First page, s", "All, s"], rows)


def compare(corpus: Corpus, home: Path) -> None:
    with basex_server(home, ["-Xmx4g"]) as basex:
        documents = corpus.queries._current().documents
        copy = timed(lambda: list(server.run(prepare("1"), basex.address, corpus.id, documents, Budget())))
        name = server.database_name(corpus.id)
        database = f"db:open('{name}')"
        prolog = f"declare default element namespace '{PREFIXES['tei']}'; "
        prolog += f"declare namespace tl = '{PREFIXES['tl']}';"
        rows, ratios, slowest = [], [], 0.0
        with closing(Connection(basex.address)) as admin:
            admin.wait_up_to(600)
            assert admin.ask(f"db:info('{name}')//(attrindex, textindex, uptodate)/string()") == ["true"] * 3
            for xpath in TYPICAL:
                # BaseX gets the query as its own users would write it, on a connection that is open already.
                xquery = f"{prolog} count({xpath.replace('//', database + '//', 1)})"
                first = timed(partial(corpus.queries.count, xpath)).seconds * 1000
                count = corpus.queries.count(xpath)
                assert admin.ask(xquery) == [str(count)], xpath
                ours, theirs = best(partial(corpus.queries.count, xpath)), best(partial(admin.ask, xquery))
                times = (f"{milliseconds:.0f}" for milliseconds in (first, ours, theirs))
                rows.append((f"`{xpath}`", f"{count:,}", *times, f"{theirs / ours:.1f}"))
                ratios.append(theirs / ours)
                slowest = max(slowest, ours)
    print_table(
        ["Full count", "Results", "Termloom, first run, ms", "Termloom, ms", "BaseX, ms", "Times as fast"],
        rows,
    )
    print(f"Geometric mean: {geometric_mean(ratios):.1f} times as fast. Slowest: {slowest:.0f} ms.")
    print(f"Copying to BaseX and indexing there: {copy.seconds:.0f} s.")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        if sys.argv[1:]:
            corpus = Workspace(Path(sys.argv[1])).open_corpus(sys.argv[2])
        else:
            corpus = Workspace(Path(folder)).create_corpus("linux")
            corpus.add(english_files(3_000_000), "en")
        corpus.index()
        print(f"{sum(info.words for info in corpus.documents.list()):,} words.\n")
        measure_catching_up(corpus)
        measure_saxon(corpus)
        compare(corpus, Path(folder, "basex"))
        corpus.close()


if __name__ == "__main__":
    main()
