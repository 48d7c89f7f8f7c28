"""Small TEI documents, and a stand-in analysis, so that tagging is tested apart from any model."""

import re

import numpy as np
from hypothesis import strategies as st

from termloom.arrays import Numbering
from termloom.tagger.markup.labels import Label, Terms
from termloom.tagger.markup.reading import read
from termloom.tagger.markup.tagging import tag
from termloom.tagger.tokens import Analysis, Flag, Tokens

HEADER = (
    "<teiHeader><fileDesc><titleStmt><title>T &amp; U</title></titleStmt><publicationStmt><p>P</p>"
    "</publicationStmt><sourceDesc><p>S</p></sourceDesc></fileDesc></teiHeader>"
)


def tei(body, language="en"):
    start = f'<TEI xmlns="http://www.tei-c.org/ns/1.0" xml:lang="{language}">'
    return f"{start}{HEADER}<text><body>{body}</body></text></TEI>".encode()


def analyse(text):
    if text.given:
        spans = list(zip(text.given.start.tolist(), text.given.end.tolist(), strict=True))
    else:
        spans = [match.span() for match in re.finditer(r"\w+|\S", text.string)]
    forms = [text.string[start:end] for start, end in spans]
    words = Numbering()
    word = words.number(forms)
    starts = text.given.sentence_start if text.given else [last == "." for last in [".", *forms][:-1]]
    flags = np.array(starts, np.uint16) * Flag.SENTENCE_START
    tags = np.array([not form[0].isalnum() for form in forms], np.int32)
    offsets = np.array([0, len(forms)])
    tokens = Tokens(list(words), list(words), ["NOUN|Number=Sing", "PUNCT"], word, word, tags, flags, offsets)
    start, end = np.array(spans, np.int32).reshape(-1, 2).T
    return Analysis(tokens, start, end, np.zeros(0, np.int32), [])


def terms_at(analysis, runs):
    """One candidate for each run of tokens, the first with the best score."""
    labels = [
        Label(n, "en", analysis.tokens.spell(*run), "N N", 3, 1 / (n + 1), None, ' tl:cvalue="2"')
        for n, run in enumerate(runs)
    ]
    first, end = np.array(runs, np.int64).reshape(-1, 2).T
    return Terms(labels, np.arange(len(runs)), first, end, np.array([label.score for label in labels]))


def tagged(document, runs=(), **options):
    reading = read(document)
    analysis = analyse(reading.text)
    return tag(reading, analysis, terms_at(analysis, runs), **options)


_TEXT = st.sampled_from(
    [*["wind", " ", "blade ", " hub ", ". "] * 2, "&amp;", "&lt;", "\xad", "-", "\n", "&#13;", "ć𝔸"]
)
_EMPTY = st.sampled_from(
    [
        *["<lb/>", '<lb break="no"/>', '<pb n="2"/>', "<gap/>", "<!-- a &amp; <b> -->", "<?pi x?>"],
        *['<ptr target="a?b&amp;c"/>', "<code>a b</code>", "<code>c</code>", "<formula>x. y</formula>"],
        *["<w>own</w>", '<w join="right">it</w>', "<pc>.</pc>", "<del>gone</del>", "<fw>7</fw>"],
    ]
)
_WRAPPERS = [
    *["<hi>{}</hi>", '<ref target="x">{}</ref>', "<name>{}</name>", "<note>{}</note>", "<term>{}</term>"],
    *["<note><p>{}</p></note>", "<choice><sic>x</sic><corr>{}</corr></choice>", "<seg><s>{}</s></seg>"],
    *["<quote><list><item>{}</item></list></quote>", "<app><lem>{}</lem><rdg>y</rdg></app>"],
    *["<subst><add>{0}</add><add>z {0}</add></subst>", "<figure><head>{}</head></figure>"],
]
_PHRASES = st.recursive(
    st.lists(_TEXT | _TEXT | _EMPTY, max_size=5).map("".join),
    lambda inner: st.lists(inner | st.builds(str.format, st.sampled_from(_WRAPPERS), inner), max_size=4).map(
        "".join
    ),
    max_leaves=14,
)
DOCUMENTS = st.lists(_PHRASES, min_size=1, max_size=2).map(lambda ps: tei("".join(f"<p>{p}</p>" for p in ps)))
