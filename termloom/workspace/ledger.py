"""The stored decisions in memory, and which candidate each one is about."""

import threading
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

import numpy as np

from termloom.arrays import Ints
from termloom.database import decisions as stored
from termloom.database.decisions import Decision, Key
from termloom.database.store import Store
from termloom.workspace.extraction import Extraction

STATUSES = (None, "accepted", "rejected", "maybe")
"""The codes in a status array are places in this tuple."""
UNDECIDED, ACCEPTED, REJECTED, MAYBE = range(len(STATUSES))


@dataclass
class Placed:
    """The decisions on one extraction's candidates at one revision. It is replaced, never changed."""

    statuses: Ints  # [candidates] int8
    decisions: dict[int, Decision] = field(default_factory=dict)  # by candidate
    candidates: dict[str, int] = field(default_factory=dict)  # by a decision's headword; -1 if it has none
    revision: int = 0


@dataclass
class State:
    """Every decision at one revision. It is replaced, never changed, because other threads read it."""

    decisions: dict[Key, Decision] = field(default_factory=dict)  # oldest change first
    # The few that are renamed, merged or added, which must be found without going through all the rest.
    notable: dict[Key, Decision] = field(default_factory=dict)
    revision: int = 0


class Ledger:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._lock = threading.Lock()
        self._state = State()
        self._placed: WeakKeyDictionary[Extraction, Placed] = WeakKeyDictionary()

    def read(self) -> State:
        """Never call it after writing decisions that are not committed."""
        changed = stored.list_since(self._store, self._state.revision)
        with self._lock:
            old = self._state
            if changed := [each for each in changed if each.revision > old.revision]:
                new = State(old.decisions.copy(), old.notable.copy(), changed[-1].revision)
                for decision in changed:
                    new.decisions.pop(key := decision.key, None)
                    new.notable.pop(key, None)
                    new.decisions[key] = decision
                    if decision.edited or decision.concept or decision.added:
                        new.notable[key] = decision
                self._state = new
            return self._state

    def place(self, extraction: Extraction) -> Placed:
        state = self.read()
        old = self._placed.get(extraction) or Placed(np.zeros(len(extraction.candidates), np.int8))
        if old.revision >= state.revision:
            return old
        fresh = []
        for decision in reversed(state.decisions.values()):
            if decision.revision <= old.revision:
                break
            if decision.language == extraction.language.code:
                fresh.append(decision)
        new = Placed(old.statuses.copy(), old.decisions.copy(), old.candidates.copy(), state.revision)
        new.candidates |= _find_candidates(
            extraction, [each for each in fresh if each.headword not in old.candidates]
        )
        headwords = extraction.candidates.headwords
        for decision in reversed(fresh):
            if (candidate := new.candidates[decision.headword]) < 0:
                continue
            if _displaces(decision, new.decisions.get(candidate), headwords[candidate]):
                new.decisions[candidate] = decision
                new.statuses[candidate] = STATUSES.index(decision.status)
        self._placed[extraction] = new
        return new


def _displaces(later: Decision, earlier: Decision | None, headword: str) -> bool:
    """Two old headwords may have become one. A decision on the surviving one holds, or else the later."""
    return earlier is None or earlier.is_empty or earlier.key == later.key or earlier.headword != headword


def _find_candidates(extraction: Extraction, decisions: list[Decision]) -> dict[str, int]:
    """By headword, or else by the commonest form that is still a candidate."""
    found = {each.headword: extraction.by_headword.get(each.headword, -1) for each in decisions}
    lost = [
        (each.headword, term)
        for each in decisions
        if found[each.headword] < 0
        for term in (each.headword, *each.forms)
    ]
    for (headword, _), candidate in zip(
        lost, extraction.match([term for _, term in lost]).tolist(), strict=True
    ):
        if found[headword] < 0:
            found[headword] = candidate
    return found
