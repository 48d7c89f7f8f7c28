"""Each pair's target in dictionary form.

One occurrence's headword depends on the tagger's reading of it. So every occurrence proposes its headword,
and also its form as written, and a small network picks among the proposals of each pair.
"""

import re
from dataclasses import dataclass

import numpy as np

from termloom.arrays import Bools, Floats, Ints, Numbering
from termloom.tagger.bilingual.matching import totals
from termloom.tagger.bilingual.sides import HYPHEN, NOMINALS, Side
from termloom.tagger.bilingual.table import Occurrences, Table, places_within
from termloom.tagger.terms import dictionary_forms

VOTERS = 60  # chunks a pair
BETWEEN_WORDS = re.compile(rf"( |{HYPHEN.pattern})")


@dataclass
class Votes:
    """What some of a table's chunks propose. Proposals are numbered without regard to letter case."""

    chunk: Ints  # [votes]
    headword: Ints  # [votes] into `spellings`
    written: Ints  # [votes] likewise
    weight: Floats  # [votes]
    spellings: list[str]


@dataclass
class Proposals:
    """Sorted by pair. Each pair has at least one."""

    pair: Ints  # [proposals]
    spellings: list[str]  # [proposals]
    features: dict[str, Floats]  # [proposals] each

    def pick(self, scores: Floats) -> Ints:
        """Each pair's proposal of highest score. [pairs]"""
        return np.flatnonzero(places_within(self.pair, scores) == 0)


def collect_votes(table: Table, occurrences: Occurrences, target: Side) -> Votes:
    spans, nominal = table.chunks.spans, target.tagged(NOMINALS)
    weight = occurrences.weight[spans.owner] * np.where(table.is_candidate, 2, 1)
    weight *= np.where(nominal[spans.start] & nominal[spans.end - 1], 2, 1)
    chunk = np.flatnonzero(places_within(table.pair, weight) < VOTERS)
    headwords, written = _spell(target, spans.start[chunk], spans.end[chunk])
    folded = Numbering()
    numbers = [folded.number(map(str.lower, forms)) for forms in (headwords, written)]
    # A term keeps its capitals only where nearly all of its headwords have them.
    spellings = list(folded)
    capitals = np.array([form != form.lower() for form in headwords], bool)
    is_name = np.bincount(numbers[0], capitals, len(folded)) > 0.9 * np.bincount(
        numbers[0], minlength=len(folded)
    )
    for vote in np.flatnonzero(capitals & is_name[numbers[0]])[::-1].tolist():
        spellings[numbers[0][vote]] = headwords[vote]
    for vote in np.flatnonzero(is_name[numbers[0]] & ~is_name[numbers[1]]).tolist():
        spellings[numbers[1][vote]] = written[vote]
    return Votes(chunk, numbers[0], numbers[1], weight[chunk], spellings)


def _spell(side: Side, start: Ints, end: Ints) -> tuple[list[str], list[str]]:
    """Each span's dictionary form and its text. A span may hold only a part of a hyphenated token."""
    first, last = side.token[start], side.token[end - 1] + 1
    headwords = dictionary_forms(side.tokens, side.language, first, last - first)
    written = list(map(side.tokens.spell, first.tolist(), last.tolist()))
    before, after = start - side.first_word[first], side.first_word[last] - end
    for span in np.flatnonzero(before + after).tolist():
        for forms in headwords, written:
            pieces = BETWEEN_WORDS.split(forms[span])  # words at the even places
            forms[span] = "".join(pieces[2 * before[span] : len(pieces) - 2 * after[span]]) or forms[span]
    return headwords, written


