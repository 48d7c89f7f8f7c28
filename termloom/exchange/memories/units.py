"""What every reader gives (`Unit`), and the two languages picked from it (`Memory`)."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import Final, NamedTuple

from termloom.errors import TermloomError
from termloom.exchange.memories.codes import clean, without_shortcuts
from termloom.language_codes import TWO_LETTERS

# In place of a language tag, where a file does not say which language a side is in.
ORIGINAL: Final = "(original)"
TRANSLATION: Final = "(translation)"


class File(NamedTuple):
    name: str
    data: bytes


class Unit(NamedTuple):
    texts: dict[str, str]  # by language tag, as the file spells it; the original comes first
    fuzzy: bool = False
    translated: bool = True  # False where the file says that the target is only a stand-in


@dataclass
class Memory:
    name: str
    sources: list[str] = field(default_factory=list)  # [units] one line each, never empty
    targets: list[str] = field(default_factory=list)  # [units]
    skipped: Counter[str] = field(default_factory=Counter)  # by cause

    def summary(self) -> str:
        skipped = " and ".join(f"{count:,} {cause}" for cause, count in sorted(self.skipped.items()))
        units = f"{len(self.sources):,} translated unit{'' if len(self.sources) == 1 else 's'}"
        return f"{self.name}: {units}{f'; skipped {skipped}' if skipped else ''}."


def subtags(tag: str) -> list[str]:
    language, *rest = tag.strip().lower().replace("_", "-").replace("@", "-").split("-")
    return [TWO_LETTERS.get(language, language), *rest]


@cache
def best_tag(tags: tuple[str, ...], wanted: str) -> str | None:
    """Among the tags of the wanted language, the first that shares most of its script and region."""
    asked = subtags(wanted)
    same = [tag for tag in tags if subtags(tag)[0] == asked[0]]
    return max(same, key=lambda tag: len(set(subtags(tag)) & set(asked)), default=None)


@cache
def _pick_tags(tags: tuple[str, ...], source: str, target: str) -> tuple[str | None, str | None]:
    undeclared = [tag for tag in (ORIGINAL, TRANSLATION) if tag in tags]
    first, second = best_tag(tags, source), best_tag(tags, target)
    if len(undeclared) == 2:
        return ORIGINAL, TRANSLATION
    if undeclared and not (first or second):  # the declared language is neither of ours
        return (ORIGINAL, None) if undeclared == [ORIGINAL] else (None, TRANSLATION)
    return first or next(iter(undeclared), None), second or next(iter(undeclared), None)


def select(name: str, units: Iterable[Unit], source: str, target: str) -> Memory:
    """The clean text of the units that are translated between two languages."""
    memory = Memory(name)
    seen: dict[tuple[str, ...], tuple[str | None, str | None]] = {}
    for unit in units:
        tags = tuple(unit.texts)
        first, second = seen[tags] = _pick_tags(tags, source, target)
        one, other = (clean(unit.texts[tag]) if tag else "" for tag in (first, second))
        if one and other and unit.fuzzy:
            memory.skipped["fuzzy"] += 1
        elif not (one and other and unit.translated) or one == other:
            memory.skipped["untranslated"] += 1
        else:
            one, other = without_shortcuts(one, other)
            memory.sources.append(one)
            memory.targets.append(other)
    if not seen:
        raise TermloomError(f"{name} holds no translation units.")
    for side, language in enumerate((source, target)):
        if not any(picked[side] for picked in seen.values()):
            held = sorted({tag for tags in seen for tag in tags} - {ORIGINAL, TRANSLATION})
            raise TermloomError(f"{name} has no text in '{language}'. Its languages are: {', '.join(held)}.")
    return memory
