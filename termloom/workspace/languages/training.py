"""Training a language: a user's own into the workspace, or a shipped one from its card."""

import hashlib
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import tomli_w

from termloom.errors import NotFoundError, TermloomError, unknown
from termloom.progress import Progress, silent
from termloom.tagger.analysis.model import Model, save_part
from termloom.tagger.analysis.tokeniser import Tokeniser
from termloom.tagger.language import (
    CARD_FILE,
    CODE,
    MODEL_FILE,
    SETTINGS_FILE,
    Language,
    list_languages,
    load_language,
)
from termloom.tagger.terms.genders import save_genders
from termloom.tagger.training.build import Builder
from termloom.tagger.training.network import Schedule
from termloom.tagger.training.scoring import score_tagging
from termloom.tagger.training.settings import learn_settings
from termloom.tagger.training.variations import Variation, vary
from termloom.workspace import Workspace
from termloom.workspace.languages.reading import read_file, read_treebank
from termloom.workspace.languages.sources import TrainingSource, gather


@dataclass(frozen=True)
class TrainingFiles:
    """A treebank, or raw text with a term list, or both. The rest is optional."""

    treebanks: Sequence[Path] = ()  # CoNLL-U
    texts: Sequence[Path] = ()  # documents in any format, folders or archives
    terms: Sequence[Path] = ()  # lists, tables or TBX
    lexicons: Sequence[Path] = ()  # tables of form and lemma
    frequencies: Sequence[Path] = ()  # tables of form and count, in general language
    tests: Sequence[Path] = ()  # CoNLL-U to score the model on


def train_language(
    workspace: Workspace,
    code: str,
    files: TrainingFiles,
    name: str | None = None,
    base: str | None = None,
    progress: Progress = silent,
) -> Language:
    """Add a language to the workspace, or replace its model. `base` lends its spelling rules and grammar."""
    code = _checked(code)
    if not files.treebanks and not (files.texts and files.terms):
        raise TermloomError("Training needs a treebank, or raw text and a term list, or all three.")
    if files.terms and not files.texts:
        raise TermloomError("A term list teaches nothing without raw text in which its terms occur.")
    progress("Reading the files", 0, 0)
    for path in files.tests:
        read_treebank(path)  # a bad one is better refused before the training than after it
    kinds = {"treebank": files.treebanks, "text": files.texts, "terms": files.terms}
    kinds |= {"lexicon": files.lexicons, "frequencies": files.frequencies}
    sources = [TrainingSource(kind, [str(path) for path in paths]) for kind, paths in kinds.items() if paths]
    card = {"sources": [{"kind": s.kind, "name": ", ".join(Path(f).name for f in s.files)} for s in sources]}
    folder = workspace.languages_folder / code
    settings = _settings(folder, files, name, base)
    terms = [
        term for path in files.terms for term in _read_terms(workspace, path, settings.get("base", code))
    ]
    workspace.languages_folder.mkdir(parents=True, exist_ok=True)
    with _replacing_folder(folder) as new:
        _write_toml(new / SETTINGS_FILE, settings)
        _write_toml(new / CARD_FILE, card)
        _save(_train(Language(new), sources, Path(), terms, new, progress), Language(new), files.tests)
    return workspace.language(code)


def rebuild_shipped(data: Path, codes: Sequence[str] = (), progress: Progress = silent) -> Iterator[Language]:
    """Train the shipped languages again, in place, from the folder that holds the files on their cards."""
    for language in [load_language(code) for code in codes] or list_languages():
        sources = [TrainingSource(**source) for source in language.card["sources"]]
        with TemporaryDirectory(prefix=".new-", dir=language.folder.parent) as scratch:
            new = Path(scratch)
            model = _train(language, sources, data, [], new, progress)
            _save(model, Language(new, language.settings), [data / file for file in language.card["tests"]])
            for path in new.iterdir():
                path.replace(language.folder / path.name)
        yield load_language(language.code)


