"""Turns a treebank's sentences into examples, also as our tokeniser cuts them and as headings spell them."""

import random
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from termloom.tagger import conllu
from termloom.tagger.analysis.spelling import as_written
from termloom.tagger.analysis.tokeniser import Tokeniser
from termloom.tagger.training.lemmas import plain_lemma
from termloom.tagger.training.materials import Example, Token

# These say nothing about a term's form, and would split the tags that do.
_UNUSED_FEATURES = {
    "AdvType",
    "Animacy",
    "Dialect",
    "ExtPos",
    "NumForm",
    "PunctSide",
    "PunctType",
    "Style",
    "Term",
    "Typo",
}
_NOUNS = ("NOUN", "PROPN")
_IN_PHRASE = {*_NOUNS, "ADJ", "ADP", "DET", "CCONJ"}


@cache
def clean_tag(tag: str) -> str:
    upos, *features = tag.split("|")
    kept = [item for item in features if "[" not in item and item.partition("=")[0] not in _UNUSED_FEATURES]
    return "" if upos == "_" else "|".join([upos.upper(), *kept])


def upos_of(tag: str) -> str:
    return tag.partition("|")[0]


def examples_of(
    sentences: Sequence[conllu.Sentence],
    tokeniser: Tokeniser,
    source: int = 0,
    without_lemmas: Collection[str] = (),
) -> list[Example]:
    """Each sentence as the treebank cuts it and, where that differs, as we do."""

    def token_of(row: list[str]) -> Token:
        form = as_written(row[conllu.FORM]) or "-"
        lemma = (
            ""
            if row[conllu.UPOS] in without_lemmas
            else plain_lemma(form, as_written(row[conllu.LEMMA]), row[conllu.UPOS])
        )
        return Token(form, lemma, clean_tag(conllu.tag_of(row)))

    surfaces = [list(sentence.surface()) for sentence in sentences]
    lines = [
        [row[conllu.FORM] + " " * (not conllu.is_joined(row)) for row, _ in tokens] for tokens in surfaces
    ]
    string = "".join("".join(line) + "\n" for line in lines)
    pieces = tokeniser.cut(string)
    inside = np.zeros(len(string) + 1, bool)  # the offsets at which we would not cut
    inside[:-1] = [not character.isspace() for character in string]
    inside[pieces.start] = False
    has_features = any(row[conllu.FEATS] != "_" for sentence in sentences for row in sentence.rows)

    examples, offset = [], 0
    for surface, line in zip(surfaces, lines, strict=True):
        gold: list[Token] = []
        groups: list[tuple[str, list[Token]]] = []  # our tokens, each with the treebank's words in it
        for (row, parts), text in zip(surface, line, strict=True):
            words, form = [token_of(part) for part in parts], as_written(row[conllu.FORM]) or "-"
            gold += words
            if groups and inside[offset]:
                groups[-1] = (groups[-1][0] + form, groups[-1][1] + words)
            elif len(words) > 1 and not inside[offset + len(words[0].form) : offset + len(form)][:1].all():
                groups += [(word.form, [word]) for word in words]
            else:
                groups.append((form, words))
            offset += len(text)
        offset += 1
        example = Example(gold, source, has_features=has_features)
        if len(groups) == len(gold):
            examples.append(example)
        else:
            ours = [_merge(form, words, following) for (form, words), following in _with_next(groups)]
            examples += [
                replace(example, given=True, weight=0.6),
                replace(example, tokens=ours, given=False, weight=0.4),
            ]
    return examples


def _with_next(groups: list[tuple[str, list[Token]]]) -> Iterator[tuple[tuple[str, list[Token]], str]]:
    return zip(groups, [upos_of(words[0].tag) for _, words in groups[1:]] + [""], strict=True)


def _merge(form: str, words: list[Token], following: str) -> Token:
    """One token for a contraction (du), a verb with its pronoun (hacerlo) or a hyphenated compound."""
    first, last = words[0], words[-1]
    if len(words) == 1:
        return first
    if not any(word.form == "-" for word in words[1:-1]):
        return first._replace(form=form)
    if upos_of(last.tag) in (*_NOUNS, "NUM", "ADJ") or (
        upos_of(last.tag) == "VERB" and following not in (*_NOUNS, "ADJ")
    ):
        return Token(form, form.removesuffix(last.form) + last.lemma if last.lemma else "", last.tag)
    if upos_of(first.tag) == "NOUN" and following not in _NOUNS:
        return Token(form, form, first.tag)
    return Token(form, form, "ADJ|Degree=Pos" if following in (*_NOUNS, "ADJ") else first.tag)


def headings_of(examples: Sequence[Example], seed: int = 0) -> list[Example]:
    """Noun phrases on their own and sentences in capitals: treebanks hold few headings, and documents many."""
    chance = random.Random(seed)
    headings = []
    for example in examples:
        if example.given:
            continue
        phrases = list(_noun_phrases(example.tokens))
        if phrases:
            style = chance.choice([sentence_case, sentence_case, _title_case, _capitals])
            headings.append(replace(example, tokens=style(chance.choice(phrases)), weight=0.3, invented=True))
        if chance.random() < 0.15:
            style = chance.choice([_title_case, _capitals])
            headings.append(replace(example, tokens=style(example.tokens), weight=0.2, invented=True))
    return headings


def _noun_phrases(tokens: list[Token]) -> Iterator[list[Token]]:
    phrase: list[Token] = []
    for token in [*tokens, Token("", "", "")]:
        upos = upos_of(token.tag)
        if upos in _IN_PHRASE and (phrase or upos in ("NOUN", "ADJ")):
            phrase.append(token)
            continue
        while phrase and upos_of(phrase[-1].tag) not in (*_NOUNS, "ADJ"):
            phrase.pop()
        if any(upos_of(word.tag) == "NOUN" for word in phrase) and _is_direct_case(phrase[0].tag):
            yield phrase
        phrase = []


def _is_direct_case(tag: str) -> bool:
    return "Case=" not in tag or "Case=Nom" in tag or "Case=Abs" in tag


def _capitalised(token: Token) -> Token:
    return token._replace(form=token.form[0].upper() + token.form[1:]) if token.form.islower() else token


def sentence_case(tokens: list[Token]) -> list[Token]:
    return [_capitalised(tokens[0]), *tokens[1:]]


def _title_case(tokens: list[Token]) -> list[Token]:
    minor = {"ADP", "DET", "CCONJ", "PART"}
    return sentence_case(
        [t if len(t.form) < 4 and upos_of(t.tag) in minor else _capitalised(t) for t in tokens]
    )


def _capitals(tokens: list[Token]) -> list[Token]:
    return [token._replace(form=token.form.upper()) for token in tokens]
