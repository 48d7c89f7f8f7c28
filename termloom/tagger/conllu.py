"""CoNLL-U, the format of the Universal Dependencies treebanks (universaldependencies.org/format.html)."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from termloom.arrays import Ints, offsets_of, ranges
from termloom.errors import TermloomError
from termloom.tagger.tokens import Flag, GivenTokens, Text, Tokens

ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(10)
_ID = re.compile(r"[0-9]{1,6}(?:[-.][0-9]{1,6})?")


@dataclass
class Sentence:
    comments: list[str] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)  # multiword tokens and empty nodes too

    @property
    def words(self) -> list[list[str]]:
        return [row for row in self.rows if row[ID].isdigit()]

    def surface(self) -> Iterator[tuple[list[str], list[list[str]]]]:
        """Each token of the running text, with its words: "du" with "de" and "le"."""
        parts: list[list[str]] = []
        token, last = None, 0
        for row in self.rows:
            if "-" in row[ID]:
                token, parts, last = row, [], int(row[ID].partition("-")[2])
            elif row[ID].isdigit():
                parts.append(row)
                if int(row[ID]) >= last:
                    yield token or row, parts
                    token, parts = None, []

    def __str__(self) -> str:
        return "".join(f"{line}\n" for line in [*self.comments, *map("\t".join, self.rows), ""])


def read_conllu(text: str, name: str = "The file") -> list[Sentence]:
    sentences, sentence = [], Sentence()
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        row = [cell.strip(" ") or "_" for cell in line.strip().split("\t")]
        comment = row[ID].startswith("#")
        restarts = sentence.rows and (row[ID] == "1" or row[ID].startswith("1-")) and sentence.words
        if sentence.rows and (comment or restarts or not line.strip()):
            sentences.append(sentence)
            sentence = Sentence()
        if comment:
            sentence.comments.append(line.strip())
        elif _ID.fullmatch(row[ID]) and 2 <= len(row) <= 10:
            sentence.rows.append(row + ["_"] * (10 - len(row)))
        elif line.strip():
            raise TermloomError(
                f"{name}, line {number}: a CoNLL-U line is a word's number and nine more columns, "
                "with tabs between them."
            )
    return [sentence for sentence in [*sentences, sentence] if sentence.words]


def tag_of(row: list[str]) -> str:
    """UPOS and FEATS, spelt as in `Tokens.tags`."""
    return row[UPOS] if row[FEATS] == "_" else f"{row[UPOS]}|{row[FEATS]}"


def is_joined(row: list[str]) -> bool:
    return "SpaceAfter=No" in row[MISC]


def text_of(sentences: Sequence[Sentence]) -> Text:
    """The sentences' words as given tokens, with nothing of their lemmas and tags."""
    rows = [sentence.words for sentence in sentences]
    spaced = [
        row[FORM] + ("" if is_joined(row) and row is not words[-1] else " ")
        for words in rows
        for row in words
    ]
    start = offsets_of([len(form) for form in spaced])[:-1]
    end = start + np.array([len(row[FORM]) for words in rows for row in words], np.int64)
    sentence_start = np.zeros(len(start), bool)
    sentence_start[offsets_of([len(words) for words in rows])[:-1]] = True
    return Text("".join(spaced), given=GivenTokens(start, end, sentence_start))


def sentences_of(tokens: Tokens) -> list[Sentence]:
    """The tokens' sentences, with only the forms and spacing filled in."""
    starts = [*np.flatnonzero(tokens.has(Flag.SENTENCE_START)).tolist(), len(tokens)]
    word, flags = tokens.word.tolist(), tokens.flags.tolist()
    sentences = []
    for number, (start, end) in enumerate(pairwise(starts), 1):
        comments = ["# newpar"] if flags[start] & Flag.BLOCK_START else []
        comments += [f"# sent_id = {number}", f"# text = {tokens.spell(start, end)}"]
        rows = [
            [
                str(at - start + 1),
                tokens.words[word[at]],
                *"_" * 7,
                "SpaceAfter=No" if flags[at] & Flag.JOINED else "_",
            ]
            for at in range(start, end)
        ]
        sentences.append(Sentence(comments, rows))
    return sentences


def write_conllu(
    tokens: Tokens, terms: tuple[Ints, Ints] | None = None, sentences: Sequence[Sentence] | None = None
) -> Iterator[str]:
    """Each sentence in CoNLL-U. `terms` holds the start and size of the spans to mark with Term=B and Term=I.

    Where the tokens came from `sentences`, those are filled in, so that their other columns stay.
    """
    mark = np.zeros(len(tokens), np.int8)
    if terms is not None:
        mark[ranges(*terms)] = 2
        mark[terms[0]] = 1
    tags = [tag.partition("|Term=")[0].partition("|") for tag in tokens.tags]
    analyses = zip(tokens.lemma.tolist(), tokens.tag.tolist(), mark.tolist(), strict=True)
    for sentence in sentences_of(tokens) if sentences is None else sentences:
        for row, (lemma, tag, term) in zip(sentence.words, analyses, strict=False):
            row[LEMMA], row[UPOS], row[XPOS], row[FEATS] = (
                tokens.lemmas[lemma],
                tags[tag][0],
                "_",
                tags[tag][2] or "_",
            )
            misc = [item for item in row[MISC].split("|") if item != "_" and not item.startswith("Term=")]
            row[MISC] = "|".join(misc + [[], ["Term=B"], ["Term=I"]][term]) or "_"
        yield str(sentence)
