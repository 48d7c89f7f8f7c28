"""The tagged documents as one `teiCorpus`, or as an archive of single TEI files."""

import re
import time
import zipfile
from typing import IO

from termloom import __version__
from termloom.database.documents import DocumentInfo
from termloom.tagger.markup.identifiers import Identifiers
from termloom.tagger.markup.insertions import escape
from termloom.tagger.markup.labels import candidate_list
from termloom.tagger.markup.tagging import STAND_OFF_TYPE, TAGGER_ID
from termloom.tei import TEI_NS, Element, parse_xml, serialise
from termloom.workspace.exports.request import Request

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'


def write_corpus(request: Request, stream: IO[bytes]) -> None:
    snapshot = request.corpus.tagged.snapshot()
    stream.write(
        f'{DECLARATION}<teiCorpus xmlns="{TEI_NS}">\n<teiHeader><fileDesc>'
        f"<titleStmt><title>{escape(request.corpus.name)}</title></titleStmt>"
        f"<publicationStmt><p>Tagged by Termloom {__version__}.</p></publicationStmt>"
        "<sourceDesc><p>Each document's header gives its source.</p></sourceDesc></fileDesc></teiHeader>\n"
        f'<standOff type="{STAND_OFF_TYPE}"><interp xml:id="{TAGGER_ID}" type="tagger" n="Termloom"/>'.encode()
    )
    labels = (label for label in snapshot.labels() if request.language in (None, label.language))
    for piece in candidate_list(labels):
        stream.write(piece.encode())
    stream.write(b"</standOff>\n")
    identifiers = Identifiers(snapshot.lists, shared=True)
    for info in request.documents():
        tei, _ = _admitted(request, info, identifiers)
        stream.write(snapshot.xml(info.id, request.measures, in_corpus=True, tei=tei) + b"\n")
    stream.write(b"</teiCorpus>\n")


def write_archive(request: Request, stream: IO[bytes]) -> None:
    snapshot, names = request.corpus.tagged.snapshot(), set[str]()
    identifiers = Identifiers(snapshot.lists, shared=False)
    with zipfile.ZipFile(stream, "w") as archive:
        for info in request.documents():
            tei, root = _admitted(request, info, identifiers)
            tagged = snapshot.xml(info.id, request.measures, listed=True, tei=tei)
            before = "".join(f"{node}\n" for node in reversed(list(root.itersiblings(preceding=True))))
            after = "".join(f"\n{node}" for node in root.itersiblings())
            member = zipfile.ZipInfo(_member_name(info, names), time.localtime()[:6])
            member.external_attr = 0o644 << 16
            whole = f"{DECLARATION}{before}".encode() + tagged + f"{after}\n".encode()
            archive.writestr(member, whole, zipfile.ZIP_DEFLATED, compresslevel=1)


def _admitted(request: Request, info: DocumentInfo, identifiers: Identifiers) -> tuple[bytes, Element]:
    root = parse_xml(tei := request.corpus.documents.tei(info.id))
    return serialise(root) if identifiers.admit(root, f"d{info.id}-") else tei, root


def _member_name(info: DocumentInfo, taken: set[str]) -> str:
    """A name with no folder in it, that is safe and distinct on every file system."""
    stem = re.sub(r"\.\w{1,6}$", "", info.name)
    name = re.sub(r"[^\w-]+", "_", stem).strip("_-")[-60:] or "document"
    while name.casefold() in taken or re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", name, re.IGNORECASE):
        name += f"-{info.id}"
    taken.add(name.casefold())
    return f"{name}.xml"
