"""Every rule's examples, run through the real tagger and that rule alone."""

import re
from dataclasses import replace

import pytest

from termloom.tagger.language import SHIPPED, load_language
from termloom.tagger.terms import count_forms, find_candidates, finding, lexicon, longest_spans, marking
from termloom.tagger.terms.loading import GENERAL
from termloom.tagger.terms.morphology import Morphology
from termloom.tagger.terms.parser import parse_grammar
from termloom.tagger.tokens import Text

FILES = [(path.parent.name, path) for path in sorted(SHIPPED.glob("*/grammar.txt"))]
FILES += [("en", path) for path in sorted(GENERAL.glob("*.txt"))]
RULES = [
    pytest.param(code, path, grammar, rule, id=f"{path.parent.name}-{rule.kind}-{rule.name}")
    for code, path in FILES
    for grammar in [parse_grammar(path.read_text(encoding="utf-8"))]
    for rule in grammar.rules
]
FORCED = re.compile(r"(\S+)/([A-Z][\w|=]+)")


def analyse(language, text):
    """In an example, word/NOUN stands for a tagger's choice that the rule is there to cope with."""
    tokens = language.tokens([Text(FORCED.sub(r"\1", text))])
    for word, upos in FORCED.findall(text):
        tokens.tag[tokens.word == tokens.words.index(word)] = len(tokens.tags)
        tokens.tags.append(upos)
    return tokens


@pytest.mark.parametrize(("code", "path", "grammar", "rule"), RULES)
def test_rule_gives_what_its_examples_say(code, path, grammar, rule, monkeypatch):
    language = load_language(code)
    if path.parent == GENERAL:
        monkeypatch.setattr(lexicon, "morphology_class", lambda _: Morphology)

    def results(text, rules):
        tokens = analyse(language, text)
        for module in (finding, marking):
            monkeypatch.setattr(module, "load_grammar", lambda *_: replace(grammar, rules=rules))
        if rule.kind in ("span", "unmarked"):
            spans = zip(*(column.tolist() for column in longest_spans(tokens, language)), strict=True)
            return [tokens.spell(start, start + size) for start, size in spans]
        candidates = find_candidates(tokens, language)
        if rule.kind == "never":
            return [form for each in range(len(candidates)) for form in count_forms(tokens, candidates, each)]
        return candidates.headwords

    assert rule.examples
    for example in rule.examples:
        if rule.kind in ("never", "unmarked"):
            assert example.result in results(
                example.text, [each for each in grammar.rules if each is not rule]
            )
            assert example.result not in results(example.text, grammar.rules)
        else:
            assert example.result in results(example.text, [rule])
            assert example.result in results(example.text, grammar.rules)
