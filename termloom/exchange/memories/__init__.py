"""Translation memories in: TMX, XLIFF, PO, tables and line-aligned files. Linked TEI out."""

from termloom.exchange.memories.linked_tei import Side, linked_tei, sides_of
from termloom.exchange.memories.reading import is_memory, read_memories
from termloom.exchange.memories.units import File, Memory

__all__ = ["File", "Memory", "Side", "is_memory", "linked_tei", "read_memories", "sides_of"]
