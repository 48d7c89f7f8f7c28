"""Sentences of kinds that a treebank lacks, made from those that it has.

News text holds hardly an imperative or a second person, and manuals hold little else.
"""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from termloom.tagger.analysis.spelling import Spelling
from termloom.tagger.training.materials import Entry, Example, Token
from termloom.tagger.training.treebank import sentence_case, upos_of

_IN_OBJECT = {"DET", "NOUN", "ADJ", "PROPN", "ADP", "NUM"}
_LONGEST_OBJECT = 6
_PLACES = 32  # how many nouns each homograph stands in for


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


def _word_before(example: Example, position: int) -> tuple[str, str]:
    token = example.tokens[position - 1]
    return token.form.lower(), upos_of(token.tag)


def homographs(examples: Sequence[Example], dictionary: Sequence[Entry], spelling: Spelling) -> list[Example]:
    """Sentences with the nouns that the treebank knows as verbs, so that context can tell them apart.

    Irish "bhfuil" is nearly always "is", but "i bhfuil" is "in blood". Such a noun takes the place of one
    with the same mutation, after a word that never comes before the verb.
    """
    nouns = {
        entry.form: entry
        for entry in dictionary
        if entry.form == entry.lemma and upos_of(entry.tag) == "NOUN"
    }
    tokens = [(example, at, token) for example in examples for at, token in enumerate(example.tokens) if at]
    plain = spelling.normalise_all([token.form for _, _, token in tokens])
    before_verb, places, used_as_noun = defaultdict(set), defaultdict(list), Counter[str]()
    for (example, at, token), word, bare in zip(tokens, plain, spelling.unmutate_all(plain), strict=True):
        if word != bare and upos_of(token.tag) == "VERB" and bare in nouns:
            before_verb[word, bare].add(_word_before(example, at))
        elif word != bare and token.tag.startswith("NOUN|Case="):
            used_as_noun[word] += 1
            if "Case=Nom" in token.tag and "Number=Sing" in token.tag:
                places[word[: len(word) - len(bare) + 1]].append((example, at))
    chance, varied = random.Random(0), []
    for (word, bare), before in before_verb.items():
        alike = places[word[: len(word) - len(bare) + 1]]
        free = [(example, at) for example, at in alike if _word_before(example, at) not in before]
        for example, at in chance.sample(free, min(len(free), max(_PLACES - 4 * used_as_noun[word], 0))):
            noun = Token(word, bare, example.tokens[at].tag)
            around = [*example.tokens[max(at - 4, 0) : at], noun, *example.tokens[at + 1 : at + 5]]
            varied.append(replace(example, tokens=around, has_features=False, invented=True))
    return varied
