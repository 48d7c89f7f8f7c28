"""XPath 3.1 over a sequence of TEI documents: the language, and the embedded back end.

`parser` reads a query into a `tree`, `rules` checks it, and an engine runs the text that `tree.write` makes
of it. So no engine sees anything that was not checked. `embedded` splits the work between the columnar
`index` and `saxon`.
"""
