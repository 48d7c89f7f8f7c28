"""Where candidates occur: in prose, where the author stressed them, or in code, formulas and other clutter.

ACTER is plain text and counts the names in its bibliographies as terms, so none of this can be learned from it.
"""

import numpy as np

from termloom.arrays import Bools, Floats, Ints
from termloom.tagger.measures.phrases import count_among, extend_hash
from termloom.tagger.measures.runs import Runs
from termloom.tagger.ranking.survey import FUNCTION_WORD, Kind, Survey
from termloom.tagger.tokens import Flag

STRESS = {"heading": 0.4, "emphasis": 0.7, "index": 1.5}  # added to the log odds
CLUTTER = ("code", "formula", "bibliography", "foreign", "boilerplate")
CLUTTER_KEEPS = 0.2  # of the score of what occurs only in clutter; it is below the cut-off
NOT_IN_WORDS = "_@=<>{}[]\\$%|#*~`:"
SENTENCES = 20_000  # at a time
FORMULA_DENSITY, LONGEST_VARIABLE = 0.2, 5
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
    symbolic = runs.count(lemmas.alphabetic[evidence.word_lemma] > 1) == 0
    symbolic &= runs.count(survey.notation(positions)) > 0
    # Results are reported with statistics beside real terms, so only short words are taken for variables.
    short = runs.max(lemmas.alphabetic[evidence.word_lemma]) <= LONGEST_VARIABLE
    owner = survey.sample.owner
    marked: dict[str, Bools] = {
        "heading": within & Flag.HEADING != 0,
        "emphasis": within & ~beside & Flag.EMPHASIS != 0,  # all of the stressed stretch, not a part of it
        "index": within & ~beside & Flag.INDEX != 0,
        "code": (touched & Flag.CODE != 0) | (runs.count(identifier[evidence.word_lemma]) > 0)[owner],
        "formula": (touched & Flag.FORMULA != 0)
        | (survey.density(survey.notation()) > FORMULA_DENSITY) & short[owner]
        | symbolic[owner],
        "bibliography": touched & Flag.BIBLIOGRAPHY != 0,
        "foreign": (touched & Flag.FOREIGN != 0) | foreign,
        "boilerplate": boilerplate,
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
    """Which occurrences are in a sentence of another language, and which in a repeated one. [sample] each"""
    evidence = survey.evidence
    opens = evidence.tokens.has(Flag.SENTENCE_START)
    opens[0] = True
    edges = np.append(np.flatnonzero(opens), len(opens))
    sizes = np.diff(edges)
    parts = [
        _tally(survey, edges[first : first + SENTENCES + 1]) for first in range(0, len(sizes), SENTENCES)
    ]
    words, rare, common, commas, hashes = map(np.concatenate, zip(*parts, strict=True))

    usual = rare.sum() / max(words.sum(), 1)  # high where the language's word list is short
    foreign = (words >= FOREIGN_WORDS) & (rare >= (0.45 + usual) * words) & (common <= words // 10)
    foreign &= commas < words / 4  # a list of rare terms is no foreign passage

    copies, long = count_among(hashes, hashes), sizes >= BOILERPLATE_TOKENS
    # Where the same document was given several times, every sentence has copies.
    typical = np.median(copies[long]) if long.any() else 1
    repeated = long & (copies >= max(BOILERPLATE_COPIES * typical, evidence.documents / 3))
    return np.repeat(foreign, sizes)[survey.start], np.repeat(repeated, sizes)[survey.start]


def _tally(survey: Survey, edges: Ints) -> list[Ints]:
    """For each sentence: its lower-case words, the rare and the common ones, its commas, and its hash."""
    tokens, sentences = slice(edges[0], edges[-1]), Runs(np.diff(edges))
    lemma = survey.evidence.lemma[tokens]
    general = survey.evidence.listed_frequency[lemma]
    plain = (survey.lemmas.alphabetic == survey.lemmas.length)[lemma] & ~survey.capitalised(tokens)
    marks = plain, plain & (general < 3), plain & (general > FUNCTION_WORD), survey.kind[tokens] == Kind.COMMA
    hashes = sentences.sum(extend_hash(np.zeros(1, np.uint64), lemma))
    return [*(sentences.count(marked) for marked in marks), hashes]
