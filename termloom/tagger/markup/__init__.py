"""From TEI to running text (`reading`), and from tokens and terms back into the same TEI (`tagging`)."""
