"""The default limits from both sides, through the commands, under a cap on memory and time."""

import subprocess
import sys
import zipfile

import pytest

from termloom import limits
from tests.needs import need
from tests.samples import WIND

MEMORY, SECONDS = 1536 * limits.MEGABYTE, 120


def run(*arguments):
    need(sys.platform == "linux", "Linux, to cap memory")
    capped = (
        f"import resource; resource.setrlimit(resource.RLIMIT_DATA, ({MEMORY}, {MEMORY}));"
        "from termloom.cli import main; main()"
    )
    command = [sys.executable, "-c", capped, *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=SECONDS)


def padded_archive(path, size):
    """A ZIP of one text, after as much filler as it takes. A self-extracting archive has this shape."""
    for filler in (0, 1):
        start = filler and size - path.stat().st_size
        with path.open("wb") as file:
            file.seek(start)
            with zipfile.ZipFile(file, "w") as archive:
                archive.writestr("wind.txt", WIND)
        with path.open("r+b") as file:
            file.write(b"PK\x03\x04")


def archive_of_size(path, size):
    """Blank members that are each within the limit on a file, and one text."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("wind.txt", WIND)
        left, blank = size - len(WIND), bytes(32 * limits.MEGABYTE)
        for number, start in enumerate(range(0, left, len(blank))):
            archive.writestr(f"{number}.bin", blank[: left - start])


def archive_of_members(path, count):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("wind.txt", WIND)
        for number in range(count - 1):
            archive.writestr(f"{number}.txt", "")


def nested(path, depth):
    path.write_text("<a>" * depth + WIND + "</a>" * depth, encoding="utf-8")


@pytest.mark.parametrize(
    ("limit", "unit", "name", "write"),
    [
        (limits.FILE_SIZE, limits.MEGABYTE, "large.zip", padded_archive),
        (limits.ARCHIVE_SIZE, limits.MEGABYTE, "bomb.zip", archive_of_size),
        (limits.ARCHIVE_MEMBERS, 1, "many.zip", archive_of_members),
        (limits.XML_DEPTH, 1, "deep.xml", nested),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.parametrize("excess", [0, 1])
def test_a_file_at_a_limit_is_read_and_one_past_it_is_refused(limit, unit, name, write, excess, tmp_path):
    write(tmp_path / name, limit.default * unit + excess)
    result = run("extract", tmp_path / name, "--lang", "en", "--all")
    assert "Traceback" not in result.stderr
    assert (limit.setting in result.stderr, "rotor blade" in result.stdout) == (bool(excess), not excess)
