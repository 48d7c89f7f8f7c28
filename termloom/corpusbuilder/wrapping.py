"""Finds the paragraphs of plain text: hard-wrapped lines rejoin, and the lines of a list do not."""

import re
from collections.abc import Iterator
from itertools import pairwise

BULLET = re.compile(r"(?:[-*+–—] |[•·▪◦●■○‣\uf0b7\uf0a7] ?|\(?(?:\d{1,3}|[a-z]|[ivx]{2,4})[.)] )(?=\s*\S)")
_INNER_STOP = re.compile(r"[.!?,;] \w")
NARROWEST, WIDEST = 20, 200  # characters in a line of wrapped text
SAMPLED_RUNS = 50
LONG_LINE = 50  # characters; few list items are longer


def ends_sentence(line: str) -> bool:
    return line.rstrip("\"'”’»“)]").endswith((".", "!", "?", ":", ";", "…"))


def runs_on(line: str, following: str) -> bool:
    """Whether a sentence plainly goes on in the next line, whatever the width of the text."""
    if not following[0].islower():
        return False
    if line[-1] not in "-\u00ad" or not line[-2:-1].isalpha():
        if len(line) < LONG_LINE or ends_sentence(line):
            return False
        if not ends_sentence(following) and not _INNER_STOP.search(following):
            return False
    return not BULLET.match(following)


def wrapping_width(runs: list[list[str]]) -> int:
    """The width at which a text was wrapped; 0 if it was not. A run is the lines between two blank ones."""
    runs = [run for run in runs if len(run) > 1]
    runs = runs[:: len(runs) // SAMPLED_RUNS + 1]
    pairs = [pair for run in runs for pair in pairwise(run)]
    if not pairs:
        return 0
    lengths = sorted(len(line) for line, _ in pairs)
    width = lengths[len(lengths) * 9 // 10]
    if not NARROWEST <= width <= WIDEST:
        return 0
    full = [(line, following.lstrip()) for line, following in pairs if _is_full(line, following, width, 0.8)]
    broken = [following for line, following in full if not ends_sentence(line)]
    # Without stops it is a list of terms; with a capital on every line, a list of titles, or verse.
    stops = sum(ends_sentence(line) or ". " in line for run in runs for line in run)
    least_share, lines_a_stop = (0.25, 15) if width >= LONG_LINE else (0.6, 10)
    is_wrapped = (
        len(broken) >= least_share * len(pairs)
        and 3 * len(broken) >= len(full)
        and stops * lines_a_stop >= len(pairs)
        and 4 * sum(not following[0].isupper() for following in broken) >= len(broken)
    )
    return width if is_wrapped else 0


def _is_full(line: str, following: str, width: int, share: float) -> bool:
    """Whether the next line's first word would not have fitted."""
    size = len(line)
    return size < 1.4 * width and (
        size >= width or size + 1 + len(following.split(None, 1)[0]) >= share * width
    )


def paragraphs(run: list[str], document_width: int) -> Iterator[list[str]]:
    """The lines of each paragraph in a run, without their indentation."""
    if len(run) == 1:
        yield [run[0].lstrip()]
        return
    longest = max(map(len, run))
    is_usual = 0.85 * document_width <= longest <= 1.15 * document_width or (document_width and len(run) < 5)
    width = (0 if is_usual or longest < NARROWEST else wrapping_width([run])) or document_width
    is_list = (
        width and len(run) > 2 and not any(ends_sentence(line) or _INNER_STOP.search(line) for line in run)
    )
    lines = [run[0].lstrip()]
    for line, indented in pairwise(run):
        following = indented.lstrip()
        if runs_on(line, following) or (width and not is_list and _wraps(line, indented, width)):
            lines.append(following)
        else:
            yield lines
            lines = [following]
    yield lines


def _wraps(line: str, indented: str, width: int) -> bool:
    following = indented.lstrip()
    if "\t" in line.lstrip() or (
        BULLET.match(following) and (BULLET.match(line.lstrip()) or not _is_full(line, following, width, 1))
    ):
        return False
    if not ends_sentence(line):
        return _is_full(line, following, width, 0.7 if following[0].islower() else 0.85)
    starts_indented = len(indented) - len(following) > len(line) - len(line.lstrip())
    return _is_full(line, following, width, 0.95) and not starts_indented and not BULLET.match(following)