def remove_language(workspace: Workspace, code: str) -> None:
    """Delete a language that the user trained."""
    folder = workspace.languages_folder / _checked(code)
    if not folder.is_dir():
        raise NotFoundError(f"No language '{code}' was trained in this workspace. Shipped ones stay.")
    with TemporaryDirectory(prefix=".old-", dir=folder.parent) as scratch:
        folder.rename(Path(scratch) / folder.name)


def _checked(code: str) -> str:
    if not CODE.fullmatch(tidy := code.strip().lower().replace("_", "-")):
        raise TermloomError(f"'{code}' is no language code. Use letters, digits and hyphens: cy, or ga-weak.")
    return tidy


def _settings(folder: Path, files: TrainingFiles, name: str | None, base: str | None) -> dict[str, Any]:
    """Those that the user may have edited since an earlier training, or a shipped language's, or new ones."""
    code, shipped = folder.name, {language.code: language for language in list_languages()}
    if base is not None and (base := base.strip().lower()) not in shipped:
        raise unknown("shipped language", base, shipped)
    if not base and (folder / SETTINGS_FILE).is_file():
        settings = Language(folder).settings
    elif lender := shipped.get(base or code.partition("-")[0]):
        settings = lender.settings | {"name": f"{lender.name} ({code})", "base": lender.code}
    else:
        settings = {"name": code} | learn_settings(
            [s for path in files.treebanks for s in read_treebank(path)]
        )
    return settings | {
        "name": " ".join((name or "").split()) or settings.get("name", code),
        "marks_terms": bool(files.terms),
    }


def _read_terms(workspace: Workspace, path: Path, code: str) -> list[str]:
    from termloom.workspace.termbases.files import in_language, read_entries

    name, data = read_file(path)
    corpus, _ = workspace.extract([])
    entries = read_entries(corpus, name, data, needs_status=False)
    if len({term.language for entry in entries for term in entry.terms}) > 1:
        entries = in_language(corpus, name, entries, code.partition("-")[0])
    if not (terms := [term.text for entry in entries for term in entry.terms if term.status != "rejected"]):
        raise TermloomError(f"{name} holds no terms.")
    return terms


def _train(
    language: Language,
    sources: Sequence[TrainingSource],
    data: Path,
    terms: list[str],
    out: Path,
    progress: Progress,
) -> Model:
    tokeniser = Tokeniser(language.settings.get("tokens", {}))
    materials = gather(
        sources, data, language.settings.get("base", language.code), tokeniser, language.spelling
    )
    materials.terms = terms
    attested = [(token.lemma, token.tag) for example in materials.examples for token in example.tokens]
    save_genders([(entry.lemma, entry.tag) for entry in materials.dictionary] + attested, out)
    variations = [Variation(**table) for table in language.card.get("variations", [])]
    materials.examples += [
        example for variation in variations for example in vary(materials.examples, variation)
    ]
    schedule = Schedule(**language.card.get("schedule", {}))
    return Builder(materials, tokeniser, language.spelling).build(schedule, progress)


def _save(model: Model, language: Language, tests: Sequence[Path]) -> None:
    folder = language.folder
    paths = [
        save_part(model.lexicon, folder),
        save_part(model.network, folder),
        save_part(model.lemmatiser, folder),
    ]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()
    scores = {path.name: score_tagging(language, read_treebank(path)) for path in tests}
    _write_toml(folder / MODEL_FILE, {"digest": digest, "scores": scores})


def _write_toml(path: Path, tables: dict[str, Any]) -> None:
    path.write_bytes(tomli_w.dumps(tables).encode(errors="replace"))


@contextmanager
def _replacing_folder(folder: Path) -> Iterator[Path]:
    """A new folder that takes this one's place if the block ends well. The user's own files move along."""
    with TemporaryDirectory(prefix=".new-", dir=folder.parent) as scratch:
        new, old = Path(scratch) / folder.name, Path(scratch) / ".old"
        new.mkdir()
        yield new
        if folder.is_dir():
            fresh = [path.name for path in new.iterdir()]
            shutil.copytree(folder, new, ignore=shutil.ignore_patterns(*fresh), dirs_exist_ok=True)
            folder.rename(old)
        try:
            new.rename(folder)
        except BaseException:
            if old.is_dir():
                old.rename(folder)
            raise
