"""What the classifier knows about a pair. No feature names a word or a language, so it serves any pair of them."""

import numpy as np

from termloom.arrays import Bools, Floats, offsets_of, ranges
from termloom.tagger.bilingual.alignment.spelling import letter_pairs, likeness, plain
from termloom.tagger.bilingual.matching import find_matches, totals
from termloom.tagger.bilingual.nesting import find_nesting
from termloom.tagger.bilingual.occurrences import Occurrences, beside, neighbour, repeats
from termloom.tagger.bilingual.sides import NOMINALS, NOUNS, Side, Words
from termloom.tagger.bilingual.table import Table, places_within

Features = dict[str, Floats]
"""[pairs] each"""


class Describer:
    def __init__(
        self, table: Table, occurrences: Occurrences, source: Side, target: Side, baits: Words
    ) -> None:
        self.table, self.occurrences, self.source, self.target, self.baits = (
            table,
            occurrences,
            source,
            target,
            baits,
        )
        self.spans = table.chunks.spans
        self.weight = occurrences.weight[self.spans.owner]  # [chunks]
        self.bait_count = len(baits.offsets) - 1
        self.best = np.zeros(len(table), np.int64)  # [pairs] a typical chunk
        firsts = np.flatnonzero(places_within(table.pair, self.weight * table.chunks.purity) == 0)
        self.best[table.pair[firsts]] = firsts
        self.nesting = find_nesting(table, target.words, self.spans[self.best])

    def features(self, terms: list[str], headwords: list[str]) -> Features:
        features = self._shares() | self._links() | self._cooccurrence() | self._words(terms, headwords)
        # A name or an acronym may well be left as it is, and written in capitals.
        is_plain = np.array([term[1:] == term[1:].lower() for term in terms], bool)[self.table.bait]
        for name in ("is code", "untranslated"):
            features[name] = features[name] * is_plain
        return features | self._rivals(features)

    def _of_bait(self, values: Floats | Bools) -> Floats:
        """The sum of the values of the occurrences of each pair's bait."""
        return np.bincount(self.occurrences.spans.owner, values, self.bait_count).astype(float)[
            self.table.bait
        ]

    def _mean(self, values: Floats | Bools) -> Floats:
        return self.table.total(values * self.weight) / self.table.total(self.weight)

    def _shares(self) -> Features:
        """How many of the bait's occurrences, of each kind, are aligned with the target."""
        found, table, words = self.occurrences, self.table, self.source.words
        unit_length = np.diff(words.offsets)[words.run[found.spans.start]]
        kinds: dict[str, Floats | Bools] = {
            "all": np.ones(len(found.spans)),
            "weighted": found.weight,
            "topical": found.weight * found.topical**3,
            "in a short unit": found.weight * 20 / unit_length**1.5,
            "alone": found.exact & found.alone & found.nominal,
            "as given": found.as_given & found.alone,
            "standing out": found.as_given & found.stands_out,
            "standing out alone": found.as_given & found.stands_out & found.alone,
        }
        features: Features = {
            "direct probability": table.total(np.ones(len(self.spans))) / self._of_bait(kinds["all"])
        }
        for name, values in kinds.items():
            whole, votes = self._of_bait(values), values[self.spans.owner]
            features[f"baits, {name}"] = np.log1p(whole)
            features[f"count, {name}"] = np.log1p(table.total(votes))
            features[f"share, {name}"] = table.total(votes) / (whole + 0.5)
            features[f"tight share, {name}"] = table.total(votes * table.chunks.tight) / (whole + 0.5)
        return features

    def _links(self) -> Features:
        chunks, found, target = self.table.chunks, self.occurrences, self.target
        start, last = self.spans.start, self.spans.end - 1
        nominal, noun = target.tagged(NOMINALS), target.tagged(NOUNS)
        cuts = (target.first_word[target.token[start]] < start) | (
            target.first_word[target.token[last] + 1] > last + 1
        )
        values: dict[str, Floats | Bools] = {
            "tight": chunks.tight,
            "coverage": chunks.coverage,
            "purity": chunks.purity,
            "foreign links": chunks.foreign,
            "exact": found.exact[self.spans.owner],
            "bait alone": found.alone[self.spans.owner],
            "bait nominal": found.nominal[self.spans.owner],
            "bait is code": found.is_code[self.spans.owner],
            "topical": np.log(found.topical[self.spans.owner]),
            "is code": target.spelt(lambda word: word[1:] != word[1:].lower())[start],
            "has an adjective only": totals(nominal & ~noun, start, last + 1) == last + 1 - start,
            "inside a longer chunk": chunks.tight & self._is_extended(),
            "candidate": self.table.is_candidate,
            "cuts a compound": cuts,
            "has a noun": totals(noun, start, last + 1) > 0,
            "has a verb": totals(target.tagged({"VERB"}), start, last + 1) > 0,
            "plural": totals(target.has_feature("Number=Plur"), start, last + 1) > 0,
            "stands out": target.stands_out[start],
            "both stand out": target.stands_out[start] & found.stands_out[self.spans.owner],
            "nominal before": beside(target.words, nominal, start, -1),
            "nominal after": beside(target.words, nominal, last, 1),
            "stop words": totals(~target.words.is_content, start, last + 1) * 1.0,
        }
        # A target that always has the same neighbour, where the bait does not, is a piece of a longer term.
        counts, fresh = np.bincount(self.table.pair)[self.table.pair], found.fresh[self.spans.owner]
        for name, edge in ("before", (start, -1)), ("after", (last, 1)):
            values[f"same word {name}"] = (
                repeats(self.table.pair, neighbour(target.words, *edge)) - 1
            ) / counts
        values["fresh"] = fresh
        lemma = target.words.lemma
        noun_share = np.bincount(lemma, noun) / (np.bincount(lemma) + 1)
        values["mostly a noun"] = np.maximum(noun_share[lemma[start]], noun_share[lemma[last]])
        return {name: self._mean(value) for name, value in values.items()}

    def _is_extended(self) -> Bools:
        """Whether a chunk's occurrence has another chunk, of a pair that is at least half as frequent. [chunks]"""
        count = self.table.total(self.weight)[self.table.pair]
        longer = np.zeros(len(self.occurrences.spans))
        np.maximum.at(longer, self.spans.owner, count * ~self.table.chunks.tight)
        return longer[self.spans.owner] > np.maximum(count / 2, self.weight)

    def _cooccurrence(self) -> Features:
        """How often bait and target share a unit, whatever the aligner says."""
        table, words, found = self.table, self.target.words, self.occurrences
        targets, which = np.unique(table.signature, return_inverse=True)
        start, end = self.spans.start[self.best], self.spans.end[self.best]
        matches = find_matches(words, targets, words.lemma[ranges(start, end - start)])
        frequency = np.bincount(matches.owner, minlength=len(targets))[which]
        units = len(words.offsets)
        present = np.sort(matches.owner.astype(np.int64) * units + words.run[matches.start])

        offsets = offsets_of(np.bincount(found.spans.owner, minlength=self.bait_count))
        counts = np.diff(offsets)[table.bait]
        sampled = np.minimum(counts, 300)
        pair = np.repeat(np.arange(len(table)), sampled)
        occurrence = offsets[table.bait[pair]] + ranges(0 * sampled, sampled) * counts[pair] // sampled[pair]
        keys = which[pair] * units + self.source.words.run[found.spans.start[occurrence]]
        shared = present[np.minimum(np.searchsorted(present, keys), len(present) - 1)] == keys
        weight = found.weight[occurrence]
        together = np.bincount(pair, shared, len(table)) * counts / sampled
        aligned = table.total(np.ones(len(self.spans)))
        return {
            "target frequency": np.log1p(frequency),
            "inverse probability": aligned / np.maximum(frequency, aligned),
            "together": np.bincount(pair, shared * weight, len(table))
            / (np.bincount(pair, weight, len(table)) + 0.5),
            "together, of the target": np.minimum(1, together / np.maximum(frequency, 1)),
            "dice": np.minimum(1, 2 * together / (frequency + counts)),
        }

    def _words(self, terms: list[str], headwords: list[str]) -> Features:
        baits, bait, language = self.baits, self.table.bait, self.target.language
        length = totals(baits.is_content, baits.offsets[:-1], baits.offsets[1:])[bait]
        target_length = totals(
            self.target.words.is_content, self.spans.start[self.best], self.spans.end[self.best]
        )
        sources = [plain(term) for term in self.source.language.spelling.normalise_all(terms)]
        targets = [plain(word) for word in language.spelling.normalise_all(headwords)]
        letters = (
            np.array([len(word) for word in targets]) / np.array([len(term) or 1 for term in sources])[bait]
        )
        alike = likeness(letter_pairs(sources)[:, bait], letter_pairs(targets))
        return {
            "bait words": np.minimum(length, 4) * 1.0,
            "more words": np.clip(target_length - length, 0, 3) * 1.0,
            "fewer words": np.clip(length - target_length, 0, 3) * 1.0,
            "letter ratio": np.log(letters + 0.01),
            "likeness": alike,
            "likeness at the start": likeness(
                letter_pairs([s[:5] for s in sources])[:, bait], letter_pairs([t[:5] for t in targets])
            ),
            "untranslated": (alike > 0.99) * 1.0,
        }

    def _rivals(self, features: Features) -> Features:
        """How the pair stands to the bait's others. A target inside another may be a partial translation."""
        one, other, inside = self.nesting
        rivals: Features = {}

        def best_rival(values: Floats, among: Bools | slice) -> Floats:
            best = np.zeros(len(values))
            np.maximum.at(best, one[among], values[other[among]])
            return best

        for name in (
            "share, weighted",
            "tight share, topical",
            "tight share, weighted",
            "tight share, standing out",
            "together",
            "dice",
        ):
            rivals[f"lead in {name}"] = features[name] - best_rival(features[name], slice(None))
        for name, among in ("longer", inside > 0), ("shorter", inside < 0), ("unrelated", inside == 0):
            for measure in ("share, weighted", "together", "dice"):
                own, best = features[measure], best_rival(features[measure], among)
                rivals[f"{name} rival's {measure}"] = best / (best + own + 1e-6)
        return rivals
