"""Storing translation memories, and catching the term pairs in them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from termloom.corpusbuilder import Source
from termloom.database import pairs as stored
from termloom.database.packing import pack
from termloom.database.pairs import Direction, MemoryInfo
from termloom.exchange.memories import Memory, linked_tei
from termloom.progress import Progress
from termloom.tagger.bilingual.catching import Catch
from termloom.tagger.bilingual.classifier import load_classifier
from termloom.tagger.bilingual.parallel import MOST_OWN_BAITS, ParallelText
from termloom.tagger.bilingual.result import Caught
from termloom.workspace.pairs.inputs import distinct
from termloom.workspace.report import Report

if TYPE_CHECKING:
    from termloom.workspace.corpus import Corpus

CLASSIFIER_FOLDER = "pair-classifier"  # in the workspace


def store_memory(corpus: Corpus, memory: Memory, direction: Direction) -> str:
    """Keep a memory's units, and say what they were."""
    is_new = stored.insert_memory(corpus.store, memory.name, direction, memory.sources, memory.targets)
    return memory.summary() if is_new else f"{memory.name} is here already, and counts once."


def add_documents(corpus: Corpus, memories: Sequence[MemoryInfo], progress: Progress) -> Report:
    """Add both sides of each memory as linked TEI. A side that the corpus already has is not added again."""
    sources: dict[int, list[Source]] = {}
    for memory in memories:
        sides = dict(
            zip((memory.source, memory.target), stored.memory_text(corpus.store, memory.id), strict=True)
        )
        sources[memory.id] = [Source(side.name, side.tei) for side in linked_tei(memory.name, sides)]
    if not sources:
        return Report()
    report = corpus.add([source for own in sources.values() for source in own], progress=progress)
    # By content and not by the report, which lacks the documents of an earlier try that was cut short.
    names = {source.name for own in sources.values() for source in own}
    named = [info.id for info in corpus.documents.list() if info.name in names]
    for memory in memories:
        files = {source.data for source in sources[memory.id]}
        stored.set_documents(
            corpus.store, memory.id, [each for each in named if corpus.documents.original(each) in files]
        )
    return report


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
    best = "best" if len(caught.baits) >= MOST_OWN_BAITS else "likely"
    return _describe(caught, "baits" if baits else f"{best} {languages[0].name} terms")


def _describe(caught: Caught, what: str) -> list[str]:
    has_pair = np.bincount(caught.bait, minlength=len(caught.baits)) > 0
    notices = [f"Translations found for {has_pair.sum():,} of {len(caught.baits):,} {what}."]
    absent = caught.bait_frequency == 0
    for cause, which in ("Not in the text", absent), ("Aligned with no term", ~absent & ~has_pair):
        if terms := [caught.baits[bait] for bait in np.flatnonzero(which)]:
            more = f" and {len(terms) - 8:,} more" if len(terms) > 8 else ""
            notices.append(f"{cause}: {', '.join(terms[:8])}{more}.")
    return notices
