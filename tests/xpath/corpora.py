"""A small model-written corpus, with every candidate tagged so that no test depends on the ranker."""

from termloom.corpusbuilder import Source


def _source(name, body):
    header = f"<teiHeader><fileDesc><titleStmt><title>{name}</title></titleStmt></fileDesc></teiHeader>"
    xml = f'<TEI xmlns="http://www.tei-c.org/ns/1.0">{header}<text><body>{body}</body></text></TEI>'
    return Source(f"{name}.xml", xml.encode())


TURBINES = _source(
    "turbines",
    "<div><head>The wind turbine</head>\n"
    "<p>Salt &amp; rain wear the wind turbines<note>The gearbox is sealed.</note> down over the years.</p>\n"
    "<p>The crew checks the <hi>long rotor</hi> blade in spring.</p></div>",
)
FARMS = _source(
    "farms",
    "<div><head>The substation</head>\n<p>A cable joins each wind turbine to the substation.</p>\n"
    "<list><item>=1+1 is &lt;b&gt;text&lt;/b&gt; here.</item></list></div>",
)
LATER = _source("later", "<p>The inspector climbs the wind turbine.</p>")


def fill(workspace):
    corpus = workspace.create_corpus("wind")
    corpus.change_settings(tag_all=True)
    assert not corpus.add([TURBINES, FARMS], "en").failures
    return corpus
