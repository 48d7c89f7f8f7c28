"""The learned ranker: its files, and how it scores."""

import tomllib
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np

from termloom.arrays import Bools, Floats, Ints
from termloom.errors import TermloomError
from termloom.tagger.ranking.network import Network, sigmoid
from termloom.tagger.ranking.setting import cleanness, stress
from termloom.tagger.ranking.sheet import Sheet

SHIPPED = Path(__file__).parent / "shipped"
WEIGHTS_FILE, CARD_FILE = "weights.npz", "card.toml"
CUTOFF = 0.25  # F1 peaks where the probability is half of it (Lipton et al. 2014), and F1 is about 0.5
RARITY_DOUBT = 0.25  # how much of a perfect score a single occurrence cannot vouch for
PROFILE_SCALE = 16  # steps of the int8 profile to one unit


class Judgement(NamedTuple):
    score: Floats  # [candidates]
    is_name: Bools  # [candidates]
    profile: Ints  # [candidates, axes]


@dataclass
class LearnedRanker:
    features: list[str]
    network: Network  # gives the log odds of being a term or name, and of being a name if so
    axes: Floats  # [units, axes] the directions in which the hidden layer varies most among good candidates
    origin: Floats  # [axes]

    def judge(self, sheet: Sheet, settings: dict[str, Floats]) -> Judgement:
        if sheet.names != self.features:
            raise TermloomError("This ranker was trained on other features. Run `termloom train-ranker`.")
        frequency = sheet.survey.evidence.frequency
        logits = np.empty((len(frequency), 2), np.float32)
        profile = np.empty((len(frequency), len(self.origin)), np.int8)
        for rows, block in sheet.blocks():
            hidden = self.network.hidden(self.network.standardise(block))
            logits[rows] = self.network.logits(hidden)
            profile[rows] = np.rint((hidden @ self.axes - self.origin) * PROFILE_SCALE).clip(-127, 127)
        score = sigmoid(logits[:, 0] + stress(settings))
        score *= (1 - RARITY_DOUBT * score / np.sqrt(frequency)) * cleanness(settings)
        capitalised = sheet.features["first small"] + sheet.features["last small"] < 1.5
        return Judgement(score.astype(np.float32), (logits[:, 1] > 0) & capitalised, profile)

    def save(self, file: IO[bytes]) -> None:
        arrays: dict[str, Any] = {"features": self.features, "axes": self.axes, "origin": self.origin}
        np.savez_compressed(file, **arrays, **vars(self.network))


@cache
def load_ranker(folder: Path = SHIPPED) -> LearnedRanker:
    with np.load(folder / WEIGHTS_FILE) as arrays:
        network = Network(*(arrays[field.name] for field in fields(Network)))
        return LearnedRanker(arrays["features"].tolist(), network, arrays["axes"], arrays["origin"])


def ranker_card(folder: Path = SHIPPED) -> dict[str, Any]:
    """What the ranker learned from (`sources`, each with `name`, `credit` and `licence`), and its `scores`."""
    return tomllib.loads((folder / CARD_FILE).read_text(encoding="utf-8"))
