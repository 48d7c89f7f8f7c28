"""One file's analysis as CoNLL-U."""

import re
from collections.abc import Iterator
from pathlib import Path

from termloom.decoding import decode
from termloom.tagger import conllu
from termloom.tagger.analysis.tagging import with_lemmas_in_own_script
from termloom.tagger.terms import longest_spans
from termloom.workspace import Workspace
from termloom.workspace.languages.reading import read_file, read_texts

_CONLLU_START = re.compile(rb"(?:\xef\xbb\xbf)?(?:#[^\n]*\n|\s)*+1(?:-\d)?(?:\t[^\t\n]+){9}(?:\r?\n|$)")


def analyse_file(workspace: Workspace, path: Path, code: str) -> Iterator[str]:
    """Each sentence, with its longest terms marked. Of CoNLL-U, the tokens stay and the rest is predicted."""
    language = workspace.language(code)
    name, data = read_file(path)
    sentences = None
    if name.lower().endswith((".conllu", ".conll")) or _CONLLU_START.match(data):
        sentences = conllu.read_conllu(decode(data), name)
        texts = [conllu.text_of(sentences)]
    else:
        texts = read_texts([path], language.code)
    tokens = language.tokens(texts)
    terms = longest_spans(tokens, language)
    return conllu.write_conllu(with_lemmas_in_own_script(tokens, language.spelling), terms, sentences)
