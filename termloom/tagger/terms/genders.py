"""A noun's gender from its ending, for adjectives to agree with: rules, and the exceptions to them."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from termloom.errors import TermloomError

FILE = "gender.json"
GENDER = re.compile(r"NOUN\|(?:.*\|)?Gender=(\w+)(?:\||$)")
WORD_START = "^"


def save_genders(words: Iterable[tuple[str, str]], folder: Path) -> None:
    """Learn from pairs of lemma and tag. An ending is kept only if it overrules every shorter one."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for lemma, tag in words:
        if lemma.isalpha() and (match := GENDER.match(tag)):
            votes[WORD_START + lemma.lower()][match[1]] += 1
    by_ending: dict[str, Counter[str]] = defaultdict(Counter)
    for lemma, genders in votes.items():
        for cut in range(len(lemma) + 1):
            by_ending[lemma[cut:]][genders.most_common(1)[0][0]] += 1
    rules: dict[str, str] = {}
    for ending in sorted(by_ending, key=len):
        gender, count = by_ending[ending].most_common(1)[0]
        if count > by_ending[ending][_by_ending(rules, ending)]:
            rules[ending] = gender
    (folder / FILE).unlink(missing_ok=True)
    if rules:
        table = {
            g: " ".join(sorted(e for e in rules if rules[e] == g and e)) for g in sorted(set(rules.values()))
        }
        text = json.dumps({"default": rules[""], "endings": table}, ensure_ascii=False, indent=0)
        (folder / FILE).write_bytes(text.encode() + b"\n")


def guess_gender(rules: dict[str, str], lemma: str) -> str:
    """Empty if there are no rules."""
    return _by_ending(rules, WORD_START + lemma.rpartition("-")[2])


def _by_ending(rules: dict[str, str], word: str) -> str:
    return next((rules[word[cut:]] for cut in range(len(word) + 1) if word[cut:] in rules), "")


def read_genders(folder: Path) -> dict[str, str]:
    """The gender that each ending gives."""
    path = folder / FILE
    if not path.is_file():
        return {}
    try:
        saved = json.loads(path.read_bytes())
        rules = {ending: gender for gender, endings in saved["endings"].items() for ending in endings.split()}
        return rules | {"": saved["default"]}
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise TermloomError(f"{path} is damaged ({error}). Train the language again.") from error
