"""Model-written documents in the tagger's markup, with the corners of XML in them, and queries on them."""


def _words(text):
    tokens = [token.split("/") for token in text.split()]
    return " ".join(
        f'<w lemma="{word.lower().removesuffix("s")}" pos="{pos}">{word}</w>' for word, pos in tokens
    )


def _term(key, n, content, more=""):
    return f'<term key="{key}" n="{n}" cert="0.{n}" tl:cvalue="{n * 1.5}"{more}>{content}</term>'


def tei(body, title="Untitled", language="en", after=""):
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<TEI xmlns="http://www.tei-c.org/ns/1.0" xmlns:tl="urn:termloom">\n'
        f"<teiHeader><fileDesc><titleStmt><title>{title}</title></titleStmt></fileDesc></teiHeader>\n"
        f'<text xml:lang="{language}"><body>{body}</body></text>{after}</TEI>\n'
    )


TURBINE = _term("wind turbine", 40, _words("wind/NOUN turbines/NOUN"), ' subtype="accepted"')
OFFSHORE = _term("offshore wind turbine", 12, f"{_words('Offshore/ADJ')} {TURBINE}")
BLADE = _term("blade", 9, _words("blades/NOUN"))
HAIZE = _term("haize-errota", 100, _words("haize-errotak/NOUN"))
STOP = "<pc>.</pc>"

DOCUMENTS = [
    tei(
        f"<div><head><s>{OFFSHORE}</s></head>"
        f"<p><s>{TURBINE} {_words('have/VERB long/ADJ')} {BLADE}{STOP}</s> <s>{BLADE} {_words('erode/VERB')}</s></p>"
        f'<div n="2"><head><s>{BLADE}</s></head><!-- a <draft> --><p rend="a &gt; b &amp; &quot;c&quot;">'
        f'<s><hi rend="bold">{_words("Salt/NOUN")}</hi> <w lemma="&amp;" pos="CCONJ">&amp;</w> <lb/>'
        f"{_words('rain/NOUN')}<note><s>{_words('See/VERB')} {TURBINE}</s></note></s></p></div></div>",
        "Wind &amp; salt",
        after='<standOff><spanGrp type="terms"><span from="#a" to="#b" key="rain"/></spanGrp></standOff>',
    ),
    tei(
        f"<p><s>{HAIZE} {_words('handiak/ADJ dira/AUX')}{STOP}</s></p><?page 7?>"
        f"<list><item><s>{HAIZE}</s></item><item><s>{_words('𝒳/SYM Ђак/NOUN tuirbín/NOUN')}</s></item></list>"
        '<p><formula><math xmlns="http://www.w3.org/1998/Math/MathML"><mi>x</mi><p xmlns="">bare</p></math>'
        "</formula><![CDATA[1 < 2]]> and&#13;more</p>",
        "Haizea",
        "eu",
    ),
    tei("<p/>", "Empty").replace("<TEI ", "<!-- before --><TEI "),
    tei(
        f"<table><row><cell><s>{BLADE}</s></cell><cell><s>{_words('40/NUM')}</s></cell></row>"
        f"<row><cell><s>{OFFSHORE} {_words('turn/VERB')}{STOP}</s></cell><cell/></row></table>"
        '<p xmlns:t="http://www.tei-c.org/ns/1.0"><t:name xml:id="a">Cork</t:name></p>',
        "Table",
    ),
]

# The index must answer these without showing Saxon a document.
INDEXED = """
//term
//tei:term
//head//term
/
/TEI
TEI/text/body/*
/TEI/text/body/div/div/head
//div//div
//term/term
//term/..
//term/ancestor::div
//w/ancestor-or-self::*[@key]
//term/ancestor::*[2]
//head/following-sibling::p
//term/preceding-sibling::w
//w[@pos = 'ADJ']/following-sibling::*[1][self::term]
//pc/preceding-sibling::*[position() <= 2]
//note/following::*
//note/preceding::term
//head/following::w[2]
//s/w[1]
//w[1]
//s/*[last()]
//s/*[last() - 1]
//s/descendant::w[position() = 2 to 3]
//row[2]/cell[position() > 1]
//s[w][2]
//s[2][w]
(//term)[1]
(//term)[last()]
(//w)[position() < 5]
subsequence(//w, 18, 9)
head(//cell)
//term[@key = 'wind turbine']
//term[@key = ('blade', 'haize-errota')]
//term[@subtype != 'rejected']
//term[not(@subtype = 'accepted')]
//term[@n > 9]
//term[@n > '20']
//term[12 >= @n]
//term[@tl:cvalue >= 18 and @cert < 0.4]
//term[@subtype or term]
//term[starts-with(@key, 'wind')]
//w[ends-with(., 's')]
//s[contains(., 'long blades')]
//term[. = 'wind turbines']
//w[text() = '&']
//w[@lemma = "&"]
//p[@rend = 'a > b & "c"']
//w[matches(@lemma, '^t.+[en]$')]
//w[lower-case(.) = 'ђак']
//w[string-length() = 1]
//term[number(@n) mod 2 = 0]
//s[.//term/@key = 'blade' and .//term/@key = 'wind turbine']
//s[w = 'erode']
//s[count(.//w) > 3]
//term[not(ancestor::term)]
//term[following-sibling::*[1][self::pc]]
//term[/TEI/text/@xml:lang = 'eu']
//text[@xml:lang = 'en']//term/@key
//@rend
//head | //cell
//term except //term//term
//s intersect //p/*
//(head | item)//w
//*:mi
//Q{}p
//Q{http://www.w3.org/1998/Math/MathML}*
//name/@xml:id
//p/text()
//p/node()
//term[ancestor-or-self::term[@key = 'blade']]
//w[.//following::term[@key = 'blade']]
//s/node()[position() < 3]/@pos
//comment()
//processing-instruction()
//span/@key
//title/string()
count(//term)
count(//node())
count(//nothing)
count(//term) div count(//text)
exists(//table), empty(//table)
distinct-values(//term/@key)
distinct-values(//term)
count(distinct-values(//w/@lemma))
sort(distinct-values(//w/@pos))
sum(//term/@n)
max(//term/@tl:cvalue)
string-join(//title, '; ')
(//cell)[1], 'then', (//title)[2]
""".strip().splitlines()

OTHERS = """
//term[@key = ../@key or @n = following::term/@n]
//s[sum(term/@n) > 40]
//term ! concat(@key, ':', count(w))
//head/normalize-space()
//term ! [@key, @n]
//text ! map { 'words': count(.//w), 'language': @xml:lang }
for $s in //s[term] return $s/term[1]/@key
for $key in distinct-values(//term/@key) return [$key, count(//term[@key = $key])]
let $terms := //term return $terms[position() mod 5 = 0]
some $w in //w satisfies $w = 'Ђак'
every $t in //term satisfies $t/w
if (//table) then 'tables' else 'none'
sort(//term, (), function($t) { -number($t/@n) })[1]
reverse(//title)
(//term)[3] << (//term)[last()]
(//term ! position())[last()]
//w[position() = last() or @pos = 'ADJ']
//s[not(w)]/name(..)
distinct-values(//* ! local-name()) => count()
avg(//s ! count(.//w)[. = 4])
outermost(//term)
//term[1]/preceding::w[1]
//p/string()[contains(., '<')]
fold-left(//term/@n, 0, function($sum as xs:double, $n) as xs:double { $sum + $n })
analyze-string((//title)[1], 's')/*
//element(hi)/@*
'a & b' || " ""c"" ", 1 + 2 * 3, 1e3, xs:date('2020-02-29')
""".strip().splitlines()
