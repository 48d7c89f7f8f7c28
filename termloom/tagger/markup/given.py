"""The tokens, lemmas and tags of TEI that another tool has tokenised."""

import re

import numpy as np

from termloom.tagger.markup.outline import Outline
from termloom.tagger.tokens import GivenTokens
from termloom.tei import Element

_UPOS = re.compile("ADJ|ADP|ADV|AUX|CCONJ|DET|INTJ|NOUN|NUM|PART|PRON|PROPN|PUNCT|SCONJ|SYM|VERB|X")
_FEATURE = re.compile(r"[A-Z][\w\[\]]*=[\w,]+")
_PLAIN_TOKEN = re.compile(r"[\w\u0300-\u036f]+(?:[-'’.,][\w\u0300-\u036f]+)*|\S")
_SENTENCE_END = frozenset(".!?…")


def is_tokenised(outline: Outline) -> bool:
    """Whether `w` marks the words at large, and not just a few that the text talks about."""
    words = outline.names.count("w")
    if not words:
        return False
    texts = [node for node in outline.nodes[0] if not str(node.tag).endswith(("teiHeader", "standOff"))]
    loose = sum(len(text.split()) for node in texts if isinstance(node.tag, str) for text in node.itertext())
    return 2 * words > loose


def given_tokens(
    string: str, marked: list[tuple[int, int, Element]], sentence_breaks: list[int], has_sentences: bool
) -> GivenTokens:
    """The tokens marked at these ranges, and those of headings and notes that the other tool left out."""
    tokens: list[tuple[int, int, Element | None]] = []
    position = 0
    for start, end, element in marked:
        word = string[start:end]
        start, end = max(position, start + len(word) - len(word.lstrip())), start + len(word.rstrip())
        if start >= end or "\n" in word:
            continue
        if element.get("part") in ("M", "F") and tokens and start == position:
            tokens[-1] = (tokens[-1][0], end, tokens[-1][2])
        else:
            if start - position > 1 or string[position:start].strip():
                tokens += [(*match.span(), None) for match in _PLAIN_TOKEN.finditer(string, position, start)]
            tokens.append((start, end, element))
        position = end
    tokens += [(*match.span(), None) for match in _PLAIN_TOKEN.finditer(string, position)]

    starts = np.array([token[0] for token in tokens], np.int32)
    breaks = [0, *sentence_breaks, *(match.end() for match in re.finditer("\n", string))]
    for start, end, owner in tokens:
        if (owner is None or not has_sentences) and string[start:end] in _SENTENCE_END:
            breaks.append(end)
    sentence_start = np.zeros(len(tokens) + 1, bool)
    sentence_start[np.searchsorted(starts, breaks)] = True
    lemmas = ["" if owner is None else owner.get("lemma", "").strip() for _, _, owner in tokens]
    tags = ["" if owner is None else _tag(owner) for _, _, owner in tokens]
    return GivenTokens(
        starts,
        np.array([token[1] for token in tokens], np.int32),
        sentence_start[:-1],
        lemmas if any(lemmas) else None,
        tags if any(tags) else None,
    )


def _tag(token: Element) -> str:
    """The token's tag in Universal Dependencies' terms, or nothing if it uses another tag set."""
    features = [part for part in token.get("msd", "").split("|") if _FEATURE.fullmatch(part)]
    stated = [part.partition("=")[2] for part in features if part.startswith("UPosTag=")]
    upos = stated[0] if stated else token.get("pos", "")
    if not _UPOS.fullmatch(upos):
        return ""
    return "|".join([upos, *(part for part in features if not part.startswith("UPosTag="))])
