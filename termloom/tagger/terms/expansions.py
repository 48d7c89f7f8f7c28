"""Find the words that an acronym stands for, whatever their tags: "do not resuscitate (DNR)"."""

import unicodedata
from collections.abc import Iterable

import numpy as np

from termloom.arrays import Bools
from termloom.tagger.terms.lexicon import Lexicon
from termloom.tagger.terms.phrases import Scanner
from termloom.tagger.terms.readings import OPENING
from termloom.tagger.terms.spans import Spans

LONGEST = 12  # tokens
MINOR = ("ADP", "DET", "CCONJ", "PART")  # an acronym may pass over these words


def expansion_scanner(lexicon: Lexicon, max_length: int) -> Scanner | None:
    """Finds each phrase that stands before its acronym in brackets, there and wherever else it occurs."""
    readings, tokens = lexicon.readings, lexicon.readings.tokens
    if "(" not in readings.forms or ")" not in readings.forms:
        return None
    opening = np.flatnonzero(tokens.word[:-2] == readings.forms["("])
    opening = opening[tokens.word[opening + 2] == readings.forms[")"]]
    opening = opening[readings.letters.has_capital[tokens.word[opening + 1]]]
    minor = readings.tagged(*MINOR) | (readings.form == readings.forms.get("-", -1))  # [readings]
    sizes = np.array([_expansion_size(lexicon, minor, end) for end in opening.tolist()], np.int32)
    found = (sizes > 1) & (sizes <= max_length)
    if not found.any():
        return None
    spans = Spans(opening[found] - sizes[found], sizes[found], sizes[found])
    words = lexicon.surfaces[tokens.word[spans.positions]]
    return Scanner(
        lexicon, [lexicon.surfaces], [words.join(spans.offsets).value], words.prefixes(spans.offsets)
    )


def _expansion_size(lexicon: Lexicon, minor: Bools, end: int) -> int:
    """How many of the tokens before the bracket at `end` spell the acronym after it, or 0."""
    readings, tokens = lexicon.readings, lexicon.readings.tokens
    acronym = tokens.words[tokens.word[end + 1]].removesuffix("s")
    if sum(map(str.isupper, acronym)) < 2:
        return 0
    letters = filter(str.isalnum, readings.language.normalise(acronym))
    unspelt = {_initials(letters)}  # what is left of it, in each way of reading the words so far
    for position in range(end - 1, max(end - LONGEST, 0) - 1, -1):
        if not unspelt or tokens.flags[position + 1] & OPENING:
            break
        initials = _initials(lexicon.morphology.fold(readings.normal_words[tokens.word[position]]).split("-"))
        choices = filter(None, (initials, initials[:1]))
        rests = {rest.removesuffix(each) for each in choices for rest in unspelt if rest.endswith(each)}
        if not minor[readings.of_token[position]]:
            if "" in rests:
                return end - position
        elif position < end - 1:
            rests |= unspelt
        unspelt = rests - {""}
    return 0


def _initials(words: Iterable[str]) -> str:
    """Without accents, which acronyms often drop."""
    return "".join(unicodedata.normalize("NFD", word)[:1] for word in words)
