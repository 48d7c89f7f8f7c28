import io

import openpyxl
import pytest
from click.testing import CliRunner

from termloom.cli import termloom
from termloom.errors import LimitError, NotFoundError, TermloomError
from termloom.workspace import View
from termloom.workspace.review import LONGEST_TEXT
from tests.samples import BASQUE, OFFSHORE, WIND, sources, terms_of

THREE_LANGUAGES = b"""<martif><text><body><termEntry>
<descrip type="definition">A place of learning</descrip>
<langSet xml:lang="en-GB"><tig><term>university</term></tig></langSet>
<langSet xml:lang="eu"><tig><term>unibertsitate</term></tig></langSet>
<langSet xml:lang="GA"><tig><term>ollscoil</term></tig></langSet>
</termEntry></body></text></martif>"""


def exported(corpus, format, view=None):
    corpus.exports.write(format, stream := io.BytesIO(), view)
    return stream.getvalue()


def statuses(corpus):
    return {each.term: each.status for each in corpus.review.decisions()}


@pytest.fixture
def reviewed(corpus):
    review = corpus.review
    review.edit("en", "rotor blade", status="accepted", edited="=1+1", definition="<b>x\ny", note="Ćao")
    review.edit("en", "gearbox", status="accepted", subject="drive train", context="Mine.", gender="neuter")
    review.decide([("en", "wind turbine"), ("en", "offshore wind turbine"), ("ga", "tuirbín")], "accepted")
    review.merge([("en", "wind turbine"), ("en", "offshore wind turbine"), ("ga", "tuirbín")])
    review.decide([("en", "year")], "rejected")
    review.decide([("en", "wind speed")], "maybe")
    return corpus


@pytest.fixture
def twin(workspace):
    made = workspace.create_corpus("twin")
    made.add(sources(wind=WIND, offshore=OFFSHORE), "en")
    return made


def test_languages_are_told_by_their_codes_and_not_their_places(corpus):
    corpus.termbases.add("a.tbx", THREE_LANGUAGES, "stop", language="ga")
    assert [corpus.termbases.terms(code, "stop") for code in ("ga", "en")] == [("ollscoil",), ()]
    corpus.termbases.add("a.tbx", THREE_LANGUAGES)
    assert corpus.termbases.pairs("en", "ga") == [("university", "ollscoil")]
    found = corpus.termbases.look_up("en", ["University"])
    assert ("a.tbx", ("ga", "ollscoil", 0, "A place of learning")) in found
    with pytest.raises(TermloomError, match="Its languages: en, eu, ga"):
        corpus.termbases.add("a.tbx", THREE_LANGUAGES, language="fr")


def test_a_known_term_is_found_when_inflected(workspace):
    corpus = workspace.create_corpus("ga")
    corpus.add(sources(a="Tá uachtarán na hollscoile ag obair inniu."), "ga")
    corpus.termbases.add("a.tbx", THREE_LANGUAGES)
    [record] = corpus.candidates.select(View(known=True)).records()
    assert record["forms"] == {"hollscoile": 1}


def test_a_stop_list_is_listed_and_can_be_removed(corpus):
    corpus.termbases.add("stop.txt", b"Rotor Blades\n\ngearbox\n", "stop")
    assert "already" in corpus.termbases.add("again.txt", b"Rotor Blades\ngearbox", "stop").notices[0]
    assert [(each.name, each.role, each.terms) for each in corpus.termbases.list()] == [
        ("stop.txt", "stop", 2)
    ]
    assert not {"rotor blade", "gearbox"} & set(terms_of(corpus))
    corpus.termbases.remove("stop.txt")
    assert {"rotor blade", "gearbox"} <= set(terms_of(corpus))
    with pytest.raises(NotFoundError):
        corpus.termbases.remove(1)


def test_another_corpus_gives_known_terms_a_stop_list_or_decisions(reviewed, twin):
    twin.termbases.add_corpus(reviewed, "decisions")
    assert statuses(twin) == statuses(reviewed)
    assert twin.review.get("en", "rotor blade").edited == "=1+1"
    twin.termbases.add_corpus(reviewed, "known")
    twin.termbases.add_corpus(reviewed, "stop")
    assert twin.termbases.terms("en", "stop") == ("year",)
    assert set(terms_of(twin, known=True)) == {"=1+1", "gearbox", "wind turbine", "offshore wind turbine"}


