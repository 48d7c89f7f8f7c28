import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from termloom.tagger.analysis.hashing import KeyTable, Strings, keys_of
from termloom.tagger.analysis.spelling import as_written
from termloom.tagger.analysis.tokeniser import _IS_SPACE
from termloom.tagger.language import load_language
from termloom.tagger.tokens import Flag, Text

AWKWARD = st.lists(
    st.sampled_from(
        [*"aZé.,'’-%$@/{}()?!»1ђЉİ \n\t\r\u00ad\u0301\u00a0\u200b\0😀", "Dr.", "l'", "n't", "2.", "www."]
    )
).map("".join)


def cut(code, text):
    tokens = load_language(code).tokens([Text(text)])
    starts = tokens.has(Flag.SENTENCE_START)
    return " ".join(
        "¶" * int(start) + tokens.words[word] for word, start in zip(tokens.word, starts, strict=True)
    )


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        ("en", "Low-carbon (wind) power/heat.", "¶Low-carbon ( wind ) power / heat ."),
        ("en", "It isn't the rotor’s.", "¶It is n't the rotor ’s ."),
        ("en", "See https://a.org/x?y=1, or a.b@c.org.", "¶See https://a.org/x?y=1 , or a.b@c.org ."),
        (
            "en",
            "Edit /proc/sys/vm, src/main.c and/or C:\\a\\b.",
            "¶Edit /proc/sys/vm , src/main.c and / or C:\\a\\b .",
        ),
        ("en", "Open %s, %1$d, {0} and $name", "¶Open %s , %1$d , {0} and $name"),
        ("en", "3.5 kW, 1,200 m, 40% and C++", "¶3.5 kW , 1,200 m , 40 % and C++"),
        ("en", "A tur\u00adbine cafe\u0301", "¶A turbine café"),
        ("en", "Dr. J. Smith, e.g. Fig. 2. It turns!", "¶Dr. J. Smith , e.g. Fig. 2 . ¶It turns !"),
        ("en", "Take vitamin C. The end", "¶Take vitamin C . ¶The end"),
        ("en", 'He said "stop." Then he left', '¶He said " stop . " ¶Then he left'),
        ("en", "Plan B.\nRotors\nblades", "¶Plan B . ¶Rotors ¶blades"),
        ("en", "It rose.Then it fell", "¶It rose . Then it fell"),
        ("fr", "L'énergie du vent est-elle d’ici ?", "¶L' énergie du vent est -elle d’ ici ?"),
        ("fr", "« Oui. » Il part aujourd'hui", "¶« Oui . » ¶Il part aujourd'hui"),
        ("ga", "D'fhoireann an t-ollamh", "¶D' fhoireann an t-ollamh"),
        ("eu", "API-a 2. mailan dago.", "¶API-a 2. mailan dago ."),
        ("sr", "Од 5. маја 2020. Он ради", "¶Од 5. маја 2020 . ¶Он ради"),
        ("nl", "De auto's, bijv. deze", "¶De auto's , bijv. deze"),
    ],
)
def test_tokens_and_sentences(code, text, expected):
    assert cut(code, text) == expected


@given(st.sampled_from(["en", "fr", "ga", "sr"]), st.lists(AWKWARD | st.text(max_size=20), max_size=3))
def test_tokens_cover_the_text_and_ignore_the_batch(code, strings):
    language = load_language(code)
    for string, analysis in zip(strings, language.analyse([Text(s) for s in strings]), strict=True):
        tokens, spans = (
            analysis.tokens,
            [string[a:b] for a, b in zip(analysis.start, analysis.end, strict=True)],
        )
        assert "".join(spans) == "".join(string.replace("\u200b", "").split())
        assert [tokens.words[word] for word in tokens.word] == [as_written(span) or "-" for span in spans]
        assert all(tokens.lemmas)
        alone = language.analyse([Text(string)])[0].tokens
        assert (alone.lemmas, alone.tags) == (tokens.lemmas, tokens.tags)
        assert np.array_equal(alone.flags, tokens.flags)


def test_our_spaces_are_pythons():
    assert np.flatnonzero(_IS_SPACE).tolist() == [code for code in range(0x110000) if chr(code).isspace()]


@pytest.mark.parametrize("piece", ["a", "a.", "a-", "%", "1,", "{", "A", "a@", "'", "a/", "/a.", "www."])
def test_one_very_long_word_is_analysed(piece):
    analysis = load_language("en").analyse([Text(piece * 30_000)])[0]
    assert analysis.end[-1] == len(piece) * 30_000


def test_zones_and_pages_reach_their_tokens():
    zones = [(0, 11, Flag.HEADING), (5, 7, Flag.CODE | Flag.LINK), (0, 4, Flag.HEADING), (13, 13, Flag.NOTE)]
    text = Text("Wind farms\nThey turn", zones, [(0, "i"), (16, "ii")])
    analysis = load_language("en").analyse([Text("Before"), text])[1]
    assert (analysis.tokens.flags >> 3 << 3).tolist() == [
        Flag.HEADING,
        Flag.HEADING | Flag.CODE | Flag.LINK,
        0,
        0,
    ]
    assert (analysis.page_starts.tolist(), analysis.page_labels) == ([0, 3], ["i", "ii"])


@given(st.text(), st.text(), st.text())
def test_a_part_hashes_like_the_same_word_on_its_own(before, middle, after):
    strings, first = Strings([before + middle, middle, after, middle + after]), np.array([0])
    start, end = len(before), np.array([len(before + middle)])
    assert strings.part(first, start, end) == strings.whole[1]
    assert strings.joined(first, start, end, strings.whole[2:3]) == strings.whole[3]


@given(st.sets(st.text("abc", max_size=5)), st.lists(st.text("abc", max_size=5)))
def test_a_table_finds_exactly_its_words(held, sought):
    table = KeyTable(np.unique(keys_of(Strings(list(held)).whole)))
    assert (table.find(Strings(sought).whole) > 0).tolist() == [word in held for word in sought]
