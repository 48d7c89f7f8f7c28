"""What each lemma is like in this corpus. A candidate's features include the traits of its words."""

import numpy as np

from termloom.arrays import Bools, Floats, Ints
from termloom.tagger.measures.evidence import count_items, in_batches
from termloom.tagger.measures.phrases import CHUNK
from termloom.tagger.ranking.survey import Kind, Survey

Columns = dict[str, Floats | Ints | Bools]

RARE = 0.3  # per million: the lists differ too much in their tails to tell rarer words apart
STRETCH = 256  # tokens that count as one passage
FAMILY = 6  # words that share so many first letters count as related


def keyness(count: Floats, general: Floats, total: int) -> Floats:
    """The log ratio of the count to what general language leads one to expect, damped for low counts."""
    return np.log((count + 0.1) / ((general + RARE) * total / 1e6 + 0.1))


def general_frequency(survey: Survey) -> Floats:
    """Per million. A word is common if either the word list or the reference corpus says so. [lemmas]"""
    evidence = survey.evidence
    if evidence.reference is None:
        return evidence.listed_frequency
    counted = (evidence.general_probability - 1 / (len(evidence.reference) + 1)) * 1e6
    return np.maximum(evidence.listed_frequency, counted)


def word_traits(survey: Survey) -> Columns:
    """[lemmas] float32 each"""
    traits: Columns = {}
    for group in (_rarity, _usage, _productivity):
        traits |= {name: values.astype(np.float32) for name, values in group(survey).items()}
    return traits


def _rarity(survey: Survey) -> Columns:
    evidence, spelling = survey.evidence, survey.lemmas
    count, general = evidence.lemma_count, general_frequency(survey)
    key = keyness(count, general, evidence.total)
    family = np.unique(spelling.affix(spelling.beginnings(), FAMILY), return_inverse=True)[1]
    family_count, family_general = (np.bincount(family, v)[family].astype(float) for v in (count, general))
    traits: Columns = {
        "general": np.log(general + RARE),
        "unlisted": general < RARE / 3,
        "keyness": key,
        "count": np.log1p(count),
        "family keyness": keyness(family_count, family_general, evidence.total),
        "family general": np.log(family_general + RARE),
        "letters": np.log(np.minimum(spelling.length, 30)),
        "one letter": spelling.alphabetic <= 1,
        "digits": spelling.digits > 0,
        "hyphen": spelling.count("-") > 0,
        "symbols": spelling.length - spelling.alphabetic - spelling.digits - spelling.count("-'’") > 0,
    }
    traits["typical spelling"], traits["oddest letters"] = spelling.typicality(general > RARE)
    hyphenated = np.flatnonzero(traits["hyphen"])
    for side, place in (("first", 0), ("last", -1)):
        pieces = [evidence.lemmas[lemma].split("-")[place] for lemma in hyphenated.tolist()]
        traits[f"{side} piece general"] = values = np.zeros(len(count))
        values[hyphenated] = np.log1p(in_batches(evidence.language.general_frequency, pieces) / RARE)
    for side, part in survey.parts.items():
        traits[f"{side} part"] = part >= 0
        traits[f"{side} part keyness"] = np.where(part >= 0, key[part], 0)
    return traits


def _usage(survey: Survey) -> Columns:
    evidence, kind = survey.evidence, survey.kind
    lemma, count = evidence.lemma, np.maximum(evidence.lemma_count, 1)

    def tally(where: Bools) -> Floats:
        return count_items(lemma[where], len(count))

    free = survey.case_is_free()
    traits: Columns = {k.name.lower(): tally(kind == k) / count for k in map(Kind, range(Kind.NUMBER))}
    traits["capitalised"] = (tally(survey.capitalised() & free) + 0.1) / (tally(free) + 0.3)
    traits["acronym"] = tally(survey.written.acronym[evidence.tokens.word]) / count
    traits["plural"] = tally(survey.plural()) / (count + 1)
    traits["after determiner"] = tally(np.roll(kind == Kind.DETERMINER, 1)) / (count + 1)
    traits["after number"] = tally(np.roll(kind == Kind.NUMBER, 1)) / (count + 1)
    traits["before number"] = tally(np.roll(kind == Kind.NUMBER, -1)) / (count + 1)
    traits["after adverb"] = tally(np.roll((kind == Kind.OTHER) | (kind == Kind.VERB), 1)) / (count + 1)
    traits["before noun"] = tally(np.roll(kind == Kind.NOUN, -1)) / (count + 1)
    traits["before adposition"] = tally(np.roll(kind == Kind.ADPOSITION, -1)) / (count + 1)

    passages = np.zeros(len(count))
    for begin in range(0, len(lemma), CHUNK):
        chunk = lemma[begin : begin + CHUNK]
        rows = np.sort(np.pad(chunk, (0, -len(chunk) % STRETCH), "edge").reshape(-1, STRETCH))
        passages += count_items(rows[np.diff(rows, prepend=-1) != 0], len(count))
    stretches = evidence.total / STRETCH + 1
    by_chance = -stretches * np.expm1(-count / stretches)
    traits["burstiness"] = np.log((by_chance + 1) / (passages + 1))
    return traits


def _productivity(survey: Survey) -> Columns:
    """How freely a word forms two-word candidates, and how settled they are (Nakagawa and Mori 2003)."""
    evidence = survey.evidence
    pairs = np.flatnonzero(survey.content.counts == 2)
    count, frequency = evidence.lemma_count, evidence.frequency[pairs]
    traits: Columns = {}
    for role, lemma in (("head", survey.head[pairs]), ("modifier", survey.modifier[pairs])):
        uses, kinds = np.bincount(lemma, frequency, len(count)), np.bincount(lemma, minlength=len(count))
        traits[f"as {role}"] = np.minimum(uses / (count + 1), 1)
        traits[f"settled as {role}"] = np.log((uses + 1) / (kinds + 1))
    return traits
