"""Analyses many texts as one, and hands each its own part of the result."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from termloom.arrays import Bools, Ints, Numbering, offsets_of, ranges
from termloom.tagger.analysis.hashing import code_points
from termloom.tagger.analysis.model import Model
from termloom.tagger.analysis.sentences import sentence_starts
from termloom.tagger.analysis.spelling import Spelling, as_written
from termloom.tagger.analysis.tagging import predict_lemmas, predict_tags
from termloom.tagger.analysis.tokeniser import Pieces, Tokeniser
from termloom.tagger.analysis.words import Words
from termloom.tagger.tokens import Analysis, Flag, Text, Tokens


@dataclass
class Batch:
    """Texts joined by line feeds and cut into tokens and sentences."""

    texts: Sequence[Text]
    text_offsets: Ints  # [texts + 1] in the joined string
    document_offsets: Ints  # [texts + 1] in the tokens
    pieces: Pieces
    flags: Ints  # [tokens]
    given: Bools  # [tokens] those that another tool cut

    @property
    def sentence_start(self) -> Bools:
        return (self.flags & Flag.SENTENCE_START) > 0

    def span(self, number: int) -> slice:
        return slice(self.document_offsets[number], self.document_offsets[number + 1])


def cut_texts(texts: Sequence[Text], tokeniser: Tokeniser) -> Batch:
    text_offsets = offsets_of([len(text.string) + 1 for text in texts])
    string = "\n".join([text.string for text in texts])
    any_given = any(text.given is not None for text in texts)
    pieces = _with_given_tokens(texts, text_offsets, tokeniser) if any_given else tokeniser.cut(string)
    _respell(pieces)
    start, end = pieces.start, pieces.end
    document_offsets = np.searchsorted(start, text_offsets)

    joined, block_start = np.zeros(len(start), bool), np.zeros(len(start) + 1, bool)
    joined[:-1] = end[:-1] == start[1:]
    block_start[np.searchsorted(start, np.flatnonzero(code_points(string) == ord("\n")))] = True
    block_start[0] = True
    block_start = block_start[:-1]
    sentence_start = sentence_starts(pieces.words, pieces.word, joined, block_start)
    given = np.zeros(len(start), bool)
    for text, (first, last) in zip(texts, pairwise(document_offsets), strict=True) if any_given else ():
        if text.given is not None:
            given[first:last] = True
            sentence_start[first:last] = text.given.sentence_start | block_start[first:last]
    flags = _zone_flags(texts, text_offsets, pieces)
    for flag, tokens in (
        (Flag.SENTENCE_START, sentence_start),
        (Flag.BLOCK_START, block_start),
        (Flag.JOINED, joined),
    ):
        flags |= tokens * np.uint16(flag)
    return Batch(texts, text_offsets, document_offsets, pieces, flags, given)


def _with_given_tokens(texts: Sequence[Text], text_offsets: Ints, tokeniser: Tokeniser) -> Pieces:
    words = Numbering()
    word, start, end = [], [], []
    for text, offset in zip(texts, text_offsets, strict=False):
        if text.given is None:
            pieces = tokeniser.cut(text.string)
            word.append(words.number(pieces.words)[pieces.word])
            starts, ends = pieces.start, pieces.end
        else:
            starts, ends = np.asarray(text.given.start, np.int64), np.asarray(text.given.end, np.int64)
            spans = zip(starts.tolist(), ends.tolist(), strict=True)
            word.append(words.number(text.string[a:b].replace("\n", " ") or "_" for a, b in spans))
        start.append(starts + offset)
        end.append(ends + offset)
    return Pieces(list(words), np.concatenate(word), np.concatenate(start), np.concatenate(end))


def _respell(pieces: Pieces) -> None:
    lines = "\n".join(pieces.words)
    if (written := as_written(lines)) != lines:
        words = Numbering()
        pieces.word = words.number(word or "-" for word in written.split("\n"))[pieces.word]
        pieces.words = list(words)


def _zone_flags(texts: Sequence[Text], text_offsets: Ints, pieces: Pieces) -> Ints:
    """The zones that each token overlaps. [tokens]"""
    flags = np.zeros(len(pieces.word), np.uint16)
    zones = np.array([zone for text in texts for zone in text.zones], np.int64).reshape(-1, 3)
    zones[:, :2] += np.repeat(text_offsets[:-1], [len(text.zones) for text in texts]).astype(np.int64)[
        :, None
    ]
    zones = zones[zones[:, 0] < zones[:, 1]]
    first = np.searchsorted(pieces.end, zones[:, 0], side="right")
    last = np.searchsorted(pieces.start, zones[:, 1])
    for flag in set(zones[:, 2].tolist()):
        own = np.flatnonzero(zones[:, 2] == flag)
        own = own[np.argsort(first[own])]
        # Nested zones of one kind would visit their tokens again at every depth.
        reach = np.maximum.accumulate(last[own])
        fresh = np.maximum(first[own], np.append(0, reach[:-1]))
        flags[ranges(fresh, np.maximum(reach - fresh, 0))] |= np.uint16(flag)
    return flags


def tag_batch(batch: Batch, model: Model | None, spelling: Spelling) -> Tokens:
    """Predict the tags and lemmas that the texts do not give. With no model those are X and the word itself."""
    written, word = batch.pieces.words, batch.pieces.word
    givens = [(batch.span(number), text.given) for number, text in enumerate(batch.texts) if text.given]
    tags, lemmas = Numbering(), Numbering()
    if model:
        words = Words(written, spelling, model.lexicon)
        tag = predict_tags(model.network, words, word, batch.sentence_start, batch.given)
        tags.number(model.network.marked_tags)
    else:
        tag = np.full(len(word), tags["X"], np.int32)
    for span, given in givens:
        _overrule(tag[span], given.tags, tags)
    if model:
        lemmas, lemma = predict_lemmas(model, words, word, tag, list(tags))
    else:
        lemma = lemmas.number(spelling.normalise_all(written))[word]
    for span, given in givens:
        _overrule(lemma[span], given.lemmas and [spelling.to_latin(text) for text in given.lemmas], lemmas)
    return Tokens(written, list(lemmas), list(tags), word, lemma, tag, batch.flags, batch.document_offsets)


def _overrule(predicted: Ints, given: list[str] | None, vocabulary: Numbering) -> None:
    """Take what another tool says, except where it left a token blank."""
    if given:
        filled = [position for position, value in enumerate(given) if value not in ("", "_")]
        predicted[filled] = vocabulary.number(given[position] for position in filled)


def split_batch(batch: Batch, tokens: Tokens) -> list[Analysis]:
    """Each text's analysis, with vocabularies of its own in the order of first use."""
    columns = [
        (np.array(vocabulary, object), numbers, np.zeros(len(vocabulary), np.int32))
        for vocabulary, numbers in (
            (tokens.words, tokens.word),
            (tokens.lemmas, tokens.lemma),
            (tokens.tags, tokens.tag),
        )
    ]
    analyses = []
    for number, text in enumerate(batch.texts):
        span, offset = batch.span(number), batch.text_offsets[number]
        (words, word), (lemmas, lemma), (tags, tag) = (
            _renumber(vocabulary, numbers[span], scratch) for vocabulary, numbers, scratch in columns
        )
        own = Tokens(
            words, lemmas, tags, word, lemma, tag, tokens.flags[span].copy(), np.array([0, len(word)])
        )
        start, end = (
            (edge[span] - offset).astype(np.int32) for edge in (batch.pieces.start, batch.pieces.end)
        )
        page_starts = np.searchsorted(end, [page for page, _ in text.pages], side="right").astype(np.int32)
        analyses.append(Analysis(own, start, end, page_starts, [label for _, label in text.pages]))
    return analyses


def _renumber(vocabulary: np.ndarray, numbers: Ints, scratch: Ints) -> tuple[list[str], Ints]:
    positions = np.arange(len(numbers), dtype=np.int32)
    scratch[numbers] = len(numbers)
    np.minimum.at(scratch, numbers, positions)
    used = numbers[scratch[numbers] == positions]
    scratch[used] = positions[: len(used)]
    return vocabulary[used].tolist(), scratch[numbers]
