"""Floors under the figures in docs/bilingual.md. Lowering one is a deliberate act."""

import shutil

import numpy as np
import pytest

from benchmarks import bilingual as benchmark
from termloom.errors import TermloomError
from termloom.tagger.bilingual.classifier import load_classifier
from termloom.workspace import Workspace
from termloom.workspace.pairs import align
from termloom.workspace.pairs.training import train
from tests.bilingual.sample import tmx

FLOORS = {"eu": (91, 86), "sr": (83, 77.5), "ga": (86.5, 84), "es": (88.5, 86), "fr": (89, 87)}


def test_held_out_translations_and_the_classifier(shared):
    results = benchmark.held_out()
    figures = {code: results[code].first_translations() for code in FLOORS}
    assert all(np.greater_equal(figures[code], floors).all() for code, floors in FLOORS.items()), figures
    _, f1, majority, _ = benchmark.classification(list(results.values()))
    assert f1 >= max(90, majority + 5)


def test_word_alignment_error(shared):
    assert benchmark.alignment_error("es", benchmark.our_links(benchmark.gold_text("es"))) <= 19


def test_a_workspace_uses_the_classifier_that_it_trained(shared, tmp_path):
    (folder := tmp_path / "data/en-ga").mkdir(parents=True)
    for name in ("glossary-dev.tsv", "libreoffice-ui.tsv.gz"):
        shutil.copyfile(shared / "data/parallel/en-ga" / name, folder / name)
    (folder / "other-NC.tmx").write_text("never read", encoding="utf-8")
    path = train(Workspace(), folder.parent)
    assert load_classifier(path.parent).pair_features == load_classifier().pair_features
    assert next(align(Workspace(), [tmx()], "en", "es", baits=["blade"])[0].pairs.select()).target == "pala"
    path.write_bytes(b"")
    with pytest.raises(TermloomError, match="is damaged"):
        align(Workspace(), [tmx()], "en", "es")
