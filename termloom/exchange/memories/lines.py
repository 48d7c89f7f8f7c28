"""Two plain files in which each line translates the same line of the other."""

import re
from collections.abc import Iterator, Sequence

from termloom.decoding import decode
from termloom.errors import TermloomError
from termloom.exchange.memories.units import File, Unit, subtags


def pair_files(files: Sequence[File], source: str, target: str) -> list[tuple[File, File]]:
    """Source and target files, by names such as text.en and text.eu; failing that, the source is first."""
    codes = subtags(source)[0], subtags(target)[0]

    def language(file: File) -> str | None:
        return next((part for part in re.split(r"[\W_]", file.name.lower())[::-1] if part in codes), None)

    sources, targets = ([file for file in files if language(file) == code] for code in codes)
    if len(sources) == len(targets) == len(files) / 2:
        return list(zip(sorted(sources), sorted(targets), strict=True))
    if len(files) == 2 and [language(file) for file in files] in ([codes[1], None], [None, codes[0]]):
        return [(files[1], files[0])]
    return list(zip(files[::2], files[1::2], strict=True))


def line_units(first: File, second: File, source: str, target: str) -> Iterator[Unit]:
    originals, translations = _lines(first), _lines(second)
    shorter = min(len(originals), len(translations))
    if any(line.strip() for line in originals[shorter:] + translations[shorter:]):
        raise TermloomError(
            f"{first.name} has {len(originals):,} lines and {second.name} has {len(translations):,}. "
            "Line-aligned files must have the same number of lines."
        )
    pairs = zip(originals, translations, strict=False)
    return (Unit({source: one, target: other}) for one, other in pairs if one.strip() or other.strip())


def _lines(file: File) -> list[str]:
    try:
        text = decode(file.data)
    except TermloomError as error:
        raise TermloomError(f"{file.name}: {error}") from error
    lines = re.split(r"\r*\n|\r", text)  # not splitlines, which also breaks at form feeds and the like
    return lines if lines[-1] else lines[:-1]
