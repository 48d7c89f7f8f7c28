"""Small files in each format, and ways to look at what they become."""

import io
import zipfile
from contextlib import contextmanager
from unittest import mock

from termloom.corpusbuilder import Document, Failure, Source, convert_all, isolation
from termloom.corpusbuilder.formats import read_as
from termloom.tagger.markup.reading import read_text
from termloom.tei import NAMESPACES, parse_xml

PNG = b"\x89PNG\r\n\x1a\n" + bytes(20)


@contextmanager
def in_this_process():
    """Spare a test the start of the helper process."""
    with mock.patch.object(isolation.Converter, "read_as", lambda _, *arguments: read_as(*arguments)):
        yield


def results(name, data, language="en"):
    with in_this_process():
        return list(convert_all([Source(name, data.encode() if isinstance(data, str) else data)], language))


def convert(name, data, language="en"):
    [document] = results(name, data, language)
    assert isinstance(document, Document), document
    return document


def refusal(name, data):
    [failure] = results(name, data)
    assert isinstance(failure, Failure)
    return failure.message


def blocks(document):
    """The running text, as the tagger reads it."""
    return [" ".join(block.split()) for block in read_text(document.tei).string.split("\n") if block.strip()]


def find(document, path):
    """The text of each hit of an XPath below `text`, in which TEI's prefix is t."""
    hits = parse_xml(document.tei).xpath(f"t:text{path}", namespaces={"t": NAMESPACES["tei"]})
    return [" ".join((hit if isinstance(hit, str) else "".join(hit.itertext())).split()) for hit in hits]


def zipped(members, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return packed.getvalue()


_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006"
_WORD = (
    f'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:r="{_OFFICE}/relationships" '
    f'xmlns:m="{_OFFICE}/math" xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" '
    'xmlns:v="urn:schemas-microsoft-com:vml" xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" '
    'xmlns:wps="http://schemas.microsoft.com/office/word/2010/wordprocessingShape"'
)


def _relationships(*links):
    entries = (
        f'<Relationship Id="{key}" Type="{_OFFICE}/relationships/{kind}" Target="{to}"/>'
        for key, kind, to in links
    )
    namespace = "http://schemas.openxmlformats.org/package/2006/relationships"
    return f'<Relationships xmlns="{namespace}">{"".join(entries)}</Relationships>'


def docx(body, footnote="", styles=()):
    """Link `r1` leads to example.org/body from the text, and to example.org/a from the note."""
    definitions = "".join(
        f'<w:style w:type="paragraph" w:styleId="{s}"><w:name w:val="{s}"/></w:style>' for s in styles
    )
    return zipped(
        {
            "[Content_Types].xml": "<Types/>",
            "_rels/.rels": _relationships(("r1", "officeDocument", "word/document.xml")),
            "word/document.xml": f"<w:document {_WORD}><w:body>{body}</w:body></w:document>",
            "word/styles.xml": f"<w:styles {_WORD}>{definitions}</w:styles>",
            "word/footnotes.xml": f'<w:footnotes {_WORD}><w:footnote w:id="2">{footnote}</w:footnote></w:footnotes>',
            "word/_rels/document.xml.rels": _relationships(
                ("r1", "hyperlink", "http://example.org/body"), ("r2", "image", "media/a.png")
            ),
            "word/_rels/footnotes.xml.rels": _relationships(("r1", "hyperlink", "http://example.org/a")),
            "word/media/a.png": PNG,
        }
    )


def odt(body, styles="", manifest=""):
    names = {"office": "office", "text": "text", "table": "table", "draw": "drawing", "style": "style"}
    names |= {"fo": "xsl-fo-compatible", "manifest": "manifest", "svg": "svg-compatible"}
    spaces = " ".join(
        f'xmlns:{key}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for key, name in names.items()
    )
    spaces += ' xmlns:xlink="http://www.w3.org/1999/xlink"'
    return zipped(
        {
            "META-INF/manifest.xml": f"<manifest:manifest {spaces}>{manifest}</manifest:manifest>",
            "styles.xml": f"<office:document-styles {spaces}><office:styles/></office:document-styles>",
            "content.xml": f"<office:document-content {spaces}><office:automatic-styles>{styles}"
            f"</office:automatic-styles><office:body><office:text>{body}</office:text></office:body>"
            "</office:document-content>",
            "Pictures/a.png": PNG,
        }
    )


def epub(*pages, extra=None):
    """Every page after the first is outside the linear order, as pages of notes often are."""
    items = "".join(
        f'<item id="p{n}" href="p{n}.xhtml" media-type="application/xhtml+xml"/>' for n in range(len(pages))
    )
    spine = "".join(f'<itemref idref="p{n}" linear="{"no" if n else "yes"}"/>' for n in range(len(pages)))
    start = '<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops"><body>'
    return zipped(
        {
            "META-INF/container.xml": '<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container"><rootfiles>'
            '<rootfile full-path="book/content.opf"/></rootfiles></container>',
            "book/content.opf": '<package xmlns="http://www.idpf.org/2007/opf" version="3.0">'
            '<metadata xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>Wind</dc:title></metadata>'
            f"<manifest>{items}</manifest><spine>{spine}</spine></package>",
            "book/a.png": PNG,
            **{f"book/p{n}.xhtml": f"{start}{page}</body></html>" for n, page in enumerate(pages)},
            **(extra or {}),
        }
    )


def pdf(*pages, drawing=""):
    """Each page is a list of (x, y from the top, text), or with a size and a font (R, B or C) after that."""
    fonts = {"R": "Times-Roman", "B": "Times-Bold", "C": "Courier"}
    resources = " ".join(
        f"/{key} <</Type/Font/Subtype/Type1/BaseFont/{name}/Encoding/WinAnsiEncoding>>"
        for key, name in fonts.items()
    )
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
    for lines in pages:
        drawn = [(*line, *(10, "R")[len(line) - 3 :]) for line in lines]
        stream = drawing + "\n".join(
            f"BT /{font} {size} Tf {x} {800 - y} Td ({text}) Tj ET" for x, y, text, size, font in drawn
        )
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 500 800]"
            f"/Resources<</Font<<{resources}>>>>/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
        ]
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF".encode("cp1252")
