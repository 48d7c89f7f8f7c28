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
CUTOFF = 0.22  # a candidate raises F1 if its probability is over half of F1, which is 0.45 to 0.55
# What a perfect score loses for a single occurrence, and for being a name. Low scores lose next to nothing,
# and a sum of at most 0.5 keeps the order. Without these, names mentioned in passing fill the first page.
RARITY_DOUBT, RARE_NAME_DOUBT, NAME_DOUBT = 0.25, 0.2, 0.05
FRAGMENT_KEEPS = 0.4  # of the score of a phrase that recurs, but always inside the same longer one
NAME_ACRONYM_ODDS = 1.5
TERMS_TO_A_NAME, RATIONED = 3, 0.3  # above this score; in news, names would outnumber the terms
PROFILE_SCALE = 64  # steps of the int8 profile to one unit


class Judgement(NamedTuple):
    score: Floats  # [candidates]
    is_name: Bools  # [candidates]
    profile: Ints  # [candidates, axes]


@dataclass
class LearnedRanker:
    features: list[str]
    network: Network  # gives the log odds of being a term or name, and of being a name if so
    # A profile says where a candidate lies along the directions in which good candidates differ most.
    hidden_axes: Floats  # [units, axes]
    input_axes: Floats  # [features, axes]
    origin: Floats  # [2 * axes]

    def judge(self, sheet: Sheet, settings: dict[str, Floats]) -> Judgement:
        if sheet.names != self.features:
            raise TermloomError("This ranker was trained on other features. Run `termloom train-ranker`.")
        frequency = sheet.survey.evidence.frequency
        logits = np.empty((len(frequency), 2), np.float32)
        profile = np.empty((len(frequency), len(self.origin)), np.int8)
        for rows, block in sheet.blocks():
            inputs = self.network.standardise(block)
            hidden = self.network.hidden(inputs)
            place = np.hstack([hidden @ self.hidden_axes, inputs @ self.input_axes]) - self.origin
            logits[rows] = self.network.logits(hidden)
            profile[rows] = np.rint(place * PROFILE_SCALE).clip(-127, 127)
        return Judgement(*_conclude(sheet, settings, logits), profile)

    def save(self, file: IO[bytes]) -> None:
        arrays: dict[str, Any] = vars(self) | vars(self.network)
        del arrays["network"]
        np.savez_compressed(file, **arrays)


def _conclude(sheet: Sheet, settings: dict[str, Floats], logits: Floats) -> tuple[Floats, Bools]:
    """Scores, and which are names, from the network's log odds and from what it could not learn."""
    features, (short, long) = sheet.features, sheet.survey.acronyms
    capitalised = features["first small"] + features["last small"] < 1.5
    capitalised &= features["first capital"] + features["last capital"] > 0
    # A filter on names must not hide the field's own acronyms, so these need more to count as names.
    is_name = capitalised & (logits[:, 1] > NAME_ACRONYM_ODDS * features["all capitals"])
    is_name[short] = is_name[long]

    score, name = sigmoid(logits[:, 0] + stress(settings)), sigmoid(logits[:, 1]) * capitalised
    np.maximum.at(score, long, score[short])
    rarity = sheet.survey.evidence.frequency**-0.5
    doubt = (RARITY_DOUBT + RARE_NAME_DOUBT * name) * rarity + NAME_DOUBT * name
    score = score * (1 - doubt * score) * cleanness(settings)
    enclosed = (features["alone"] == 0) & (features["share in one longer term"] == 1)
    score[enclosed & (features["words"] > 1) & (features["once"] == 0)] *= FRAGMENT_KEEPS
    return _ration_names(score, is_name).astype(np.float32), is_name


def _ration_names(score: Floats, is_name: Bools) -> Floats:
    """Hold the nth name to the score of the 3nth term. A name that was likely stays so."""
    high = score > RATIONED
    names, terms = np.flatnonzero(high & is_name), np.append(-np.sort(-score[high & ~is_name]), 0)
    names = names[np.argsort(-score[names], kind="stable")]
    allowed = terms.take(TERMS_TO_A_NAME * np.arange(1, len(names) + 1) - 1, mode="clip")
    score[names] = np.clip(allowed, RATIONED + (score[names] - RATIONED) / 5, score[names])
    return score


@cache
def load_ranker(folder: Path = SHIPPED) -> LearnedRanker:
    with np.load(folder / WEIGHTS_FILE) as arrays:
        network = Network(*(arrays[field.name] for field in fields(Network)))
        return LearnedRanker(
            arrays["features"].tolist(),
            network,
            arrays["hidden_axes"],
            arrays["input_axes"],
            arrays["origin"],
        )


def ranker_card(folder: Path = SHIPPED) -> dict[str, Any]:
    """What the ranker learned from (`sources`, each with `name`, `credit` and `licence`), and its `scores`."""
    return tomllib.loads((folder / CARD_FILE).read_text(encoding="utf-8"))
