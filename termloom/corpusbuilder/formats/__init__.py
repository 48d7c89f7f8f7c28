"""One module for each format, with `read(data: bytes) -> Draft | list[Draft]`, and how to tell them apart."""

import importlib
import re
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from termloom.corpusbuilder.documents import LOCKED, Draft
from termloom.corpusbuilder.documents import NOT_A_TEXT as NOT_A_TEXT
from termloom.errors import TermloomError
from termloom.limits import CONVERSION_MEMORY, XML_DEPTH

if TYPE_CHECKING:
    from termloom.corpusbuilder.archives import Archive

# Formats that are text, by extension. A file with any other is told by how it starts, or is plain text.
EXTENSIONS = {
    "markdown": ".md .markdown .mdown .mkd .mdx .rmd .qmd",
    "html": ".html .htm .xhtml .shtml",
    "mhtml": ".mhtml .mht",
    "xml": ".xml .tei .dita .dbk .nxml .tbx",
    "conllu": ".conllu",
}
# Formats that are ZIP archives, by a member that each must have.
PACKAGES = {"docx": "[Content_Types].xml", "epub": "META-INF/container.xml", "odt": "META-INF/manifest.xml"}
_BY_EXTENSION = {
    extension: name for name, extensions in EXTENSIONS.items() for extension in extensions.split()
}
_STARTS = {
    "html": re.compile(r"(?:<\?xml[^>]*>|<!--.*?-->|\s)*+<(?:!doctype html|html)\b", re.I | re.S),
    "xml": re.compile(r"\s*<(?:\?xml|TEI|teiCorpus)\b"),
    "conllu": re.compile(r"(?:#[^\n]*\n|\s)*+1(?:-\d)?(?:\t[^\t\n]+){9}\r?\n"),
}
_NEVER_TEXT = frozenset({".pdf", ".docx", ".docm", ".odt", ".epub", ".zip"})
_REFUSALS = {
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*"): (
        "This is a picture. If it shows text, run OCR on it and add the result."
    ),
    (b"\x1f\x8b", b"Rar!\x1a", b"7z\xbc\xaf", b"\xfd7zXZ", b"BZh91AY"): (
        "Of archives, only ZIP can be read. Unpack this one first."
    ),
}


def recognise(name: str, data: bytes) -> str:
    """The format of a file. Its content counts before its name: a ".doc" is often RTF or HTML."""
    extension = PurePosixPath(name).suffix.lower()
    if not data or data.isspace():
        raise TermloomError("The file is empty.")
    if data.startswith(b"PK\x03\x04"):
        return _recognise_package(data)
    if data.startswith(b"%PDF-") or (extension == ".pdf" and b"%PDF-" in data[:1024]):
        return "pdf"
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise TermloomError(LOCKED)
        raise TermloomError("This is an old Microsoft Office file, such as .doc. Save it as .docx first.")
    for signatures, message in _REFUSALS.items():
        if data.startswith(signatures):
            raise TermloomError(message)
    # Enough to see ASCII markup through any encoding and byte order mark.
    start = data[:4096].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe").decode("latin-1")
    if start.lstrip().startswith("{\\rtf"):
        return "rtf"
    if extension in _NEVER_TEXT:
        raise TermloomError(f"The file is damaged, or is not really {extension}. Save or download it again.")
    if extension in _BY_EXTENSION:
        return _BY_EXTENSION[extension]
    return next((format_name for format_name, pattern in _STARTS.items() if pattern.match(start)), "text")


def is_package(archive: "Archive") -> bool:
    """Whether an archive is one document, not a folder of them."""
    return any(member in archive for member in PACKAGES.values())


def _recognise_package(data: bytes) -> str:
    from termloom.corpusbuilder.archives import Archive

    archive = Archive(data)
    archive.check_limits()
    for format_name, member in PACKAGES.items():
        if member in archive:
            return format_name
    raise TermloomError("This is a ZIP archive, not the document that its name says. Rename it to .zip.")


def read_as(format_name: str, data: bytes) -> list[Draft]:
    reader = importlib.import_module(f"{__name__}.{format_name}")
    try:
        drafts = reader.read(data)
    except TermloomError:
        raise
    except RecursionError as error:
        raise XML_DEPTH.error("The document's nesting") from error
    except MemoryError as error:
        raise CONVERSION_MEMORY.error("The memory to convert it") from error
    except Exception as error:  # whatever a file does to its reader, the other files must go in
        raise TermloomError(
            f"The file could not be read and may be damaged ({type(error).__name__}: {str(error)[:200]}). "
            "Save it again, or in another format."
        ) from error
    return drafts if isinstance(drafts, list) else [drafts]
