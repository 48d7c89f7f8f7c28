"""Documents' tokens end to end.

Merging thousands of vocabularies is most of what opening a large corpus costs. So the result is stored, and
documents that are added later are joined to it.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain

import numpy as np

from termloom.arrays import Ints
from termloom.database import derived
from termloom.database.packing import pack, unpack
from termloom.database.store import StorageError, Store
from termloom.tagger.language import Language
from termloom.tagger.tokens import Analysis, Tokens, join_tokens
from termloom.workspace.analysing import fingerprint

WORTH_STORING = 1000  # documents; fewer are joined about as quickly as the result is written


@dataclass
class Joined:
    document_ids: list[int]
    tokens: Tokens
    page_starts: Ints  # [pages] token positions
    page_labels: list[str]  # [pages]


def join_documents(
    store: Store, ids: Sequence[int], language: Language, analysis: Callable[[int], Analysis]
) -> Joined:
    name, key = f"tokens:{language.code}", fingerprint(language)
    head = [unpack(Joined, data)] if (data := derived.load(store, name, key)) else []
    done = len(head[0].document_ids) if head else 0
    if head and head[0].document_ids != list(ids[:done]):
        head, data, done = [], None, 0
        with suppress(StorageError):
            derived.discard(store, name)
    if head and done == len(ids):
        return head[0]
    joined = _join(ids, chain(head, map(analysis, ids[done:])))
    if len(ids) - done >= WORTH_STORING and store.path:
        derived.save(store, name, key, pack(joined))
    return joined


def _join(ids: Sequence[int], parts: Iterable[Joined | Analysis]) -> Joined:
    starts: list[Ints] = [np.zeros(0, np.int64)]
    labels: list[str] = []

    def each() -> Iterator[Tokens]:
        position = 0
        for part in parts:
            starts.append(part.page_starts.astype(np.int64) + position)
            labels.extend(part.page_labels)
            position += len(part.tokens)
            yield part.tokens

    return Joined(list(ids), join_tokens(each()), np.concatenate(starts), labels)
