"""What a language's card says, for people and for programs."""

from typing import Any

from termloom.tagger.language import Language
from termloom.tagger.ranking.learned import ranker_card

COLUMNS = ("code", "name", "origin", "upos", "lemma", "licences")


def language_record(language: Language) -> dict[str, Any]:
    card = language.card
    first: dict[str, float] = next(iter(card.get("scores", {}).values()), {})
    licences = dict.fromkeys(source["licence"] for source in card["sources"] if source.get("licence"))
    return {
        "code": language.code,
        "name": language.name,
        "origin": "shipped" if language.shipped else "workspace",
        **{measure: f"{first[measure]}%" if first else None for measure in ("upos", "lemma")},
        "licences": "; ".join(licences),
        "sources": card["sources"],
        "scores": card.get("scores", {}),
    }


def describe_language(language: Language) -> str:
    lines = [f"{language.name} ({language.code}), in {language.folder}", "Learned from:"]
    for source in language.card["sources"]:
        lines.append(f"  {source['kind']}: {_credit(source)}")
    for test, scores in language.card.get("scores", {}).items():
        lines.append(f"On {test}: part of speech {scores['upos']}%, lemma {scores['lemma']}%")
    lines += [
        "Ranking in every language learned from:",
        *(f"  {_credit(each)}" for each in ranker_card()["sources"]),
    ]
    return "\n".join(lines)


def _credit(source: dict[str, str]) -> str:
    return ". ".join(source[field] for field in ("name", "credit", "licence") if source.get(field))