@pytest.mark.parametrize("format", ["tbx", "tbx2008", "xlsx", "csv"])
@pytest.mark.parametrize("view", [None, View(sort="term")])
def test_an_export_imports_without_loss(reviewed, twin, format, view):
    def essentials(corpus):
        return corpus.termbases.read("again", exported(corpus, format, view))

    data = exported(reviewed, format, view)
    assert not twin.termbases.add("export", data, "decisions").failures
    assert essentials(twin) == essentials(reviewed)
    assert len(twin.review.decisions()) == (7 if view else 5)
    before = reviewed.review.decisions()
    assert reviewed.termbases.add("export", data, "decisions").notices == ["Terms changed: 0."]
    assert reviewed.review.decisions() == before
    twin.review.undo()
    assert twin.review.decisions() == []


def test_an_export_describes_the_accepted_terms(reviewed):
    entries = reviewed.termbases.read("a.tbx", exported(reviewed, "tbx"))
    assert [[term.text for term in entry.terms] for entry in entries] == [
        ["=1+1"],
        ["gearbox"],
        ["wind turbine", "offshore wind turbine", "tuirbín"],
    ]
    turbine = entries[2].terms[0]
    assert (turbine.part_of_speech, turbine.status) == ("noun", "accepted")
    assert turbine.context in {"wind.txt": WIND, "offshore.txt": OFFSHORE}[turbine.source]
    assert "wind turbine" in turbine.context
    assert b"deprecatedTerm-admn-sts" in exported(reviewed, "tbx", View(status="rejected"))


def test_with_nothing_accepted_a_sheet_holds_what_there_is_to_review(corpus):
    entries = corpus.termbases.read("a.csv", exported(corpus, "csv"))
    assert [entry.terms[0].text for entry in entries] == terms_of(corpus, likely=True)
    with pytest.raises(TermloomError, match="No term has been accepted"):
        exported(corpus, "tbx")


def test_a_sheet_edited_in_excel_applies_its_decisions(reviewed):
    workbook = openpyxl.load_workbook(io.BytesIO(exported(reviewed, "xlsx", View())))
    rows = {row[0].value: row for row in workbook.active.iter_rows()}
    assert rows["=1+1"][0].data_type == "s"
    rows["nacelle"][2].value = "Accepted "
    rows["nacelle"][3].value = "The housing"
    rows["hub"][0].value = "rotor hub"
    rows["wind speed"][2].value = "undecided"
    workbook.save(edited := io.BytesIO())
    # These two are decided while the sheet is away.
    reviewed.review.decide([("en", "steel foundation"), ("en", "year")], "accepted")
    expected = statuses(reviewed) | {"nacelle": "accepted", "rotor hub": None}
    del expected["wind speed"]
    assert not reviewed.termbases.apply_table("a.xlsx", edited.getvalue()).failures
    assert statuses(reviewed) == expected
    nacelle = reviewed.review.get("en", "nacelle")
    assert (nacelle.definition, nacelle.context) == ("The housing", "")


CLEAN = "term,status,note\nrotor blade,accepted,Éire – 5 €\ngearbox,rejected,\nwind speed,maybe,\n"


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("term,status", "TERM,Status").replace("rotor blade,a", "Rotor Blades,A").encode(),
        ("Review of terms,,\n\n" + CLEAN.replace("\n", "\n,,\n\n")).encode(),
    ],
)
def test_a_table_as_people_save_it(corpus, data):
    assert not corpus.termbases.apply_table("a.csv", data).failures
    assert statuses(corpus) == {"rotor blade": "accepted", "gearbox": "rejected", "wind speed": "maybe"}
    assert corpus.review.get("en", "rotor blade").note == "Éire – 5 €"


