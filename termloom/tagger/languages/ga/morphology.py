"""Irish headwords: no initial mutation on the head, and the mutation that its gender calls for after it."""

import re

from termloom.tagger.terms.morphology import Morphology, Word, spell_like

VOWELS = "aeiouáéíóúAEIOUÁÉÍÓÚ"
PREFIX = rf"bh(?=[fF])|m(?=[bB])|g(?=[cC])|n(?=[dgDG])|b(?=[pP])|d(?=[tT])|t(?=[sS])|[nth]-(?=[{VOWELS}])"
MUTATION = re.compile(rf"^(?:{PREFIX}|[nth](?=[AEIOUÁÉÍÓÚ])|([bcdfgmpstBCDFGMPST])h)")
FOLDED_MUTATION = re.compile(rf"^(?:{PREFIX}|h(?=[{VOWELS}])|([bcdfgmpst])h)", re.MULTILINE)
LENITABLE = re.compile(rf"[bcdfgmpt](?!h)|s[lnr{VOWELS}]", re.IGNORECASE)
DENTALS = "dnlts"
ENDINGS = {
    **dict.fromkeys(("a", "e", "aí", "anna", "eanna", "acha", "eacha"), ("",)),
    **dict.fromkeys(("aithe", "aithí"), ("aí", "ú")),
    "í": ("", "e"),
    "nna": ("",),
    "ithe": ("í", "iú"),
    "áin": ("án",),
    "aigh": ("ach",),
    "ála": ("áil",),
    "álacha": ("áil",),
    "óra": ("óir",),
    "eora": ("eoir",),
    "éara": ("éir",),
}


class Irish(Morphology):
    endings = ENDINGS

    def head(self, word: Word) -> str:
        bare = unmutate(word.form)
        if bare[:1] == "h" and word.lemma[:1] != "h":
            bare = bare[1:]
        if word.upos == "NOUN" and bare.endswith("ú"):
            return bare  # a verbal noun, which a tagger may give the lemma of its verb
        return spell_like(
            unmutate(word.lemma) if word.lemma == word.form.lower() else word.lemma, bare or word.form
        )

    def rivals(self, form: str) -> list[str]:
        bare = self.fold(form)
        return [bare, *super().rivals(bare)] if bare != form else super().rivals(form)

    def agreement(self, head: Word) -> str:
        """The gender, whether the head ends in a dental, and whether it stood in the nominative singular."""
        unchanged = self.head(head).lower() == unmutate(head.form).lower().removeprefix("h")
        marks = [self.gender(head), "dental" * (head.lemma[-1:] in DENTALS), "unchanged" * unchanged]
        return " ".join(marks)

    def inflected(self, word: Word, agreement: str) -> str:
        if word.upos == "ADJ":
            base = word.form if word.features.get("VerbForm") == "Part" else self.head(word)
            return lenite(unmutate(base)) if "Fem" in agreement else unmutate(base)
        # A name is lenited after any noun. Other genitives are lenited after some feminine nouns, and after
        # a plural that ends in a slender consonant.
        if "unchanged" in agreement or not word.form.islower():
            return word.form
        if "Fem" not in agreement:
            return unmutate(word.form)
        return word.form

    def fold(self, lines: str) -> str:
        return FOLDED_MUTATION.sub(r"\1", lines)


def unmutate(form: str) -> str:
    """A word without eclipsis, lenition or a prefix. A lower-case h may be the word's own, and stays."""
    return MUTATION.sub(r"\1", form)


def lenite(form: str) -> str:
    return f"{form[0]}{'H' if form.isupper() else 'h'}{form[1:]}" if LENITABLE.match(form) else form


MORPHOLOGY = Irish
