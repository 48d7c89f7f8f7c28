"""A card's sources, gathered into the materials that a language is learned from."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from termloom.errors import TermloomError
from termloom.tagger.analysis.spelling import Spelling
from termloom.tagger.analysis.tokeniser import Tokeniser
from termloom.tagger.conllu import FEATS, FORM, UPOS
from termloom.tagger.training.materials import Entry, Example, Materials
from termloom.tagger.training.treebank import examples_of
from termloom.workspace.languages import reading


@dataclass(frozen=True)
class TrainingSource:
    """One `[[sources]]` table of a card."""

    kind: str  # treebank, text, lexicon, frequencies; simplemma and wordfreq name a language in `files`
    files: Sequence[str]
    name: str = ""
    credit: str = ""
    licence: str = ""
    part: str = ""  # of a treebank: only the sentences with the comment "# source = part"
    weight: float = 1  # of a treebank: the share of its sentences in a round of training
    without_lemmas: Sequence[
        str
    ] = ()  # of a treebank: the parts of speech whose lemmas follow another custom
    retag: Sequence[Sequence[str]] = ()  # of a treebank: a form, its tag there, and its tag in the model
    column: str = ""  # of a text: it is this column of a table


def gather(
    sources: Sequence[TrainingSource], folder: Path, code: str, tokeniser: Tokeniser, spelling: Spelling
) -> Materials:
    """The model follows the conventions of the first treebank, and prefers the first lexicon's lemmas."""
    materials, lists, treebanks = Materials(), [], 0
    for source in sources:
        paths = [folder / file for file in source.files]
        if source.kind == "treebank":
            materials.examples += _examples(source, paths, treebanks, tokeniser)
            treebanks += 1
        elif source.kind == "text" and source.column:
            materials.raw += [cell for path in paths for cell in reading.read_column(path, source.column)]
        elif source.kind == "text":
            materials.raw += [text.string for text in reading.read_texts(paths, code)]
        elif source.kind == "lexicon":
            materials.dictionary += [entry for path in paths for entry in reading.read_lexicon(path)]
        elif source.kind == "frequencies":
            lists += [reading.read_frequencies(path, spelling) for path in paths]
        elif source.kind == "simplemma":
            materials.dictionary += _simplemma(source.files[0])
        elif source.kind == "wordfreq":
            lists.append(_wordfreq(source.files[0], spelling))
    frequencies: dict[str, float] = defaultdict(float)
    for word, frequency in (item for listed in lists for item in listed.items()):
        frequencies[word] += frequency / len(lists)
    materials.frequencies = dict(frequencies)
    return materials


def _examples(source: TrainingSource, paths: list[Path], number: int, tokeniser: Tokeniser) -> list[Example]:
    sentences = [
        sentence
        for path in paths
        for sentence in reading.read_treebank(path)
        if not source.part or f"# source = {source.part}" in sentence.comments
    ]
    tags = {(form, old): new for form, old, new in source.retag}
    for row in (row for sentence in sentences for row in sentence.rows) if tags else ():
        if new := tags.get((row[FORM].lower(), row[UPOS])):
            row[UPOS], _, features = new.partition("|")
            row[FEATS] = features or "_"
    examples = examples_of(sentences, tokeniser, number, source.without_lemmas)
    return [replace(example, weight=example.weight * source.weight) for example in examples]


def _simplemma(code: str) -> list[Entry]:
    try:
        from simplemma.strategies.dictionaries import DefaultDictionaryFactory
    except ImportError as error:
        raise _missing_extra() from error
    return [Entry(form, lemma) for form, lemma in DefaultDictionaryFactory().get_dictionary(code).items()]


def _wordfreq(code: str, spelling: Spelling) -> dict[str, float]:
    try:
        import wordfreq
    except ImportError as error:
        raise _missing_extra() from error
    shares = wordfreq.get_frequency_dict(code)
    frequencies: dict[str, float] = defaultdict(float)
    for word, share in zip(spelling.normalise_all(list(shares)), shares.values(), strict=True):
        frequencies[word] += share * 1e6
    return frequencies


def _missing_extra() -> TermloomError:
    return TermloomError(
        "The shipped models need Termloom's `train` extra. In a checkout: pip install '.[train]'"
    )