def test_a_bad_row_costs_only_itself(corpus):
    rows = ["gearbox,accepted,", "hub,acepted,", "rotor blade,yes,", "rotor blades,no,", "unicorn,no,"]
    rows += [f"nacelle,yes,{'x' * LONGEST_TEXT}", f"generator,yes,{'x' * (LONGEST_TEXT + 1)}"]
    report = corpus.termbases.apply_table("a.csv", "\n".join(["term,status,note", *rows]).encode())
    assert sorted(failure.partition(":")[0] for failure in report.failures) == [
        f"a.csv, line {n}" for n in (3, 5, 8)
    ]
    assert statuses(corpus) == {"gearbox": "accepted", "nacelle": "accepted", "unicorn": "rejected"}
    assert "'unicorn'" in report.notices[-1]


def test_several_languages(corpus):
    corpus.add(sources(basque=BASQUE), "eu")
    table = "term,status,language\ngearbox,yes,English\nsistema eragilearen,yes,\nunicorn,no,"
    with pytest.raises(TermloomError, match="line 2: 'Klingon' is no language code"):
        corpus.termbases.apply_table("a.csv", table.replace("English", "Klingon").encode())
    [failure] = corpus.termbases.apply_table("a.csv", table.encode()).failures
    assert "'unicorn' is no candidate" in failure
    assert {each.key for each in corpus.review.decisions()} == {("en", "gearbox"), ("eu", "sistema eragile")}


def test_decisions_survive_a_new_document(corpus):
    corpus.termbases.apply_table("a.csv", b"term,status\ngearbox,accepted\nyaw motor,rejected")
    corpus.add(sources(more="The yaw motors turn the nacelle. A yaw motor is small."), "en")
    assert [terms_of(corpus, status=status) for status in ("accepted", "rejected")] == [
        ["gearbox"],
        ["yaw motor"],
    ]


def test_both_sides_of_the_size_limit(corpus, monkeypatch):
    monkeypatch.setenv("TERMLOOM_MAX_FILE_MB", "1")
    assert corpus.termbases.read("a.tbx", THREE_LANGUAGES.ljust(2**20))
    with pytest.raises(LimitError):
        corpus.termbases.read("a.tbx", THREE_LANGUAGES.ljust(2**20 + 1))


def test_the_commands(corpus, tmp_path):
    def run(command, *arguments):
        return CliRunner().invoke(termloom, [command, "wind", *map(str, arguments)])

    (table := tmp_path / "a.csv").write_bytes(b"term,status\ngearbox,accepted\nhub,perhaps not\n")
    decided = run("decide", table)
    assert (decided.exit_code, "line 3" in decided.stderr) == (1, True)
    assert statuses(corpus) == {"gearbox": "accepted"}
    assert run("import", table, "--as", "stop").exit_code == 0
    assert "a.csv" in run("import", "--list").stdout
    assert run("import", "--remove", 1).exit_code == 0
    assert corpus.termbases.list() == []
    table.write_bytes(b"gearbox\nhub\n")
    assert "the columns term and status" in run("decide", table).stderr


@pytest.mark.parametrize(
    ("name", "data", "expected"),
    [
        (
            "iate.csv",
            b"E_ID|L_CODE|T_TERM|T_TYPE\n1|en|wind|Term\n1|ga|gaoth|Term\n",
            [["en wind", "ga gaoth"]],
        ),
        ("a.csv", b"English;German\nwind;Wind\n", [["en wind", "de Wind"]]),
        ("a.csv", b"Term,Irish,df\nwind,gaoth,3\n", [[" wind", "ga gaoth"]]),
        ("a.txt", "• wind\n- rotor\n-ing\n".encode(), [[" wind"], [" rotor"], [" -ing"]]),
        (
            "saved-again.tbx",
            b'<?xml version="1.0" encoding="UTF-16"?><!DOCTYPE martif SYSTEM "core.dtd">' + THREE_LANGUAGES,
            [["en university", "eu unibertsitate", "ga ollscoil"]],
        ),
    ],
)
def test_termbases_as_others_save_them(corpus, name, data, expected):
    entries = corpus.termbases.read(name, data)
    assert [[f"{term.language} {term.text}" for term in entry.terms] for entry in entries] == expected


def test_a_files_name_need_not_be_utf8(corpus):
    corpus.termbases.add("caf\udce9.txt", b"rotor blade")
    assert [each.name for each in corpus.termbases.list()] == ["caf .txt"]
