"""Comparing pairs with those of a bilingual termbase, by the match relation."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from termloom.tagger.bilingual.result import Caught
from termloom.tagger.bilingual.sides import Side
from termloom.tagger.language import Language


class KnownPairs:
    def __init__(
        self, languages: tuple[Language, Language], known: Sequence[tuple[str, str]], caught: Caught
    ) -> None:
        self._translations: dict[str, set[str]] = {}
        if not known:
            return
        self._sources = _Keys(languages[0], [source for source, _ in known] + caught.baits)
        self._targets = _Keys(languages[1], [target for _, target in known] + caught.targets)
        for source, target in known:
            for key in self._sources.of([source]):
                self._translations.setdefault(key, set()).update(self._targets.of([target]))

    def novelty(self, source: str, spellings: Iterable[str]) -> str:
        """ "confirmed" where the termbase has the pair, "synonym" where it has the source alone, or else "new"."""
        if not self._translations:
            return "new"
        listed = {target for key in self._sources.of([source]) for target in self._translations.get(key, ())}
        return "confirmed" if listed & self._targets.of(spellings) else "synonym" if listed else "new"


class _Keys:
    """A term is known by its spelling and, if it is one of those analysed, by its content words' lemmas."""

    def __init__(self, language: Language, terms: Sequence[str]) -> None:
        self._language = language
        terms = list({" ".join(term.split()) for term in terms})
        side = Side(language, terms)
        strings, lemmas, content = (
            list(side.strings),
            side.words.noun.tolist(),
            side.words.is_content.tolist(),
        )
        self._lemmas = {
            term: " ".join(strings[lemmas[word]] for word in range(start, end) if content[word])
            for term, (start, end) in zip(terms, pairwise(side.words.offsets.tolist()), strict=True)
        }

    def of(self, terms: Iterable[str]) -> set[str]:
        keys = (
            (self._language.normalise(term).replace("-", " "), self._lemmas.get(term, "")) for term in terms
        )
        return {key for both in keys for key in both if key}