def twins(table: Table, votes: Votes) -> Ints:
    """For each pair, the pair of its bait that it is one term with, though their lemmas differ. [pairs]

    They are where the commonest headword of one is a headword or a form of the other.
    """
    pair, size = table.pair[votes.chunk].astype(np.int64), len(votes.spellings)
    keys, key = np.unique(pair * size + votes.headword, return_inverse=True)
    tops = keys[places_within(keys // size, np.bincount(key, votes.weight)) == 0]  # [pairs]
    weight = np.bincount(pair, votes.weight, len(table))
    owner = dict(zip((table.bait * size + tops % size).tolist(), range(len(table)), strict=True))
    twin = list(range(len(table)))

    def root(one: int) -> int:
        while twin[one] != one:
            one = twin[one]
        return one

    proposed = np.unique(np.append(keys, pair * size + votes.written))
    wanted = table.bait[proposed // size] * size + proposed % size
    for one, spelling in zip((proposed // size).tolist(), wanted.tolist(), strict=True):
        if (other := owner.get(spelling, one)) != one:
            light, heavy = sorted((root(one), root(other)), key=weight.__getitem__)
            twin[light] = heavy
    return np.array([root(one) for one in twin], np.int64)


def propose(table: Table, votes: Votes, occurrences: Occurrences, target: Side) -> Proposals:
    size, spans = max(1, len(votes.spellings)), table.chunks.spans[votes.chunk]
    voter = table.pair[votes.chunk].astype(np.int64)
    keys, key = np.unique(
        np.append(voter * size + votes.headword, voter * size + votes.written), return_inverse=True
    )
    pair, spellings = keys // size, [votes.spellings[number] for number in (keys % size).tolist()]
    as_headword, as_written = np.split(key, 2)

    def share(proposal: Ints, weight: Floats) -> Floats:
        return np.bincount(proposal, weight, len(keys)) / (np.bincount(voter, weight, len(table))[pair] + 0.5)

    def mean(values: Ints | Bools) -> Floats:
        return np.bincount(key, np.tile(values * votes.weight, 2)) / np.bincount(
            key, np.tile(votes.weight, 2)
        )

    features = {"votes": np.log1p(np.bincount(voter, minlength=len(table)))[pair]}
    kinds = {
        "all": votes.weight,
        "as given": votes.weight * occurrences.as_given[spans.owner],
        "standing out": votes.weight * (occurrences.as_given & occurrences.stands_out)[spans.owner],
        "target standing out": votes.weight * target.stands_out[spans.start],
    }
    for name, weight in kinds.items():
        features[f"headword, {name}"] = share(as_headword, weight)
        features[f"written, {name}"] = share(as_written, weight)
    features["unchanged"] = share(as_headword, votes.weight * (as_headword == as_written))
    features["is a headword"] = (features["headword, all"] > 0) * 1.0
    features["is written"] = (features["written, all"] > 0) * 1.0
    plural = totals(target.has_feature("Number=Plur"), spans.start, spans.end) > 0
    oblique = (target.has_feature("Case=") & ~target.has_feature("Case=Nom"))[spans.end - 1]
    features["written in the plural"] = share(as_written, votes.weight * plural)
    features["written in a case"] = share(as_written, votes.weight * oblique)
    features["from a candidate"] = mean(table.is_candidate[votes.chunk])
    features["from a verb"] = mean(totals(target.tagged({"VERB"}), spans.start, spans.end) > 0)

    words = [BETWEEN_WORDS.split(spelling)[::2] for spelling in spellings]
    relative = {
        "articles": mean(totals(target.tagged({"DET"}), spans.start, spans.end)),
        "words": np.array([len(each) for each in words], float),
        "letters": np.array([len(spelling) for spelling in spellings]) / 3,
    } | _attestation(words, target)
    usual = np.flatnonzero(places_within(pair, features["headword, all"]) == 0)[pair]
    for name in ("headword, all", "written, all"):
        features[f"usual {name}"] = features[name][usual]
    features["is usual"] = (usual == np.arange(len(pair))) * 1.0
    features |= {f"more {name}": values - values[usual] for name, values in relative.items()}
    return Proposals(pair, spellings, features)


def _attestation(words: list[list[str]], target: Side) -> dict[str, Floats]:
    """How well known each proposal's least known word is, and its first and last as lemmas."""
    language, vocabulary = target.language, Numbering()
    word = vocabulary.number(each for proposal in words for each in proposal)
    counts = np.array([len(proposal) for proposal in words], np.int64)
    first = np.cumsum(counts) - counts
    in_text = np.append(np.bincount(target.words.form, minlength=len(target.strings)), 0)
    known = {
        "in the text": in_text[
            [target.strings.get(w, -1) for w in language.spelling.normalise_all([*vocabulary])]
        ],
        "in general": language.general_frequency(list(vocabulary)) * 10,
        "as a lemma": language.lemma_frequency(list(vocabulary)) * 10,
    }
    logs = {name: np.log1p(values)[word] for name, values in known.items()}
    return {
        f"known {name}": np.add.reduceat(values, first) if len(first) else values
        for name, values in logs.items()
    } | {
        f"unknown {name}": np.add.reduceat((values == 0) * 1.0, first) if len(first) else values
        for name, values in logs.items()
    }
