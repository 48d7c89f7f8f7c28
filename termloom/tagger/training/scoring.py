"""How well a language tags a treebank's own tokens."""

from collections.abc import Sequence
from statistics import fmean

from termloom.tagger import conllu
from termloom.tagger.analysis.tagging import with_lemmas_in_own_script
from termloom.tagger.language import Language
from termloom.tagger.training.treebank import upos_of


def score_tagging(language: Language, gold: Sequence[conllu.Sentence]) -> dict[str, float]:
    """The percentages of right parts of speech and lemmas. Letter case and "_" do not count in a lemma."""
    tokens = with_lemmas_in_own_script(language.tokens([conllu.text_of(gold)]), language.spelling)
    rows = [row for sentence in gold for row in sentence.words]

    def compared(lemma: str) -> str:
        return lemma.casefold().replace("_", "")

    upos = [upos_of(tokens.tags[tag]) == row[conllu.UPOS] for tag, row in zip(tokens.tag, rows, strict=True)]
    lemma = [
        compared(tokens.lemmas[number]) == compared(row[conllu.LEMMA])
        for number, row in zip(tokens.lemma, rows, strict=True)
    ]
    return {"upos": round(100 * fmean(upos), 1), "lemma": round(100 * fmean(lemma), 1)}
