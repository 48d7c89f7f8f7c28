"""Clutter stays out of the likely list, and what the author stressed rises."""

import pytest

from termloom.tagger.ranking import explain
from tests.ranking.corpora import HORSES, WIND, number

PROSE = "The engineers fitted an anemometer to the mast."


def tei(body):
    text = f'<text xml:lang="en"><body><p>{WIND}</p>{body}</body></text>'
    return f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader/>{text}</TEI>'


def judge(extraction, term):
    (candidate,) = extraction.match([term])
    if candidate < 0:
        return False, ""
    return extraction.likely[candidate], " ".join(explain(extraction.ranking, candidate))


def test_in_prose_it_is_likely(extract):
    assert judge(extract(tei(f"<p>{PROSE}</p>"), suffix="xml"), "anemometer")[0]


@pytest.mark.parametrize(
    ("markup", "reason"),
    [
        ("<listBibl><bibl>{}</bibl></listBibl>", "bibliography"),
        ("<p><foreign>{}</foreign></p>", "another language"),
        ("<p><code>{}</code></p>", ""),
        ("<p><formula>{}</formula></p>", ""),
    ],
)
def test_in_marked_clutter_it_is_not(extract, markup, reason):
    is_likely, why = judge(extract(tei(markup.format(PROSE)), suffix="xml"), "anemometer")
    assert not is_likely
    assert reason in why


@pytest.mark.parametrize(
    ("text", "clutter"),
    [
        (
            "See https://example.org/rotor and call spin_lock for the anemometer.",
            ["https://example.org/rotor", "spin_lock"],
        ),
        ("Then x = a + cosq + b × c = d holds.", ["cosq", "x"]),
        (
            "Bu çalışmada rüzgar türbini palalarının tasarımı için yeni yöntem geliştirilmiştir.",
            ["türbini", "rüzgar"],
        ),
    ],
)
def test_unmarked_clutter_is_found(extract, text, clutter):
    found = extract(f"{WIND}\n{text}", suffix="txt")
    assert not [term for term in clutter if judge(found, term)[0]]
    assert judge(found, "gearbox")[0]


def test_a_list_of_rare_terms_is_no_foreign_passage(extract):
    found = extract(
        f"{WIND}\nDrugs: metoprolol, carvedilol, bisoprolol, enalapril, furosemide, spironolactone."
    )
    assert "another language" not in judge(found, "carvedilol")[1]


def test_a_footer_on_every_page_is_boilerplate(extract):
    pages = [*WIND.split("\n\n"), *HORSES.splitlines()]
    is_likely, why = judge(extract(*(f"{page}\n\n{PROSE}" for page in pages)), "anemometer")
    assert not is_likely
    assert "repeated word for word" in why


def test_versions_of_one_document_are_no_boilerplate(extract):
    assert judge(extract(*(f"{WIND}\nVersion {n}." for n in range(4))), "gearbox")[0]


@pytest.mark.parametrize("element", ["term", "emph"])
def test_what_the_author_marked_rises(extract, element):
    def score(phrase):
        found = extract(tei(f"<p>They set the {phrase} again.</p>"), suffix="xml")
        return found.ranking.score[number(found, "pitch angle")]

    assert score(f"<{element}>pitch angle</{element}>") > score("pitch angle") + 0.05


def test_a_term_beside_statistics_is_no_formula(extract):
    found = extract(
        f"{WIND}\nWear (r = 0.4, p < 0.01), delamination (n = 12, p < 0.05) and noise rose.", suffix="txt"
    )
    assert "formula" not in judge(found, "delamination")[1]
