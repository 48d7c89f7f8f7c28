"""Serbian headwords: the nominative, with definite adjectives, in the corpus's main script."""

import re
from functools import cached_property

import numpy as np

from termloom.arrays import Bools
from termloom.tagger.terms.morphology import Morphology, Word, shared_start, spell_like
from termloom.tagger.terms.readings import chunks, sentence_opens, truths

CYRILLIC = re.compile("[\u0400-\u04ff]")
NATIVE_LATIN = re.compile(r"[A-PR-VZČĆĐŠŽ]?[a-pr-vzčćđšž-]+")
ADJECTIVE_ENDING = re.compile(r"(?<=..)(?:[oe]ga?|[oe]m[eu]?|oj|ih|ima?|[aeiou])$")
SOFT = ("č", "ć", "đ", "š", "ž", "j", "c")
POSSESSIVE = ("ov", "ev", "in")
YAT = re.compile(r"(?<=[^\Waeiou])i?je(?=\w)|(?<=[dc])i(?=o$)", re.MULTILINE)
ENDINGS = {
    **dict.fromkeys(("a", "u", "om"), ("", "a", "o", "e")),
    **dict.fromkeys(("e", "i"), ("", "a")),
    **dict.fromkeys(("em", "ima"), ("", "e", "o")),
    **dict.fromkeys(("ovi", "ova", "ove", "ovima", "evi", "eva", "eve", "evima"), ("",)),
    **dict.fromkeys(("eta", "etu", "etom"), ("e",)),
    **dict.fromkeys(("ra", "ru", "rom", "ri", "re", "rima"), ("ar",)),
    "ama": ("a",),
    "ci": ("k", "ka"),
    "cima": ("k",),
}


class Serbian(Morphology):
    endings = ENDINGS

    def head(self, word: Word) -> str:
        if word.upos == "ADJ":
            return self.inflected(word, "")
        return word.form if self._is_foreign(word.form) else self._respell(word.lemma, word.form)

    def gender(self, noun: Word) -> str:
        """The ending decides, unless the tagger knows better: sudija is masculine, and noć feminine."""
        lemma = self._latin(noun.lemma)
        if lemma.endswith("a"):
            return noun.gender or "Fem"
        if lemma.endswith(("e", "o")) and not lemma.endswith(("ao", "eo", "io")):
            return "Masc" if noun.gender == "Masc" and lemma.endswith("o") else "Neut"
        return "Fem" if noun.gender == "Fem" or lemma.endswith(("nost", "vost")) else "Masc"

    def agreement(self, head: Word) -> str:
        """The adjective's ending. Some nouns have only a plural: ulazna vrata, dnevne novine."""
        if (
            head.gender == "Fem"
            and head.lemma.endswith("e")
            and not head.lemma.endswith(("nje", "lje", "će"))
        ):
            return "e"
        if head.lemma.endswith("a"):
            return (
                "i" if head.gender == "Masc" and head.lemma.endswith(("ija", "ista", "ođa", "ega")) else "a"
            )
        return {"Masc": "i", "Fem": "a", "Neut": "o"}[self.gender(head)]

    def inflected(self, word: Word, agreement: str) -> str:
        if self._is_foreign(word.form):
            return word.form
        stem, ending = self._stem(word), agreement or "i"
        possessive = word.features.get("Poss") == "Yes" or not word.form.islower()
        if ending == "i" and possessive and stem.endswith(POSSESSIVE) and len(stem) > 3:
            ending = ""  # Omov zakon: these have no definite form
        elif ending == "o" and stem.endswith(SOFT):
            ending = "e"
        return self._respell(stem + ending, word.form)

    def fold(self, lines: str) -> str:
        """Ijekavian as Ekavian: riječ and mjesto as reč and mesto."""
        return YAT.sub("e", lines)

    def display(self, spellings: list[str], written: list[str]) -> list[str]:
        if not self._mostly_cyrillic:
            return list(map(self._latin, spellings))
        convert, native = self.readings.language.spelling.to_cyrillic, self._native_in_latin
        return [
            convert(word) if was in native else word for word, was in zip(spellings, written, strict=True)
        ]

    def _is_foreign(self, form: str) -> bool:
        """Among Cyrillic words, one in Latin letters takes its endings after a hyphen or not at all."""
        if not (self._mostly_cyrillic and form.isascii() and form.isalpha()):
            return False
        return self._native_in_latin.isdisjoint((form, form.capitalize(), form.lower()))

    def _stem(self, adjective: Word) -> str:
        form = self._latin(adjective.form).lower()
        if form.endswith(("ao", "eo")):
            return form[:-2] + ("l" if form[-2] == "a" else "el")
        if form != adjective.lemma or form.endswith(tuple("aeiou")):
            stem, endings = ADJECTIVE_ENDING.subn("", form)
            if endings:
                return stem
        # The indefinite masculine may hold a fleeting a: aktivan, aktivni.
        short = form[:-2] + form[-1:]
        if form[-2:-1] != "a" or self.is_word(form + "i") or self.is_word(form + "a"):
            return form
        participle = adjective.features.get("VerbForm") == "Part"
        return short if self.is_word(short + "i") or (form.endswith("an") and not participle) else form

    def _latin(self, text: str) -> str:
        return text if text.isascii() else self.readings.language.spelling.to_latin(text)

    def _respell(self, target: str, form: str) -> str:
        """A word in the script and capitals of one of its forms, whose own letters are kept where they fit."""
        latin = self._latin(form)
        if latin == form:
            return spell_like(target, form)
        if not CYRILLIC.match(form) and "-" not in target:
            return spell_like(target, latin)  # PDF-ом
        kept = shared_start(target, latin.lower())
        while not target.startswith(start := self._latin(form[:kept]).lower()):
            kept -= 1
        ending = self.readings.language.spelling.to_cyrillic(target[len(start) :])
        return form[:kept] + (ending.upper() if form.isupper() else ending)

    @cached_property
    def _cyrillic(self) -> Bools:
        """[words]"""
        return truths(map(CYRILLIC.search, self.readings.tokens.words))

    @cached_property
    def _mostly_cyrillic(self) -> bool:
        readings = self.readings
        cyrillic = readings.count[self._cyrillic[readings.word]].sum()
        return bool(2 * cyrillic > readings.count[readings.has_letter[readings.word]].sum())

    @cached_property
    def _native_in_latin(self) -> set[str]:
        """Serbian words in Latin letters. Those that stand mostly among Cyrillic ones are foreign."""
        tokens = self.readings.tokens
        balance = np.zeros(len(tokens.words))  # [words] uses in Latin sentences, less those in Cyrillic ones
        for chunk in chunks(tokens):
            word = tokens.word[chunk]
            sentence = np.cumsum(sentence_opens(tokens, chunk)[:-1])
            among_cyrillic = np.bincount(sentence, self._cyrillic[word])[sentence] > 0
            balance += np.bincount(word, np.where(among_cyrillic, -1, 1), len(balance))
        latin = (tokens.words[number] for number in np.flatnonzero(balance > 0).tolist())
        return set(filter(NATIVE_LATIN.fullmatch, latin))


MORPHOLOGY = Serbian
