import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from termloom.cli import termloom
from termloom.errors import TermloomError
from termloom.tagger.conllu import read_conllu

FRENCH = """# sent_id = a
1	La	wrong	X	x	_	2	det	_	_
2	vitesse	_	_	_	_	0	root	_	Term=I|Gloss=speed
3-4	du	_	_	_	_	_	_	_	_
3	de	_	_	_	_	5	case	_	_
4	le	_	_	_	_	5	det	_	_
5	vent	_	_	_	_	2	nmod	_	SpaceAfter=No
6	.	_	_	_	_	2	punct	_	_

"""


def analyse(tmp_path, name, data, code):
    (tmp_path / name).write_bytes(data)
    result = CliRunner().invoke(termloom, ["analyse", str(tmp_path / name), "--lang", code])
    assert result.exit_code == 0, result.output
    return result.stdout


def test_conllu_keeps_its_tokens_and_syntax_and_gets_new_tags(tmp_path):
    (sentence,) = read_conllu(analyse(tmp_path, "in.conllu", FRENCH.encode(), "fr"))
    assert sentence.comments == ["# sent_id = a"]
    assert sentence.rows[0] == ["1", "La", "le", "DET", "_", sentence.rows[0][5], "2", "det", "_", "_"]
    assert sentence.rows[1][9] == "Gloss=speed|Term=B"
    assert sentence.rows[2] == ["3-4", "du", *"_" * 8]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("in.txt", FRENCH.encode()),
        ("IN.CONLLU", FRENCH.replace("\n", "\r\n").encode("utf-8-sig")),
        ("in.conllu", FRENCH.encode("utf-16")),
        ("in.conllu", b"\n\n" + FRENCH.strip().encode()),
    ],
)
def test_conllu_however_it_is_saved(tmp_path, name, data):
    assert analyse(tmp_path, name, data, "fr") == analyse(tmp_path, "clean.conllu", FRENCH.encode(), "fr")


def test_a_document_is_cut_and_marked(tmp_path):
    first, second = read_conllu(analyse(tmp_path, "in.md", b"# Wind turbines\n\nThey turn.", "en"))
    assert [(row[2], row[9]) for row in first.rows] == [("wind", "Term=B"), ("turbine", "Term=I")]
    assert "# text = They turn." in second.comments


def test_a_lemma_is_in_its_words_script(tmp_path):
    (sentence,) = read_conllu(
        analyse(tmp_path, "in.txt", "Инјекције су у Њујорку i u bolnici".encode(), "sr")
    )
    assert [row[2] for row in sentence.rows] == ["инјекција", "бити", "у", "Њујорк", "i", "u", "bolnica"]


def test_a_bad_line_is_named():
    with pytest.raises(TermloomError, match=r"t\.conllu, line 3: .* tabs"):
        read_conllu(FRENCH.replace("2\tvitesse\t", "2 vitesse "), "t.conllu")


@given(
    st.lists(st.sampled_from(["1", "2", "1-2", "1.1", "²", "\t", "\t_" * 8, "\n", "\r", "#", "a", " "])).map(
        "".join
    )
)
def test_what_is_read_is_written_and_read_alike(text):
    try:
        sentences = read_conllu(text)
    except TermloomError:
        return
    assert read_conllu("".join(map(str, sentences))) == sentences
