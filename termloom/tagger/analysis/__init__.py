"""From running text to tokens, sentences, tags and lemmas, on arrays."""
