"""Find a corpus's candidates."""

import numpy as np

from termloom import limits
from termloom.arrays import Bools, Ints, Numbering, offsets_of
from termloom.tagger.candidates import Candidates, TermSettings
from termloom.tagger.language import Language
from termloom.tagger.terms.expansions import expansion_scanner
from termloom.tagger.terms.grouping import group, heaviest, renumber
from termloom.tagger.terms.headwords import spell_headwords
from termloom.tagger.terms.known import KnownTerms
from termloom.tagger.terms.lexicon import Lexicon, lexicon_of
from termloom.tagger.terms.loading import load_grammar
from termloom.tagger.terms.matching import TermMatcher
from termloom.tagger.terms.phrases import Phrases
from termloom.tagger.terms.readings import chunks
from termloom.tagger.terms.spans import Shapes, Spans
from termloom.tagger.terms.variants import VariantCollector, Variants, hash_spans, merge_variants
from termloom.tagger.tokens import Tokens

DEFAULTS = TermSettings()
BLOCK = 2**22  # occurrences handled at a time


def find_candidates(tokens: Tokens, language: Language, settings: TermSettings = DEFAULTS) -> Candidates:
    """Every span that the grammar matches or that is a known term, grouped under its headword."""
    lexicon, grammar = lexicon_of(tokens, language), load_grammar(language, settings.grammar)
    rules = grammar.of_kind("term", "candidate")
    matcher = TermMatcher(lexicon, rules, grammar.of_kind("never"), settings.max_length)
    known = KnownTerms(lexicon, matcher, settings.known_terms)
    expansions = expansion_scanner(lexicon, settings.max_length) if grammar.expands_acronyms else None
    collector = VariantCollector(lexicon)
    for chunk in chunks(tokens):
        spans = matcher.terms(chunk)
        for scanner in filter(None, (known.scanner, expansions)):
            spans = matcher.complete(spans, *scanner.find(chunk)[:2])
        collector.add(spans)
    variants, shapes = collector.finish(), matcher.shapes(grammar)
    del collector

    best, term = merge_variants(lexicon, variants, shapes)
    protected, typed = known.attach(variants, best, term)
    frequency = np.bincount(term, variants.count, len(best))
    wanted = (frequency > 0) & (protected | ~_stopped(lexicon, variants, term, len(best), settings.stop_list))
    kept, dropped = _strongest(wanted, protected, frequency, variants.samples.size[best], settings)

    headwords = spell_headwords(lexicon, variants.samples[best[kept]], shapes)
    for place in np.flatnonzero(np.isin(kept, list(typed))).tolist():
        headwords[place] = typed[int(kept[place])]
    leaders, merged = _merge_equal(headwords, frequency[kept])
    frequent = np.bincount(merged, frequency[kept]) >= settings.min_frequency
    frequent[merged[protected[kept]]] = True
    leaders = leaders[frequent]

    candidate = np.full(len(best), -1, np.int32)  # [terms]
    candidate[kept] = np.where(frequent, np.cumsum(frequent) - 1, -1)[merged]
    headwords = np.array(headwords, object)[leaders].tolist()
    return _assemble(
        headwords, variants.samples[best[kept[leaders]]], shapes, variants, candidate[term], dropped
    )


def _stopped(
    lexicon: Lexicon, variants: Variants, term: Ints, count: int, stop_list: tuple[str, ...]
) -> Bools:
    """[terms]"""
    stopped = np.zeros(count, bool)
    if stop_list:
        phrases = Phrases(lexicon, stop_list)
        for hashes, listed in ((lexicon.lexemes, phrases.spellings), (lexicon.surfaces, [phrases.surface])):
            found = np.isin(hash_spans(lexicon, hashes, variants.samples), np.concatenate(listed))
            stopped[term[found]] = True
    return stopped


def _strongest(
    wanted: Bools, protected: Bools, frequency: np.ndarray, size: Ints, settings: TermSettings
) -> tuple[Ints, int]:
    """The terms that fit in the limit, and how many do not. The rarest go first, and of those the longest."""
    kept = np.flatnonzero(wanted)
    room = max(limits.CANDIDATES.value, int((wanted & protected).sum()))
    if len(kept) <= room:
        return kept, 0
    strength = np.where(protected[kept], np.inf, frequency[kept] + 1 / (1.0 + size[kept]))
    order = kept[np.argsort(-strength, kind="stable")]
    return np.sort(order[:room]), int((frequency[order[room:]] >= settings.min_frequency).sum())


def _merge_equal(headwords: list[str], frequency: np.ndarray) -> tuple[Ints, Ints]:
    """The commonest term with each headword, whatever its capitals, and each term's place among those."""
    members, number = group(np.fromiter(map(hash, map(str.lower, headwords)), np.int64).view(np.uint64))
    last = np.zeros(len(members), np.int32)  # string hashes differ from run to run, and the order must not
    np.maximum.at(last, number, np.arange(len(number), dtype=np.int32))
    distinct, merged = renumber(last[number], len(number))
    return heaviest(merged, frequency, len(distinct)), merged


def _assemble(
    headwords: list[str], samples: Spans, shapes: Shapes, variants: Variants, candidate: Ints, dropped: int
) -> Candidates:
    """`candidate` [variants] is -1 for those that are left out."""
    # Candidate, start and size in one number, because sorting numbers is much quicker than sorting by them.
    low = (candidate.astype(np.int64) << 39) | variants.samples.size
    packed = np.empty(int(variants.count[candidate >= 0].sum()), np.int64)
    filled = 0
    for begin in range(0, len(variants.start), BLOCK):
        block = slice(begin, begin + BLOCK)
        values = low[variants.variant[block]] | variants.start[block].astype(np.int64) << 8
        values = values[values >= 0]
        packed[filled : filled + len(values)] = values
        filled += len(values)
    packed.sort()
    size = packed.astype(np.uint8)
    packed >>= 8
    start = packed.astype(np.int32) & np.int32(2**31 - 1)
    del packed
    kept = candidate >= 0
    patterns = Numbering()
    used, shape = renumber(samples.shape, len(shapes.patterns))
    pattern = patterns.number(shapes.patterns[number] for number in used.tolist())[shape]
    return Candidates(
        headwords=headwords,
        patterns=list(patterns),
        pattern=pattern,
        length=shapes.length[samples.shape],
        head=shapes.head[samples.shape],
        split=shapes.split[samples.shape],
        offsets=offsets_of(
            np.bincount(candidate[kept], variants.count[kept], len(headwords)).astype(np.int64)
        ),
        start=start,
        size=size,
        maximal=_maximal(start, size),
        dropped=dropped,
    )


def _maximal(start: Ints, size: Ints) -> Bools:
    """Which spans lie inside no other."""
    longest = np.zeros(int(start.max(initial=0)) + 1, np.uint8)  # [tokens] the longest span from each
    np.maximum.at(longest, start, size)
    reach = np.arange(len(longest), dtype=np.int32) + longest
    longest[1:][np.maximum.accumulate(reach)[:-1] >= reach[1:]] = 0
    return longest[start] == size
