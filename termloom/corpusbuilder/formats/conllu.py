"""CoNLL-U, as TEI that keeps its sentences, tokens, lemmas and tags."""

import re
from collections.abc import Iterator

from termloom.corpusbuilder.documents import Draft
from termloom.corpusbuilder.languages import take_sample
from termloom.corpusbuilder.plain import plain_lines
from termloom.corpusbuilder.writing import escape, start_tag, tidy
from termloom.decoding import decode
from termloom.errors import TermloomError

_NUMBER = re.compile(r"(\d{1,9})(?:([-.])(\d{1,9}))?")
_NEW = re.compile(r"#\s*new(doc|par)\b")


def read(data: bytes) -> Draft:
    documents: list[list[list[str]]] = []  # of paragraphs, of sentences
    forms: list[str] = []
    sentences = list(_sentences(decode(data)))
    has_paragraphs = any("par" in starts for starts, _ in sentences)
    for starts, rows in sentences:
        if "doc" in starts or not documents:
            documents.append([])
        if "par" in starts or not has_paragraphs or not documents[-1]:
            documents[-1].append([])
        documents[-1][-1].append("<s>" + "".join(map(_token, rows)).rstrip() + "</s>")
        forms += [row[1] for row in rows]
    if not forms:
        raise TermloomError("The CoNLL-U file holds no tokens.")
    body = "".join(
        "<div>\n" + "".join(f"<p>{' '.join(paragraph)}</p>\n" for paragraph in document) + "</div>\n"
        for document in documents
    )
    return Draft(body, take_sample(" ".join(forms)))


def _sentences(text: str) -> Iterator[tuple[set[str], list[list[str]]]]:
    """What each sentence starts, and the rows of its tokens as written: "du" takes the tags of "de"."""
    starts: set[str] = set()
    rows: list[list[str]] = []
    covered = 0  # the last word of the latest multiword token
    for line_number, line in enumerate([*plain_lines(text).split("\n"), ""], 1):
        if not line.strip():
            if rows:
                yield starts, rows
                starts, rows, covered = set(), [], 0
        elif line.startswith("#"):
            starts.update(_NEW.findall(line))
        else:
            row = line.strip().split("\t")
            number = _NUMBER.fullmatch(row[0])
            if len(row) != 10 or not number:
                raise TermloomError(
                    f"Line {line_number} is not CoNLL-U: a number and nine more columns, parted by tabs."
                )
            if number[2] == "-":
                covered = int(number[3])
                rows.append(row)
            elif not number[2] and int(number[1]) > covered:
                rows.append(row)
            elif not number[2] and rows and rows[-1][2:4] == ["_", "_"]:
                rows[-1][2:6] = row[2:6]


def _token(row: list[str]) -> str:
    tag = "pc" if row[3] == "PUNCT" else "w"
    given = {
        key: value for key, value in (("lemma", row[2]), ("pos", row[3]), ("msd", row[5])) if value != "_"
    }
    space = "" if "SpaceAfter=No" in row[9] else " "
    return f"{start_tag(tag, given)}>{escape(tidy(row[1]))}</{tag}>{space}"
