"""How words change in a headword. A language refines this in its own `morphology.py`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, repeat
from typing import ClassVar

import numpy as np

from termloom.tagger.analysis.spelling import shared_length
from termloom.tagger.terms.genders import guess_gender, read_genders
from termloom.tagger.terms.readings import Readings

SHORTEST_STEM = 3
AS_WRITTEN = "as written"  # the agreement of a head that is in its dictionary form already


@dataclass(slots=True)
class Word:
    form: str  # with the capitals that the headword should have
    normal: str  # the form, normalised
    lemma: str  # normalised
    upos: str
    features: dict[str, str]
    gender: str  # the commonest of its lemma in the corpus, or ""


class Morphology:
    """The default suits any language: the head takes its lemma, and adjectives a form that the corpus has."""

    has_cases = True  # if not, "United States" is a dictionary form
    # Each ending of a noun, and those that its lemma may have in its place.
    endings: ClassVar[Mapping[str, tuple[str, ...]]] = {}

    def __init__(self, readings: Readings) -> None:
        self.readings = readings
        self._endings_by_last_letter: dict[str, list[str]] = {}
        for ending in self.endings:
            self._endings_by_last_letter.setdefault(ending[-1], []).append(ending)

    def head(self, word: Word) -> str:
        """The dictionary form."""
        return spell_like(word.lemma, word.form)

    def keys(self, words: Iterable[Word], are_heads: bool) -> list[str]:
        """Normalised spellings that all the forms of a word share, as a head or beside one."""
        spelt = map(self.head, words) if are_heads else map(self.inflected, words, repeat(""))
        return self.readings.language.spelling.normalise_all(list(spelt))

    def rivals(self, form: str) -> list[str]:
        """The lemmas that a normalised noun may have, for when the tagger's is in doubt."""
        found = [form]
        for ending in filter(form.endswith, self._endings_by_last_letter.get(form[-1:], ())):
            stem = form[: -len(ending)]
            if len(stem) >= SHORTEST_STEM:
                found += [stem.rstrip("-") + replacement for replacement in self.endings[ending]]
        return found

    def mend(self, lemmas: list[str]) -> list[str]:
        """The tagger's normalised lemmas, without what no lemma can have."""
        return lemmas

    def gender(self, noun: Word) -> str:
        """A plural may show no gender, so the corpus does not always know."""
        return noun.gender or guess_gender(self.gender_rules, noun.lemma)

    @cached_property
    def gender_rules(self) -> dict[str, str]:
        folder = self.readings.language.folder
        return read_genders(folder) if folder else {}

    def agreement(self, head: Word) -> str:
        """What `inflected` must know about the head, such as its gender."""
        return AS_WRITTEN if head.normal == head.lemma else f"Gender={self.gender(head)}"

    def agreement_in_pair(self, head: Word) -> str:
        """The same, for a term of two words."""
        return self.agreement(head)

    def inflected(self, word: Word, agreement: str) -> str:
        """The form beside the head's dictionary form. With no agreement, the same for all forms of a word."""
        if agreement == AS_WRITTEN or (agreement and word.upos != "ADJ"):
            return word.form
        return spell_like(self._adjectives.get((word.lemma, agreement), word.lemma), word.form)

    @cached_property
    def _adjectives(self) -> dict[tuple[str, str], str]:
        """The corpus's commonest nominative singular of each adjective's lemma, by agreement."""
        readings, found = self.readings, {}
        adjectives = np.flatnonzero(readings.tagged("ADJ"))
        for reading in adjectives[np.argsort(readings.count[adjectives], kind="stable")].tolist():
            features = readings.features[readings.tag[reading]]
            if features.get("Case", "Nom") == "Nom" and features.get("Number", "Sing") == "Sing":
                key = (
                    readings.normal_lemmas[readings.lemma[reading]],
                    f"Gender={features.get('Gender', '')}",
                )
                found[key] = readings.normal_words[readings.word[reading]]
        return found

    def fold(self, lines: str) -> str:
        """Level the spelling variants of normalised words, one a line. The result is only compared."""
        return lines

    def display(self, spellings: list[str], written: list[str]) -> list[str]:
        """Words of headwords in the script that the corpus is shown in. The text had `written`."""
        return spellings

    def existing(self, forms: list[str]) -> set[str]:
        """Those of some normalised forms that the corpus or the general language has."""
        general = compress(forms, self.readings.frequencies(forms)[0] > 0)
        return {*general, *filter(self.readings.forms.__contains__, forms)}


def spell_like(lemma: str, form: str) -> str:
    """A lower-case lemma with the capitals of a form: "cpu" and "CPUs" give "CPU"."""
    lower = form.lower()
    if lower == form or len(lower) != len(form):
        return lemma
    shared = shared_length(lemma, lower)
    if form.isupper():
        return lemma.upper()
    return form[:shared] + lemma[shared:] if shared else lemma.capitalize()
