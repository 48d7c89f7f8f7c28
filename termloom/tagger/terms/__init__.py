"""From tagged tokens to candidates: grammars, variants and headwords."""

from termloom.tagger.terms.finding import find_candidates
from termloom.tagger.terms.forms import count_forms, describe, dictionary_forms
from termloom.tagger.terms.loading import check_grammar, grammar_text
from termloom.tagger.terms.lookup import find_phrase, match_terms
from termloom.tagger.terms.marking import longest_spans
from termloom.tagger.terms.statements import GrammarError

__all__ = [
    "GrammarError",
    "check_grammar",
    "count_forms",
    "describe",
    "dictionary_forms",
    "find_candidates",
    "find_phrase",
    "grammar_text",
    "longest_spans",
    "match_terms",
]
