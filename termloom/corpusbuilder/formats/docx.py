"""Word documents: pandoc reads them, after we mend what it would lose or get wrong."""

from lxml import etree

from termloom.corpusbuilder.archives import Archive, resolve
from termloom.corpusbuilder.documents import NOT_A_TEXT, Draft
from termloom.corpusbuilder.nodes import number
from termloom.corpusbuilder.pandoc import read_with_pandoc
from termloom.corpusbuilder.pandoc.marks import Pages, without_marks
from termloom.corpusbuilder.pandoc.office import drop, move_after, report_loss
from termloom.corpusbuilder.pictures import Pictures
from termloom.corpusbuilder.writing import draft
from termloom.errors import TermloomError
from termloom.tei import Element, serialise

_STYLES = "word/styles.xml"
_OFF = ("0", "false", "off")
_MOST_COLUMNS = 63  # in a table, as Word allows
_FRONT_STYLES = ("title", "subtitle", "author", "date", "abstract")


def read(data: bytes) -> Draft:
    archive = Archive(data)
    links = archive.optional_xml("_rels/.rels").iter("{*}Relationship")
    mains = (
        resolve("", link.get("Target", ""))
        for link in links
        if link.get("Type", "").endswith("/officeDocument")
    )
    name = next(mains, "word/document.xml")
    if name.startswith(("xl/", "ppt/")):
        raise TermloomError(NOT_A_TEXT)
    root = archive.xml(name)
    w = str(root.tag).removesuffix("document")  # strict files have their own namespace
    parts = {
        part: archive.optional_xml(part) for part in (_STYLES, "word/footnotes.xml", "word/endnotes.xml")
    }
    parts[name] = root
    for part in parts.values():
        _remove_unseen(part, w)
        _mend_breaks(part, w)
        _square_tables(part, w)
    _free_text_boxes(root, w)
    _style_outline(root, parts[_STYLES], w)
    _rename_styles(parts[_STYLES], w)
    _mark_pages(root, w)
    pictures = Pictures(archive)
    mended = archive.repack({key: serialise(part) for key, part in parts.items()})
    children, _ = read_with_pandoc(
        "docx", mended, lambda address, text: pictures.at(resolve(name, address), text)
    )
    notices = report_loss(without_marks("".join(root.itertext(w + "t", with_tail=False))), children)
    if root.find(f".//{w}altChunk") is not None:
        notices.append("A part that was imported from another file is left out. Save it again in Word.")
    core = archive.optional_xml("docProps/core.xml")
    metadata = {key: core.findtext(f"{{*}}{key}") for key in ("title", "language")}
    metadata |= {"author": core.findtext("{*}creator"), "date": core.findtext("{*}created", "")[:10]}
    return draft(children, metadata, notices)


def _remove_unseen(root: Element, w: str) -> None:
    """Hidden text, deleted rows, and the copy of a drawing that is kept for older programs."""
    hidden = [flag for flag in root.iter(w + "vanish") if flag.get(w + "val") not in _OFF]
    runs = [run for flag in hidden for run in flag.xpath("../parent::*[local-name() = 'r']")]
    unseen = [text for run in runs for text in run.iterchildren(w + "t")]
    unseen += [row for row in root.iter(w + "tr") if row.find(f"{w}trPr/{w}del") is not None]
    unseen += root.iter(w + "moveFrom", w + "rt")
    for choice in root.iter("{*}AlternateContent"):
        if len(choice) > 1 and choice[0].find(f".//{w}txbxContent") is not None:
            unseen += choice[1:]
    for element in unseen:
        drop(element)
    wrappers = (
        w + name
        for name in ("sdt", "sdtContent", "customXml", "smartTag", "fldSimple", "moveTo", "dir", "bdo")
    )
    etree.strip_elements(root, w + "sdtPr", w + "sdtEndPr", w + "customXmlPr", w + "smartTagPr")
    etree.strip_tags(root, *wrappers)  # pandoc skips some of them, with all that they hold


def _mend_breaks(root: Element, w: str) -> None:
    """Pandoc drops these two and fuses the words around them."""
    for element in root.iter(w + "cr", w + "ptab"):
        element.tag = w + ("br" if element.tag == w + "cr" else "tab")


