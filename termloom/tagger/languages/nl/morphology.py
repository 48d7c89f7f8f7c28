"""Dutch headwords: an adjective loses its -e before a neuter noun."""

import re

from termloom.tagger.terms.morphology import AS_WRITTEN, Morphology, Word, spell_like

SINGULAR_IN_EN = re.compile(
    r"(?:vermogen|teken|wagen|haven|keten|examen|wapen|molen|gegeven|wezen|verleden)$"
)
ACCENTS = str.maketrans("ëïöü", "eiou")
ENDINGS = {"s": ("",), "'s": ("",), "n": ("",), "en": ("",), "heden": ("heid",), "ën": ("",)}


class Dutch(Morphology):
    endings = ENDINGS
    has_cases = False

    def head(self, word: Word) -> str:
        if word.features.get("VerbForm") == "Part" or word.features.get("Degree", "Pos") != "Pos":
            return self.inflected(word, "")
        return word.form if word.upos != "VERB" and SINGULAR_IN_EN.search(word.normal) else super().head(word)

    def agreement(self, head: Word) -> str:
        return "bare" if self.gender(head) == "Neut" and head.form.islower() else AS_WRITTEN

    def inflected(self, word: Word, agreement: str) -> str:
        form = word.form
        if agreement == AS_WRITTEN or not form.endswith("e") or word.normal == word.lemma:
            return form
        if word.upos == "ADJ" and word.features.get("Degree", "Pos") == "Pos":
            return spell_like(word.lemma, form)
        # An open syllable is spelt long once it closes, but participles and comparatives end in no such one.
        return form[:-2] if form[-2:-1] == form[-3:-2] else form[:-1]

    def fold(self, lines: str) -> str:
        return lines.translate(ACCENTS)


MORPHOLOGY = Dutch
