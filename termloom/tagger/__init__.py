"""Analysis, grammars, measures, ranking and tagging in place."""
