"""The sentences that show a term best: whole, of middling length, plain, and able to stand alone."""

import numpy as np

from termloom.arrays import Bools, Floats, offsets_of, ranges
from termloom.tagger.tokens import Flag
from termloom.workspace.reader.spans import Spans
from termloom.workspace.reader.survey import survey_of

SAMPLE = 1_000
BEST_LENGTH = 20  # tokens
LONGEST = 80
NOT_PROSE = Flag.HEADING | Flag.TABLE | Flag.CODE | Flag.FORMULA | Flag.BIBLIOGRAPHY | Flag.FOREIGN


def best_sentences(spans: Spans, most: int) -> Spans:
    """One span for each of the best sentences, no two of them with the same words."""
    spans = spans.sample(SAMPLE)
    if not len(spans):
        return spans
    first, last = survey_of(spans.extraction).sentences(spans.start)
    chosen: dict[bytes, int] = {}
    for span in np.argsort(-_merit(spans), kind="stable").tolist():
        chosen.setdefault(spans.extraction.tokens.word[first[span] : last[span]].tobytes(), span)
        if len(chosen) == most:
            break
    return spans[np.array(list(chosen.values()))]


def _merit(spans: Spans) -> Floats:
    """[spans]"""
    survey, tokens = survey_of(spans.extraction), spans.extraction.tokens
    first, last = survey.sentences(spans.start)
    length = np.minimum(last - first, LONGEST)
    inside = ranges(first, length)  # the sentences' tokens, end to end
    tags = tokens.tag[inside]

    def share(chosen: Bools) -> Floats:
        return np.add.reduceat(chosen, offsets_of(length)[:-1], dtype=np.int32) / length

    opens = np.array([tokens.words[word][:1].islower() for word in tokens.word[first].tolist()])
    closes = np.array(
        [tokens.words[word] in (".", "!", "。", "।") for word in tokens.word[last - 1].tolist()]
    )
    return (
        2.0 * closes
        - 1.0 * opens
        + 2.0 * (share(survey.tags_of("VERB", "AUX")[tags]) > 0)
        - 1.5 * np.abs(np.log((last - first) / BEST_LENGTH))
        - 4.0 * share(survey.tags_of("PUNCT", "SYM", "NUM", "X", "PROPN")[tags])
        - 3.0 * share(survey.lemma_counts[tokens.lemma[inside]] == 1)
        - 3.0 * share((tokens.flags[inside] & NOT_PROSE) != 0)
        - 1.0 * survey.tags_of("PRON", "CCONJ", "ADV")[tokens.tag[first]]  # it leans on the sentence before
        - 0.7 * (spans.start - first) / (last - first)
    )
