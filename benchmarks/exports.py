"""Reading, tagging, every export and importing again, on real English: `python -m benchmarks.exports [WORDS]`."""

import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.common import english_files, print_table, timed
from termloom.tagger.markup.reading import read_text
from termloom.workspace import Corpus, Workspace
from termloom.workspace.exports import FORMATS

ACCEPTED = 2_000


def documents(corpus: Corpus, folder: Path) -> None:
    tokens = sum(len(extraction.tokens) for extraction in corpus.index().values())
    ids = [info.id for info in corpus.documents.list()]
    jobs = {
        "read the text": lambda: [read_text(corpus.documents.tei(each)) for each in ids],
        "tag, with measures": lambda: [len(corpus.tagged.xml(each, measures=True)) for each in ids],
    }
    for name, each in FORMATS.items():
        if not each.of_terms:
            jobs[f"export {name}"] = partial(corpus.exports.save, name, folder / name)
    costs = {name: timed(job).cpu for name, job in jobs.items()}
    print_table(
        (f"{tokens:,} tokens in {len(ids):,} documents", "CPU seconds", "Tokens per CPU second"),
        [(name, f"{cpu:.2f}", f"{tokens / cpu:,.0f}") for name, cpu in costs.items()],
    )


def terms(corpus: Corpus, folder: Path) -> None:
    rows = []
    corpus.review.decide(corpus.candidates.select().page(0, ACCEPTED).keys(), "accepted")
    for name in (name for name, each in FORMATS.items() if each.of_terms):
        export = timed(partial(corpus.exports.save, name, folder / name))
        again = timed(partial(corpus.termbases.add, name, (folder / name).read_bytes(), "decisions"))
        rows.append((name, f"{export.cpu:.2f}", f"{again.cpu:.2f}"))
    print_table((f"{ACCEPTED:,} accepted terms", "Export, CPU seconds", "Import, CPU seconds"), rows)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        workspace = Workspace(folder / "workspace")
        corpus = workspace.create_corpus("exports")
        corpus.add(english_files(int(sys.argv[1]) if sys.argv[1:] else 500_000), "en")
        documents(corpus, folder)
        terms(corpus, folder)
        workspace.close()


if __name__ == "__main__":
    main()
