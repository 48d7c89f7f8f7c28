"""Parsing and checking a query."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from saxonche import PySaxonApiError, PySaxonProcessor

from termloom.database.xpath.functions import ALLOWED
from termloom.database.xpath.parser import parse
from termloom.database.xpath.rules import MAX_NESTING, prepare
from termloom.database.xpath.tree import PREFIXES, QueryError, write
from termloom.errors import LimitError
from tests.xpath.engines import embedded, oracle, values
from tests.xpath.samples import INDEXED, OTHERS

TRICKY = """
/div/div div 2
/div/* * 2
//if | //for | //map | //text
count(/) + count(/*)
(/) is /
1 - 2 - 3 + 4 * 5 idiv 2 mod 3
1 - (2 - 3)
- - 1 + -2
1 to 3 = 2 and 'a' || 'b' = 'ab' or false()
(1 to 5)[. > 2][1] ! (. * 2)
'it''s' (: a (: nested :) comment :) || "(: no comment :)"
.5 + 5. + 1e-1
'a' => concat('b') => (upper-case#1)()
-1 => abs()
concat(?, 'b')('a')
let $a-b := 1, $c := $a-b - 1 return for $x in (1, 2), $y in ($x, $c) return $y
map { 'a': [1, (2, 3)], 2: array { 4, 5 } } ! (?a?2, ?2?*, ?('a')?1)
'7' cast as xs:integer? instance of xs:decimal+
abs#1 instance of function(xs:numeric?) as item()*
function($a as element(div)*, $b as map(xs:string, (item())*)) as xs:integer { count($a) }(//div, map {})
/self::document-node(element(div))/descendant::attribute(n), //attribute(n)/string()
//processing-instruction('p')/name(), //*:text/name(), //Q{}if/name()
(//for)[1]/(preceding::*[1], (preceding::*)[1]) ! name()
Q{http://www.w3.org/2005/xpath-functions}count(()), fn:true(), math:pow(2, 3)
""".strip().splitlines()


@pytest.fixture(scope="module")
def saxon():
    processor = PySaxonProcessor(license=False)
    xpath = processor.new_xpath_processor()
    for prefix in ("map", "array", "math", "fn"):
        xpath.declare_namespace(prefix, PREFIXES[prefix])
    xml = '<div><div n="1">8</div></div>'.replace("8", "<if/><map/><text/><for/><?p?>8")
    xpath.set_context(xdm_item=processor.parse_xml(xml_text=xml))
    return xpath


@pytest.mark.parametrize("query", TRICKY)
def test_the_text_that_is_written_back_means_what_was_typed(query, saxon):
    written = write(parse(query)).replace(f"Q{{{PREFIXES['tei']}}}", "Q{}")
    assert str(saxon.evaluate(written)) == str(saxon.evaluate(query)) != "None"


@pytest.mark.parametrize("query", INDEXED + OTHERS + TRICKY)
def test_writing_and_parsing_again_gives_the_same_tree(query):
    assert parse(write(parse(query))) == parse(query)


TOKENS = (
    "/ // . .. @ * ( ) [ ] { } , ? ! | = < - + : :: := => # $ a div if map count text 1 .5 'x' \" (: :) to"
)


@settings(max_examples=400)
@given(st.lists(st.sampled_from(TOKENS.split()), max_size=7), st.sampled_from(["", " "]))
def test_any_text_is_a_tree_or_a_mistake_with_a_place(tokens, gap):
    text = gap.join(tokens)
    try:
        tree = parse(text)
    except QueryError as error:
        assert 0 <= error.position <= len(text)
    else:
        assert parse(write(tree)) == tree


def test_every_allowed_function_exists(saxon):
    missing = []
    for name, arities in ALLOWED.items():
        for arity in {arities[0], min(arities[-1], 5)}:
            try:
                saxon.evaluate(f"exists({name}#{arity})")
            except PySaxonApiError:
                missing.append(f"{name}#{arity}")
    assert missing == []


@pytest.mark.parametrize(
    ("marked", "message"),
    [
        ("//term[@n > 1^", "Expected ']', but the query ends"),
        ("//term[@key = ^'wind]", "never closed"),
        ("//term[@key = ^“wind”]", "straight quotation marks"),
        ("//term[@n =^= 1]", "Expected a path"),
        ("//term[^contain(., 'a')]", "Did you mean contains()?"),
        ("^count(//w, 1)", "takes 1 argument, not 2"),
        ("//^html:p", "Unknown prefix 'html'"),
        ("//w/^sibling::w", "Unknown axis"),
        ("(for $a in 1 return $a), ^$a", "$a is not defined"),
        ("wind ^turbine", "Expected an operator"),
        ("1 < 2 ^< 3", "without brackets"),
        ("//w ^(: open", "never closed"),
        ("'^\0'", "U+0000"),
        ("let ^$termloom.corpus := 1 return //w", "cannot start with"),
    ],
)
def test_a_mistake_is_named_and_pointed_at(marked, message):
    with pytest.raises(QueryError) as raised:
        prepare(marked.replace("^", ""))
    assert message in str(raised.value)
    assert raised.value.position == marked.index("^")


@pytest.mark.parametrize(
    "query", ["//term[@key > 3]", "1 div 0", "count#1", "name()", "//w[matches(., '(')]"]
)
def test_a_query_that_fails_says_why_and_costs_the_next_nothing(query, documents):
    with pytest.raises(QueryError, match=r"\w+ \w+"):
        embedded(query, documents)
    assert values(embedded("1 + 1", documents)) == ["2"]


def test_both_sides_of_the_length_limit(documents):
    query = "//w[" + " or ".join(["@lemma = 'rain'"] * 500) + "]"
    assert embedded(query.ljust(10_000), documents) == oracle("//w[. = 'rain']", documents)
    with pytest.raises(LimitError, match="TERMLOOM_MAX_QUERY_CHARACTERS"):
        prepare(query.ljust(10_001))


def test_both_sides_of_the_nesting_limit(documents):
    def nested(depth):
        return "not(" * depth + "1" + ")" * depth

    assert values(embedded(nested(MAX_NESTING), documents)) == ["true"]
    for depth in (MAX_NESTING + 1, 1900):
        with pytest.raises(QueryError, match="nested more than 50"):
            prepare(nested(depth))
