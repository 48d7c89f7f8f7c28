"""Basque headwords: the last word with no article or case ending, but with its inherent -a."""

import re

from termloom.tagger.terms.morphology import Morphology, Word

# The article, and the plural's e, swallow an inherent -a: hizkuntzak may be hizkuntz or hizkuntza.
WITH_ARTICLE = "a ak aren ari arekin arentzat an az arekiko ek en ei ekin etan etako etatik etara"
# After a consonant these take a linking e.
WITHOUT_ARTICLE = "ko koa koak tik ra rako n z rik k ren ri rekin"
ENDINGS = {
    **{ending: ("",) for each in WITHOUT_ARTICLE.split() for ending in (each, "e" + each)},
    **dict.fromkeys(("ean", "ik"), ("",)),
    **dict.fromkeys(WITH_ARTICLE.split(), ("", "a")),
}
SUFFIX_AND_ARTICLE = (
    "tasuna",
    "zioa",
    "tzailea",
    "gailua",
    "gunea",
    "ismoa",
    "tzea",
    "mendua",
    "tegia",
    "logoa",
)
VERBAL_NOUN = re.compile(r".{3,}?tz?e(?=(?:a|ak|aren|ari|arekin|an|az|ko|rik)?$)", re.IGNORECASE)


class Basque(Morphology):
    endings = ENDINGS

    def mend(self, lemmas: list[str]) -> list[str]:
        return [lemma[:-1] if lemma.endswith(SUFFIX_AND_ARTICLE) else lemma for lemma in lemmas]

    def head(self, word: Word) -> str:
        """A verbal noun is a headword of its own: ezabatzea gives ezabatze, not ezabatu."""
        if not word.lemma.endswith("e") and (noun := VERBAL_NOUN.match(word.form)):
            stem = noun[0].lower()
            if word.upos == "VERB" or (word.lemma.endswith(("tu", "du")) and stem.endswith("tze")):
                return noun[0]
        return super().head(word)

    def rivals(self, form: str) -> list[str]:
        """A final r doubles before an ending: ohar, oharra."""
        return [lemma[:-1] if lemma.endswith("rr") else lemma for lemma in super().rivals(form)]


MORPHOLOGY = Basque
