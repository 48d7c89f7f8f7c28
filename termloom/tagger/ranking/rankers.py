"""Rankers by name."""

import numpy as np

from termloom.errors import unknown
from termloom.tagger.measures import MEASURES, Evidence, measure
from termloom.tagger.ranking import fusion
from termloom.tagger.ranking.reasons import find_reasons
from termloom.tagger.ranking.result import Ranking

RANKERS = {
    "default": "Log-likelihood, relative frequency ratio and C-value, fused",
    "basque": "Relative frequency ratio for words, log-likelihood for longer terms",
    "saffron": "Five measures of termhood, fused",
}


def check_ranker(name: str) -> None:
    """A ranker is one of `RANKERS`, a measure, or measures joined by "+"."""
    if name not in RANKERS and not set(name.split("+")) <= MEASURES.keys():
        raise unknown("ranker", name, [*RANKERS, *MEASURES, "or measures joined by +"])


def rank(evidence: Evidence, ranker: str = "default") -> Ranking:
    check_ranker(ranker)
    size = len(evidence.candidates)
    if ranker in ("basque", "saffron"):
        values = getattr(fusion, ranker)(evidence)
    else:
        values = fusion.fuse(evidence, ("llr+weirdness+cvalue" if ranker == "default" else ranker).split("+"))
    score, cutoff = fusion.percentiles(values)
    used = ranker.split("+")
    measures = {name: measure(evidence, name) for name, m in MEASURES.items() if not m.costly or name in used}
    proper = np.array([tag.startswith("PROPN") for tag in evidence.tokens.tags], bool)
    is_name = evidence.words[0].mean(proper[evidence.tokens.tag[evidence.words[1]]]) == 1
    unlinked, profile = np.full(size, -1, np.int32), np.zeros((size, 0), np.int8)
    return Ranking(ranker, score, cutoff, measures, is_name, unlinked, find_reasons(evidence), profile)
