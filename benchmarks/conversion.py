"""Conversion beside the tools that it builds on, and how much of a two-column PDF comes back."""

import os
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import pypdfium2 as pdfium

from benchmarks.common import DATA, print_table, run
from termloom.corpusbuilder import Document, convert_all, find_sources
from termloom.corpusbuilder.pandoc import find_pandoc
from termloom.tei import TEI, parse_xml

DOCUMENTS = DATA / "documents"
NOVEL = DOCUMENTS / "large/sr-novel-100k"
SMALL_FILES = 1000


def convert(path: Path) -> list[Document]:
    results = list(convert_all(find_sources([path])))
    documents = [result for result in results if isinstance(result, Document)]
    assert documents == results
    return documents


def pdf_accuracy(pdf: Document, docx: Document) -> tuple[float, int, int]:
    """The share of the true text's five-word sequences found, the DOCX's headings found, and running headers."""

    def texts(document: Document, tag: str) -> list[str]:
        return [" ".join("".join(e.itertext()).split()) for e in parse_xml(document.tei).iter(TEI + tag)]

    def sequences(text: str) -> Counter[tuple[str, ...]]:
        words = text.split()
        return Counter(zip(*(words[start:] for start in range(5)), strict=False))

    [text] = texts(pdf, "body")
    true = sequences(NOVEL.with_suffix(".txt").read_text(encoding="utf-8"))
    headings = Counter(texts(pdf, "head")) & Counter(texts(docx, "head"))
    return (true & sequences(text)).total() / true.total(), headings.total(), text.count("RUNNING HEADER")


def cpu_seconds(work: Callable[[], object], repeats: int) -> float:
    """The best of some runs, with the time of child processes, their start included."""

    def now() -> float:
        return time.process_time() + os.times().children_user + os.times().children_system

    costs = []
    for _ in range(repeats):
        began = now()
        work()
        costs.append(now() - began)
    return min(costs)


def pdfium_text(path: Path) -> None:
    for page in pdfium.PdfDocument(path):
        page.get_textpage().get_text_range()


def write_small_files(folder: Path, extension: str) -> None:
    """Pieces of about 300 words from a real Markdown file, as they are or as HTML."""
    from markdown_it import MarkdownIt

    paragraphs = (DOCUMENTS / "markdown/eu-nodebestpractices.md").read_text(encoding="utf-8").split("\n\n")
    paragraphs = [paragraph for paragraph in paragraphs if not paragraph.lstrip().startswith("<")]
    for number in range(SMALL_FILES):
        start = number % (len(paragraphs) - 20)
        text = "\n\n".join(paragraphs[start : start + 16])
        text = MarkdownIt().render(text) if extension == "html" else text
        (folder / f"{number}.{extension}").write_text(text, encoding="utf-8")


def main() -> None:
    rows = []

    def compare(label: str, path: Path, peer: str, work: Callable[[], object], repeats: int) -> None:
        ours, theirs = cpu_seconds(lambda: convert(path), repeats), cpu_seconds(work, repeats)
        rows.append([label, f"{ours:.2f}", peer, f"{theirs:.2f}", f"{ours / theirs:.2f}"])

    def pandoc(*paths: Path) -> Callable[[], object]:
        return lambda: [run(find_pandoc(), "--sandbox", "-t", "json", path) for path in paths]

    docx, pdf = NOVEL.with_suffix(".docx"), NOVEL.with_suffix(".pdf")
    compare("100,000-word DOCX", docx, "pandoc, to JSON", pandoc(docx), 5)
    compare("100,000-word PDF", pdf, "PDFium's plain text", lambda: pdfium_text(pdf), 5)
    for label, extension in (("HTML", "html"), ("Markdown", "md")):
        with tempfile.TemporaryDirectory() as name:
            write_small_files(folder := Path(name), extension)
            compare(
                f"{SMALL_FILES:,} {label} files", folder, "one pandoc run each", pandoc(*folder.iterdir()), 1
            )
    print_table(["Input", "Termloom, CPU s", "Beside", "CPU s", "Ratio"], rows)
    share, headings, headers = pdf_accuracy(*convert(pdf), *convert(docx))
    columns = ["Two-column PDF", "Five-word sequences", "Headings of 133", "Running headers"]
    print_table(columns, [["Termloom", f"{share:.2%}", headings, headers]])


if __name__ == "__main__":
    main()
