"""Train the default ranker on annotated corpora that are laid out as ACTER is."""

from collections.abc import Callable, Iterator
from pathlib import Path

from termloom.corpusbuilder import Failure, convert_all, find_sources
from termloom.decoding import decode
from termloom.errors import TermloomError
from termloom.files import replacing
from termloom.progress import Progress, silent
from termloom.tagger.language import Language, load_language
from termloom.tagger.markup.reading import read_text
from termloom.tagger.ranking.examples import GoldCorpus, make_examples
from termloom.tagger.ranking.learned import CARD_FILE, WEIGHTS_FILE
from termloom.tagger.ranking.meanings import MEANINGS_FILE, distil_meanings
from termloom.tagger.ranking.training import score_on, train_ranker
from termloom.tagger.tokens import Tokens

ACTER = {
    "name": "ACTER 1.5, Annotated Corpora for Term Extraction Research",
    "credit": "Annotated by Ayla Rigouts Terryn, Véronique Hoste and Els Lefever",
    "licence": "CC BY-NC-SA 4.0 (non-commercial). Only the default ranker owes anything to it.",
}
ENCODER = {
    "name": "paraphrase-multilingual-MiniLM-L12-v2, for the word vectors that learning from decisions uses",
    "credit": "Sentence Transformers, by Nils Reimers and Iryna Gurevych",
    "licence": "Apache 2.0",
}
LISTS = "*/*/annotated/annotations/unique_annotation_lists/*_terms_nes.tsv"


def find_gold_lists(folder: Path) -> dict[tuple[str, str], Path]:
    """The term list, with named entities, of each language and domain."""
    lists = sorted(path for path in folder.glob(LISTS) if "tokenised" not in path.name)
    if not lists:
        raise TermloomError(f"{folder} is not laid out as ACTER is: nothing in it matches {LISTS}.")
    return {(path.parents[4].name, path.parents[3].name): path for path in lists}


def read_gold_corpora(
    folder: Path, languages: Callable[[str], Language] = load_language, progress: Progress = silent
) -> Iterator[GoldCorpus]:
    lists = find_gold_lists(folder)
    for done, ((code, domain), path) in enumerate(lists.items()):
        progress(f"Reading {code}/{domain}", done, len(lists))
        language, root = languages(code), path.parents[3]
        rows = [line.split("\t") for line in decode(path.read_bytes()).splitlines() if line.strip()]
        terms = {row[0].strip().lower(): row[-1].strip() == "Named_Entity" for row in rows}
        annotated, more = (
            _analyse(root / part, language) for part in ("annotated/texts", "unannotated_texts")
        )
        if not len(annotated):
            raise TermloomError(f"There is no text in {root / 'annotated/texts'}.")
        yield GoldCorpus(language, domain, annotated, terms, more)


def _analyse(folder: Path, language: Language) -> Tokens:
    texts = []
    for result in convert_all(find_sources([folder]) if folder.is_dir() else [], language.code):
        if isinstance(result, Failure):
            raise TermloomError(str(result))
        texts.append(read_text(result.tei))
    return language.tokens(texts)


def train_ranker_files(
    folder: Path,
    output: Path,
    languages: Callable[[str], Language] = load_language,
    progress: Progress = silent,
) -> dict[str, dict[str, float]]:
    """Write a ranker and its card to `output`. Gives each corpus's scores from a ranker without its domain."""
    import tomli_w

    corpora = list(read_gold_corpora(folder, languages, progress))
    examples = [make_examples(corpus) for corpus in corpora]
    domains = sorted({corpus.domain for corpus in corpora})
    scores: dict[str, dict[str, float]] = {}
    for done, domain in enumerate(domains if len(domains) > 1 else []):
        progress(f"Training without {domain}", done, len(domains) + 1)
        ranker = train_ranker([each for each in examples if each.domain != domain])
        scores |= {f"{c.language.code}-{domain}": score_on(c, ranker) for c in corpora if c.domain == domain}
    progress("Training on everything", len(domains), len(domains) + 1)
    ranker = train_ranker(examples)

    readme = folder / "README.md"
    is_acter = readme.is_file() and b"ACTER" in readme.read_bytes()
    card = {
        "languages": sorted({corpus.language.code for corpus in corpora}),
        "domains": domains,
        "sources": [
            ACTER if is_acter else {"name": folder.resolve().name, "credit": "", "licence": ""},
            ENCODER,
        ],
        "method": "Each score is from a ranker trained in the same way without that domain in any language.",
        "scores": dict(sorted(scores.items())),
    }
    output.mkdir(parents=True, exist_ok=True)
    with replacing(output / WEIGHTS_FILE) as path, path.open("wb") as file:
        ranker.save(file)
    with replacing(output / CARD_FILE) as path, path.open("wb") as file:
        tomli_w.dump(card, file)
    return scores


def write_meanings(encoder: Path, output: Path) -> None:
    """Write the word vectors, from the folder of the model that `ENCODER` names."""
    output.mkdir(parents=True, exist_ok=True)
    with replacing(output / MEANINGS_FILE) as path, path.open("wb") as file:
        distil_meanings(encoder, file)
