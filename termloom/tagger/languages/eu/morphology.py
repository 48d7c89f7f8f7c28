"""Basque headwords: the last word with no article or case ending, but with its inherent -a."""

from termloom.tagger.terms.morphology import Morphology

# The article, and the plural's e, swallow an inherent -a: hizkuntzak may be hizkuntz or hizkuntza.
WITH_ARTICLE = "a ak aren ari arekin arentzat an az arekiko ek en ei ekin etan etako etatik etara"
# After a consonant these take a linking e.
WITHOUT_ARTICLE = "ko koa koak tik ra rako n z rik k ren ri rekin"
ENDINGS = {
    **{ending: ("",) for each in WITHOUT_ARTICLE.split() for ending in (each, "e" + each)},
    **dict.fromkeys(("ean", "ik"), ("",)),
    **dict.fromkeys(WITH_ARTICLE.split(), ("", "a")),
}


class Basque(Morphology):
    endings = ENDINGS

    def rivals(self, form: str) -> list[str]:
        """A final r doubles before an ending: ohar, oharra."""
        return [lemma[:-1] if lemma.endswith("rr") else lemma for lemma in super().rivals(form)]


MORPHOLOGY = Basque
