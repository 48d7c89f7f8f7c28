"""The three-letter codes that files use for the languages that ship."""

from typing import Final

_THREE_LETTERS = {
    "en": "eng",
    "es": "spa",
    "eu": "eus baq",
    "fr": "fra fre",
    "ga": "gle",
    "nl": "nld dut",
    "sr": "srp",
}
TWO_LETTERS: Final = {long: short for short, codes in _THREE_LETTERS.items() for long in codes.split()}
