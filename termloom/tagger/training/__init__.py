"""Learning a language from treebanks, raw text, term lists and lexicons."""
