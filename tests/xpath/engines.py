"""Three ways to answer one query on the same documents, as plain lists."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from unittest import mock

from termloom.database.basex import server
from termloom.database.xpath.budget import Budget
from termloom.database.xpath.embedded import Evaluation, run
from termloom.database.xpath.items import Documents, Entry, Items
from termloom.database.xpath.rules import prepare
from termloom.database.xpath.shards import Shards


def documents_of(texts):
    """From a list of XML texts, or a dict of them by id."""
    by_id = texts if isinstance(texts, dict) else dict(enumerate(texts, 1))
    xml = {number: text.encode() for number, text in by_id.items()}
    entries = [Entry(n, hashlib.sha256(data).hexdigest()[:16], len(data) // 40) for n, data in xml.items()]
    return Documents(entries, xml.__getitem__)


def watching(documents, read):
    """The same documents, with the id of each one that is read added to a list."""
    return Documents(documents.entries, lambda number: read.append(number) or documents.xml(number))


def listed(runs):
    items = Items.join(runs)
    return list(zip(items.document.tolist(), items.address.tolist(), items.value.tolist(), strict=True))


def values(results):
    return [value for _, _, value in results]


def embedded(query, documents, shards=None, budget=None):
    return listed(run(prepare(query), shards or Shards(documents), budget or Budget()))


def indexed(query, documents, shards=None):
    """Fails if Saxon is shown a document."""
    with mock.patch("termloom.database.xpath.trees.Trees.holding", autospec=True) as holding:
        holding.side_effect = lambda trees, entries: _no_documents(entries)
        return embedded(query, documents, shards)


def _no_documents(entries):
    if entries:
        raise NotIndexed
    return nullcontext([])


class NotIndexed(Exception):
    pass


def oracle(query, documents):
    """Saxon alone, with all the documents at once, as they were written."""
    # Under other versions, so that no other query finds these documents in the worker.
    entries = [entry._replace(version=f"{entry.version}-whole") for entry in documents.entries]
    with Evaluation(Shards(Documents(entries, documents.xml)), Budget(), None) as evaluation:
        return listed([evaluation.whole(prepare(query))])


def on_basex(query, documents, basex, corpus_id="tests", budget=None):
    return listed(server.run(prepare(query), basex.address, corpus_id, documents, budget or Budget()))


RUNAWAY = "some $a in 1 to 2000000000, $b in 1 to 2000000000 satisfies ($a * $b) mod 7 = 8"


def in_thread(work):
    """Start it, and give a future of its result."""
    pool = ThreadPoolExecutor(1)
    future = pool.submit(work)
    pool.shutdown(wait=False)
    return future
