"""What a ranker gives."""

from dataclasses import dataclass

from termloom.arrays import Bools, Floats, Ints


@dataclass
class Ranking:
    ranker: str
    score: Floats  # [candidates] float32, from 0 to 1
    cutoff: float  # a candidate is likely from this score up
    measures: dict[str, Floats]  # [candidates] float32 each: the cheap ones, and any that the ranker used
    is_name: Bools  # [candidates] a person, place, organisation or product
    variant_of: Ints  # [candidates] int32: the candidate that this abbreviates or rephrases, or -1
    reasons: Ints  # [candidates] uint32, a bit for each of `reasons.REASONS`
    profile: Ints  # [candidates, traits] int8: what the learned ranker saw, for learning from decisions
