"""Irish headwords: no initial mutation on the head, and the mutation that its gender calls for after it."""

import re

from termloom.tagger.terms.genders import guess_gender
from termloom.tagger.terms.morphology import AS_WRITTEN, Morphology, Word, spell_like

VOWELS = "aeiouáéíóúAEIOUÁÉÍÓÚ"
PREFIX = rf"bh(?=[fF])|m(?=[bB])|g(?=[cC])|n(?=[dgDG])|b(?=[pP])|d(?=[tT])|t(?=[sS])|[nth]-(?=[{VOWELS}])"
MUTATION = re.compile(rf"^(?:{PREFIX}|[nth](?=[AEIOUÁÉÍÓÚ]))|h(?<=^[bcdfgmpstBCDFGMPST]h)")
FOLDED_MUTATION = re.compile(rf"^(?:{PREFIX}|h(?=[{VOWELS}]))|h(?<=^[bcdfgmpst]h)", re.MULTILINE)
LENITABLE = re.compile(rf"[bcdfgmpt](?![h-])|s[lnr{VOWELS}]", re.IGNORECASE)
NATIVE = re.compile("^[bdfgm]h|^[^h].*[áéíóú]")
# A feminine noun lenites the genitive after it, but not if it names an action or a quality. D, t and s mostly
# resist, and so does f.
ABSTRACT, LENITED_GENITIVE = ("cht", "áil", "int", "irt", "ilt"), tuple("bcgmp")
LENITING = "Fem leniting"
MUTATED_SHARE = 20  # a lemma this many times rarer than its unmutated twin is a mutation of it
ENDINGS = {
    **dict.fromkeys(("a", "e", "aí", "anna", "eanna", "acha", "eacha"), ("",)),
    **dict.fromkeys(("aithe", "aithí"), ("aí", "ú")),
    "í": ("", "e"),
    "nna": ("",),
    "ithe": ("í", "iú"),
    **{f"{vowel}i{end}": (vowel + end,) for vowel in "aáóú" for end in "dlmnrs"},
    "is": ("eas",),
    "aigh": ("ach",),
    "ála": ("áil",),
    "álacha": ("áil",),
    "óra": ("óir",),
    "eora": ("eoir",),
    "éara": ("éir",),
}


class Irish(Morphology):
    endings = ENDINGS

    def mend(self, lemmas: list[str]) -> list[str]:
        """Undo a mutation that the tagger left, and put back an h that was none: Chrome, hata, Hubei."""
        lemmas = [lemma[:-1] if lemma.endswith("íochta") else lemma for lemma in lemmas]  # a genitive
        bare = self.fold("\n".join(lemmas)).split("\n")[: len(lemmas)]
        forms, (as_forms, as_lemmas) = self.readings.forms, self.readings.frequencies(lemmas)

        def choose(lemma: str, plain: str, own: float, other: float, as_form: float) -> str:
            if other > MUTATED_SHARE * own or (not own and (plain in forms or NATIVE.search(lemma))):
                return plain
            return "h" + lemma if not as_form and lemma not in forms and "h" + lemma in forms else lemma

        counts = (as_lemmas, self.readings.frequencies(bare)[1], as_forms)
        return list(map(choose, lemmas, bare, *(column.tolist() for column in counts)))

    def head(self, word: Word) -> str:
        if word.normal == word.lemma:
            return word.form
        bare = unmutate(word.form)
        if bare[:1] == "h" and word.lemma[:1] != "h":
            bare = bare[1:] or bare
        if word.upos == "NOUN" and bare.endswith(("ú", "adh")):
            return bare  # a verbal noun, which a tagger may give the lemma of its verb
        if word.lemma.endswith("ú") and bare.endswith("ithe") and word.features.get("Number") == "Plur":
            agent = bare[:-4] + "í"  # oibrithe is from oibrí sooner than from oibriú
            as_form, as_lemma = self.readings.frequencies([agent.lower()])
            if as_lemma[0] > as_form[0]:
                return agent
        for ending in (word.lemma, lenite(word.lemma)):  # the treebank drops prefixes: comhionann, ionann
            if (
                bare[:2].lower() != word.lemma[:2]
                and (start := bare.find(ending[:5], 2)) > 0
                and len(ending) > 3
            ):
                return bare[:start] + ending
        return spell_like(word.lemma, bare)

    def rivals(self, form: str) -> list[str]:
        return super().rivals(self.fold(form))

    def gender(self, noun: Word) -> str:
        """Few forms show their gender, so the dictionary's rules are right more often than the tagger."""
        return guess_gender(self.gender_rules, noun.lemma) or noun.gender

    def agreement(self, head: Word) -> str:
        """The gender, and whether the head stood in the nominative singular."""
        unchanged = self.head(head).lower() == unmutate(head.form).lower().removeprefix("h")
        if unchanged and head.lemma.endswith("í") and head.features.get("Number") == "Plur":
            return AS_WRITTEN  # a plural that is a lemma itself: sonraí
        return self.gender(head) + " unchanged" * unchanged

    def agreement_in_pair(self, head: Word) -> str:
        """A genitive that has words of its own after it is seldom lenited."""
        agreement = self.agreement(head)
        return LENITING if agreement == "Fem" and not head.lemma.endswith(ABSTRACT) else agreement

    def inflected(self, word: Word, agreement: str) -> str:
        if agreement == AS_WRITTEN:
            return word.form
        plural = word.normal.endswith("acha") and word.lemma.endswith("ach")  # no noun's genitive is so
        if word.upos == "ADJ" or plural:
            base = unmutate(word.form) if word.features.get("VerbForm") == "Part" else self.head(word)
            return lenite(base) if "Fem" in agreement else base
        if agreement == LENITING and word.form.startswith(LENITED_GENITIVE):
            features, inflected = word.features, word.normal != word.lemma
            if inflected and features.get("Case") == "Gen" and features.get("Number") == "Sing":
                return lenite(word.form) if unmutate(word.form) == word.form else word.form
        # A name is lenited after any noun. Other genitives are lenited after some feminine nouns, and after
        # a plural that ends in a slender consonant.
        stays = not agreement or "unchanged" in agreement or "Fem" in agreement or not word.form.islower()
        return word.form if stays else unmutate(word.form)

    def fold(self, lines: str) -> str:
        return FOLDED_MUTATION.sub("", lines)


def unmutate(form: str) -> str:
    """A word without eclipsis, lenition or a prefix. A lower-case h may be the word's own, and stays."""
    return MUTATION.sub("", form[:3]) + form[3:]


def lenite(form: str) -> str:
    return f"{form[0]}{'H' if form.isupper() else 'h'}{form[1:]}" if LENITABLE.match(form) else form


MORPHOLOGY = Irish
