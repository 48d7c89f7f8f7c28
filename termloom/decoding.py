"""Bytes to text, for every reader of users' files."""

from termloom.errors import TermloomError

# chardet has no model of Basque, so where its ranking is nearly tied it would often read "Iruñea" as "Iruńea".
_PRIORS: dict[str | None, float] = {"cp1252": 1.12}


def decode(data: bytes) -> str:
    """The text of a file in any common encoding, without its byte order mark. Line ends stay as they are."""
    import chardet

    ranking = chardet.detect_all(
        data,
        ignore_threshold=True,
        max_bytes=len(data) + 1,  # a file's only accented letter may be on its last line
        prefer_superset=True,
        compat_names=False,
        exclude_encodings=["utf-7", "hz", "mac-latin2", "iso8859-3"],  # rarer than their look-alikes
    )
    encoding = max(ranking, key=lambda found: found["confidence"] * _PRIORS.get(found["encoding"], 1))[
        "encoding"
    ]
    if encoding is None:
        raise TermloomError("The file holds binary data, not text.")
    return data.decode(encoding, errors="replace").removeprefix("\ufeff")
