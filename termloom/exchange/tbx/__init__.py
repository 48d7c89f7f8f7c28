"""TermBase eXchange: TBX-Basic in its 2008 and 2019 (v3) forms is written, and any dialect of either is read.

TBX-Basic has no place for a few things that a reviewer can record, such as "maybe". They travel as
`<admin type="projectSubset">termloom:status=maybe</admin>`, which is valid and which other tools keep.
"""

from termloom.exchange.tbx.reading import is_tbx, read_tbx
from termloom.exchange.tbx.writing import V3, V2008, write_tbx

__all__ = ["V3", "V2008", "is_tbx", "read_tbx", "write_tbx"]
