"""Questions about single candidates and spans."""

from collections import Counter

import numpy as np

from termloom.arrays import Ints
from termloom.tagger.candidates import Candidates
from termloom.tagger.language import Language
from termloom.tagger.terms.grouping import Hashes, group, look_up
from termloom.tagger.terms.headwords import spell_headwords
from termloom.tagger.terms.lexicon import lexicon_of
from termloom.tagger.terms.loading import load_grammar
from termloom.tagger.terms.matching import Matcher
from termloom.tagger.terms.readings import chunks
from termloom.tagger.terms.spans import Spans, span_keys
from termloom.tagger.tokens import Flag, Tokens

FEW = 24  # up to this many occurrences, spelling each out is quicker than grouping them first


def count_forms(tokens: Tokens, candidates: Candidates, candidate: int) -> dict[str, int]:
    """A candidate's forms as they stand in the text, commonest first."""
    where = candidates.occurrences(candidate)
    start, size = candidates.start[where], candidates.size[where]
    counts = [1] * min(len(start), FEW)
    if len(start) > FEW:
        spans = Spans(start, size, size)
        codes = tokens.word[spans.positions] * 2 + (tokens.flags[spans.positions] & Flag.JOINED != 0) + 1
        hashes = Hashes.of_runs(codes, spans.offsets)
        members, number = group(hashes.value)
        start, size, counts = start[members], size[members], np.bincount(number).tolist()
    forms: dict[str, int] = {}
    for begin, length, count in zip(start.tolist(), size.tolist(), counts, strict=True):
        form = tokens.spell(begin, begin + length)
        forms[form] = forms.get(form, 0) + count
    return forms if len(forms) == 1 else dict(sorted(forms.items(), key=lambda item: (-item[1], item[0])))


def describe(
    tokens: Tokens, candidates: Candidates, language: Language, candidate: int
) -> tuple[str, str | None]:
    """The head's commonest part of speech, and its gender if it is a noun that has one."""
    where = candidates.occurrences(candidate)
    start, size = candidates.start[where], candidates.size[where]
    length, head = int(candidates.length[candidate]), int(candidates.head[candidate])
    from_end = head == length - 1  # hyphens may lengthen a form, but not move its last word
    heads = start + (size.astype(np.int32) - 1 if from_end else np.minimum(head, size.astype(np.int32) - 1))
    lexicon = lexicon_of(tokens, language)
    words = list(lexicon.words(lexicon.readings.of_token[heads[:: len(heads) // 100 + 1]]))
    upos = Counter(word.upos for word in words).most_common(1)[0][0]
    if upos not in ("NOUN", "PROPN"):
        return upos, None
    return upos, lexicon.morphology.gender(next(word for word in words if word.upos == upos)) or None


def dictionary_forms(tokens: Tokens, language: Language, start: Ints, size: Ints) -> list[str]:
    """The headword of each span. Where no rule matches one, only the words at its head end change."""
    lexicon, grammar = lexicon_of(tokens, language), load_grammar(language)
    matcher = Matcher(lexicon, grammar.of_kind("term", "candidate"), int(size.max(initial=1)))
    spans = Spans(start.astype(np.int32), size.astype(np.uint8), np.full(len(start), -1, np.int32))
    for chunk in chunks(tokens):
        inside = np.flatnonzero((start >= chunk.start) & (start < chunk.stop))
        matches = matcher.find(chunk, starts=np.unique(start[inside]))
        keys = span_keys(matches.start, matches.size)
        order = np.argsort(keys)
        found, place = look_up(keys[order], span_keys(spans.start[inside], spans.size[inside]))
        spans.shape[inside[found]] = matches.shape[order[place[found]]]
    unmatched = spans.shape < 0
    spans.shape[unmatched] = matcher.plain_shapes(spans.start[unmatched], spans.size[unmatched])
    return spell_headwords(lexicon, spans, matcher.shapes(grammar))
