"""How the chunks of a table are spelt, and which pairs that shows to be one."""

import re
from dataclasses import dataclass

import numpy as np

from termloom.arrays import Bools, Floats, Ints, Numbering
from termloom.tagger.bilingual.alignment.spelling import plain
from termloom.tagger.bilingual.matching import totals
from termloom.tagger.bilingual.occurrences import Occurrences
from termloom.tagger.bilingual.sides import HYPHEN, NOMINALS, NOUNS, Side
from termloom.tagger.bilingual.table import Table, places_within
from termloom.tagger.terms import dictionary_forms

VOTERS = 60  # chunks a pair
LONGEST_ENDING = 4  # letters
BETWEEN_WORDS = re.compile(rf"( |{HYPHEN.pattern})")


@dataclass
class Votes:
    """What some of a table's chunks propose. Proposals are numbered without regard to letter case."""

    chunk: Ints  # [votes]
    headword: Ints  # [votes] into `spellings`
    written: Ints  # [votes] likewise
    weight: Floats  # [votes]
    has_noun: Bools  # [votes]
    spellings: list[str]
    as_names: list[str]  # [spellings] with the capitals that the text gives them


def collect_votes(table: Table, occurrences: Occurrences, target: Side) -> Votes:
    spans, nominal = table.chunks.spans, target.tagged(NOMINALS)
    weight = occurrences.weight[spans.owner] * np.where(table.is_candidate, 2, 1)
    weight *= np.where(nominal[spans.start] & nominal[spans.end - 1], 2, 1)
    chunk = np.flatnonzero(places_within(table.pair, weight) < VOTERS)
    headwords, written = _spell(target, spans.start[chunk], spans.end[chunk])
    folded = Numbering()
    headword, form = (folded.number(map(str.lower, forms)) for forms in (headwords, written))
    spellings = _with_capitals(list(folded), headword, headwords)
    as_names = _with_capitals(spellings, form, written)
    has_noun = totals(target.tagged(NOUNS), spans.start[chunk], spans.end[chunk]) > 0
    return Votes(chunk, headword, form, weight[chunk], has_noun, spellings, as_names)


def _with_capitals(spellings: list[str], number: Ints, votes: list[str]) -> list[str]:
    """The spellings, each with capitals where nearly all of its votes have them."""
    capitals = np.array([vote != vote.lower() for vote in votes], bool)
    keeps = np.bincount(number, capitals) > 0.8 * np.bincount(number)
    spellings = spellings.copy()
    for vote in np.flatnonzero(capitals & keeps[number]).tolist():
        spellings[number[vote]] = votes[vote]
    return spellings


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
    """For each pair, the pair of its bait that it is one term with, though a lemmatiser's slip parted them.

    That is so where one's headword is the other's headword or form; where two noun phrases differ only in
    their words' last letters; or where a headword that is never written comes from an inflection of the other.
    """
    size = max(1, len(votes.spellings))
    pair = table.pair[votes.chunk].astype(np.int64)

    def commonest(spelling: Ints) -> list[int]:
        keys, key = np.unique(pair * size + spelling, return_inverse=True)
        return (keys[places_within(keys // size, np.bincount(key, votes.weight)) == 0] % size).tolist()

    headword, form, bait = commonest(votes.headword), commonest(votes.written), table.bait.tolist()
    weight = np.bincount(pair, votes.weight, len(table)).tolist()
    twin = list(range(len(table)))

    def root(one: int) -> int:
        while twin[one] != one:
            one = twin[one]
        return one

    def join(one: int, other: int) -> None:
        light, heavy = sorted((root(one), root(other)), key=weight.__getitem__)
        twin[light] = heavy

    owner = {key: number for number, key in enumerate(zip(bait, headword, strict=True))}
    for key in np.unique([pair * size + votes.headword, pair * size + votes.written]).tolist():
        one, spelling = divmod(key, size)
        join(one, owner.get((bait[one], spelling), one))

    is_written = np.isin(headword, votes.written).tolist()
    is_noun = (np.bincount(pair, np.where(votes.has_noun, 1, -1) * votes.weight) > 0).tolist()
    words = [BETWEEN_WORDS.split(plain(votes.spellings[number]))[::2] for number in headword]
    for one, first in enumerate(np.searchsorted(table.bait, table.bait).tolist()):
        for other in range(first, one):
            if len(words[one]) != len(words[other]) or words[one][0][:3] != words[other][0][:3]:
                continue
            if is_noun[one] and is_noun[other] and all(map(_differ_at_the_end, words[one], words[other])):
                join(one, other)
            for slip, sound in (one, other), (other, one):
                written = BETWEEN_WORDS.split(plain(votes.spellings[form[slip]]))[::2]
                if is_written[sound] and not is_written[slip] and _inflects(words[sound], written):
                    join(one, other)
    return np.array([root(one) for one in twin], np.int64)


def _differ_at_the_end(one: str, other: str) -> bool:
    stem = max(3, len(one) - 2, len(other) - 2, min(len(one), len(other)) - 1)
    return one[:stem] == other[:stem]


def _inflects(bases: list[str], words: list[str]) -> bool:
    return len(bases) == len(words) and all(
        word.startswith(base[: max(4, len(base) - 1)]) and len(word) - len(base) <= LONGEST_ENDING
        for base, word in zip(bases, words, strict=True)
    )
