"""Aligning in one call, with or without a corpus to keep the result."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any

from termloom.database.store import Store
from termloom.workspace.corpus import Corpus
from termloom.workspace.pairs.inputs import Given
from termloom.workspace.report import Report

if TYPE_CHECKING:
    from termloom.workspace.workspace import Workspace


def align(
    workspace: Workspace,
    files: Iterable[Given],
    source: str,
    target: str,
    corpus: str | None = None,
    **options: Any,
) -> tuple[Corpus, Report]:
    """`Pairs.align` in the named corpus, which is made if need be, or in one that is stored nowhere."""
    with workspace.filling(corpus) if corpus else nullcontext(Corpus(workspace, Store(None))) as chosen:
        return chosen, chosen.pairs.align(files, source, target, **options)
