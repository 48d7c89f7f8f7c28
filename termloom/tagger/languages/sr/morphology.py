"""Serbian headwords: the nominative, with definite adjectives, in the corpus's main script."""

import re
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from itertools import pairwise

import numpy as np

from termloom.arrays import Bools
from termloom.tagger.analysis.spelling import shared_length
from termloom.tagger.terms.genders import guess_gender
from termloom.tagger.terms.morphology import Morphology, Word, spell_like
from termloom.tagger.terms.readings import chunks, sentence_opens

CYRILLIC = re.compile("[\u0400-\u04ff]")
DIACRITIC = re.compile("[čćđšž]")
NATIVE_LATIN = re.compile(r"[A-PR-VZČĆĐŠŽ]?[a-pr-vzčćđšž-]+")
ADJECTIVE_ENDING = re.compile(r"(?<=..)(?:[oe]ga?|[oe]m[eu]?|oj|ih|ima?|[aeiou])$")
SOFT = ("č", "ć", "đ", "š", "ž", "j", "c")
PASSIVE = ("iran", "ovan", "isan", "avan", "evan")
ADJECTIVE_SUFFIXES = ("an", "en", "in", "iv", "ov", "ev", "ut", "et")
MASCULINE_IN_A = ("ija", "ista", "ođa", "ega")
NOT_LIKE_NOC = ("a", "e", "om", "em")  # endings that no feminine noun in a consonant takes
# What consonants become once the fleeting a between them has gone: savestan and savesni, težak and teški.
ASSIMILATED = {"stan": "sn", "štan": "šn", "žak": "šk", "zak": "sk", "dak": "tk", "bak": "pk"}
VOWELS = tuple("aeiou")
DIGRAPHS = ("lj", "nj", "dž")
POSSESSIVE = ("ov", "ev", "in")
# Each begins with a letter and then looks behind it, which is many times quicker to search for.
YAT = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (r"ije(?<=[^\Waeiou]ije)(?=\w)", r"je(?<=[^\Waeiou]je)(?=\w)", r"i(?<=[dc]i)(?=o$)")
]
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
        return self._respell(self._normal_head(word), word)

    def keys(self, words: Iterable[Word], are_heads: bool) -> list[str]:
        """Quicker than spelling the words in their own script first."""
        return list(map(self._normal_head if are_heads else self._normal_adjective, words))

    def gender(self, noun: Word) -> str:
        """The ending decides, unless the tagger or the dictionary knows better: sudija, noć."""
        lemma = _noun_lemma(noun)
        if lemma.endswith("a"):
            listed = lemma.endswith(MASCULINE_IN_A) and guess_gender(self.gender_rules, lemma) == "Masc"
            return "Masc" if listed else noun.gender or "Fem"
        if lemma.endswith(("e", "o")) and not lemma.endswith(("ao", "eo", "io")):
            return "Masc" if noun.gender == "Masc" and lemma.endswith("o") else "Neut"
        if noun.normal != lemma and noun.normal.endswith(NOT_LIKE_NOC) and not noun.normal.endswith("ima"):
            return "Masc"
        return "Fem" if noun.gender == "Fem" or lemma.endswith(("nost", "vost")) else "Masc"

    def agreement(self, head: Word) -> str:
        """The adjective's ending. Some nouns have only a plural: ulazna vrata, dnevne novine."""
        lemma = _noun_lemma(head)
        if head.gender == "Fem" and lemma.endswith("e") and not lemma.endswith(("nje", "lje", "će")):
            return "e"
        if lemma.endswith("a") and not lemma.endswith(MASCULINE_IN_A):
            return "a"
        return {"Masc": "i", "Fem": "a", "Neut": "a" if lemma.endswith("a") else "o"}[self.gender(head)]

    def inflected(self, word: Word, agreement: str) -> str:
        return self._respell(self._normal_adjective(word, agreement), word)

    def _normal_head(self, word: Word) -> str:
        if word.upos == "ADJ":
            return self._normal_adjective(word)
        return word.normal if self._is_foreign(word.form) else _noun_lemma(word)

    def _normal_adjective(self, word: Word, agreement: str = "") -> str:
        stem, ending = self._stem(word), agreement or "i"
        if not stem or self._is_foreign(word.form) or (stem == word.normal and ending != "i"):
            return word.normal
        possessive = word.features.get("Poss") == "Yes" or not word.form.islower()
        if ending == "i" and possessive and stem.endswith(POSSESSIVE) and len(stem) > 3:
            ending = ""  # Omov zakon: these have no definite form
        elif ending == "o" and stem.endswith(SOFT):
            ending = "e"
        return stem + ending

    def fold(self, lines: str) -> str:
        """Ijekavian as Ekavian: riječ and mjesto as reč and mesto."""
        for pattern in YAT:
            lines = pattern.sub("e", lines)
        return lines

    def display(self, spellings: list[str], written: list[str]) -> list[str]:
        if not self._mostly_cyrillic:
            return self.readings.language.spelling.to_latin("\n".join(spellings)).split("\n")[
                : len(spellings)
            ]
        convert, native = self._to_cyrillic, self._native_in_latin
        return [
            convert(word) if was in native else word for word, was in zip(spellings, written, strict=True)
        ]

    def _is_foreign(self, form: str) -> bool:
        """Among Cyrillic words, one in Latin letters takes its endings after a hyphen or not at all."""
        if not (form.isascii() and self._mostly_cyrillic and form.isalpha()):
            return False
        return self._native_in_latin.isdisjoint((form, form.capitalize(), form.lower()))

    def _stem(self, adjective: Word) -> str:
        """Empty for a word that takes no endings, such as veb or video."""
        form = adjective.normal
        declined = not form.endswith(("ao", "eo")) and (form != adjective.lemma or form.endswith(VOWELS))
        if declined and (ending := ADJECTIVE_ENDING.search(form, len(form) - 3)):
            return form[: ending.start()]
        for stem in _indefinite_stems(form):
            if stem in self._declined:
                return stem
        passive = adjective.features.get("VerbForm") == "Part" or form.endswith(PASSIVE)
        if form.endswith("an") and not passive:
            return _indefinite_stems(form)[-1]
        return form if form.endswith(ADJECTIVE_SUFFIXES) else ""

    def _respell(self, target: str, word: Word) -> str:
        """A word in the script and capitals of one of its forms, whose own letters are kept where they fit."""
        form, normal = word.form, word.normal
        if target == normal:
            return form
        if form.lower() == normal:
            return spell_like(target, form)
        if not CYRILLIC.match(form) and "-" not in target:
            return spell_like(target, self.readings.language.spelling.to_latin(form))  # PDF-ом
        shared = shared_length(target, normal)
        if shared and (
            normal[shared - 1 : shared + 1] in DIGRAPHS or target[shared - 1 : shared + 1] in DIGRAPHS
        ):
            shared -= 1
        kept = max(len(form) - len(self._to_cyrillic(normal[shared:])), 0)
        ending = self._to_cyrillic(target[shared:])
        if form.isupper() and len(form) > 1:
            return form[:kept] + ending.upper()
        return form[:kept] + (ending.capitalize() if not kept and form.istitle() else ending)

    @cached_property
    def _to_cyrillic(self) -> Callable[[str], str]:
        return cache(self.readings.language.spelling.to_cyrillic)

    @cached_property
    def _declined(self) -> set[str]:
        """Those of the possible stems of the corpus's adjectives that exist with an ending that no noun has."""
        readings = self.readings
        forms = {readings.normal_words[word] for word in readings.word[readings.tagged("ADJ")].tolist()}
        stems = [stem for form in forms for stem in _indefinite_stems(form)]
        return {
            form[:-2] for form in self.existing([stem + end for stem in stems for end in ("ih", "og", "oj")])
        }

    @cached_property
    def _cyrillic(self) -> Bools:
        """[words]"""
        return self.readings.letters.contain(CYRILLIC.match)

    @cached_property
    def _mostly_cyrillic(self) -> bool:
        readings = self.readings
        cyrillic = readings.count[self._cyrillic[readings.word]].sum()
        return bool(2 * cyrillic > readings.count[readings.letters.has_letter[readings.word]].sum())

    @cached_property
    def _native_in_latin(self) -> set[str]:
        """Serbian words in Latin letters. Those that stand mostly among Cyrillic ones are foreign."""
        readings, tokens = self.readings, self.readings.tokens
        script = np.where(self._cyrillic, -1, readings.letters.has_letter).astype(np.int8)  # [words]
        diacritic = readings.letters.contain(DIACRITIC.match)
        documents = pairwise(tokens.document_offsets.tolist())
        latin_document = np.array([script[tokens.word[begin:end]].sum() > 0 for begin, end in documents])
        balance = np.zeros(len(tokens.words))  # [words] uses in Serbian Latin sentences, less all others
        for chunk in chunks(tokens):
            word = tokens.word[chunk]
            sentence = np.cumsum(sentence_opens(tokens, chunk)[:-1])
            native = latin_document[tokens.document_of(np.arange(chunk.start, chunk.stop))]
            native |= np.bincount(sentence, diacritic[word])[sentence] > 0
            native &= np.bincount(sentence, self._cyrillic[word])[sentence] == 0
            balance += np.bincount(word, np.where(native, 1, -1), len(balance))
        latin = (tokens.words[number] for number in np.flatnonzero(balance > 0).tolist())
        return set(filter(NATIVE_LATIN.fullmatch, latin))


def _noun_lemma(noun: Word) -> str:
    """A feminine noun with these endings has its lemma in -a: repe is from repa, not rep."""
    ending = noun.normal.removeprefix(noun.lemma) if noun.gender == "Fem" else ""
    return noun.lemma + "a" if ending in ("e", "u", "ama") else noun.lemma


def _indefinite_stems(form: str) -> tuple[str, ...]:
    """The indefinite masculine may hide a fleeting a or an l: aktivan and aktivni, ceo and celi."""
    if form.endswith(("ao", "eo")):
        return () if form == "video" else (form[:-1] + "l", form[:-2] + "l")
    if form[-2:-1] != "a":
        return (form,)
    changed = (form.removesuffix(long) + short for long, short in ASSIMILATED.items() if form.endswith(long))
    return form, next(changed, form[:-2] + form[-1])


MORPHOLOGY = Serbian
