"""The two learned models: one picks a target's spelling, and one scores the pair."""

import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np

from termloom.arrays import Floats, Ints
from termloom.errors import TermloomError
from termloom.tagger.bilingual.headwords import Proposals
from termloom.tagger.ranking.network import Network

SHIPPED = Path(__file__).parent / "model"
WEIGHTS_FILE = "classifier.npz"


def matrix(features: Mapping[str, Floats], names: Sequence[str]) -> Floats:
    """[rows, names] float32"""
    if not features.keys() >= set(names):
        raise TermloomError("The pair classifier is from another release. Run `termloom train-pairs` again.")
    return np.stack([features[name] for name in names], axis=1, dtype=np.float32)


@dataclass
class Classifier:
    speller: Network
    spelling_features: list[str]
    scorer: Network
    pair_features: list[str]

    def spell(self, proposals: Proposals) -> Ints:
        """Each pair's best proposal. [pairs]"""
        inputs = self.speller.standardise(matrix(proposals.features, self.spelling_features))
        return proposals.pick(self.speller.logits(self.speller.hidden(inputs))[:, 0])

    def logits(self, standardised: Floats) -> Floats:
        return self.scorer.logits(self.scorer.hidden(standardised))[:, 0]

    def save(self, path: Path) -> None:
        networks = {"speller": self.speller, "scorer": self.scorer}
        arrays = {
            f"{role}.{name}": values for role, each in networks.items() for name, values in vars(each).items()
        }
        with path.open("wb") as stream:
            np.savez_compressed(
                stream, spelling_features=self.spelling_features, pair_features=self.pair_features, **arrays
            )


def load_classifier(folder: Path | None = None) -> Classifier:
    """The one that the user trained, if the folder holds one, or else the shipped one."""
    path = (folder if folder and (folder / WEIGHTS_FILE).exists() else SHIPPED) / WEIGHTS_FILE
    try:
        with np.load(path) as arrays:
            speller, scorer = (
                Network(*(arrays[f"{role}.{each.name}"] for each in fields(Network)))
                for role in ("speller", "scorer")
            )
            return Classifier(
                speller, arrays["spelling_features"].tolist(), scorer, arrays["pair_features"].tolist()
            )
    except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
        raise TermloomError(f"{path} is damaged ({error}). Run `termloom train-pairs` again.") from error