def _square_tables(root: Element, w: str) -> None:
    """Pandoc drops the cells that lie past a table's grid or its first row, so we lengthen those."""
    for grid in list(root.iter(w + "tblGrid")):
        widths = {row: _row_width(row, w) for row in grid.itersiblings(w + "tr")}
        widest = min(max(widths.values(), default=0), _MOST_COLUMNS)
        for _ in range(widest - len(grid.findall(w + "gridCol"))):
            etree.SubElement(grid, w + "gridCol", {w + "w": "1"})
        for row, width in widths.items():
            for _ in range(widest - width):
                etree.SubElement(etree.SubElement(row, w + "tc"), w + "p")


def _row_width(row: Element, w: str) -> int:
    skipped = [number(before.get(w + "val"), 0) for before in row.iterfind(f"{w}trPr/{w}gridBefore")]
    spans = [number(span.get(w + "val")) - 1 for span in row.iterfind(f"{w}tc/{w}tcPr/{w}gridSpan")]
    return sum(skipped) + sum(spans) + len(row.findall(w + "tc"))


def _style_outline(root: Element, styles: Element, w: str) -> None:
    """Give a heading's style to each paragraph that has a level of its own in the outline."""
    levels = set()
    for outline in root.iterfind(f".//{w}p/{w}pPr/{w}outlineLvl"):
        level, properties = number(outline.get(w + "val"), 9) + 1, outline.getparent()
        if level < 10 and properties is not None:
            etree.strip_elements(properties, w + "pStyle")
            etree.SubElement(properties, w + "pStyle", {w + "val": f"outline-{level}"})
            levels.add(level)
    for level in levels:
        style = etree.SubElement(
            styles, w + "style", {w + "type": "paragraph", w + "styleId": f"outline-{level}"}
        )
        etree.SubElement(style, w + "name", {w + "val": f"heading {level}"})


def _free_text_boxes(root: Element, w: str) -> None:
    for box in reversed(list(root.iter(w + "txbxContent"))):
        paragraph = next(box.iterancestors(w + "p"), None)
        if paragraph is not None and next(box.iterancestors(w + "del"), None) is None:
            move_after(paragraph, list(box))
        drop(box)


def _rename_styles(styles: Element, w: str) -> None:
    """Pandoc knows headings only by their styles' names, and takes front matter out of the text."""
    for style in styles.iterchildren(w + "style"):
        name, outline = style.find(w + "name"), style.find(f"{w}pPr/{w}outlineLvl")
        if name is None:
            continue
        old = name.get(w + "val", "").lower()
        level = 10 if outline is None else number(outline.get(w + "val"), 9) + 1  # 10 is body text
        if old in _FRONT_STYLES:
            name.set(w + "val", "heading 1" if old == "title" else f"{old} text")
            etree.strip_elements(style, w + "basedOn")
        elif level < 10:
            name.set(w + "val", f"heading {level}")


def _mark_pages(root: Element, w: str) -> None:
    """Write page breaks as text, which pandoc keeps."""
    pages = Pages(are_known=root.find(f".//{w}lastRenderedPageBreak") is not None)
    for row in root.iter(w + "tr"):
        for repeated in row.findall(f".//{w}lastRenderedPageBreak")[1:]:  # each cell records the same break
            drop(repeated)
    for flag in [] if pages.are_known else root.findall(f".//{w}p/{w}pPr/{w}pageBreakBefore"):
        if flag.get(w + "val") not in _OFF:
            for text in flag.xpath("../../*[local-name() = 'r'][1]/*[local-name() = 't'][1]"):
                text.addprevious(etree.Element(w + "br", {w + "type": "page"}))
    first = root.find(f".//{w}t")
    if pages.are_known and first is not None:
        first.text = pages.turn() + (first.text or "")
    has_text = False  # on this page: a break that the author asked for is recorded again where it took effect
    for element in list(root.iter(w + "t", w + "br", w + "lastRenderedPageBreak")):
        if element.tag == w + "t":
            has_text = True
        elif element.get(w + "type") == "page" or (element.tag != w + "br" and has_text):
            element.text = (" " if element.tag == w + "br" else "") + pages.turn()
            element.tag, has_text = w + "t", False
            element.attrib.clear()
