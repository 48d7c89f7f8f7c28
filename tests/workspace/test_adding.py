import threading

import pytest

from termloom.corpusbuilder import Source
from termloom.errors import NotFoundError
from termloom.tagger.language import Language
from termloom.workspace import workers
from tests.samples import BASQUE, GERMAN, OFFSHORE, WIND, sources, terms_of


def record(corpus, term):
    return next(each for each in corpus.candidates.select().records() if each["term"] == term)


def test_a_candidate_has_its_forms_and_statistics(corpus):
    found = record(corpus, "wind turbine")
    assert found["forms"] == {"wind turbine": 2, "wind turbines": 1}
    assert (found["frequency"], found["documents"], found["language"], found["status"]) == (3, 1, "en", None)
    assert 0 <= found["score"] <= 1
    assert "cvalue" in found["measures"]


def test_a_bad_file_costs_only_itself(corpus, tmp_path):
    report = corpus.add(
        [Source("broken.docx", b"PK\x03\x04 not a zip"), tmp_path / "gone.txt", *sources(sea=OFFSHORE)]
    )
    assert sorted(name for name in ("broken.docx", "gone.txt") for f in report.failures if name in f) == [
        "broken.docx",
        "gone.txt",
    ]
    assert [info.name for info in corpus.documents.list()] == ["wind.txt", "sea.txt"]
    assert record(corpus, "wind turbine")["documents"] == 2


def test_the_same_text_is_not_counted_twice_however_it_was_saved(corpus):
    report = corpus.add([Source("copy.txt", WIND.replace("\n", "\r\n").encode("utf-16"))])
    assert (report.added, report.failures) == ([], [])
    assert "copy.txt" in report.notices[0] and "wind.txt" in report.notices[0]
    assert record(corpus, "wind turbine")["frequency"] == 3


def test_each_language_is_analysed_as_itself(corpus):
    corpus.add(sources(basque=BASQUE))
    assert "sistema eragile" in terms_of(corpus, language="eu")
    assert "sistema eragile" not in terms_of(corpus, language="en")
    assert {"sistema eragile", "wind turbine"} <= set(terms_of(corpus))


def test_a_language_with_no_model_is_kept_and_says_how_to_add_one(corpus):
    report = corpus.add(sources(german=GERMAN))
    [failure] = report.failures
    assert "german.txt" in failure and "termloom train" in failure
    assert list(corpus.index()) == ["en"]
    assert corpus.documents.original(report.added[0]) == GERMAN.encode()
    assert corpus.documents.notices() == [failure]


def test_a_wrong_language_can_be_corrected(corpus):
    [document] = corpus.add(sources(basque=BASQUE), "en").added
    corpus.documents.edit(document, language="EU")
    assert "sistema eragile" in terms_of(corpus, language="eu")
    assert b'xml:lang="eu"' in corpus.documents.tei(document)


def test_adding_again_with_a_language_corrects_it(corpus):
    corpus.add(sources(basque=BASQUE), "en")
    corpus.add(sources(basque=BASQUE), "eu")
    assert [info.language for info in corpus.documents.list()] == ["en", "eu"]


def test_a_scrap_takes_the_corpus_language_and_says_so(corpus):
    report = corpus.add(sources(scrap="Nacelle"))
    assert corpus.documents.get(report.added[0]).language == "en"
    assert any("scrap.txt" in notice and "'en'" in notice for notice in report.notices)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Sistema eragilea ez da berria.", "eu"),
        ("Ово је нова база података.", "sr"),
        ("Rotor, nacelle, pylon", "en"),
    ],
)
def test_a_scrap_in_another_language_is_analysed_as_itself(corpus, text, language):
    assert corpus.documents.get(corpus.add(sources(scrap=text)).added[0]).language == language


def test_only_the_new_document_is_analysed(corpus, reopened, monkeypatch):
    analysed, analyse = [], Language.analyse
    monkeypatch.setattr(
        Language, "analyse", lambda self, texts: analysed.extend(texts) or analyse(self, texts)
    )
    reopened().add(sources(sea=OFFSHORE), "en")
    assert [text.string[:11] for text in analysed if len(text.string) > 100] == ["An offshore"]


def test_adding_in_steps_or_in_processes_gives_the_same_list(corpus, workspace, monkeypatch):
    corpus.add(sources(sea=OFFSHORE), "en")
    monkeypatch.setenv("TERMLOOM_MAX_PROCESSES", "2")
    monkeypatch.setattr(workers, "SMALLEST_SHARE", 1)
    monkeypatch.setattr(workers, "BATCH_SIZE", 1)
    together, _ = workspace.extract(sources(wind=WIND, sea=OFFSHORE), "en")
    assert list(together.candidates.select().records()) == list(corpus.candidates.select().records())


def test_extract_stores_nothing(workspace):
    corpus, _ = workspace.extract(sources(wind=WIND), "en")
    assert "rotor blade" in terms_of(corpus)
    assert not workspace.folder.exists()


def test_removing_a_document_takes_its_terms_and_its_original(corpus):
    [document] = corpus.add(sources(sea=OFFSHORE), "en").added
    corpus.documents.remove(document)
    assert "submarine cable" not in terms_of(corpus)
    with pytest.raises(NotFoundError):
        corpus.documents.original(document)


@pytest.mark.parametrize("other_process", [False, True])
def test_reviewing_goes_on_against_the_old_index_during_an_upload(corpus, reopened, other_process):
    stored, go_on = threading.Event(), threading.Event()

    def progress(stage, done, total):
        if done:
            stored.set()
            go_on.wait(30)

    upload = threading.Thread(target=corpus.add, args=(sources(sea=OFFSHORE), "en", progress))
    upload.start()
    assert stored.wait(30)
    reviewer = reopened() if other_process else corpus
    reviewer.workspace.waits = False
    during = terms_of(reviewer)
    reviewer.review.decide([("en", "rotor blade")], "accepted")
    assert reviewer.documents.notices() == []
    go_on.set()
    upload.join()
    assert "rotor blade" in during and "submarine cable" not in during
    assert "submarine cable" in terms_of(reviewer)
    assert terms_of(reviewer, status="accepted") == ["rotor blade"]


@pytest.mark.parametrize(
    "table",
    [
        b"file,author,year\nwind.txt,Met \xc3\x89ireann,2020\n",
        "file,author,year\nwind.txt,Met\u00a0Éireann ,2020\n".encode(),
        "Sources\r\n\r\nFile;Author;Year\r\nWIND;Met Éireann;2020\r\n;;\r\n".encode("utf-16"),
    ],
)
def test_a_table_of_metadata_is_applied(corpus, table):
    assert not corpus.documents.apply_metadata("about.csv", table).failures
    [info] = corpus.documents.list()
    assert info.metadata == {"author": "Met Éireann", "year": "2020"}
    assert "Met Éireann".encode() in corpus.documents.tei(info.id)


def test_a_metadata_row_for_no_document_is_named_and_the_rest_apply(corpus):
    report = corpus.documents.apply_metadata("about.csv", b"file,title\nlost.txt,Lost\nwind.txt,Turbines\n")
    assert len(report.failures) == 1 and "line 2" in report.failures[0] and "lost.txt" in report.failures[0]
    assert corpus.documents.list()[0].title == "Turbines"
