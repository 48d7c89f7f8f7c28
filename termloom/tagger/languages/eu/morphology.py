"""Basque headwords."""

from termloom.tagger.terms.morphology import Morphology

MORPHOLOGY = Morphology
