"""Raw text as more examples, tagged where several networks agree."""

from collections.abc import Sequence

import numpy as np

from termloom.tagger.analysis.network import Network
from termloom.tagger.analysis.tagging import predict_tags
from termloom.tagger.analysis.words import Words
from termloom.tagger.training.materials import Example, Token
from termloom.tagger.training.raw import RawText
from termloom.tagger.training.treebank import upos_of

_SHORTEST = 7  # tokens; in less context the teachers agree only by sharing a bias
_TOKENS_A_ROUND = 80_000


def taught_examples(teachers: Sequence[Network], raw: RawText, words: Words, source: int) -> list[Example]:
    """`words` are those of the raw text. The teachers learned from the same examples, so share their tags."""
    ours, names = np.zeros(len(raw), bool), teachers[0].marked_tags
    tags = np.stack(
        [predict_tags(teacher, words, raw.word, raw.sentence_start, ours) for teacher in teachers]
    )
    upos = np.array([upos_of(name) for name in names])[tags]  # [teachers, tokens]
    agreed = (upos == upos[0]).all(axis=0)
    triples = zip(raw.word.tolist(), tags[0].tolist(), agreed.tolist(), strict=True)
    tokens = [Token(raw.written[word], "", names[tag] if sure else "") for word, tag, sure in triples]
    weight = min(1, _TOKENS_A_ROUND / len(raw))
    spans = (span for span in raw.sentences() if span.stop - span.start >= _SHORTEST)
    return [Example(tokens[span], source, weight=weight, invented=True) for span in spans]
