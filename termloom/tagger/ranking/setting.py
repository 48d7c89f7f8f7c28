"""Where candidates occur: in prose, where the author stressed them, or in code, formulas and other clutter.

ACTER is plain text and counts the names in its bibliographies as terms, so none of this can be learned from it.
"""

import numpy as np

from termloom.arrays import Bools, Floats, Ints
from termloom.tagger.measures.phrases import CHUNK, count_among, extend_hash
from termloom.tagger.measures.runs import Runs
from termloom.tagger.ranking.survey import FUNCTION_WORD, Kind, Survey
from termloom.tagger.tokens import Flag

STRESS = {"heading": 0.4, "emphasis": 0.7, "index": 1.5}  # added to the log odds
CLUTTER = ("code", "formula", "bibliography", "foreign", "boilerplate")
CLUTTER_KEEPS = 0.2  # of the score of what occurs only in clutter; it is below the cut-off
NOT_IN_WORDS = "_@=<>{}[]\\$%|#*~`:"
FORMULA_DENSITY = 0.2
FOREIGN_WORDS, BOILERPLATE_TOKENS, BOILERPLATE_COPIES = 5, 4, 3  # the least that a sentence must have


def find_settings(survey: Survey) -> dict[str, Floats]:
    """The share of each candidate's occurrences in each of `STRESS`, `CLUTTER` and "clutter". [candidates]"""
    evidence, start, last = survey.evidence, survey.start, survey.last
    flags, lemmas = evidence.tokens.flags, survey.lemmas
    within = flags[start] & flags[last]
    beside = flags.take(start - 1, mode="clip") | flags.take(last + 1, mode="clip")
    touched = flags[start] | flags[last]
    foreign, boilerplate = _odd_sentences(survey)

    runs, positions = evidence.words
    identifier = (lemmas.count(NOT_IN_WORDS) > 0) | (lemmas.count(".") > 0) & (lemmas.alphabetic > 5)
    symbolic = runs.sum(lemmas.alphabetic[evidence.word_lemma] > 1) == 0
    symbolic &= runs.sum(survey.notation[positions]) > 0
    owner = survey.sample.owner
    marked: dict[str, Bools] = {
        "heading": within & Flag.HEADING != 0,
        "emphasis": within & ~beside & Flag.EMPHASIS != 0,  # all of the stressed stretch, not a part of it
        "index": within & ~beside & Flag.INDEX != 0,
        "code": (touched & Flag.CODE != 0) | (runs.sum(identifier[evidence.word_lemma]) > 0)[owner],
        "formula": (touched & Flag.FORMULA != 0)
        | (survey.density(survey.notation) > FORMULA_DENSITY)
        | symbolic[owner],
        "bibliography": touched & Flag.BIBLIOGRAPHY != 0,
        "foreign": (touched & Flag.FOREIGN != 0) | foreign[start],
        "boilerplate": boilerplate[start],
    }
    marked["clutter"] = np.any([marked[name] for name in CLUTTER], axis=0)
    return {name: survey.sample.mean(where).astype(np.float32) for name, where in marked.items()}


def stress(settings: dict[str, Floats]) -> Floats:
    """What to add to the log odds. [candidates]"""
    return np.max([bonus * (settings[name] > 0) for name, bonus in STRESS.items()], axis=0)


def cleanness(settings: dict[str, Floats]) -> Floats:
    """What to multiply the score by. A term loses little by occurring in code as well as in prose."""
    return 1 - (1 - CLUTTER_KEEPS) * settings["clutter"] ** 3


def _odd_sentences(survey: Survey) -> tuple[Bools, Bools]:
    """Which tokens are in a sentence of another language, and which in one that is repeated. [tokens] each"""
    evidence = survey.evidence
    starts = np.union1d(0, np.flatnonzero(evidence.tokens.has(Flag.SENTENCE_START)))
    sizes = np.diff(starts, append=len(evidence.tokens))

    def count(marked: Bools) -> Ints:
        return np.add.reduceat(marked, starts, dtype=np.int32)

    plain = (survey.lemmas.alphabetic == survey.lemmas.length)[evidence.lemma] & ~survey.capitalised
    words, general = count(plain), evidence.listed_frequency
    rare, common = (
        count(plain & (general < 3)[evidence.lemma]),
        count(plain & (general > FUNCTION_WORD)[evidence.lemma]),
    )
    usual = rare.sum() / max(words.sum(), 1)  # high where the language's word list is short
    foreign = (words >= FOREIGN_WORDS) & (rare >= (0.45 + usual) * words) & (common <= words // 10)
    foreign &= count(survey.kind == Kind.COMMA) < words / 4  # a list of rare terms is no foreign passage

    hashes = _hash_sentences(evidence.lemma, starts, sizes)
    copies = count_among(hashes, hashes)
    long = sizes >= BOILERPLATE_TOKENS
    # Where the same document was given several times, every sentence has copies.
    typical = np.median(copies[long]) if long.any() else 1
    repeated = long & (copies >= max(BOILERPLATE_COPIES * typical, evidence.documents / 3))
    return np.repeat(foreign, sizes), np.repeat(repeated, sizes)


def _hash_sentences(lemma: Ints, starts: Ints, sizes: Ints) -> Ints:
    """A hash of each sentence's lemmas, in any order. [sentences]"""
    of_lemma = extend_hash(np.zeros(1, np.uint64), np.arange(lemma.max() + 1))
    hashes = []
    for part in np.array_split(np.arange(len(starts)), min(len(lemma) // CHUNK + 1, len(starts))):
        runs = Runs(sizes[part])
        hashes.append(np.add.reduceat(of_lemma[lemma[starts[part[0]] :][: runs.offsets[-1]]], runs.first))
    return np.concatenate(hashes)
