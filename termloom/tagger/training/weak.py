"""Weak supervision: raw text in which a term list marks the terms (McCrae and Doyle 2019, section 3.3)."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from termloom.errors import TermloomError
from termloom.tagger.analysis.network import TERM_MARKS
from termloom.tagger.analysis.spelling import Spelling
from termloom.tagger.analysis.tokeniser import Tokeniser
from termloom.tagger.training.materials import Example, Token
from termloom.tagger.training.raw import RawText
from termloom.tagger.training.treebank import upos_of

OUTSIDE, BEGINS, INSIDE = range(3)
_PAPER_WORDS = 4_093_665
# The paper's counts, and the least that each is scaled down to: in a short text, every term would pass them.
_TOO_COMMON, _DOUBTFUL = (3000, 100), (100, 5)
_LONGEST_TERM = 8
_CLASSES = {"NOUN": "N", "PROPN": "N", "ADJ": "A", "DET": "D"}
_PAPER_PATTERN = re.compile("N(?:[NAD]*[NA])?")

Term = tuple[str, ...]


def thresholds(words: int) -> tuple[float, float]:
    """Above the first count a term is rejected; above the second it must start with a noun."""
    too_common, doubtful = (
        max(count * words / _PAPER_WORDS, least) for count, least in (_TOO_COMMON, _DOUBTFUL)
    )
    return too_common, doubtful


def mark_terms(
    raw: RawText,
    terms: Sequence[str],
    tokeniser: Tokeniser,
    spelling: Spelling,
    lemma_of: Mapping[str, str],
    nouns: Collection[str],
) -> list[int]:
    """OUTSIDE, BEGINS or INSIDE for each token: the longest listed terms that pass the frequency filters.

    Words are compared by their lemma where one is known. With no `nouns` at all, that filter is left out.
    """

    def keys(plain: list[str]) -> list[str]:
        pairs = zip(plain, spelling.unmutate_all(plain), strict=True)
        return [lemma_of.get(word) or lemma_of.get(bare, bare) for word, bare in pairs]

    listed = RawText(terms, tokeniser, spelling, by_line=True)
    listed_keys, text_keys = keys(listed.plain), keys(raw.plain)
    known = {tuple(listed_keys[word] for word in listed.plain_word[line]) for line in listed.sentences()}
    known = {term for term in known if len(term) <= _LONGEST_TERM and any(map(str.isalpha, "".join(term)))}
    beginnings = {term[:size] for term in known for size in range(1, len(term) + 1)}
    text = [text_keys[word] for word in raw.plain_word.tolist()]
    found: list[tuple[int, Term]] = []
    for sentence in raw.sentences():
        for start in range(sentence.start, sentence.stop):
            end = start + 1
            while end <= sentence.stop and (term := tuple(text[start:end])) in beginnings:
                found += [(start, term)] * (term in known)
                end += 1

    counts = Counter(term for _, term in found)
    too_common, doubtful = thresholds(len(raw))
    longest = {
        start: len(term)
        for start, term in found
        if counts[term] <= doubtful or (counts[term] <= too_common and (not nouns or term[0] in nouns))
    }
    if not longest:
        cause = (
            f"Each occurs over {too_common:.0f} times or is no noun."
            if found
            else "Are they in one language?"
        )
        raise TermloomError(f"The raw text holds none of the listed terms to learn from. {cause}")
    marks, free = [OUTSIDE] * len(raw), 0
    for start, size in longest.items():
        if start >= free:
            free = start + size
            marks[start:free] = [BEGINS, *[INSIDE] * (size - 1)]
    return marks


def weak_examples(raw: RawText, marks: list[int], alone: bool) -> list[Example]:
    """`alone`, with no treebank, a word's mark and shape make its whole tag. Else its tag is left open."""

    def token(word: str, mark: int) -> Token:
        if not alone:
            return Token(word, "", "", mark)
        shape = "X" if any(map(str.isalpha, word)) else "NUM" if any(map(str.isdigit, word)) else "PUNCT"
        return Token(word, "", f"NOUN|{TERM_MARKS[mark]}" if mark else shape)

    words = [raw.written[number] for number in raw.word.tolist()]
    return [Example(list(map(token, words[span], marks[span]))) for span in raw.sentences()]


def with_pattern_marks(example: Example) -> Example:
    """A treebank's sentence with the spans of the paper's pattern marked. A verbal noun counts as a verb."""
    classes = "".join(
        "-"
        if "VerbForm=" in token.tag and upos_of(token.tag) == "NOUN"
        else _CLASSES.get(upos_of(token.tag), "-")
        for token in example.tokens
    )
    marks = [OUTSIDE] * len(classes)
    for match in _PAPER_PATTERN.finditer(classes):
        marks[match.start() : match.end()] = [BEGINS, *[INSIDE] * (len(match[0]) - 1)]
    return replace(
        example, tokens=[t._replace(term=mark) for t, mark in zip(example.tokens, marks, strict=True)]
    )
