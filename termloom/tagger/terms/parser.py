"""Read the pattern language. docs/grammars.md describes it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from functools import lru_cache

from termloom.tagger.terms.grammar import (
    SHAPES,
    Agreement,
    Check,
    Choice,
    Example,
    Grammar,
    Logic,
    Marked,
    Pattern,
    Repeat,
    Role,
    Rule,
    Series,
    Slot,
    Test,
)
from termloom.tagger.terms.statements import GrammarError, Statement, Symbol, read_statements

UPOS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()  # noqa: SIM905
FEATURES = {
    "Case": "Nom Gen Dat Acc Voc Loc Ins Abs Erg Ine Abl All",
    "Number": "Sing Plur",
    "Gender": "Masc Fem Neut",
    "Degree": "Pos Cmp Sup",
    "VerbForm": "Fin Inf Part",
    "Definite": "Def Ind",
}
RULE_KINDS = ("term", "candidate", "span", "never", "unmarked")
ROLES = {"head": Role.HEAD, "inflect": Role.INFLECTED, "context": Role.CONTEXT}
RESERVED = {*UPOS, *SHAPES, *ROLES, "agree", "lemma", "and", "or", "not"}
MAX_DEPTH = 40  # of brackets, and of names defined by other names
MAX_SLOTS = 3000  # words in all rules, with every part written out
MAX_AGREEING_FEATURES = 8


@lru_cache(maxsize=32)
def parse_grammar(text: str) -> Grammar:
    parser = _Parser()
    for statement in read_statements(text):
        parser.read(statement)
    if not parser.grammar.of_kind("term", "candidate"):
        raise GrammarError("The grammar has no rule. Add one such as: term compound = NOUN+")
    return parser.grammar


class _Parser:
    line: Statement
    kind: str  # of the definition that is being read

    def __init__(self) -> None:
        self.grammar = Grammar()
        self.words: dict[str, Test] = {}
        self.parts: dict[str, Pattern] = {}
        self.extent: dict[str, tuple[int, int]] = {}  # the slots and depth behind each name
        self.features: set[str] = set()
        self.depth = self.deepest = self.slots = self.slots_in_rules = 0

    def read(self, statement: Statement) -> None:
        self.line, self.deepest, self.slots = statement, 0, 0
        keyword = statement.take()
        if keyword.kind == "example":
            self.example(keyword)
        elif keyword.text == "heads":
            self.grammar.head_first = statement.accept("first")
            if not self.grammar.head_first and not statement.accept("last"):
                raise statement.unexpected("'first' or 'last'")
        elif keyword.text == "expand":
            statement.expect("acronyms")
            self.grammar.expands_acronyms = True
        elif keyword.text in ("word", "part", *RULE_KINDS):
            self.definition(keyword.text)
        else:
            choices = ", ".join(("word", "part", *RULE_KINDS, "example", "heads", "expand"))
            raise statement.error(
                keyword, f"write a rule as 'term NAME = PATTERN'; a line starts with one of: {choices}"
            )
        if statement.next.kind != "end":
            raise statement.unexpected("the end of the line")

    def example(self, symbol: Symbol) -> None:
        text, arrow, result = symbol.text.removeprefix("example").rpartition("->")
        if not (arrow and self.grammar.rules):
            raise self.line.error(symbol, "an example follows its rule and reads: example TEXT -> HEADWORD")
        self.grammar.rules[-1].examples.append(Example(text.strip(), result.strip()))

    def definition(self, kind: str) -> None:
        self.kind = kind
        if self.line.next.kind == "feature":
            raise self.line.error(self.line.next, "put a space on each side of this '='")
        if self.line.next.kind != "name":
            raise self.line.unexpected("a name")
        name = self.line.take()
        if kind not in RULE_KINDS and (name.text in RESERVED or name.text in self.extent):
            raise self.line.error(name, f"the name '{name.text}' is already in use")
        self.line.expect("=")
        if kind in RULE_KINDS:
            self.grammar.rules.append(Rule(kind, name.text, self.choice()))
            self.slots_in_rules += self.slots
            if self.slots_in_rules > MAX_SLOTS:
                raise self.line.error(name, f"written out, the rules have over {MAX_SLOTS:,} words")
            return
        if kind == "word":
            self.words[name.text] = self.test()
        else:
            self.parts[name.text] = self.choice()
        self.extent[name.text] = (self.slots, self.deepest + 1)

    @contextmanager
    def brackets(self, opening: str = "(", closing: str = ")") -> Iterator[None]:
        self.depth += 1
        self.reach(self.line.next, 0)
        self.line.expect(opening)
        yield
        self.line.expect(closing)
        self.depth -= 1

    def reach(self, symbol: Symbol, further: int) -> None:
        self.deepest = max(self.deepest, self.depth + further)
        if self.deepest > MAX_DEPTH:
            raise self.line.error(symbol, f"this is nested more than {MAX_DEPTH} levels deep")

    def choice(self) -> Pattern:
        items = [self.series()]
        while self.line.accept("|"):
            items.append(self.series())
        return Choice(tuple(items))

    def series(self) -> Pattern:
        items, split = [self.repeat()], None
        while self.line.next.text not in ("|", ")", ""):
            if split is None and self.line.accept("/"):
                split = len(items)
            items.append(self.repeat())
        return Series(tuple(items), split)

    def repeat(self) -> Pattern:
        item = self.item()
        if self.line.next.text not in ("?", "*", "+"):
            return item
        sign = self.line.take().text
        return Repeat(item, optional=sign != "+", many=sign != "?")

    def item(self) -> Pattern:
        symbol = self.line.next
        if symbol.text == "(":
            with self.brackets():
                return self.choice()
        if symbol.text in ROLES:
            if symbol.text == "context" and self.kind not in ("never", "unmarked"):
                raise self.line.error(symbol, "context(...) belongs in a never or unmarked rule")
            self.line.take()
            with self.brackets():
                return Marked(self.choice(), ROLES[symbol.text])
        if self.line.accept("agree"):
            with self.brackets():
                features = self.agreeing_features()
                return Agreement(self.choice(), features)
        if symbol.kind == "quoted":
            return self.phrases()
        if symbol.text in self.parts:
            self.slots += self.extent[self.line.take().text][0]
            self.reach(symbol, self.extent[symbol.text][1])
            return self.parts[symbol.text]
        if symbol.text in ("and", "or", "not"):
            raise self.line.error(symbol, "in a pattern, write | for a choice, or a test as N[not acronym]")
        self.slots += 1
        test = self.check()
        if self.line.next.text == "[":
            with self.brackets("[", "]"):
                test = Logic("and", (test, self.test()))
        return Slot(test, symbol.text)

    def agreeing_features(self) -> frozenset[str]:
        features = set()
        while self.line.next.kind == "name":
            symbol = self.line.take()
            self.check_feature(symbol, symbol.text, [])
            features.add(symbol.text)
            self.features.add(symbol.text)
            self.line.accept(",")
            if len(self.features) > MAX_AGREEING_FEATURES:
                raise self.line.error(symbol, f"words can agree in {MAX_AGREEING_FEATURES} features at most")
        if not self.line.accept(":"):
            raise self.line.unexpected("features and a colon, as in agree(Case Number: A N)")
        return frozenset(features)

    def phrases(self) -> Pattern:
        phrases = [phrase.split() for phrase in self.quoted(phrases=True)]
        single = tuple(phrase[0] for phrase in phrases if len(phrase) == 1)
        items: list[Pattern] = [Slot(Check("form", single), single[0])] if single else []
        for phrase in phrases:
            if len(phrase) > 1:
                items.append(Series(tuple(Slot(Check("form", (word,)), word) for word in phrase)))
                self.slots += len(phrase)
        self.slots += bool(single)
        return Choice(tuple(items))

    def quoted(self, phrases: bool = False) -> tuple[str, ...]:
        if self.line.next.kind != "quoted":
            raise self.line.unexpected("words in quotation marks")
        symbol = self.line.take()
        entries = tuple(filter(None, map(str.strip, symbol.text[1:-1].split(",")))) or (symbol.text[1:-1],)
        if not entries[0].strip():
            raise self.line.error(symbol, "there is nothing between these quotation marks")
        for entry in entries:
            if not phrases and len(entry.split()) > 1:
                raise self.line.error(symbol, f"'{entry}' is not one word; put commas between words")
            if re.search(r"\S\*\S", entry):
                raise self.line.error(symbol, f"in '{entry}', * can only stand at the start or the end")
        return entries

    def test(self) -> Test:
        operands = [self.conjunction()]
        while self.line.accept("or") or self.line.accept("|"):
            operands.append(self.conjunction())
        return Logic("or", tuple(operands))

    def conjunction(self) -> Test:
        operands = [self.negation()]
        while self.line.accept("and"):
            operands.append(self.negation())
        return Logic("and", tuple(operands))

    def negation(self) -> Test:
        return Logic("not", (self.check(),)) if self.line.accept("not") else self.check()

    def check(self) -> Test:
        symbol = self.line.next
        if symbol.text == "(":
            with self.brackets():
                return self.test()
        if symbol.kind == "quoted":
            return Check("form", self.quoted())
        if self.line.accept("lemma"):
            return Check("lemma", self.quoted())
        if symbol.kind not in ("name", "feature"):
            raise self.line.unexpected("a word class, a part of speech or a word in quotation marks")
        name, _, values = self.line.take().text.partition("=")
        if values:
            if name[0].islower() or any(value[0].islower() for value in values.split(",")):
                raise self.line.error(
                    symbol, "features and their values start with a capital, as in Case=Gen"
                )
            self.check_feature(symbol, name, values.split(","))
            return Check("feature", tuple(values.split(",")), name)
        if name in UPOS or name in SHAPES:
            return Check("upos" if name in UPOS else "shape", (name,))
        if name not in self.words:
            raise self.line.error(symbol, self.describe_unknown(name))
        self.reach(symbol, self.extent[name][1])
        return self.words[name]

    def check_feature(self, symbol: Symbol, name: str, values: list[str]) -> None:
        """A treebank may have features of its own, so only near misses of the usual ones are mistakes."""
        base = name.partition("[")[0]
        if base not in FEATURES and (close := get_close_matches(base.capitalize(), FEATURES, 1, 0.8)):
            raise self.line.error(symbol, f"'{base}' is no feature; perhaps you mean {close[0]}")
        for value in values:
            for usual in FEATURES.get(base, "").split():
                if value != usual and re.fullmatch(f"(?i:{usual})[a-z]*", value):
                    raise self.line.error(symbol, f"write {base}={usual} for '{value}'")

    def describe_unknown(self, name: str) -> str:
        if name in self.parts:
            return f"'{name}' is a part, and only a word class fits here"
        known = {choice.lower(): choice for choice in (*self.extent, *UPOS, *SHAPES, *ROLES, "agree")}
        close = get_close_matches(name.lower(), known, n=1)
        advice = (
            f"perhaps you mean {known[close[0]]}" if close else f"choose from {', '.join(known.values())}"
        )
        return f"'{name}' is not defined above this line; {advice}"
