"""One query's use of Saxon: giving it documents, and turning the nodes that it finds into places."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np

from termloom.database.xpath.items import Entry, Items, described
from termloom.database.xpath.nodes import KINDS
from termloom.database.xpath.projection import Attributes, project
from termloom.database.xpath.saxon import Key, Worker
from termloom.database.xpath.shards import Shards
from termloom.database.xpath.tree import OWN

DOCUMENTS = f"${OWN}documents"
Batch = Sequence[Entry]

_PLACE = "generate-id(.) || '/' || local-name(self::*)"


class Trees:
    def __init__(self, worker: Worker, shards: Shards, attributes: Attributes) -> None:
        self.worker, self._shards, self._attributes = worker, shards, attributes

    def _suits(self, key: Key) -> bool:
        if key not in self.worker.held:
            return False
        held = self.worker.held[key]
        return held is None or (self._attributes is not None and self._attributes <= held)

    def put_in_order(self, batch: Batch) -> None:
        """Saxon orders documents as it parsed them. Forget any that would be out of place."""
        held = list(self.worker.held)
        if held != [entry[:2] for entry in batch[: len(held)]] or not all(map(self._suits, held)):
            self.worker.forget(held)

    @contextmanager
    def holding(self, batch: Batch) -> Iterator[list[Key]]:
        """Have these documents parsed, and give their keys. They stay while there is room for them."""
        worker, keys = self.worker, [(entry.id, entry.version) for entry in batch]
        new = [key for key in keys if not self._suits(key)]
        for key in new:
            attributes, xml = self._attributes, None
            if attributes is not None:
                attributes |= worker.held.get(key) or frozenset()
                with worker.budget.paused():
                    table = self._shards.table_of(key[0])
                xml = project(table, key[0], attributes)
            worker.load(key, xml or self._shards.documents.xml(key[0]), attributes if xml else None)
        yield keys
        if worker.memory > worker.budget.memory * 2 / 3:
            worker.forget(new)

    def strings(self, xpath: str, batch: Batch = (), given: Sequence[str] = ()) -> list[str]:
        with self.holding(batch) as keys:
            return self.worker.ask("strings", xpath, keys, given)

    def bind(self, name: str, xpath: str, batch: Batch = (), given: Sequence[str] = ()) -> None:
        with self.holding(batch) as keys:
            self.worker.ask("bind", name, xpath, keys, given)

    def items(self, xpath: str, batch: Batch = ()) -> Items:
        with self.holding(batch) as keys:
            records = self.worker.ask("strings", described(xpath, _PLACE), keys, ())
            self.worker.budget.hold(sum(map(len, records)))
            places: dict[str, tuple[int, int]] = {}

            def locate(place: str) -> tuple[int, int]:
                node, _, name = place.partition("/")
                if node not in places:
                    places.update(self._places(keys, name))
                return places[node]

            return Items.of_records(records, locate)

    def _places(self, keys: list[Key], name: str) -> Iterator[tuple[str, tuple[int, int]]]:
        """Saxon's id and our place of each element with this local name, or else of each other node."""
        step = f"descendant::*:{name}" if name else "descendant-or-self::node()[not(self::*)]"
        ids = self.worker.ask("strings", f"{DOCUMENTS} ! {step} ! generate-id()", keys, ())
        places: list[tuple[int, int]] = []
        for document, _ in keys:
            with self.worker.budget.paused():
                table = self._shards.table_of(document)
            root = table.root_of(document)
            is_named = np.array(
                [name == ("" if own in KINDS else own.rpartition("}")[2]) for own in table.names]
            )
            nodes = root + np.flatnonzero(is_named[table.label_name[table.label[root : table.end[root]]]])
            places += [(document, address) for address in table.locate(nodes)[1].tolist()]
        return zip(ids, places, strict=True)
