"""Where sentences start."""

import numpy as np

from termloom.arrays import Bools, Ints

_OTHER, _STOP, _CLOSER, _CONTINUES = range(4)
_KINDS = (
    dict.fromkeys(".!?…।؟。", _STOP) | dict.fromkeys("\"')]”’»“", _CLOSER) | dict.fromkeys(",;:", _CONTINUES)
)
_MOST_CLOSERS = 3


def sentence_starts(words: list[str], word: Ints, joined: Bools, block_start: Bools) -> Bools:
    """A sentence starts with each block, and after a stop and a space unless a small letter follows."""
    kinds = [_CONTINUES if text[0].islower() else _KINDS.get(text[0], _OTHER) for text in words]
    kind = np.array(kinds, np.int8)[word]  # [tokens]
    # French sets a space before its closing quotation mark.
    spaced_closer = np.array([text == "»" for text in words], bool)[word]
    last = np.flatnonzero(kind[:-1] == _STOP)  # [stops] the last token of the sentence so far
    for _ in range(_MOST_CLOSERS):
        closes = (kind[last + 1] == _CLOSER) & (joined[last] | spaced_closer[last + 1])
        last = last + (closes & ~block_start[last + 1])
        last = last[last < len(word) - 1]
    starts = block_start.copy()
    starts[last[~joined[last] & ~np.isin(kind[last + 1], (_CONTINUES, _STOP))] + 1] = True
    return starts
