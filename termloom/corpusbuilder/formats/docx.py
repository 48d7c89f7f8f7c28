"""Word documents: pandoc reads them, after we mend what it would lose or get wrong."""

from lxml import etree

from termloom.corpusbuilder.archives import Archive, resolve
from termloom.corpusbuilder.documents import Draft
from termloom.corpusbuilder.pandoc import read_with_pandoc
from termloom.corpusbuilder.pandoc.marks import Pages, without_marks
from termloom.corpusbuilder.pandoc.office import drop, move_after, report_loss
from termloom.corpusbuilder.pictures import Pictures
from termloom.corpusbuilder.writing import draft
from termloom.errors import TermloomError
from termloom.tei import Element, serialise

_OFF = ("0", "false", "off")
# Pandoc takes paragraphs in these styles out of the text. They stay, and the title becomes a heading.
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
        raise TermloomError("Spreadsheets and slides cannot be read. Save it as PDF or text first.")
    root = archive.xml(name)
    w = str(root.tag).removesuffix("document")  # strict files have their own namespace
    styles = archive.optional_xml("word/styles.xml")
    _remove_unseen(root, w)
    _free_text_boxes(root, w)
    _keep_front_matter(styles, w)
    _mark_pages(root, w)
    pictures = Pictures(archive)
    mended = archive.repack({name: serialise(root), "word/styles.xml": serialise(styles)})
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


def _free_text_boxes(root: Element, w: str) -> None:
    for box in reversed(list(root.iter(w + "txbxContent"))):
        paragraph = next(box.iterancestors(w + "p"), None)
        if paragraph is not None and next(box.iterancestors(w + "del"), None) is None:
            move_after(paragraph, list(box))
        drop(box)


def _keep_front_matter(styles: Element, w: str) -> None:
    for name in styles.iterfind(f"{w}style/{w}name"):
        if name.get(w + "val", "").lower() in _FRONT_STYLES:
            is_title = name.attrib[w + "val"].lower() == "title"
            name.set(w + "val", "heading 1" if is_title else f"{name.get(w + 'val')} text")
            for base in name.xpath("../*[local-name() = 'basedOn']"):
                drop(base)


def _mark_pages(root: Element, w: str) -> None:
    """Write page breaks as text, which pandoc keeps."""
    pages = Pages(are_known=root.find(f".//{w}lastRenderedPageBreak") is not None)
    for row in root.iter(w + "tr"):
        for repeated in row.findall(f".//{w}lastRenderedPageBreak")[1:]:  # each cell records the same break
            drop(repeated)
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
