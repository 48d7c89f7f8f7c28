"""What each TEI element means for reading and tagging. The sets follow the content models of tei_all."""

from typing import Final

from termloom.tagger.tokens import Flag


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


TOKENS: Final = _names("w pc")

# Milestones that fall between words, unless they say break="no".
BREAKS: Final = _names("lb pb cb gb")

# They interrupt a sentence without ending it, and are read after the block that holds them.
ASIDES: Final = _names("note noteGrp figure index floatingText")

# Not read, and the text on both sides runs on.
SILENT: Final = _names(
    "addSpan alt altGrp am anchor certainty damageSpan del delSpan fLib fs fvLib fw interp interpGrp join "
    "joinGrp link linkGrp listTranspose metamark milestone precision ptr redo respons rt shift span spanGrp "
    "substJoin surplus timeline undo wit witDetail"
)

# Not read, but they part the words on both sides.
GAPS: Final = _names(
    "binaryObject caesura ellipsis gap graphic incident kinesic media notatedMusic pause space vocal"
)

# Not read, and they end a block.
UNREAD: Final = _names("teiHeader standOff facsimile fsdDecl figDesc desc xenoData")

# Of an element's alternatives, the first of these is read; failing that, its first child.
READINGS: Final = {
    "choice": ("corr", "reg", "expan"),
    "app": ("lem", "rdg", "rdgGrp"),
    "rdgGrp": ("lem", "rdg"),
}

# What `w` may hold besides text.
IN_WORD: Final = (
    _names("abbr add app c choice corr damage ex expan g handShift hi m mod orig q reg restore retrace rhyme")
    | _names("secl seg sic subst supplied unclear writing note noteGrp figure index")
    | (TOKENS | BREAKS | SILENT | GAPS) - _names("ptr binaryObject graphic media")
)

# What a sentence runs through. Every other TEI element is a block.
INLINE: Final = IN_WORD - ASIDES | _names(
    "addName affiliation att bloc catchwords cl code country date depth dim distinct district email emph "
    "eventName foreign forename formula genName geo geogFeat geogName gi gloss height heraldry ident idno "
    "lang lem locus material measure mentioned name nameLink num oRef objectName objectType offset orgName "
    "origDate origPlace pRef persName persPronouns phr placeName quote rb rdg rdgGrp ref region roleName rs "
    "ruby said secFol settlement signatures soCalled stamp surname tag term time title unit val watermark "
    "width a b em i strong sub sup"  # the last are HTML's, which stray into invalid TEI
)

# Each is a word of its own, even where nothing stands between it and the next.
WHOLE_WORDS: Final = _names("addName forename genName nameLink q roleName said surname")

# They hold elements and no text, so each child is a block.
CONTAINERS: Final = _names(
    "TEI text front body back group div div1 div2 div3 div4 div5 div6 div7 address analytic argument "
    "biblStruct castList cit dimensions entry epigraph epilogue event figure imprint index keywords lg list "
    "listRef location locusGrp monogr msIdentifier msItem nym org performance person personGrp place "
    "postscript prologue relatedItem respStmt row set sourceDoc sp surface table titlePage"
)

# Inline, but they hold elements only: nothing of ours may be their child.
WRAPPERS: Final = _names("app choice rdgGrp ruby subst")

# They hold text but may not hold `s`, `w` or `term`. Their words are counted, and marked from outside.
OPAQUE: Final = _names(
    "w pc c m g ex authority code collection depth dim egXML formula funder geo height ident idno "
    "institution line locus measureGrp meeting msName oRef pRef postBox postCode principal repository resp "
    "series sponsor tag val width witness zone"
)

ZONES: Final = {
    name: flag
    for flag, names in {
        Flag.HEADING: "head titlePart",
        Flag.EMPHASIS: "hi emph mentioned soCalled distinct b em i strong",
        Flag.INDEX: "term index keywords",
        Flag.LIST: "list",
        Flag.TABLE: "table",
        Flag.NOTE: "note",
        Flag.LINK: "ref a",
        Flag.CODE: "code eg egXML ident gi att tag val",
        Flag.FORMULA: "formula",
        Flag.BIBLIOGRAPHY: "bibl biblStruct biblFull listBibl",
        Flag.FOREIGN: "foreign",
    }.items()
    for name in names.split()
}

# Values of `type` that mark a division or a list as a zone.
TYPED_ZONES: Final = {
    "bibliography": Flag.BIBLIOGRAPHY,
    "references": Flag.BIBLIOGRAPHY,
    "index": Flag.INDEX,
    "keywords": Flag.INDEX,
    "code": Flag.CODE,
}
