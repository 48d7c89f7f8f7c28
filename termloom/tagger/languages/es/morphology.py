"""Spanish headwords: the singular, in which an adjective keeps its gender."""

from termloom.tagger.terms.morphology import AS_WRITTEN, Morphology, Word

ENDINGS = {"s": ("",), "es": ("",), "ones": ("ón",), "ces": ("z",)}


class Spanish(Morphology):
    endings = ENDINGS
    has_cases = False

    def head(self, word: Word) -> str:
        # A feminine noun is a word of its own, whatever lemma the tagger gives it.
        return super().head(word) if word.upos in ("ADJ", "VERB") else self.inflected(word, "")

    def agreement(self, head: Word) -> str:
        """An adjective's own form shows the gender. A name that keeps its plural keeps its adjectives'."""
        return AS_WRITTEN if head.normal == head.lemma and not head.form.islower() else ""

    def inflected(self, word: Word, agreement: str) -> str:
        lower = word.normal
        if agreement == AS_WRITTEN or lower == word.lemma or not lower.endswith("s"):
            return word.form
        return word.form[:-1] if lower.endswith(("as", "os")) else super().head(word)


MORPHOLOGY = Spanish
