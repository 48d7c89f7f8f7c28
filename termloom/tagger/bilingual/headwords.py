"""Each pair's target in dictionary form.

One occurrence's headword depends on the tagger's reading of it. So every occurrence proposes its headword,
and also its form as written, and a small network picks among the proposals of each pair.
"""

from dataclasses import dataclass

import numpy as np

from termloom.arrays import Bools, Floats, Ints, Numbering, offsets_of, owners
from termloom.tagger.bilingual.matching import totals
from termloom.tagger.bilingual.occurrences import Occurrences
from termloom.tagger.bilingual.sides import Side
from termloom.tagger.bilingual.table import Table, places_within
from termloom.tagger.bilingual.votes import BETWEEN_WORDS, Votes


@dataclass
class Proposals:
    """Sorted by pair. Each pair has at least one."""

    pair: Ints  # [proposals]
    spellings: list[str]  # [proposals]
    as_names: list[str]  # [proposals]
    features: dict[str, Floats]  # [proposals] each

    def pick(self, scores: Floats) -> Ints:
        """Each pair's proposal of highest score. [pairs]"""
        return np.flatnonzero(places_within(self.pair, scores) == 0)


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
    return Proposals(pair, spellings, [votes.as_names[number] for number in (keys % size).tolist()], features)


def _attestation(words: list[list[str]], target: Side) -> dict[str, Floats]:
    """How well known each proposal's words are, and how many of them are unknown."""
    language, numbering = target.language, Numbering()
    word = numbering.number(each for proposal in words for each in proposal)
    proposal, vocabulary = owners(offsets_of([len(each) for each in words])), list(numbering)
    in_text = np.append(np.bincount(target.words.form, minlength=len(target.strings)), 0)
    forms = [target.strings.get(form, -1) for form in language.spelling.normalise_all(vocabulary)]
    frequencies = {
        "in the text": in_text[forms],
        "in general": language.general_frequency(vocabulary) * 10,
        "as a lemma": language.lemma_frequency(vocabulary) * 10,
    }
    features: dict[str, Floats] = {}
    for name, frequency in frequencies.items():
        features[f"known {name}"] = np.bincount(proposal, np.log1p(frequency)[word]).astype(float)
        features[f"unknown {name}"] = np.bincount(proposal, (frequency == 0)[word]).astype(float)
    return features
