"""The pairs that an alignment found, as they are stored."""

from dataclasses import dataclass

import numpy as np

from termloom.arrays import Bools, Floats, Ints


@dataclass
class Caught:
    """Pairs are sorted by bait."""

    baits: list[str]
    bait_frequency: Ints  # [baits]
    bait: Ints  # [pairs]
    targets: list[str]  # [pairs] in dictionary form
    forms: list[str]  # [pairs] the target's commonest forms, one a line
    frequency: Ints  # [pairs]
    direct: Floats  # [pairs] P(target | bait)
    inverse: Floats  # [pairs] P(bait | target)
    is_rare: Bools  # [pairs] the probability filter stopped it, and only the consistency report lists it
    is_rendering: Bools  # [pairs] see `filters.is_rendering`
    logit: Floats  # [pairs] the shipped classifier's
    inputs: Floats  # [pairs, features] standardised, to learn from decisions
    example_offsets: Ints  # [pairs + 1]
    examples: Ints  # [examples, 5] the unit, then the start and end of the bait and of the target in its text

    def pairs_of(self, bait: int) -> range:
        return range(*np.searchsorted(self.bait, [bait, bait + 1]).tolist())
