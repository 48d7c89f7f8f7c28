"""The work that each document needs on its own. It knows no corpus, so any process or machine can do it."""

import hashlib
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from termloom import tagger
from termloom.corpusbuilder import Document, Failure, Source, convert_all
from termloom.database.packing import pack
from termloom.errors import TermloomError
from termloom.tagger.language import Language, bare_language, load_language
from termloom.tagger.markup.reading import read_text
from termloom.tagger.tokens import Text


@dataclass
class Analysed:
    fingerprint: str
    data: bytes  # a packed Analysis


@dataclass
class Prepared:
    """A document that is ready to be stored."""

    document: Document
    text_digest: str
    words: int
    analysed: Analysed | None  # None if its language is in doubt or has no model


def fingerprint(language: Language) -> str:
    """Changes whenever the analysis of a document in this language might."""
    return f"{language.code} {language.fingerprint} {tagger_digest('analysis', 'markup')}"


@cache
def tagger_digest(*folders: str) -> str:
    """Of the files in some of the tagger's folders, so that no upgrade meets data that other code derived."""
    root = Path(tagger.__file__).parent
    files = [path for folder in folders for path in (root / folder).rglob("*.*") if path.suffix != ".pyc"]
    return digest_files([*root.glob("*.py"), *files])


def digest_files(paths: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in sorted(filter(Path.is_file, paths), key=Path.as_posix):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def find_language(code: str, folder: Path) -> Language:
    """A language with no model can still hold text that another tool has tagged."""
    try:
        return load_language(code, folder)
    except TermloomError:
        return bare_language(code)


def prepare(sources: Sequence[Source], language: str | None, folder: Path) -> list[Prepared | Failure]:
    """Convert a batch of files, and analyse those whose language is certain."""
    results: list[Prepared | Failure] = []
    waiting: dict[str, list[tuple[Prepared, Text]]] = {}
    for converted in convert_all(sources, language):
        if isinstance(converted, Failure):
            results.append(converted)
            continue
        text = read_text(converted.tei)
        words = unicodedata.normalize("NFC", text.string).split()
        digest = hashlib.sha256(" ".join(words).encode()).hexdigest()
        results.append(prepared := Prepared(converted, digest, len(words), None))
        if converted.language_is_sure:
            waiting.setdefault(converted.language, []).append((prepared, text))
    for code, batch in waiting.items():
        analyses = _analyse([text for _, text in batch], find_language(code, folder))
        for (prepared, _), analysed in zip(batch, analyses, strict=True):
            prepared.analysed = analysed
    return results


def analyse_tei(documents: Sequence[bytes], code: str, folder: Path) -> list[Analysed | None]:
    return _analyse([read_text(tei) for tei in documents], find_language(code, folder))


def _analyse(texts: Sequence[Text], language: Language) -> list[Analysed | None]:
    """None for each text that the language has no model for."""
    possible = [language.has_model or bool(text.given and text.given.tags) for text in texts]
    chosen = [text for text, can in zip(texts, possible, strict=True) if can]
    analyses = iter(language.analyse(chosen) if chosen else ())
    return [Analysed(fingerprint(language), pack(next(analyses))) if can else None for can in possible]
