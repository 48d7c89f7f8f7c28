"""A language is a folder: settings, a card, a model and word frequencies."""

import hashlib
import re
import tomllib
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from termloom.arrays import Bools, Floats
from termloom.errors import NotFoundError, TermloomError
from termloom.tagger.analysis.batch import Batch, cut_texts, split_batch, tag_batch
from termloom.tagger.analysis.lemmatiser import Lemmatiser
from termloom.tagger.analysis.lexicon import Lexicon, per_million
from termloom.tagger.analysis.model import Model, Part, load_part
from termloom.tagger.analysis.network import Network
from termloom.tagger.analysis.spelling import Spelling
from termloom.tagger.analysis.tokeniser import Tokeniser
from termloom.tagger.tokens import Analysis, Text, Tokens

SHIPPED = Path(__file__).parent / "languages"
CODE = re.compile(r"[a-z][a-z\d]{1,15}(?:-[a-z\d]{1,15}){0,3}")
SETTINGS_FILE, CARD_FILE, MODEL_FILE = "language.toml", "card.toml", "model.toml"
ENGINE = 1  # goes up whenever the same files would give another analysis
_COMMON = 300  # per million


class Language:
    has_model = True

    def __init__(self, folder: Path, settings: dict[str, Any] | None = None) -> None:
        self.folder = folder
        self.code = folder.name
        if settings is not None:
            self.settings = settings

    def __repr__(self) -> str:
        return f"Language({self.code!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process loads the files for itself."""
        return load_language, (self.code, None if self.shipped else self.folder.parent)

    @property
    def shipped(self) -> bool:
        return self.folder.parent == SHIPPED

    @cached_property
    def settings(self) -> dict[str, Any]:
        return self._read_toml(SETTINGS_FILE)

    @property
    def name(self) -> str:
        try:
            return str(self.settings.get("name", self.code))
        except TermloomError:  # one mistyped file must not stop the others from being listed
            return self.code

    @cached_property
    def card(self) -> dict[str, Any]:
        """What the model learned from (`sources`, each with `name`, `credit` and `licence`), and `scores`."""
        trained = self._read_toml(MODEL_FILE) if (self.folder / MODEL_FILE).is_file() else {}
        return self._read_toml(CARD_FILE) | trained

    @cached_property
    def fingerprint(self) -> str:
        """Changes when analysis would."""
        return hashlib.sha256(repr((ENGINE, self.settings, self.card.get("digest"))).encode()).hexdigest()[
            :16
        ]

    @cached_property
    def spelling(self) -> Spelling:
        with self._checking("spelling") as table:
            return Spelling(table)

    @cached_property
    def tokeniser(self) -> Tokeniser:
        with self._checking("tokens") as table:
            return Tokeniser(table, self._are_common)

    @cached_property
    def lexicon(self) -> Lexicon:
        return self._load(Lexicon)

    @cached_property
    def model(self) -> Model:
        return Model(self.lexicon, self._load(Network), self._load(Lemmatiser))

    def analyse(self, texts: Sequence[Text]) -> list[Analysis]:
        """Each text's tokens, sentences, tags and lemmas. Large batches are quickest, and change no result."""
        batch = cut_texts(texts, self.tokeniser)
        return split_batch(batch, self._tag(batch))

    def tokens(self, texts: Sequence[Text]) -> Tokens:
        """The same analysis as one `Tokens`, with a document for each text."""
        return self._tag(cut_texts(texts, self.tokeniser))

    def normalise(self, word: str) -> str:
        """The spelling by which words are compared: lower case, and one script."""
        return self.spelling.normalise(word)

    def general_frequency(self, words: Sequence[str]) -> Floats:
        """How often each word form occurs in a million words of general language; 0 if it is unknown."""
        return per_million(self.lexicon.form_frequency[self.lexicon.rows(self.spelling.normalise_all(words))])

    def lemma_frequency(self, lemmas: Sequence[str]) -> Floats:
        """Likewise for all the forms of each lemma together."""
        return per_million(
            self.lexicon.lemma_frequency[self.lexicon.rows(self.spelling.normalise_all(lemmas))]
        )

    def _tag(self, batch: Batch) -> Tokens:
        return tag_batch(batch, self.model, self.spelling)

    def _are_common(self, words: Sequence[str]) -> Bools:
        return self.general_frequency(words) >= _COMMON

    @contextmanager
    def _checking(self, name: str) -> Iterator[dict[str, Any]]:
        """A table of the settings, which users may have edited."""
        try:
            yield self.settings.get(name, {})
        except (re.error, AttributeError, TypeError, ValueError) as error:
            raise TermloomError(
                f"{self.folder / SETTINGS_FILE} has a mistake in [{name}]: {error}"
            ) from error

    def _read_toml(self, name: str) -> dict[str, Any]:
        try:
            return tomllib.loads((self.folder / name).read_text(encoding="utf-8-sig"))
        except (OSError, ValueError) as error:
            raise TermloomError(f"{self.folder / name} cannot be read: {error}") from error

    def _load(self, kind: type[Part]) -> Part:
        try:
            return load_part(kind, self.folder)
        except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile, zlib.error) as error:
            raise TermloomError(
                f"The model in {self.folder} is damaged ({error}). Train it again."
            ) from error


