"""Which regular expressions may run where they cannot be killed: in this process, or on a BaseX server.

Neither Python nor Java stops a match once it has begun, so one that backtracks without end would outlive
every limit.
"""

import re
from contextlib import suppress

from termloom.database.xpath.tree import Expr

_TAKES_PATTERN = ("matches", "replace", "tokenize", "analyze-string")
_LITERAL = re.compile(r"\\[pP]\{[^}]*\}|\\\D|\[(?:\\.|[^\]\\])*\]", re.S)  # an escape or a class
_MAX_CHOICES = 3
# Letters, `.`, classes of letters, `* + ?`, one level of groups, and anchors at the ends.
_PIECE = r"(?:[\w '.-]|\[\^?(?:\w(?:-\w)?+)++\])[*+?]?"
_PORTABLE = re.compile(rf"\^?(?:{_PIECE}|\((?:{_PIECE}|\|)*\)\??)*\$?")


def may_run_away(expr: Expr) -> bool:
    for part in expr.walk():
        if part.kind == "reference" and part.value.partition("#")[0] in _TAKES_PATTERN:
            return True
        if part.kind == "call" and part.value in _TAKES_PATTERN and part.children[1:]:
            pattern, flags = part.children[1], part.children[3 if part.value == "replace" else 2 :]
            # The flags ";j" and "!" select Java's own syntax, and "x" hides structure among spaces.
            is_plain = all(flag.kind == "string" and set(flag.value) <= set("smiq") for flag in flags)
            if pattern.kind != "string" or not is_plain or not _is_tame(pattern.value):
                return True
    return False


def _is_tame(pattern: str) -> bool:
    """No repeated group, no back-reference, one open-ended repeat at most, and few other choices."""
    shape = _LITERAL.sub("x", pattern)
    if re.search(r"\)[*+{]|\\", shape) or len(re.findall(r"[*+{]", shape)) > 1:
        return False
    return shape.count("(") + shape.count("?") <= _MAX_CHOICES


def as_python(pattern: str) -> re.Pattern[str] | None:
    """The same pattern for `re`, if it is tame and in the part of the syntax that the two share."""
    if _is_tame(pattern) and _PORTABLE.fullmatch(pattern):
        with suppress(re.error):
            return re.compile(pattern.replace(".", r"[^\n\r]").replace("$", r"\Z"))
    return None
