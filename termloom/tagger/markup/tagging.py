"""Sentences, tokens and terms, written into a document's own TEI without changing anything that is there."""

import re
import zlib

import numpy as np

from termloom.arrays import Ints
from termloom.tagger.markup.crossing import Pointers, keep_nested, span_group
from termloom.tagger.markup.fitting import Pieces
from termloom.tagger.markup.insertions import Insertions, parts, strings
from termloom.tagger.markup.labels import Terms
from termloom.tagger.markup.outline import Outline
from termloom.tagger.markup.reading import Reading
from termloom.tagger.markup.words import place_tokens, word_tags
from termloom.tagger.tokens import Analysis, Flag
from termloom.tei import TERMLOOM_NS

ADDED_ELEMENTS = frozenset({"s", "w", "pc", "term"})
TAGGER_ID = "termloom"
STAND_OFF_TYPE = "termloom"


def tag(
    reading: Reading,
    analysis: Analysis,
    terms: Terms,
    name: str = "d",
    measures: bool = False,
    in_corpus: bool = False,
    appendix: str = "",
) -> str:
    """The root element, tagged.

    `name` keeps the ids that are added apart from other documents'. `in_corpus` says that a `teiCorpus`
    round it defines the id "termloom". `appendix` goes at the end of the `standOff`.
    """
    outline, insertions = reading.outline, Insertions()
    prefix = f"{root.prefix}:" if (root := outline.nodes[0]).prefix else ""
    tagger = _tagger_id(outline, name)
    ours = f' resp="#{tagger}"' if tagger else ""
    tl = _declare_namespace(outline, insertions) if measures else None
    pieces = place_tokens(reading, analysis)
    sentence_starts = analysis.tokens.has(Flag.SENTENCE_START)
    sentence_starts |= np.diff(pieces.block[pieces.offsets[:-1]], prepend=-1) != 0
    _add_sentences(insertions, pieces, np.flatnonzero(sentence_starts), prefix, ours)

    start, end = pieces.fit(terms.first, terms.end)
    sentence = np.cumsum(sentence_starts)
    inline = (start >= 0) & (sentence[terms.first] == sentence[terms.end - 1])
    inline[inline] = keep_nested(terms.first[inline], terms.end[inline], terms.score[inline])
    opening = strings([f"<{prefix}term{label.as_term(tl)}{ours}>" for label in terms.labels])
    # The outer of two terms that markup has widened to the same extent is the longer one.
    order = np.flatnonzero(inline)[np.argsort((terms.first - terms.end)[inline], kind="stable")]
    insertions.add_elements(start[order], end[order], opening[terms.label[order]], f"</{prefix}term>")

    opening, closing = word_tags(analysis.tokens, pieces, prefix, ours)
    pointers = Pointers(pieces, opening, insertions, _unused(f"tl-{name}", outline.xml) + "-")
    spans = span_group(terms, np.flatnonzero(~inline), pointers, tl, ours)
    written = pieces.nesting.is_open[pieces.node]
    insertions.add_elements(pieces.start[written], pieces.end[written], opening[written], closing[written])

    if tagger:
        defined = "" if in_corpus and tagger == TAGGER_ID else f' xml:id="{tagger}"'
        spans = f'<interp{defined} type="tagger" n="Termloom"/>{spans}'
    if spans or appendix:
        namespace = f' xmlns="{root.nsmap[root.prefix]}"' if prefix else ""
        stand_off = f'<standOff{namespace} type="{STAND_OFF_TYPE}"{ours}>{spans}{appendix}</standOff>'
        resources = [node for node in outline.children(0) if outline.names[node] not in ("", "TEI")]
        insertions.add_text(outline.end[resources[-1]] if resources else outline.content_end[0], stand_off)
    return insertions.apply(outline.xml)


def _tagger_id(outline: Outline, name: str) -> str | None:
    """What `resp` points at, where ours must be told from the document's own markup."""
    is_export = f'type="{STAND_OFF_TYPE}"' in outline.xml
    if ADDED_ELEMENTS.isdisjoint(outline.names) and not is_export:
        return None
    taken = f'"#{TAGGER_ID}"' in outline.xml or f'xml:id="{TAGGER_ID}"' in outline.xml
    return _unused(f"{TAGGER_ID}-{name}", outline.xml) if taken else TAGGER_ID


def _unused(name: str, xml: str) -> str:
    return f"{name}-{zlib.crc32(xml.encode()):x}" if name in xml else name


def _declare_namespace(outline: Outline, insertions: Insertions) -> str:
    """The prefix of the measures."""
    if outline.nodes[0].nsmap.get("tl") == TERMLOOM_NS and outline.xml.count("xmlns:tl=") == 1:
        return "tl"
    prefix = "tl"
    while f"xmlns:{prefix}=" in outline.xml:
        prefix += "x"
    opening = re.split(r"[\s/>]", outline.xml[: outline.content_start[0]], maxsplit=1)[0]
    insertions.add_text(len(opening), f' xmlns:{prefix}="{TERMLOOM_NS}"')
    return prefix


def _add_sentences(insertions: Insertions, pieces: Pieces, first: Ints, prefix: str, ours: str) -> None:
    end = np.append(first, len(pieces.offsets) - 1)[1:]
    in_own = pieces.nesting.in_sentence[pieces.node]
    wanted = ~(in_own[pieces.offsets[first]] | in_own[pieces.offsets[end] - 1])
    first, end = first[wanted], end[wanted]
    starts, ends = pieces.fit(first, end)
    whole = starts >= 0
    opening = strings([f"<{prefix}s{ours}>"]).repeat(whole.sum())
    insertions.add_elements(starts[whole], ends[whole], opening, f"</{prefix}s>")
    extents, tags = [], []
    for run in zip(first[~whole].tolist(), end[~whole].tolist(), strict=True):
        found = [extent[:2] for extent in pieces.split(*run)]
        extents += found
        tags += [f"<{prefix}s{part}{ours}>" for part in parts(len(found))]
    starts, ends = np.array(extents, np.int64).reshape(-1, 2).T
    insertions.add_elements(starts, ends, strings(tags), f"</{prefix}s>")
