"""Bilingual work: aligning translation memories, and reviewing and exporting the term pairs."""

from termloom.workspace.pairs.monolingual import expand_memories

__all__ = ["expand_memories"]
