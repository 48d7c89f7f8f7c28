"""Concepts: groups of synonyms, with a preferred term in each language."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from termloom.database.decisions import Decision, Key


def merge_groups(
    decisions: Mapping[Key, Decision], groups: Iterable[Sequence[Decision]], numbers: Iterator[int]
) -> dict[Key, Decision]:
    """What changes when each group, with its terms' synonyms, becomes one concept.

    A language's first term in a group is preferred. `numbers` gives numbers that no concept has had.
    """
    changed: dict[Key, Decision] = {}
    concepts: dict[int, list[Decision]] = {}
    for decision in decisions.values():
        if decision.concept:
            concepts.setdefault(decision.concept, []).append(decision)
    for group in groups:
        named = {each.key: changed.get(each.key) or decisions.get(each.key, each) for each in group}
        if len(named) < 2 and not any(each.concept for each in named.values()):
            continue
        old = sorted({each.concept for each in named.values()} - {0})
        synonyms = [each for number in old for each in concepts.pop(number)]
        members = named | {each.key: each for each in sorted(synonyms, key=lambda each: not each.preferred)}
        preferred = {each.language: key for key, each in reversed(members.items())}
        number = old[0] if old else next(numbers)
        concepts[number] = [
            replace(each, concept=number, preferred=preferred[each.language] == key)
            for key, each in members.items()
        ]
        changed |= {each.key: each for each in concepts[number] if each != members[each.key]}
    return changed


def split_off(leaving: Decision, members: Sequence[Decision]) -> list[Decision]:
    """What changes when a term leaves its concept. A concept of one term is no concept."""
    rest = [each for each in members if each.key != leaving.key]
    if len(rest) < 2:
        return [replace(each, concept=0, preferred=False) for each in (leaving, *rest)]
    heirs = [each for each in rest if leaving.preferred and each.language == leaving.language]
    return [
        replace(leaving, concept=0, preferred=False),
        *(replace(each, preferred=True) for each in heirs[:1]),
    ]


def find_broken(decisions: Mapping[Key, Decision], changed: Sequence[Decision]) -> list[Decision]:
    """The terms of the concepts that these changes would leave with one term, or without one preferred."""
    touched = {each.concept for new in changed for each in (new, decisions.get(new.key, new))} - {0}
    concepts: dict[int, list[Decision]] = {}
    for decision in {**decisions, **{each.key: each for each in changed}}.values():
        if decision.concept in touched:
            concepts.setdefault(decision.concept, []).append(decision)
    return [each for members in concepts.values() if not _is_whole(members) for each in members]


def _is_whole(members: Sequence[Decision]) -> bool:
    preferred = sorted(each.language for each in members if each.preferred)
    return len(members) > 1 and preferred == sorted({each.language for each in members})
