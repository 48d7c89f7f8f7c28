"""Mistakes in a grammar."""

import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from termloom.tagger.terms import GrammarError, check_grammar
from termloom.tagger.terms.parser import MAX_DEPTH, MAX_SLOTS
from tests.terms.corpora import Corpus, tagged


@pytest.mark.parametrize(
    ("text", "line", "column", "says"),
    [
        ("term a = NOUN\nterm b = ADJ NUON", 2, 14, "perhaps you mean NOUN"),
        ("term a = noun", 1, 10, "perhaps you mean NOUN"),
        ("term a = (ADJ NOUN", 1, 19, "expected ')'"),
        ("term a = ADJ NOUN)", 1, 18, "found ')'"),
        ("term a = ADJ | | NOUN", 1, 16, "expected a word class"),
        ('term a = NOUN "of NOUN\nterm b = NOUN', 1, 15, "never closed"),
        ("term a = ADJ or NOUN", 1, 14, "write | for a choice"),
        ("term a=NOUN", 1, 6, "space on each side"),
        ("ADJ NOUN", 1, 1, "term NAME = PATTERN"),
        ("term a = agree(ADJ NOUN)", 1, 24, "a colon"),
        ("word N = NOUN\nword N = PROPN", 2, 6, "already in use"),
        ("part P = ADJ P", 1, 14, "not defined above"),
        ("part P = ADJ\nword W = P", 2, 10, "is a part"),
        ('word W = "in order"', 1, 10, "not one word"),
        ("term a = NOUN\n    example turbines", 2, 5, "TEXT -> HEADWORD"),
        ("term a = NOUN[case=gen]", 1, 15, "Case=Gen"),
        ("term a = NOUN[Case=Genitive]", 1, 15, "write Case=Gen"),
        ("term a = NOUN[Nmber=Sing]", 1, 15, "perhaps you mean Number"),
        ("term a = agree(Case Gendre: ADJ NOUN)", 1, 21, "perhaps you mean Gender"),
        ("term a = NOUN 'of' NOUN", 1, 15, "double quotation marks"),
    ],
)
def test_message_points_at_the_mistake(text, line, column, says):
    with pytest.raises(GrammarError) as caught:
        check_grammar(text)
    assert (caught.value.line, caught.value.column) == (line, column)
    message, shown, caret = str(caught.value).split("\n")
    assert says in message
    assert (shown, caret.index("^") + 1) == (text.split("\n")[line - 1], column)


def test_a_treebanks_own_features_are_no_mistake():
    tokens = tagged("bord//NOUN|Case=NomAcc|NounType=Weak", "clár//NOUN|Case=Gen")
    assert Corpus("ga", tokens, grammar="term a = NOUN[Case=NomAcc and NounType=Weak]").headwords == ["bord"]


def test_grammar_needs_a_rule():
    with pytest.raises(GrammarError, match="no rule"):
        check_grammar("# nothing\nword N = NOUN")


@pytest.mark.parametrize(
    "text",
    [
        '\ufeffword N = NOUN\r\n\r\nterm a = N "of" N # why\r\n',
        "word N = NOUN\nterm a = N\n\t“of” N",
        '  word N = NOUN\n  term a = N "OF" N',
    ],
)
def test_grammar_may_be_saved_or_typed_in_many_ways(text):
    assert Corpus("en", tagged("angle//NOUN of//ADP attack//NOUN"), grammar=text).headwords == [
        "angle of attack"
    ]


@pytest.mark.parametrize(
    ("write", "limit", "says"),
    [
        (lambda n: "term a = " + "(" * n + "NOUN" + ")" * n, MAX_DEPTH, "nested"),
        (lambda n: "term a = " + "NOUN " * n, MAX_SLOTS, "written out"),
    ],
)
def test_both_sides_of_each_limit(write, limit, says):
    Corpus("en", tagged("wind//NOUN"), grammar=write(limit))
    with pytest.raises(GrammarError, match=says):
        check_grammar(write(limit + 1))


def test_parts_that_double_are_refused_before_they_are_written_out():
    parts = "".join(f"part P{n + 1} = P{n} P{n}\n" for n in range(35))
    with pytest.raises(GrammarError, match="written out"):
        check_grammar(f"part P0 = NOUN\n{parts}term a = P35")


PIECES = (
    'NOUN ADJ N ( ) [ ] | / ? * + head( inflect( context( agree(Case: "of" "*" "," "" not and or Case=Gen lemma '
    'known " = # \nterm\tb\t= \nnever\tc\t= \nword\tW\t= \nexample\tx\t->\ty \nheads\tfirst'
)


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES.split(" ")) | st.text(max_size=2), max_size=6))
def test_any_text_is_refused_or_works(pieces):
    tokens = tagged("big//ADJ angle//NOUN of//ADP wind//NOUN~ -//PUNCT~ farms/farm/NOUN")
    with contextlib.suppress(GrammarError):
        headwords = Corpus("en", tokens, grammar="word N = NOUN\nterm a = N " + " ".join(pieces)).headwords
        assert len(set(headwords)) == len(headwords)
