"""Sentences of kinds that a treebank lacks, made from those that it has.

News text holds hardly an imperative or a second person, and manuals hold little else.
"""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from termloom.tagger.training.materials import Example, Token
from termloom.tagger.training.treebank import sentence_case, upos_of

_IN_OBJECT = {"DET", "NOUN", "ADJ", "PROPN", "ADP", "NUM"}
_LONGEST_OBJECT = 6


@dataclass(frozen=True)
class Variation:
    """One `[[variations]]` table of a card: how to turn one form of a verb into another."""

    of: str  # a pattern that the verb's tag matches
    tag: str  # the new tag
    endings: Sequence[Sequence[str]] = (("$", ""),)  # patterns and replacements; the first that fits applies
    from_lemma: bool = False  # rewrite the lemma, not the form
    object: str = "after"  # where the verb's object stands; the new sentence opens with the verb
    most: int = 600  # sentences in a round of training


def vary(examples: Sequence[Example], variation: Variation) -> list[Example]:
    chance = random.Random(0)
    varied = []
    for example in examples:
        for verb, rest in () if example.given else _verbs_with_objects(example.tokens, variation):
            word = (verb.lemma if variation.from_lemma else verb.form).lower()
            forms = (
                re.sub(old, new, word, count=1) for old, new in variation.endings if re.search(old, word)
            )
            if word.isalpha() and (form := next(forms, None)):
                stop = [Token(".", ".", "PUNCT")] * (chance.random() < 0.5)
                tokens = sentence_case([Token(form, verb.lemma, variation.tag), *rest, *stop])
                varied.append(Example(tokens, example.source, invented=True))
    return [replace(example, weight=min(1, variation.most / len(varied))) for example in varied]


def _verbs_with_objects(tokens: list[Token], variation: Variation) -> Iterator[tuple[Token, list[Token]]]:
    step = 1 if variation.object == "after" else -1
    for position, verb in enumerate(tokens):
        if re.match(variation.of, verb.tag):
            end = position + step
            while 0 <= end < len(tokens) and upos_of(tokens[end].tag) in _IN_OBJECT:
                end += step
            rest = tokens[position + 1 : end] if step > 0 else tokens[end + 1 : position]
            if len(rest) <= _LONGEST_OBJECT and any(upos_of(token.tag) == "NOUN" for token in rest):
                yield verb, rest
