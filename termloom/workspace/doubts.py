"""Choosing a language for a document that has too little prose to tell."""

import re
from collections.abc import Sequence

import numpy as np

from termloom.tagger.language import Language
from termloom.tagger.markup.reading import read_text

SAMPLE = 4000  # characters
FEWEST_WORDS = 3
LEAD = 1.5  # in the mean logarithm of its words' frequencies, which another language needs over the first


def choose_language(tei: bytes, languages: Sequence[Language]) -> str:
    """The first language, unless the document's words are far commoner in another."""
    if len(languages) > 1:
        words = re.findall(r"[^\W\d_]{2,}", read_text(tei).string[:SAMPLE])
        if len(words) >= FEWEST_WORDS:
            fit = np.array([np.log1p(language.general_frequency(words)).mean() for language in languages])
            if fit.max() >= fit[0] + LEAD:
                return languages[int(fit.argmax())].code
    return languages[0].code
