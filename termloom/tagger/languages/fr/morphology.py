"""French headwords: the singular, in which an adjective keeps its gender."""

from termloom.tagger.terms.morphology import AS_WRITTEN, Morphology, Word, spell_like

ENDINGS = {"s": ("",), "x": ("",), "aux": ("al", "ail")}


class French(Morphology):
    endings = ENDINGS
    has_cases = False

    def head(self, word: Word) -> str:
        if word.features.get("VerbForm") == "Part":
            return self.inflected(word, "")
        if word.upos in ("ADJ", "VERB"):
            return super().head(word)
        # A feminine noun is a word of its own, whatever lemma the tagger gives it.
        return self.inflected(word, "") if word.form.endswith(("e", "es")) else super().head(word)

    def agreement(self, head: Word) -> str:
        """An adjective's own form shows the gender. A name that keeps its plural keeps its adjectives'."""
        return AS_WRITTEN if head.normal == head.lemma and not head.form.islower() else ""

    def inflected(self, word: Word, agreement: str) -> str:
        lower = word.normal
        if agreement == AS_WRITTEN or lower == word.lemma or not lower.endswith(("s", "x")):
            return word.form
        if lower.endswith("x") or ("-" in lower and not word.lemma.endswith("er")):
            return spell_like(word.lemma, word.form)
        unchanging = word.upos == "VERB" and lower.endswith(("mis", "pris", "quis", "clus"))
        return word.form if unchanging else word.form[:-1]

    def fold(self, lines: str) -> str:
        """Capitals often lose their accents, and the 1990 spelling drops the circumflex from i and u."""
        for variant, common in (("\né", "\ne"), ("œ", "oe"), ("î", "i"), ("oû", "ou")):
            lines = ("\n" + lines).replace(variant, common)[1:]
        return lines


MORPHOLOGY = French
