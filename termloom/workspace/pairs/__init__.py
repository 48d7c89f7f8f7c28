"""Bilingual work: aligning translation memories, and reviewing and exporting the term pairs."""

from termloom.workspace.pairs.listing import Pair, PairView
from termloom.workspace.pairs.pairs import COLUMNS, Pairs
from termloom.workspace.pairs.running import align

__all__ = ["COLUMNS", "Pair", "PairView", "Pairs", "align"]