class BareLanguage(Language):
    """A language with no model, for texts that another tool has tagged."""

    has_model = False

    def __reduce__(self) -> tuple[Any, ...]:
        return bare_language, (self.code,)

    @cached_property
    def card(self) -> dict[str, Any]:
        return {"sources": []}

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon.empty()

    def _tag(self, batch: Batch) -> Tokens:
        if any(text.string.strip() and not (text.given and text.given.tags) for text in batch.texts):
            raise _no_model(self.code, None)
        return tag_batch(batch, None, self.spelling)


def bare_language(code: str) -> Language:
    name = re.split("[-_]", code.strip().lower())[0]
    return BareLanguage(SHIPPED / (name if CODE.fullmatch(name) else "und"), {})


def load_language(code: str, folder: Path | None = None) -> Language:
    """The language with this code or, failing that, with its first parts: "sr-Latn-RS" gives sr.

    `folder` holds the languages that the user trained, which come before the shipped ones.
    """
    parts = re.split("[-_]", code.strip().lower())
    for size in range(min(len(parts), 4), 0, -1):
        name = "-".join(parts[:size])
        for parent in _parents(folder):
            if CODE.fullmatch(name) and (parent / name / CARD_FILE).is_file():
                return _load(parent / name)
    raise _no_model(code, folder)


def _no_model(code: str, folder: Path | None) -> NotFoundError:
    installed = ", ".join(language.code for language in list_languages(folder))
    return NotFoundError(
        f"There is no model for the language '{code}'. Installed: {installed}. Add one with `termloom train`, "
        "from a treebank or from raw text and a term list."
    )


def list_languages(folder: Path | None = None) -> list[Language]:
    """Every language, by code. No model is loaded."""
    cards = [card for parent in reversed(_parents(folder)) for card in parent.glob(f"*/{CARD_FILE}")]
    folders = {card.parent.name: card.parent for card in cards if CODE.fullmatch(card.parent.name)}
    return [_load(folders[code]) for code in sorted(folders)]


def _parents(folder: Path | None) -> list[Path]:
    return [SHIPPED] if folder is None else [folder, SHIPPED]


def _load(folder: Path) -> Language:
    # A running server must notice a language that was trained again or edited.
    files = [folder / SETTINGS_FILE, folder / MODEL_FILE]
    return _cached(folder, tuple(path.stat().st_mtime_ns for path in files if path.exists()))


@lru_cache(maxsize=32)
def _cached(folder: Path, changed: tuple[int, ...]) -> Language:
    return Language(folder)
