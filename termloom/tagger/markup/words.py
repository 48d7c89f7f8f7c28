"""The `w` and `pc` elements of a document."""

from itertools import groupby

import numpy as np

from termloom.arrays import Bools, Ints, owners, ranges
from termloom.tagger.markup import elements
from termloom.tagger.markup.fitting import Extent, Nesting, Pieces, neighbours
from termloom.tagger.markup.insertions import Strings, attribute, parts, strings
from termloom.tagger.markup.places import Places
from termloom.tagger.markup.reading import Reading
from termloom.tagger.tokens import Analysis, Flag, Tokens


def is_punctuation(tokens: Tokens) -> Bools:
    """[tokens]"""
    return np.array([tag.partition("|")[0] == "PUNCT" for tag in tokens.tags], bool)[tokens.tag]


def place_tokens(reading: Reading, analysis: Analysis) -> Pieces:
    places, nesting = Places(reading), Nesting(reading)
    first_run, last_run = places.run_at(analysis.start), places.run_at(analysis.end - 1)
    start, end = places.xml_starts(analysis.start), places.xml_ends(analysis.end)
    block = np.cumsum([string == "\n" for string in reading.runs.strings])[first_run]
    previous_end, next_start = neighbours(start, end, block)
    punctuation = is_punctuation(analysis.tokens)

    def cut(token: int) -> list[Extent]:
        runs = np.arange(first_run[token], last_run[token] + 1)
        runs = runs[places.node[runs] >= 0]
        starts = [int(start[token]), *places.start[runs[1:]].tolist()]
        ends = [*places.end[runs[:-1]].tolist(), int(end[token])]
        nodes = places.node[runs].tolist()
        allowed = frozenset() if punctuation[token] else elements.IN_WORD
        if all(nesting.opaque[node] < 0 for node in nodes):
            whole = Extent(starts[0], ends[-1], nodes[0], nodes[-1])
            found = nesting.widen(whole, int(previous_end[token]), int(next_start[token]))
            if isinstance(found, Extent) and nesting.names_within(found) <= allowed:
                return [found]
        joined = []
        # Runs with no tag between them, such as those round an ampersand, stay one piece.
        tags_before = np.searchsorted(places.tags[0], starts).tolist()
        for _, group in groupby(range(len(nodes)), tags_before.__getitem__):
            same = list(group)
            joined.append(Extent(starts[same[0]], ends[same[-1]], nodes[same[0]], nodes[same[0]]))
        return joined

    uneven = np.flatnonzero(first_run != last_run)
    extents = [cut(token) for token in uneven.tolist()]
    counts = np.ones(len(start), np.int64)
    counts[uneven] = [len(each) for each in extents]
    columns = np.repeat(np.stack([start, end, places.node[first_run]]), counts, axis=1)  # [3, pieces]
    if extents:
        first_piece = (np.cumsum(counts) - counts)[uneven]
        columns[:, ranges(first_piece, counts[uneven])] = np.array([e[:3] for es in extents for e in es]).T
    return Pieces(nesting, columns[0], columns[1], columns[2], counts, block)


def word_tags(tokens: Tokens, pieces: Pieces, prefix: str, ours: str) -> tuple[Strings, Strings]:
    """The start tag and the end tag of each piece. [pieces]"""
    punctuation = is_punctuation(tokens)
    lemmas = strings([f"<{prefix}w{attribute('lemma', lemma)}" for lemma in tokens.lemmas] + [f"<{prefix}pc"])
    grammar = [_grammar(tag) + ours + join for tag in tokens.tags for join in (">", ' join="right">')]
    # Each distinct start tag is put together once.
    lemma: Ints = np.where(punctuation, len(tokens.lemmas), tokens.lemma).astype(np.int64)
    kinds, kind = np.unique(
        lemma * len(grammar) + tokens.tag * 2 + tokens.has(Flag.JOINED), return_inverse=True
    )
    token = owners(pieces.offsets)
    opening = (lemmas[kinds // len(grammar)] + strings(grammar)[kinds % len(grammar)])[kind[token]]
    for cut in np.flatnonzero(np.diff(pieces.offsets) > 1).tolist():
        first, end = pieces.offsets[cut : cut + 2].tolist()
        opening[first:end] = [f"{opening[first][:-1]}{part}>" for part in parts(end - first)]
    return opening, strings([f"</{prefix}w>", f"</{prefix}pc>"])[punctuation[token].astype(np.intp)]


def _grammar(tag: str) -> str:
    upos, _, features = tag.partition("|")
    return attribute("pos", upos) + attribute("msd", features)
