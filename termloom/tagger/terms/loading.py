"""Find a language's grammar and morphology."""

from importlib import import_module
from pathlib import Path

from termloom.decoding import decode
from termloom.tagger.language import SHIPPED, Language
from termloom.tagger.terms.grammar import Grammar
from termloom.tagger.terms.morphology import Morphology
from termloom.tagger.terms.parser import parse_grammar

GENERAL = Path(__file__).with_name("grammars")
FALLBACK, UNTAGGED, MARKS = GENERAL / "fallback.txt", GENERAL / "untagged.txt", GENERAL / "marks.txt"


def grammar_text(language: Language) -> str:
    """The language's own grammar, that of the language it was trained for, or one that suits any."""
    folders = (language.folder, _shipped_folder(language))
    paths = [folder / "grammar.txt" for folder in folders if folder]
    path = next(filter(Path.is_file, paths), FALLBACK)
    if path.parent == language.folder or not language.settings.get("marks_terms"):
        return decode(path.read_bytes())
    if all(source.get("kind") != "treebank" for source in language.card["sources"]):
        path = UNTAGGED
    return decode(path.read_bytes()) + decode(MARKS.read_bytes())


def load_grammar(language: Language, text: str | None = None) -> Grammar:
    return parse_grammar(text or grammar_text(language))


def check_grammar(text: str) -> None:
    """Raise a `GrammarError` that points at the first mistake."""
    parse_grammar(text)


def morphology_class(language: Language) -> type[Morphology]:
    """Only the package's own modules are imported: a folder in a workspace is data."""
    folder = _shipped_folder(language)
    if folder and (folder / "morphology.py").is_file():
        return import_module(f"termloom.tagger.languages.{folder.name}.morphology").MORPHOLOGY
    return Morphology


def _shipped_folder(language: Language) -> Path | None:
    code = language.settings.get("base", language.code)
    return next((folder for folder in SHIPPED.iterdir() if folder.name == code), None)
