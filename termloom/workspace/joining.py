"""Documents' tokens end to end.

Merging thousands of vocabularies is most of what opening a large corpus costs. So the result is stored, and
documents that are added later are joined to it.
"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from termloom.arrays import Ints
from termloom.database import derived
from termloom.database.packing import pack, unpack
from termloom.database.store import StorageError
from termloom.tagger.language import Language
from termloom.tagger.tokens import Tokens, join_tokens
from termloom.workspace.analysing import fingerprint

if TYPE_CHECKING:
    from termloom.workspace.corpus import Corpus

PREFIX = "tokens:"
WORTH_STORING = 1_000_000  # tokens; fewer are joined about as quickly as the result is written


@dataclass
class Joined:
    document_ids: Ints  # [documents]
    tokens: Tokens
    page_starts: Ints  # [pages] token positions
    page_labels: list[str]  # [pages]


def join_documents(corpus: Corpus, ids: list[int], language: Language, keep: bool = False) -> Joined:
    """With `keep`, which is for whoever holds the corpus's lock, the stored result is brought up to date."""
    store, name, key = corpus.store, PREFIX + language.code, fingerprint(language)
    head = unpack(Joined, data) if (data := derived.load(store, name, key)) else None
    if head and head.document_ids.tolist() != ids[: len(head.document_ids)]:
        head = data = None
    if keep and head is None:
        with suppress(StorageError):
            derived.discard(store, name)
    new = ids[len(head.document_ids) :] if head else ids
    if head and not new:
        return head
    joined = rest = Joined(np.array(ids), *corpus.documents.join(new, language))
    if head:
        joined = Joined(
            rest.document_ids,
            join_tokens([head.tokens, rest.tokens]),
            np.concatenate([head.page_starts, rest.page_starts + len(head.tokens)]),
            head.page_labels + rest.page_labels,
        )
    if keep and store.path and len(rest.tokens) >= WORTH_STORING:
        derived.save(store, name, key, pack(joined))
    return joined
