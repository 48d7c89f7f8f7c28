"""Storing translation memories, and catching the term pairs in them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from termloom.corpusbuilder import Source
from termloom.database import pairs as stored
from termloom.database.packing import pack
from termloom.database.pairs import Direction
from termloom.exchange.memories import Memory, linked_tei
from termloom.progress import Progress
from termloom.tagger.bilingual.catching import Catch
from termloom.tagger.bilingual.classifier import load_classifier
from termloom.tagger.bilingual.parallel import ParallelText
from termloom.tagger.bilingual.result import Caught
from termloom.workspace.pairs.inputs import distinct
from termloom.workspace.report import Report

if TYPE_CHECKING:
    from termloom.workspace.corpus import Corpus

CLASSIFIER_FOLDER = "pair-classifier"  # in the workspace


def store_memories(
    corpus: Corpus, memories: Iterable[Memory], direction: Direction, report: Report, progress: Progress
) -> None:
    """Keep the units and, unless the corpus is stored nowhere, add both sides as documents."""
    documents: dict[int, list[Source]] = {}
    for memory in memories:
        number, is_new = stored.insert_memory(
            corpus.store, memory.name, direction, memory.sources, memory.targets
        )
        report.notices.append(
            memory.summary() if is_new else f"{memory.name} is here already, and counts once."
        )
        if corpus.store.path:
            sides = linked_tei(
                memory.name, {direction.source: memory.sources, direction.target: memory.targets}
            )
            documents[number] = [Source(side.name, side.tei) for side in sides]
    if not documents:
        return
    # A memory that is here already comes along, in case its first upload was cut short.
    added = corpus.add([source for sources in documents.values() for source in sources], progress=progress)
    report.added += added.added
    report.failures += added.failures
    before = {info.id: info.documents for info in stored.list_memories(corpus.store)}
    for number, sources in documents.items():
        files = {source.data for source in sources}
        own = [document for document in added.added if corpus.documents.original(document) in files]
        stored.set_documents(corpus.store, number, before[number] + own)


def catch_pairs(
    corpus: Corpus,
    direction: Direction,
    baits: Sequence[str],
    word_list: Sequence[tuple[str, str]],
    progress: Progress,
) -> list[str]:
    """Align all the corpus's units in this direction, store the pairs, and return notices."""
    workspace = corpus.workspace
    classifier = load_classifier(workspace.folder / CLASSIFIER_FOLDER)
    ids, sources, targets = list(zip(*stored.all_units(corpus.store, direction), strict=True)) or [(), (), ()]
    languages = workspace.language(direction.source), workspace.language(direction.target)
    sizes = [memory.size for memory in stored.list_memories(corpus.store) if memory.serves(direction)]
    text = ParallelText(languages, sources, targets, word_list, progress, sizes)
    del sources, targets  # a large memory's text is a good part of the peak
    progress("Catching translations", 0, 0)
    caught = Catch(text, baits or distinct(text.own_baits())).score(classifier)
    caught.examples[:, 0] = np.array(ids, np.int32)[caught.examples[:, 0]]
    with corpus.store.write():
        stored.save_alignment(corpus.store, direction, baits, word_list, pack(caught))
        corpus.store.advance("alignments")
    return _describe(caught, "baits" if baits else f"likely {languages[0].name} terms")


def _describe(caught: Caught, what: str) -> list[str]:
    has_pair = np.bincount(caught.bait, minlength=len(caught.baits)) > 0
    notices = [f"Translations found for {has_pair.sum():,} of {len(caught.baits):,} {what}."]
    absent = caught.bait_frequency == 0
    for cause, which in ("Not in the text", absent), ("Aligned with no term", ~absent & ~has_pair):
        if terms := [caught.baits[bait] for bait in np.flatnonzero(which)]:
            more = f" and {len(terms) - 8:,} more" if len(terms) > 8 else ""
            notices.append(f"{cause}: {', '.join(terms[:8])}{more}.")
    return notices
