"""A query as the part of the corpus that candidates are drawn from."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from termloom.arrays import Bools
from termloom.database.xpath import embedded
from termloom.database.xpath.budget import Budget
from termloom.database.xpath.items import Documents, Entry, Items
from termloom.database.xpath.rules import prepare
from termloom.database.xpath.shapes import is_local
from termloom.database.xpath.shards import Shards
from termloom.database.xpath.tree import Expr, QueryError
from termloom.errors import LimitError
from termloom.tei import TEI_NS, TERMLOOM_NS
from termloom.workspace.queries.extents import extents

if TYPE_CHECKING:
    from termloom.workspace.corpus import Corpus

_OF_TERMS = (f"Q{{{TEI_NS}}}term", "*:term", "element(term)", "element(tei:term)")
_OF_MEASURES = f"Q{{{TERMLOOM_NS}}}"


def token_masks(corpus: Corpus, xpath: str, document_ids: Sequence[int]) -> list[Bools]:
    expr, wanted = prepare(xpath), set(document_ids)
    if step := names_terms(expr):
        raise QueryError(
            "A query that chooses where terms are looked for cannot itself name terms or their measures. "
            "Use the structure instead, as in //body//p.",
            step.position,
        )
    stamp = secrets.token_hex(8)
    unanalysed = {info.id for info, _ in corpus.documents.unanalysed()}
    is_narrow = is_local(expr)  # else the other documents have a say in what is selected in these
    entries = [
        Entry(info.id, stamp, info.words)
        for info in corpus.documents.list()
        if info.id not in unanalysed and (info.id in wanted or not is_narrow)
    ]
    shards = Shards(Documents(entries, corpus.tagged.without_terms))
    try:
        items = Items.join(embedded.run(expr, shards, Budget()))
    except (QueryError, LimitError) as error:  # it may be a new document that makes an old setting fail
        advice = "Change it on the Query page, or with `termloom corpus settings`."
        raise type(error)(f"The setting scope, {xpath}, fails. {advice} {error}") from None
    if any(value is not None for value in items.value):
        raise QueryError("To choose a part of the corpus, a query must select elements or text, not values.")
    items = items[np.argsort(items.document, kind="stable")]

    def mask(document: int) -> Bools:
        token_start, _ = corpus.tagged.token_offsets(document)
        low, high = np.searchsorted(items.document, [document, document + 1])
        if low == high:
            return np.zeros(len(token_start), bool)
        table = shards.table_of(document)
        start, end = map(np.sort, extents(table, table.find(document, items.address[low:high])))
        # A token is inside if more extents have started by its first character than have ended.
        return np.searchsorted(start, token_start, side="right") > np.searchsorted(
            end, token_start, side="right"
        )

    return [np.zeros(0, bool) if document in unanalysed else mask(document) for document in document_ids]


def names_terms(expr: Expr) -> Expr | None:
    """The first step that asks for a term or a measure."""
    return next(
        (part for part in expr.walk() if part.test in _OF_TERMS or part.test.startswith(_OF_MEASURES)), None
    )
