"""The analysed documents in CoNLL-U, with Term=B and Term=I on the longest terms that were not rejected."""

import re
from typing import IO

import numpy as np

from termloom.arrays import Ints
from termloom.tagger.analysis.tagging import with_lemmas_in_own_script
from termloom.tagger.conllu import sentences_of, write_conllu
from termloom.tagger.markup.crossing import keep_nested
from termloom.tagger.markup.labels import Terms
from termloom.workspace.exports.request import Request

_SENTENCE_ID = re.compile("^# sent_id = ")


def write(request: Request, stream: IO[bytes]) -> None:
    snapshot = request.corpus.tagged.snapshot()
    for info in request.documents():
        if not (stamper := snapshot.stamper(info)):
            continue
        language = stamper.extraction.language
        analysis = request.corpus.documents.analysis(info.id, language)
        tokens = with_lemmas_in_own_script(analysis.tokens, language.spelling)
        sentences = sentences_of(tokens)
        for sentence in sentences:
            # An id must be the only one of its kind in the whole file.
            sentence.comments = [_SENTENCE_ID.sub(f"\\g<0>d{info.id}-", each) for each in sentence.comments]
        if sentences:
            described = {
                "newdoc id": f"d{info.id}",
                "name": " ".join(info.name.split()),
                "language": info.language,
            }
            sentences[0].comments[:0] = [f"# {key} = {value}" for key, value in described.items()]
        stream.write("".join(write_conllu(tokens, _outermost(stamper.terms(info.id)), sentences)).encode())


def _outermost(terms: Terms) -> tuple[Ints, Ints]:
    """The start and size of the terms that lie inside no other."""
    wanted = np.array([label.status != "rejected" for label in terms.labels], bool)[terms.label]
    first, end = terms.first[wanted], terms.end[wanted]
    kept = keep_nested(first, end, terms.score[wanted])
    order = np.lexsort((-end[kept], first[kept]))
    first, end = first[kept][order], end[kept][order]
    outer = first >= np.maximum.accumulate(np.append(0, end))[:-1]
    return first[outer], (end - first)[outer]
