"""Sentences that define a term, by the patterns in each language's definitions.txt.

A pattern is a row of steps around TERM. A step is words or universal tags (`is|are`, `DET`), in brackets
if it may be missing, or `...` for any few words, or `^` or `$` for the sentence's start or end.
After a `#` comes an example, with its term in braces.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from termloom.arrays import Bools, Ints
from termloom.decoding import decode
from termloom.errors import TermloomError
from termloom.tagger.language import SHIPPED, Language
from termloom.workspace.reader.spans import Spans
from termloom.workspace.reader.survey import Survey, survey_of

FILE = "definitions.txt"
LONGEST_GAP = 30
SAMPLE = 30_000


@dataclass(frozen=True)
class Pattern:
    before: tuple[str, ...]  # the steps away from the term, nearest first
    after: tuple[str, ...]
    example: str


def patterns_of(language: Language) -> list[Pattern]:
    """A trained language has its own, or those of the language that it is based on, or none."""
    folders = language.folder, SHIPPED / language.settings.get("base", language.code)
    return next((_read(folder / FILE) for folder in folders if (folder / FILE).is_file()), [])


@cache
def _read(path: Path) -> list[Pattern]:
    patterns = []
    for number, line in enumerate(decode(path.read_bytes()).splitlines(), 1):
        rule, _, example = line.partition("#")
        if steps := rule.split():
            if steps.count("TERM") != 1:
                raise TermloomError(f"{path}, line {number}: a pattern needs TERM, once.")
            at = steps.index("TERM")
            patterns.append(Pattern(tuple(steps[:at][::-1]), tuple(steps[at + 1 :]), example.strip()))
    return patterns


def find_definitions(spans: Spans, patterns: list[Pattern]) -> Spans:
    """The spans that stand in the place of TERM in any pattern."""
    spans, survey = spans.sample(SAMPLE), survey_of(spans.extraction)
    first, last = survey.sentences(spans.start)
    defining = np.zeros(len(spans), bool)
    leftwards = _Walk(survey, spans.start - 1, first - 1, -1)
    rightwards = _Walk(survey, spans.end, last, 1)
    for pattern in patterns:
        defining[
            rightwards.follow(pattern.after, leftwards.follow(pattern.before, np.arange(len(spans))))
        ] = True
    return spans[defining]


@dataclass
class _Walk:
    """Steps away from every span at once, in one direction."""

    survey: Survey
    origin: Ints  # [spans] the first position to look at
    stop: Ints  # [spans] the first position outside the sentence
    direction: int

    def follow(self, steps: tuple[str, ...], spans: Ints) -> Ints:
        """Those of the spans from which all the steps can be taken."""
        position = self.origin[spans]  # with `spans`, one entry for each way of having come this far
        for step in steps:
            room = (self.stop[spans] - position) * self.direction
            if step in ("^", "$"):
                ways, stride = np.flatnonzero(room == 0), np.array(0)
            elif step == "...":
                ways, stride = np.nonzero(np.arange(LONGEST_GAP + 1) <= room[:, None])
            else:
                inside = np.flatnonzero(room > 0)
                taken = inside[self._matches(step.strip("[]").split("|"), position[inside])]
                skipped = np.arange(len(spans) if step.startswith("[") else 0)
                ways, stride = np.append(taken, skipped), np.repeat([1, 0], [len(taken), len(skipped)])
            spans, position = spans[ways], position[ways] + stride * self.direction
        return np.unique(spans)

    def _matches(self, choices: list[str], positions: Ints) -> Bools:
        survey, tokens = self.survey, self.survey.tokens
        words = [survey.order_of(choice) for choice in choices if not choice.isupper()]
        matches = np.isin(survey.word_order[tokens.word[positions]], words, kind="sort")
        if len(words) < len(choices):
            matches |= survey.tags_of(*choices)[tokens.tag[positions]]
        return matches
