"""A small English-Spanish memory about wind power. Its sentences are model-written."""

from termloom.corpusbuilder import Source

# English singular and plural, then Spanish, with the articles.
TERMS = [
    ("wind turbine", "wind turbines", "la turbina eólica", "las turbinas eólicas"),
    ("blade", "blades", "la pala", "las palas"),
    ("tower", "towers", "la torre", "las torres"),
    ("gearbox", "gearboxes", "la caja de cambios", "las cajas de cambios"),
    ("brake", "brakes", "el freno", "los frenos"),
    ("control panel", "control panels", "el panel de control", "los paneles de control"),
    ("shaft", "shafts", "el eje", "los ejes"),
    ("bolt", "bolts", "el perno", "los pernos"),
    ("bolt", "bolts", "el tornillo", "los tornillos"),
]
FRAMES = [
    ("The engineer checks the {0}.", "El ingeniero revisa {2}."),
    ("The company sells the {1} every year.", "La empresa vende {3} cada año."),
    ("Never paint the {1}.", "Nunca pinte {3}."),
    ("The storm damaged the {0} yesterday.", "La tormenta dañó {2} ayer."),
    ("We clean the {1} with water.", "Limpiamos {3} con agua."),
]
UNITS = [(one.format(*term), other.format(*term)) for one, other in FRAMES for term in TERMS]
GLOSSARY = {term[0]: term[2].partition(" ")[2] for term in TERMS if term[0] != "bolt"}
BAITS = [*GLOSSARY, "bolt"]


def tmx(units=UNITS, name="wind.tmx"):
    variants = '<tu><tuv xml:lang="en-GB"><seg>{}</seg></tuv><tuv xml:lang="es-ES"><seg>{}</seg></tuv></tu>\n'
    body = "".join(variants.format(*unit) for unit in units)
    return Source(name, f'<tmx version="1.4"><header srclang="en-GB"/><body>\n{body}</body></tmx>'.encode())
