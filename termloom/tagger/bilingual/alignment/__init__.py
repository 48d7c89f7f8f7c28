"""Word alignment: two HMMs, one for each direction, trained to agree (Liang et al. 2006)."""

from termloom.tagger.bilingual.alignment.sentences import Links, Sentences
from termloom.tagger.bilingual.alignment.training import align_words

__all__ = ["Links", "Sentences", "align_words"]
