"""Make candidates of the terms that a user already has, whether or not a rule matches them."""

from collections.abc import Sequence

import numpy as np

from termloom.arrays import Bools, Ints
from termloom.tagger.terms.grouping import group, heaviest, look_up
from termloom.tagger.terms.lexicon import Lexicon
from termloom.tagger.terms.matching import Matcher
from termloom.tagger.terms.phrases import Phrases
from termloom.tagger.terms.variants import Variants, hash_spans


class KnownTerms:
    def __init__(self, lexicon: Lexicon, matcher: Matcher, terms: Sequence[str]) -> None:
        self.lexicon, self.matcher = lexicon, matcher
        self.phrases = Phrases(lexicon, terms) if terms else None
        self.scanner = self.phrases.scanner() if self.phrases else None

    def attach(self, variants: Variants, best: Ints, term: Ints) -> tuple[Bools, dict[int, str]]:
        """Move what no rule matched to the known term's commonest candidate, by changing `term` [variants].

        Returns which terms are known, and the typed headwords of those that no rule ever matched.
        """
        protected = np.zeros(len(best), bool)
        if not (self.scanner and self.phrases):
            return protected, {}
        entry = np.full(len(term), -1)  # [variants] the known term that each is
        for hashes in (self.lexicon.lexemes, self.lexicon.surfaces):
            found, place = look_up(self.scanner.keys, hash_spans(self.lexicon, hashes, variants.samples))
            entry[found] = self.scanner.term[place[found]]
        hits = np.flatnonzero(entry >= 0)
        plain = np.isin(variants.samples.shape, list(self.matcher.plain))  # [variants]
        by_rule = np.bincount(term[~plain], variants.count[~plain], len(best))  # [terms]
        members, number = group(entry[hits])
        leader = term[hits[heaviest(number, by_rule[term[hits]], len(members))]]
        loose = by_rule[term[hits]] == 0
        term[hits[loose]] = leader[number[loose]]
        protected[term[hits]] = True
        pairs = zip(leader.tolist(), entry[hits[members]].tolist(), strict=True)
        return protected, {first: self.phrases.terms[typed] for first, typed in pairs if not by_rule[first]}
