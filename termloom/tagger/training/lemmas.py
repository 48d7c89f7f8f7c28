"""Treebanks' lemmas as plain words: many mark compounds and derivation in ways of their own."""

import re


def plain_lemma(form: str, lemma: str, upos: str) -> str:
    """The lemma as a dictionary would print it, or "" where that cannot be told."""
    lemma = lemma.replace("+-+", "-")
    if lemma == "_" or any(mark in lemma and mark not in form for mark in "+!|"):
        return ""
    if (
        any(mark in lemma and mark not in form for mark in "_#=")
        and len(parts := re.split("[_#=]", lemma)) > 1
    ):
        return _compound(form, lemma, parts)
    # Some drop the first part of a hyphenated word: fo-ailt is not a form of alt.
    first, _, rest = form.lower().rpartition("-")
    if len(first) > 1 and "-" not in lemma and len(rest) > 2 and lemma[:1].lower() in rest[:2]:
        return lemma if lemma.lower().startswith(first[:2]) else ""
    if (
        upos == "NOUN"
        and len(lemma) > 3
        and form.lower().find(lemma[1:4]) > 3
        and form[:2].lower() != lemma[:2].lower()
    ):
        return ""  # nor cúldoras of doras
    return lemma


def _compound(form: str, lemma: str, parts: list[str]) -> str:
    first, last, lower = parts[0].lower(), parts[-1], form.lower()
    if not lower.startswith(first[:2]):
        return last  # a verb whose particle stands elsewhere: belt, op_bellen
    if len(lower) - len(first) < 3:
        return lemma  # a phrase, of which the word is the first part: beharko, behar_izan
    start = max(lower.rfind(last[:size].lower(), len(first) - 1) for size in (len(last), 3))
    if start > 0 and lower[len(first) : start] != "ge":
        return form[:start] + last  # with its linking letters: vrouwenwijding, vrouw_wijding
    return ("-" if "-" in form else "").join(parts)
