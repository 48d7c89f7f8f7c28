"""EPUB 2 and 3. Pandoc reads the book, after we mend what it would leave out."""

from lxml import etree

from termloom.corpusbuilder.archives import Archive, resolve
from termloom.corpusbuilder.documents import Draft
from termloom.corpusbuilder.formats.html.page import parse_page
from termloom.corpusbuilder.pandoc import read_with_pandoc
from termloom.corpusbuilder.pandoc.office import drop, report_loss
from termloom.corpusbuilder.pictures import Pictures
from termloom.corpusbuilder.writing import draft
from termloom.decoding import decode
from termloom.errors import TermloomError
from termloom.tei import Element, serialise

_KIND = "epub:type"


def read(data: bytes) -> Draft:
    archive = Archive(data)
    entry = archive.xml("META-INF/container.xml").find(".//{*}rootfile")
    name = "content.opf" if entry is None else entry.get("full-path", "")
    package = archive.xml(name)
    items = {item.get("id"): item for item in package.iter("{*}item") if "html" in item.get("media-type", "")}
    spine = []
    for reference in package.iter("{*}itemref"):
        reference.attrib.pop("linear", "")  # pandoc skips the pages outside the main order: notes, glossaries
        if (item := items.get(reference.get("idref"))) is not None:
            spine.append(resolve(name, item.get("href", "")))
    locked = archive.optional_xml("META-INF/encryption.xml").iter("{*}CipherReference")
    if any(resolve("", reference.get("URI", "")) in spine for reference in locked):
        raise TermloomError("The book is locked with DRM. Ask its publisher for a copy without.")
    pages = {page: parse_page(decode(archive.read(page))) for page in spine}
    _mend(pages)
    mended = {page: etree.tostring(root, encoding="utf-8", method="html") for page, root in pages.items()}
    pictures = Pictures(archive)
    children, found = read_with_pandoc(
        "epub",
        archive.repack(mended | {name: serialise(package)}),
        lambda address, text: pictures.at(address if ":" in address else resolve(name, address), text),
    )
    metadata = {key: found.get(key) for key in ("title", "author", "language")}
    text = "".join(
        piece for root in pages.values() for body in root.iter("body") for piece in body.itertext()
    )
    return draft(children, metadata | {"date": found.get("date", "")[:10]}, report_loss(text, children))


def _mend(pages: dict[str, Element]) -> None:
    """Pandoc drops title pages, and any note that is not called from its own page."""
    notes: dict[tuple[str, str], Element] = {}  # by page and identifier
    calls: list[tuple[str, Element]] = []
    for page, root in pages.items():
        etree.strip_elements(root, "nav", with_tail=False)
        for element in root.xpath("//*[@*[name() = $kind]]", kind=_KIND):
            kinds = element.attrib[_KIND].split()
            if "noteref" in kinds:
                calls.append((page, element))
            elif {"footnote", "endnote", "rearnote", "note"} & set(kinds):
                notes[page, element.get("id", "")] = element
            if "pagebreak" not in kinds:
                del element.attrib[_KIND]
    all_notes = set(notes.values())
    for number, (page, call) in enumerate(calls):
        file, _, identifier = call.get("href", "").partition("#")
        note = notes.get((resolve(page, file) if file else page, identifier))
        body = pages[page].find("body")
        if (
            note is None
            or body is None
            or _KIND in note.attrib
            or not all_notes.isdisjoint(call.iterancestors())
        ):
            continue  # it stays a link, and the note stays where it is
        drop(note)
        note.tag, note.tail = "aside", None
        note.attrib.update({"id": f"termloom-note-{number}", _KIND: "footnote"})
        call.attrib.update({"href": f"#termloom-note-{number}", _KIND: "noteref"})
        body.append(note)
