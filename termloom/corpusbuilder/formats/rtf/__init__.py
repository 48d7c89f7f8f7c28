"""Rich Text Format. Pandoc reads it, after we mend what it would lose or get wrong."""

import re
from pathlib import PurePosixPath

from termloom.corpusbuilder.documents import Draft
from termloom.corpusbuilder.formats.rtf.mending import mend
from termloom.corpusbuilder.formats.rtf.tables import merge_cells
from termloom.corpusbuilder.nodes import descendants
from termloom.corpusbuilder.pandoc import read_with_pandoc
from termloom.corpusbuilder.pictures import Pictures
from termloom.corpusbuilder.writing import draft

_CREATED = re.compile(rb"\\creatim\s*\\yr(\d{4})\s*\\mo(\d\d?)\s*\\dy(\d\d?)")


def read(data: bytes) -> Draft:
    mended, images = mend(data)
    pictures = Pictures()
    children, found = read_with_pandoc(
        "rtf", mended, lambda name, _: pictures.of(images.get(PurePosixPath(name).stem, b""))
    )
    for table in [node for node in descendants(children) if node.tag == "table"]:
        merge_cells(table)
    created = _CREATED.search(data)
    date = b"-".join(part.zfill(2) for part in created.groups()).decode() if created else ""
    return draft(children, {"title": found.get("title"), "author": found.get("author"), "date": date})
