"""Why a candidate has its score, in plain words."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from termloom.arrays import Bools, Floats, Ints
from termloom.tagger.measures import MEASURES, measure
from termloom.tagger.ranking.fusion import SAFFRON
from termloom.tagger.ranking.result import Ranking
from termloom.tagger.ranking.sheet import Sheet

MOST = 6  # reasons shown


class Reason(NamedTuple):
    favours: bool
    text: str
    holds: Callable[[Mapping[str, Any]], Bools]  # given features, settings and measures by name


def _mostly(setting: str, where: str) -> Reason:
    return Reason(False, f"It occurs mostly in {where}.", lambda f: f[setting] > 0.6)


# Strongest first on each side. A reason's place is its bit in `Ranking.reasons`, so there can be 32.
REASONS = [
    Reason(True, "The author marked it as a keyword or index entry.", lambda f: f["index"] > 0),
    Reason(True, "The text gives an acronym for it.", lambda f: f["has acronym"] > 0),
    Reason(True, "It is an acronym that the text spells out.", lambda f: f["is spelt out"] > 0),
    Reason(
        True,
        "It is far commoner here than in general language.",
        lambda f: (f["weirdness"] > 20) & (f["count"] > 2),
    ),
    Reason(True, "Its words go together far more than chance would have it.", lambda f: f["bound"] > 25),
    Reason(True, "It is written as a name.", lambda f: f["is name"]),
    Reason(
        True,
        "Each of its words is typical of this corpus.",
        lambda f: f["several"] & (f["least keyness"] > 2),
    ),
    Reason(True, "It is rare in general language.", lambda f: ~f["several"] & (f["most general"] < 1)),
    Reason(
        True,
        "It contains a word that is rare in general language.",
        lambda f: f["several"] & (f["least general"] < 1),
    ),
    Reason(True, "Many longer candidates are built on it.", lambda f: f["longer terms"] > np.log(6)),
    Reason(
        True, "It often stands on its own.", lambda f: (f["times alone"] > np.log(4)) & (f["alone"] > 0.5)
    ),
    Reason(True, "The author emphasised it.", lambda f: f["emphasis"] > 0),
    Reason(True, "It occurs in a heading.", lambda f: f["heading"] > 0),
    _mostly("code", "code, addresses or identifiers"),
    _mostly("formula", "formulas or notation"),
    _mostly("bibliography", "a bibliography"),
    _mostly("foreign", "passages in another language"),
    _mostly("boilerplate", "sentences that are repeated word for word"),
    Reason(
        False,
        "It is nearly always part of one longer candidate.",
        lambda f: (f["share in one longer term"] > 0.85) & (f["alone"] < 0.15),
    ),
    Reason(False, "It is not much commoner here than in general language.", lambda f: f["weirdness"] < 3),
    Reason(
        False,
        "It contains an everyday word.",
        lambda f: f["several"] & (f["most general"] > 6) & (f["least keyness"] < 1),
    ),
    Reason(
        False, "Its words meet little more than chance would have it.", lambda f: f["several"] & (f["mi"] < 3)
    ),
    Reason(
        False, "It is long, or holds a preposition.", lambda f: (f["words"] > 4) | (f["adposition words"] > 0)
    ),
    Reason(False, "It is not a noun phrase.", lambda f: f["noun as head"] + f["name as head"] == 0),
    Reason(False, "It occurs only once.", lambda f: f["count"] == 1),
]


def find_reasons(sheet: Sheet, settings: Mapping[str, Floats], is_name: Bools) -> Ints:
    """A bit for each of `REASONS` that holds. [candidates] uint32"""
    evidence = sheet.survey.evidence
    facts = {
        **sheet.features,
        **settings,
        "is name": is_name,
        "count": evidence.frequency,
        "several": evidence.candidates.length > 1,
        "weirdness": measure(evidence, "weirdness"),
        "bound": measure(evidence, "llr") * (evidence.frequency > 1),
    }
    bits = np.zeros(len(is_name), np.uint32)
    for bit, reason in enumerate(REASONS):
        bits |= reason.holds(facts).astype(np.uint32) << np.uint32(bit)
    return bits


def explain(ranking: Ranking, candidate: int) -> list[str]:
    """The main evidence: first for a likely candidate, or against an unlikely one, and then the other side."""
    if ranking.ranker != "default":
        return _explain_measures(ranking, candidate)
    found = [reason for bit, reason in enumerate(REASONS) if int(ranking.reasons[candidate]) >> bit & 1]
    likely = bool(ranking.score[candidate] >= ranking.cutoff)
    other = [reason for reason in found if reason.favours != likely][:2]
    main = [reason for reason in found if reason.favours == likely][: MOST - len(other)]
    lines = [("For: " if reason.favours else "Against: ") + reason.text for reason in main + other]
    return lines or ["Nothing in its frequency, words or surroundings stands out."]


def _explain_measures(ranking: Ranking, candidate: int) -> list[str]:
    """Its rank under each measure that the ranker used."""
    phrase = ranking.measures["mi3_general"][candidate] != 0  # unithood is 0 for single words
    names = {"saffron": SAFFRON, "basque": ["llr_general" if phrase else "weirdness"]}
    lines = []
    for name in names.get(ranking.ranker) or ranking.ranker.split("+"):
        values, about = ranking.measures[name], MEASURES[name]
        if about.unithood and not phrase:
            lines.append(f"{about.label} does not apply to a single word.")
        else:
            place = np.count_nonzero(values > values[candidate]) + 1
            lines.append(f"{about.label}: number {place:,} of {len(values):,}. {about.description}")
    return lines
