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
# Suffixes show whether a final -a is the word's own, and so does a foreign spelling before it.
WITH_STRAY_ARTICLE = tuple("tasuna zioa tzailea gailua gunea ismoa tzea mendua tegia logoa".split())  # noqa: SIM905
WITHOUT_THEIR_A = tuple("logi grafi metri terapi keri entzi antzi kuntz gintz osom zinom".split())  # noqa: SIM905
FOREIGN_WITH_ARTICLE = ("walla", "cka", "sha", "ssa", "ffa", "wa", "ya", "terra", "verra", "kerra")
DOUBTED = WITHOUT_THEIR_A + FOREIGN_WITH_ARTICLE
VERBAL_NOUN = re.compile(r".{3,}?tz?e(?=(?:a|ak|aren|ari|arekin|an|az|ko|rik)?$)", re.IGNORECASE)


class Basque(Morphology):
    endings = ENDINGS

    def mend(self, lemmas: list[str]) -> list[str]:
        mended = [lemma[:-1] if lemma.endswith(WITH_STRAY_ARTICLE) else lemma for lemma in lemmas]
        places = [place for place, lemma in enumerate(mended) if lemma.endswith(DOUBTED)]
        doubted = [mended[place] for place in places]
        others = [each[:-1].removesuffix("r") if each[-1] == "a" else each + "a" for each in doubted]
        own, other = (self.readings.frequencies(each)[1].tolist() for each in (doubted, others))
        for place, lemma, ours, theirs in zip(places, others, own, other, strict=True):
            if theirs >= ours and self.readings.tokens.lemmas[place].islower():
                mended[place] = lemma
        return mended

    def head(self, word: Word) -> str:
        """A verbal noun is a headword of its own: ezabatzea gives ezabatze, not ezabatu."""
        is_verb = word.upos == "VERB"
        if (is_verb and not word.lemma.endswith("e")) or word.lemma.endswith(("tu", "du")):
            noun = VERBAL_NOUN.match(word.form)
            if noun and (is_verb or noun[0].lower().endswith("tze")):
                return noun[0]
        return super().head(word)

    def rivals(self, form: str) -> list[str]:
        """A final r doubles before an ending: ohar, oharra."""
        rivals = super().rivals(form)
        return [lemma[:-1] if lemma.endswith("rr") else lemma for lemma in rivals] if "rr" in form else rivals


MORPHOLOGY = Basque
