"""Bytes to text, for every reader of users' files."""

from termloom.errors import TermloomError


def decode(data: bytes) -> str:
    """The text of a file in any common encoding, without its byte order mark. Line ends stay as they are."""
    import chardet

    # The whole file is examined: its only accented letter may be on the last line.
    found = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        prefer_superset=True,
        compat_names=False,
        exclude_encodings=["utf-7", "hz"],  # ordinary ASCII can look like these
    )
    if found["encoding"] is None:
        raise TermloomError("The file holds binary data, not text.")
    return data.decode(found["encoding"], errors="replace").removeprefix("\ufeff")
