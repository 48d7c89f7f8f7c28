"""One direction's pairs as they now stand: with the reviewer's decisions, and what the termbases know."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from termloom.arrays import Floats, Ints
from termloom.database.pairs import Direction, PairDecision
from termloom.errors import NotFoundError, unknown
from termloom.tagger.bilingual.feedback import learned_scores
from termloom.tagger.bilingual.known import KnownPairs
from termloom.tagger.bilingual.result import Caught

LIKELY = 0.5
STATUSES = ("accepted", "rejected", "maybe")
NOVELTIES = ("confirmed", "synonym", "new")


@dataclass(frozen=True)
class PairView:
    """Which pairs to list."""

    likely: bool = False
    inconsistent: bool = False  # the terms with several renderings, and those renderings, however rare
    status: str | None = None  # or "undecided"
    novelty: str | None = None
    search: str = ""

    def __post_init__(self) -> None:
        if self.status not in (None, "undecided", *STATUSES):
            raise unknown("status", self.status, (*STATUSES, "undecided"))
        if self.novelty not in (None, *NOVELTIES):
            raise unknown("novelty", self.novelty, NOVELTIES)


@dataclass(frozen=True)
class Pair:
    direction: Direction
    decision: PairDecision  # blank where there is none
    novelty: str
    score: float | None = None  # None for a rare rendering, or a pair that was typed or is no longer caught
    likely: bool = False
    frequency: int = 0
    direct: float = 0.0
    inverse: float = 0.0
    is_rendering: bool = False
    examples: Ints = field(default_factory=lambda: np.zeros((0, 5), np.int32), compare=False, repr=False)

    @property
    def source(self) -> str:
        return self.decision.source

    @property
    def target(self) -> str:
        return self.decision.edited or self.decision.target

    @property
    def status(self) -> str | None:
        return self.decision.status

    def record(self) -> dict[str, Any]:
        names = ("source", "target", "score", "frequency", "likely", "status", "novelty", "direct", "inverse")
        languages = {"source_language": self.direction.source, "target_language": self.direction.target}
        return {name: getattr(self, name) for name in names} | {"forms": self.decision.forms} | languages


@dataclass
class Alignment:
    """What decisions do not change."""

    direction: Direction
    caught: Caught
    known: KnownPairs
    has_given_baits: bool

    @cached_property
    def bait_numbers(self) -> dict[str, int]:
        return {bait.casefold(): number for number, bait in enumerate(self.caught.baits)}


class Listing:
    def __init__(self, alignment: Alignment, decisions: Sequence[PairDecision]) -> None:
        self.alignment, self.direction, self.caught = alignment, alignment.direction, alignment.caught
        self._decisions: dict[str, list[PairDecision]] = {}
        for decision in decisions:
            self._decisions.setdefault(decision.source.casefold(), []).append(decision)

    def sources(self) -> list[str]:
        """The baits in their order, then the other terms that have decisions."""
        others = (
            each[0].source for key, each in self._decisions.items() if key not in self.alignment.bait_numbers
        )
        return [*self.caught.baits, *others]

    def select(self, view: PairView) -> Iterator[Pair]:
        """Term by term, and each term's best first."""
        search = view.search.strip().casefold()
        for source in self.sources():
            pairs = self.renderings(source) if view.inconsistent else self.alternatives(source)
            for pair in pairs if len(pairs) > 1 or not view.inconsistent else ():
                if (
                    (view.inconsistent or pair.status or pair.score is not None)
                    and (not view.likely or view.inconsistent or pair.likely or pair.status == "accepted")
                    and view.status in (None, pair.status or "undecided")
                    and view.novelty in (None, pair.novelty)
                    and search in f"{pair.source}\n{pair.target}".casefold()
                ):
                    yield pair

    def renderings(self, source: str) -> list[Pair]:
        """The different ways in which the text translates a term, commonest first.

        A rejected one stays: that the text uses it is what the translator has to mend.
        """
        used = (each for each in self.alternatives(source) if each.is_rendering or each.status == "accepted")
        return sorted((each for each in used if each.frequency), key=lambda each: -each.frequency)

    def alternatives(self, source: str) -> list[Pair]:
        """All of a term's pairs, best first."""
        pairs = [
            self._pair(number, decision)
            for number, decision in self.placed(source)
            if number is not None or decision.status or decision.note
        ]
        pairs.sort(key=lambda pair: (-(pair.score or 0), -pair.frequency))
        # Whoever names a term wants the best guess at its translation, however unsure.
        if pairs and self.alignment.has_given_baits and pairs[0].score is not None:
            pairs[0] = replace(pairs[0], likely=True)
        return pairs

    def get(self, source: str, target: str) -> Pair:
        if (decision := self.find(source, target)) is None:
            raise NotFoundError(
                f"There is no pair '{source}' → '{target}'. The memories may have been aligned again."
            )
        listed = (pair for pair in self.alternatives(source) if pair.decision == decision)
        return next(listed, self._pair(None, decision))

    def _pair(self, number: int | None, decision: PairDecision) -> Pair:
        caught = self.caught
        novelty = self.alignment.known.novelty(
            decision.source, [decision.edited, decision.target, *decision.forms]
        )
        if number is None:
            return Pair(self.direction, decision, novelty)
        score = None if caught.is_rare[number] else round(float(self._scores[number]), 4)
        return Pair(
            self.direction,
            decision,
            novelty,
            score,
            likely=(score or 0) >= LIKELY,
            frequency=int(caught.frequency[number]),
            direct=round(float(caught.direct[number]), 4),
            inverse=round(float(caught.inverse[number]), 4),
            is_rendering=bool(caught.is_rendering[number]),
            examples=caught.examples[caught.example_offsets[number] : caught.example_offsets[number + 1]],
        )

    def find(self, source: str, target: str) -> PairDecision | None:
        """The decision, which may be blank, on the pair that has this target or, failing that, this form."""
        decisions = [decision for _, decision in self.placed(source)]
        named = (
            each
            for loosely in (False, True)
            for each in decisions
            if target.casefold() in spellings(each, loosely)
        )
        return next(named, None)

    def placed(self, source: str) -> list[tuple[int | None, PairDecision]]:
        """Each pair of a term with its decision, then the decisions that have no pair.

        A decision finds its pair by the target or, where a better lemmatiser has changed that, by a form.
        """
        caught, bait = self.caught, self.alignment.bait_numbers.get(source.casefold())
        if bait is None:
            return [(None, decision) for decision in self._decisions.get(source.casefold(), [])]
        blanks = {
            number: PairDecision(caught.baits[bait], caught.targets[number], caught.forms[number].split("\n"))
            for number in caught.pairs_of(bait)
        }
        found: dict[int, PairDecision] = {}
        loose = self._decisions.get(source.casefold(), [])
        for with_forms in (False, True):
            loose, waiting = [], loose
            for decision in waiting:
                names = spellings(decision, with_forms)
                fits = (
                    n
                    for n, blank in blanks.items()
                    if n not in found and names & spellings(blank, with_forms)
                )
                if (number := next(fits, None)) is None:
                    loose.append(decision)
                else:
                    found[number] = replace(decision, forms=blanks[number].forms)
        return [*(blanks | found).items(), *((None, decision) for decision in loose)]

    @cached_property
    def _scores(self) -> Floats:
        placed = [each for source in self._decisions for each in self.placed(source) if each[0] is not None]
        accepted, rejected = (
            np.array([number for number, decision in placed if decision.status == status], np.int64)
            for status in ("accepted", "rejected")
        )
        return learned_scores(self.caught.logit, self.caught.inputs, accepted, rejected)


def spellings(decision: PairDecision, with_forms: bool) -> set[str]:
    others = [decision.edited, *decision.forms] if with_forms else []
    return {spelling.casefold() for spelling in (decision.target, *others) if spelling}
