"""OpenDocument text. Pandoc skips every element that it does not know, so we first rewrite those."""

from lxml import etree

from termloom.corpusbuilder.archives import Archive, resolve
from termloom.corpusbuilder.documents import LOCKED, NOT_A_TEXT, Draft
from termloom.corpusbuilder.formulas import formula
from termloom.corpusbuilder.nodes import text_of
from termloom.corpusbuilder.pandoc import read_with_pandoc
from termloom.corpusbuilder.pandoc.marks import Pages, mark, without_marks
from termloom.corpusbuilder.pandoc.office import drop, move_after, report_loss, unwrap
from termloom.corpusbuilder.pictures import Pictures
from termloom.corpusbuilder.writing import draft
from termloom.errors import TermloomError
from termloom.tei import Element, local_name, serialise

TEXT, STYLE, TABLE, DRAW, OFFICE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("text", "style", "table", "drawing", "office")
)
_HREF = "{http://www.w3.org/1999/xlink}href"
_BREAK_BEFORE = "{urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0}break-before"
_KNOWN = frozenset(
    {"p", "h", "span", "a", "s", "tab", "line-break", "list", "list-item", "note", "note-body"}
)
_UNSEEN = frozenset({"tracked-changes", "note-citation", "ruby-text", "number", "script", "hidden-text"})
_ROLES = dict.fromkeys(["Caption", "TableCaption", "FigureCaption"], "caption")
_ROLES |= {"Preformatted_20_Text": "eg", "Title": "title"}


def read(data: bytes) -> Draft:
    archive = Archive(data)
    if archive.xml("META-INF/manifest.xml").find(".//{*}encryption-data") is not None:
        raise TermloomError(LOCKED)
    content = archive.xml("content.xml")
    body = content.find(f"{OFFICE}body/{OFFICE}text")
    if body is None:
        raise TermloomError(NOT_A_TEXT)
    roots = (archive.optional_xml("styles.xml"), content)
    styles = {style.get(STYLE + "name"): style for root in roots for style in root.iter(STYLE + "style")}
    _remove_unseen(body)
    _mark_formulas(body, archive)
    _free_text_boxes(body)
    _mark_paragraphs(body, styles)
    _simplify(body)
    mended = archive.repack({"content.xml": serialise(content)})
    children, _ = read_with_pandoc("odt", mended, Pictures(archive).at)
    meta = archive.optional_xml("meta.xml")
    metadata = {key: meta.findtext(f"*/{{*}}{key}") for key in ("title", "language")}
    metadata["author"] = meta.findtext("*/{*}initial-creator") or meta.findtext("*/{*}creator")
    metadata["date"] = meta.findtext("*/{*}creation-date", "")[:10]
    return draft(children, metadata, report_loss(without_marks("".join(body.itertext())), children))


def _remove_unseen(body: Element) -> None:
    for element in list(body.iter(TEXT + "*", OFFICE + "annotation", OFFICE + "forms")):
        name = local_name(element)
        is_template = name.endswith(("-source", "-decls"))
        if (
            name in _UNSEEN
            or is_template
            or element.get(TEXT + "display") == "none"
            or OFFICE in str(element.tag)
        ):
            drop(element)


def _mark_formulas(body: Element, archive: Archive) -> None:
    """Each formula is a document of its own in the archive."""
    for frame in body.findall(f".//{DRAW}object/.."):
        folder = next(frame.iter(DRAW + "object")).get(_HREF, "")
        part = archive.optional_xml(resolve("", f"{folder}/content.xml")) if folder else frame
        for math in part.xpath("(descendant-or-self::*[local-name() = 'math'])[1]"):
            drop(frame, mark("formula", text_of(formula(math))))


def _free_text_boxes(body: Element) -> None:
    for box in reversed(list(body.iter(DRAW + "*"))):
        blocks = list(box.iterchildren(TEXT + "*", TABLE + "table"))
        anchors = box.xpath("ancestor-or-self::*[namespace-uri() = $draw]", draw=DRAW[1:-1])
        if blocks and local_name(box) != "image":
            move_after(next(box.iterancestors(TEXT + "p", TEXT + "h"), anchors[0]), blocks)


def _mark_paragraphs(body: Element, styles: dict[str | None, Element]) -> None:
    """Write page breaks and the roles of paragraphs as text, which pandoc keeps."""
    pages = Pages(are_known=body.find(f".//{TEXT}soft-page-break") is not None)
    pending = pages.turn() if pages.are_known else ""
    for element in list(body.iter(TEXT + "p", TEXT + "h", TEXT + "soft-page-break")):
        if element.tag == TEXT + "soft-page-break":
            is_between_rows = not _is_within(element, TEXT + "p", TEXT + "h")
            pending += pages.turn() if is_between_rows else ""
            drop(element, "" if is_between_rows else pages.turn())
            continue
        name, role = element.get(TEXT + "style-name"), ""
        if name in styles and styles[name].find(f"*[@{_BREAK_BEFORE}='page']") is not None:
            pending += pages.turn()
        for _ in range(5):  # up through the styles that it is based on
            role = role or _ROLES.get(name or "", "")
            name = (
                styles[name].get(STYLE + "parent-style-name")
                if name in styles and name != "Subtitle"
                else None
            )
        if role == "title":
            element.tag = TEXT + "h"
            element.set(TEXT + "outline-level", "1")
        elif role:
            pending += mark(role)
            if role == "caption" and (frame := element.find(f".//{DRAW}frame")) is not None:
                drop(frame)  # the picture stands in its own caption
                frame.tail = None
                element.addprevious(picture := etree.Element(TEXT + "p"))
                picture.append(frame)
            element.attrib.pop(TEXT + "style-name")
        element.text, pending = pending + (element.text or ""), ""


def _is_within(element: Element, *tags: str) -> bool:
    return next(element.iterancestors(*tags), None) is not None


def _simplify(body: Element) -> None:
    """Leave only elements that pandoc knows. Fields, indexes and sections give up their content."""
    for element in list(body.iter(TEXT + "*")):
        name = local_name(element)
        if name in ("bookmark", "bookmark-start", "reference-mark", "reference-mark-start"):
            drop(element, mark("anchor", element.get(TEXT + "name", "")))
        elif name == "alphabetical-index-mark":
            drop(element, mark("index", element.get(TEXT + "string-value", "")))
        elif name == "list-header":
            element.tag = TEXT + "list-item"
        elif name in ("bookmark-ref", "reference-ref"):
            element.tag = TEXT + "a"
            element.set(_HREF, "#" + element.get(TEXT + "ref-name", ""))
    unknown = [element for element in body.iter(TEXT + "*") if local_name(element) not in _KNOWN]
    # Numbered headings are written as the items of a list.
    outlines = {
        up for head in body.iter(TEXT + "h") for up in head.iterancestors(TEXT + "list", TEXT + "list-item")
    }
    # In a cell, a list or a note, pandoc reads neither tables nor headings; in a note, not even lists.
    holders = (TABLE + "table-cell", TEXT + "list-item", TEXT + "note-body")
    for head in [head for head in body.iter(TEXT + "h") if _is_within(head, holders[0], holders[2])]:
        head.tag = TEXT + "p"
    unknown += [e for e in body.iter(TEXT + "list", TEXT + "list-item") if _is_within(e, TEXT + "note-body")]
    inner = [table for table in body.iter(TABLE + "table") if _is_within(table, *holders)]
    unknown += [part for table in inner for part in table.iter(TABLE + "*")]
    unwrap(
        body, [*unknown, *outlines, *body.iter(TABLE + "table-rows", TABLE + "table-row-group", DRAW + "a")]
    )
