"""The settings of a new language.toml, as far as a treebank shows them."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from termloom.tagger import conllu
from termloom.tagger.analysis.spelling import Spelling

_FEWEST = 3


def learn_settings(sentences: Sequence[conllu.Sentence]) -> dict[str, Any]:
    normalise = Spelling({}).normalise
    rows = [row for sentence in sentences for row in sentence.words]
    forms = Counter(normalise(row[conllu.FORM]) for row in rows)

    def common(pattern: str) -> list[str]:
        return sorted(
            form for form, count in forms.items() if count >= _FEWEST and re.fullmatch(pattern, form)
        )

    letter = r"[^\W\d_]"
    tokens = {
        "abbreviations": [
            form[:-1] for form in common(rf"{letter}{{2,6}}\.") if forms[form] > forms[form[:-1]]
        ],
        "proclitics": common(rf"{letter}{{1,6}}'"),
        "enclitics": common(rf"n?'{letter}{{1,3}}"),
        "ordinal_point": sum(count for form, count in forms.items() if re.fullmatch(r"\d+\.", form))
        >= _FEWEST,
    }
    pairs = {(normalise(row[conllu.FORM]), normalise(row[conllu.LEMMA])) for row in rows}
    return {"tokens": tokens, "spelling": {"mutations": _mutations(pairs)}}


def _mutations(pairs: set[tuple[str, str]]) -> list[list[str]]:
    """Changes at the start of a word that many lemmas undo, such as Welsh "gath" for "cath"."""
    changes: Counter[tuple[str, str]] = Counter()
    sizes = sorted(((cut, added) for cut in range(4) for added in range(3)), key=sum)
    for form, lemma in sorted(pairs):
        if form[:3] != lemma[:3] and min(len(form), len(lemma)) > 4:
            shifts = ((cut, added) for cut, added in sizes if form[cut : cut + 3] == lemma[added : added + 3])
            if (
                (shift := next(shifts, None))
                and shift[0]
                and (form[: shift[0]] + lemma[: shift[1]]).isalpha()
            ):
                changes[form[: shift[0]], lemma[: shift[1]]] += 1
    common = [change for change, count in changes.most_common(20) if count >= max(10, len(pairs) / 500)]
    replacements = dict(reversed(common))
    # The rules run in turn, so each leaves a mark that keeps the later ones off its word.
    rules = [
        [f"^{old}(?=...)", f" {replacements[old]}"] for old in sorted(replacements, key=len, reverse=True)
    ]
    return [*rules, ["^ ", ""]] if rules else []
