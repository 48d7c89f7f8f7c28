"""Floors under the figures in docs/grammars.md. Lowering one is a deliberate act."""

import pytest

from benchmarks.headwords import acter_recall, glossary_scores, irish_marks


@pytest.mark.parametrize(("code", "recall", "right"), [("eu", 96, 90), ("ga", 93, 92), ("sr", 95, 90)])
def test_glossary_terms_are_found_with_the_right_headword(code, recall, right, shared, tmp_path):
    scores = glossary_scores(code, tmp_path)
    assert scores["candidate_recall"] >= recall
    assert scores["right_headword"] >= right


@pytest.mark.parametrize(("code", "floor"), [("en", 94), ("fr", 92), ("nl", 91)])
def test_candidates_cover_acter(code, floor, shared, tmp_path):
    assert acter_recall(code, "corp", tmp_path) >= floor


def test_irish_marks(shared, tmp_path):
    scores = irish_marks("ga", tmp_path)
    assert scores["f_B"] >= 65
    assert scores["f_I"] >= 68
    assert scores["f_O"] >= 90
