"""EPUB 2 and 3, read by pandoc."""

from termloom.corpusbuilder.archives import Archive, resolve
from termloom.corpusbuilder.documents import Draft
from termloom.corpusbuilder.nodes import heading, text_of
from termloom.corpusbuilder.pandoc import read_with_pandoc
from termloom.corpusbuilder.pictures import Pictures
from termloom.corpusbuilder.writing import draft
from termloom.errors import TermloomError


def read(data: bytes) -> Draft:
    archive = Archive(data)
    locked = archive.optional_xml("META-INF/encryption.xml").iter("{*}CipherReference")
    if any(reference.get("URI", "").endswith(("html", "htm", "xml")) for reference in locked):  # fonts may be
        raise TermloomError("The book is locked with DRM. Ask its publisher for a copy without.")
    entry = archive.xml("META-INF/container.xml").find(".//{*}rootfile")
    package = "" if entry is None else entry.get("full-path", "")
    pictures = Pictures(archive)
    children, found = read_with_pandoc(
        "epub",
        archive.repack({}),
        lambda address, text: pictures.at(address if ":" in address else resolve(package, address), text),
    )
    metadata = {key: found.get(key, "") for key in ("title", "author", "language")}
    # Pandoc leaves out the title page, and a title is the likeliest place for a term.
    if metadata["title"].lower() not in " ".join(text_of(child) for child in children[:6]).lower()[
        :200
    ].split("\n"):
        children.insert(0, heading(1, [metadata["title"]]))
    return draft(children, metadata | {"date": found.get("date", "")[:10]})
