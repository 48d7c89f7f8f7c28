"""Training the pair classifier from folders of parallel text and glossaries."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from termloom.errors import TermloomError
from termloom.exchange.memories import File
from termloom.exchange.memories.columns import read_columns
from termloom.files import replacing
from termloom.progress import Progress, silent
from termloom.tagger.bilingual.classifier import WEIGHTS_FILE
from termloom.tagger.bilingual.parallel import ParallelText
from termloom.tagger.bilingual.training import Lesson, train_classifier
from termloom.workspace.pairs.aligning import CLASSIFIER_FOLDER
from termloom.workspace.pairs.inputs import one_line, usable_memories
from termloom.workspace.report import Report

if TYPE_CHECKING:
    from termloom.workspace.workspace import Workspace


def train(
    workspace: Workspace, folder: Path, output: Path | None = None, progress: Progress = silent
) -> Path:
    """Write a classifier, by default where this workspace's alignments will use it."""
    lessons = dict(read_lessons(workspace, folder, progress))
    progress("Training", 0, 0)
    classifier = train_classifier(list(lessons.values()))
    output = output or workspace.folder / CLASSIFIER_FOLDER
    output.mkdir(parents=True, exist_ok=True)
    with replacing(output / WEIGHTS_FILE) as scratch:
        classifier.save(scratch)
    return output / WEIGHTS_FILE


def read_lessons(
    workspace: Workspace, folder: Path, progress: Progress = silent
) -> Iterator[tuple[str, Lesson]]:
    """One from each subfolder that is named for two languages (en-eu) and holds memories and glossary files."""
    subfolders = sorted({path.parent for path in folder.glob("*-*/glossary*")})
    if not subfolders:
        raise TermloomError(
            f"{folder} has no subfolder such as en-eu with a file whose name starts with 'glossary'."
        )
    for subfolder in subfolders:
        source, _, target = subfolder.name.partition("-")
        files, report = _usable_files(subfolder), Report()
        glossaries = [path for path in files if path.name.startswith("glossary")]
        memories = list(
            usable_memories(workspace, sorted({*files} - {*glossaries}), (source, target), report)
        )
        if report.failures or not memories:
            raise TermloomError("\n".join(report.failures) or f"{subfolder} holds no translation memory.")
        sources = [unit for memory in memories for unit in memory.sources]
        targets = [unit for memory in memories for unit in memory.targets]
        languages = workspace.language(source), workspace.language(target)
        text = ParallelText(
            languages, sources, targets, (), progress, [len(each.sources) for each in memories]
        )
        yield (
            subfolder.name,
            Lesson(text, dict(each for path in glossaries for each in _glossary(path, source, target))),
        )


def _usable_files(folder: Path) -> list[Path]:
    """A file with NC in its name is for non-commercial use, so no model learns from it."""
    return [path for path in folder.iterdir() if path.is_file() and not re.search(r"\bNC\b", path.name)]


def _glossary(path: Path, source: str, target: str) -> Iterator[tuple[str, list[str]]]:
    """Each term's translations. Plurals, and entries that the text never follows, would teach the wrong thing."""
    table = read_columns(File(path.name, path.read_bytes()), (source, target), {})
    if not {source, target} <= {*table.columns}:
        raise TermloomError(f"{path} needs the columns {source} and {target}.")
    for row in table.rows:
        cells = dict(zip(table.columns, map(one_line, row.cells), strict=True))
        is_plural = source == "en" and re.search("[^s]s$", cells[source])
        # TICO-19's entries are counted against a text that is not ours to learn from.
        is_attested = cells.get("pairs_with_both") != "0" and cells.get("source") != "tico19"
        if cells[source] and cells[target] and is_attested and not is_plural:
            yield cells[source], cells[target].split("|")
