import gzip
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from termloom.errors import LimitError, TermloomError
from termloom.exchange.tables import read_table, write_csv, write_tsv, write_xlsx

ROWS = [["año, día", "accepted"], ["ollscoil", ""]]


def read(data, name="t.csv"):
    data = data.encode() if isinstance(data, str) else data
    return read_table(name, data, lambda cells: "term" in cells, "the column term")


def cells(table):
    return [row.cells for row in table.rows]


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        'term,status\n"año, día",accepted\nollscoil,',
        'term, status\n"año, día", "accepted"\nollscoil',
        "Term;STATUS\r\naño, día;accepted\r\n;\r\n\r\nollscoil;\r\n",
        "\ufeffsep=;\nterm;status\naño, día;accepted\nollscoil;",
        "My terms, 2027\n\nterm\tstatus\raño, día\taccepted\rterm\tstatus\rollscoil\t",
        "Term\nterm|status\naño, día|accepted\nollscoil|",
        "term\tstatus\naño, día\taccepted\nollscoil\t".encode("utf-16"),
        workbook(Notes=[["Read me"]], Terms=[["Title"], [], ["Term", "Status"], *ROWS]),
        workbook(A=[["term", "status"], ROWS[0]], B=[["status", "term"], [None, "ollscoil"]]),
    ],
    ids=range(9),
)
def test_a_table_reads_the_same_however_it_was_saved(data):
    table = read(data)
    assert (table.columns, cells(table)) == (["term", "status"], ROWS)


def test_rows_keep_their_line_numbers():
    table = read('sep=,\nTitle\nterm,note\na,"two\nlines"\n\nb,')
    assert [table.place(row) for row in table.rows] == ["t.csv, line 4", "t.csv, line 7"]


def test_stray_quotation_marks_in_a_tsv_swallow_nothing():
    assert cells(read('term\teu\n"a\tb\nc\td"\n')) == [['"a', "b"], ["c", 'd"']]
    assert cells(read('term\teu\n"a" b\tc\n')) == [['"a" b', "c"]]
    assert cells(read('term\teu\n"a ""b"""\t"c\nd"\n')) == [['a "b"', "c\nd"]]


def test_a_real_unquoted_tsv(shared):
    data = gzip.decompress((shared / "data/parallel/en-ga/covid-NC.tsv.gz").read_bytes())
    expected = [line.split("\t") for line in data.decode().split("\n")[1:-1]]
    assert cells(read_table("c.tsv", data, lambda cells: "ga" in cells)) == expected


def test_a_table_may_do_without_a_header():
    def plain(name, text):
        return cells(read_table(name, text.encode(), lambda cells: False))

    assert plain("a.txt", "font size\nsalt, common\n") == [["font size"], ["salt, common"]]
    assert plain("a.csv", "cat;katu\ndog;txakur\n") == [["cat", "katu"], ["dog", "txakur"]]
    assert plain("a.txt", "") == []


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("word,status\na,b", "needs a header with the column term. Its first row is 'word | status'"),
        ("", "It is empty"),
        ("term,status\na, b,accepted", "line 2 has more cells"),
        ('term,status\n"a,accepted\nb,rejected', "line 2: a quotation mark is never closed"),
        (b"PK\x03\x04 broken", "not an XLSX workbook"),
        (b"\xd0\xcf\x11\xe0", "old or encrypted Excel"),
    ],
)
def test_a_bad_table_gets_its_cause(data, cause):
    with pytest.raises(TermloomError) as raised:
        read(data)
    assert cause in str(raised.value)


def test_a_workbook_is_an_archive_with_limits(monkeypatch):
    data = workbook(A=[["term"], *[[f"{n}" + "x" * 30_000] for n in range(40)]])
    monkeypatch.setenv("TERMLOOM_MAX_ARCHIVE_MB", "2")
    assert len(read(data).rows) == 40
    monkeypatch.setenv("TERMLOOM_MAX_ARCHIVE_MB", "1")
    with pytest.raises(LimitError):
        read(data)


def written(writer, rows):
    stream = io.StringIO() if writer is write_tsv else io.BytesIO()
    writer(stream, ["term", "note"], rows)
    return stream.getvalue()


def test_a_formula_stays_text():
    rows = [["=1+1", -2]]
    assert written(write_csv, rows).decode("utf-8-sig") == "term,note\r\n'=1+1,-2\r\n"
    assert written(write_tsv, rows) == "term\tnote\n'=1+1\t-2\n"
    sheet = openpyxl.load_workbook(io.BytesIO(written(write_xlsx, rows))).active
    assert [(cell.value, cell.data_type) for cell in sheet[2]] == [("=1+1", "s"), (-2, "n")]


CELL = st.text("=+-@'\" ,;|1aé", min_size=1, max_size=6).map(str.strip).filter(bool)


@pytest.mark.parametrize("writer", [write_csv, write_tsv, write_xlsx])
@given(rows=st.lists(st.lists(CELL, min_size=2, max_size=2), max_size=4))
def test_what_is_written_reads_back(writer, rows):
    assert cells(read(written(writer, rows))) == rows


@given(st.lists(st.sampled_from(["term", "sep=", *',;\t"\n\r a\0'])).map("".join))
def test_any_text_gives_a_rectangle_or_a_message(text):
    try:
        table = read(text)
    except TermloomError:
        return
    assert all(len(row.cells) == len(table.header) for row in table.rows)
