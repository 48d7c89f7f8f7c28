"""Small corpora for the tests. All texts are model-written."""

import numpy as np

from termloom.arrays import Numbering
from termloom.tagger.candidates import TermSettings
from termloom.tagger.language import load_language
from termloom.tagger.terms import count_forms, find_candidates
from termloom.tagger.tokens import Flag, Text, Tokens


def tagged(*sentences):
    """Tokens from "word/lemma/tag" triples, so that no tagger has a say. A final ~ joins a token to the next."""
    words, lemmas, tags, rows = Numbering(), Numbering(), Numbering(), []
    for sentence in sentences:
        for place, token in enumerate(sentence.split()):
            word, lemma, tag = token.removesuffix("~").split("/")
            flags = Flag.SENTENCE_START * (place == 0) + Flag.JOINED * token.endswith("~")
            rows.append((words[word], lemmas[lemma or word.lower()], tags[tag], flags))
    word, lemma, tag, flags = np.array(rows, np.int32).reshape(-1, 4).T.copy()
    return Tokens(
        list(words),
        list(lemmas),
        list(tags),
        word,
        lemma,
        tag,
        flags.astype(np.uint16),
        np.array([0, len(word)]),
    )


class Corpus:
    def __init__(self, code, *texts, **settings):
        self.language = load_language(code)
        if texts and isinstance(texts[0], Tokens):
            self.tokens = texts[0]
        else:
            self.tokens = self.language.tokens(
                [Text(text) if isinstance(text, str) else text for text in texts]
            )
        self.candidates = find_candidates(self.tokens, self.language, TermSettings(**settings))
        self.headwords = self.candidates.headwords

    def forms(self, headword):
        assert headword in self.headwords, self.headwords
        return count_forms(self.tokens, self.candidates, self.headwords.index(headword))

    def spell(self, start, size):
        return [self.tokens.spell(a, a + b) for a, b in zip(start.tolist(), size.tolist(), strict=True)]
