"""Tells a document's language."""

import re
from collections import Counter
from functools import cache
from typing import TYPE_CHECKING

from termloom.corpusbuilder.documents import Draft
from termloom.language_codes import TWO_LETTERS

if TYPE_CHECKING:
    from py3langid.langid import LanguageIdentifier

UNKNOWN = "und"
SAMPLE_PIECES, PIECE_LENGTH = 8, 400
FEWEST_WORDS = 20  # for the identifier to be trusted
PROSE_WORDS = 0.5  # the share of tokens that are only letters; code and tables have fewer
LEAST_PROBABILITY = 0.6

# The identifier takes most of a second to load, so common words answer first where they leave no doubt.
# They are words that close relatives (Galician, Afrikaans, Scottish Gaelic, Slovene...) spell otherwise.
# A language needs no entry here.
_MARKERS = {
    "en": "the and with that which this from are were been have has not by it its their these they can be or "
    "if when will you should used only each where how about there",
    "es": "y los las el una con pero también más muy puede sus hay cuando sin es fue según ya lo",
    "eu": "eta ez dira bat ere edo izan dute zen dago behar baina egin beste dela ditu hau baita diren duen "
    "dezake ezin guztiak zuen ziren egiten bezala gabe hori honen baino",
    "fr": "et est dans pour une sont avec au aux cette ces être été sur à par ou qui ne",
    "ga": "tá bhí sé sí ní atá ag ar chun bhfuil seo freisin níl raibh mór féin faoi nó leis",
    "nl": "zijn niet wordt worden voor bij naar deze werd hij zij heeft hebben zich kunnen zal zou zo als er wij",
    "sr": "koji koja koje kao što nije ili biti će još može već kada između takođe godine zbog samo su "
    "који која које као није је су ће још већ када између такође године због био",
}
_LANGUAGE_OF = {word: code for code, words in _MARKERS.items() for word in words.split()}
_LIKE_SERBIAN = ("bs", "hr")  # the identifier cannot tell them apart
_TAG = re.compile(r"[A-Za-z]{1,8}(-[A-Za-z0-9]{1,8})*")


def take_sample(text: str) -> str:
    """Pieces from all through a text, so that an abstract or a licence in another language is outvoted."""
    if len(text) <= SAMPLE_PIECES * PIECE_LENGTH:
        return text
    step = len(text) // SAMPLE_PIECES
    starts = (piece * step + (step - PIECE_LENGTH) // 2 for piece in range(SAMPLE_PIECES))
    return " ".join(
        text[start : start + PIECE_LENGTH].partition(" ")[2].rpartition(" ")[0]
        or text[start : start + PIECE_LENGTH]
        for start in starts
    )


def language_tag(code: str) -> str:
    """A code as `xml:lang` allows it."""
    tag = code.strip().replace("_", "-")
    return tag if _TAG.fullmatch(tag) else UNKNOWN


def primary_language(tag: str) -> str:
    """ "sr" for "sr-Latn-RS" or "srp"; empty for a tag that names no language."""
    code = language_tag(tag).partition("-")[0].lower()
    is_language = len(code) in (2, 3) and code not in (UNKNOWN, "zxx", "mul")
    return TWO_LETTERS.get(code, code) if is_language else ""


def settle_language(draft: Draft, neighbour: str = "") -> tuple[str, bool, list[str]]:
    """A document's language, whether that is sure, and what the user should know about it.

    `neighbour` is the language of a document that came with this one.
    """
    declared = primary_language(draft.language)
    if declared and draft.language_is_stated:
        return declared, True, []
    found, is_sure = detect_language(draft.sample, neighbour or declared)
    if found in _LIKE_SERBIAN:
        notice = "Serbian, Bosnian and Croatian cannot be told apart reliably; this was taken as Serbian."
        return "sr", is_sure, [notice] if is_sure and declared != "sr" else []
    return found, is_sure, []


def detect_language(sample: str, expected: str = "") -> tuple[str, bool]:
    """The likeliest language of a text, and whether that is sure. A scrap is taken to be as expected."""
    tokens = sample.lower().split()
    markers = list(filter(_LANGUAGE_OF.__contains__, tokens))
    code, count = Counter(map(_LANGUAGE_OF.__getitem__, markers)).most_common(1)[0] if markers else ("", 0)
    distinct = sum(_LANGUAGE_OF[word] == code for word in set(markers))
    words = sum(map(str.isalpha, sample.replace(",", "").replace(". ", " ").split()))
    is_unopposed = count >= (0.7 if code == "en" else 0.85) * len(markers)
    # English has no close relative to be told from.
    needed = 3 if code == "en" else min(8, 4 + words // 100)
    if is_unopposed and distinct >= needed and count >= 0.06 * words:
        return code, True
    if not any(map(str.isalpha, sample)):
        return expected or UNKNOWN, False
    # Chinese, Japanese and Thai put no spaces between words.
    is_unspaced = len(sample.encode()) - len(sample) > max(60, 20 * len(tokens))
    is_scrap = not is_unspaced and (words < FEWEST_WORDS or words < PROSE_WORDS * len(tokens))
    if is_scrap and markers and is_unopposed and (distinct > 1 or code == expected):
        return code, False
    could_be_any = expected == "en" or words < 4 or words < PROSE_WORDS * len(tokens)
    if is_scrap and could_be_any and sample.isascii() and expected in _MARKERS and distinct < 2:
        return expected, False
    if (
        code == "en"
        and is_unopposed
        and count >= (0.01 * words if expected == code else 2 + 0.02 * words)
        and sample.isascii()
    ):
        return code, False  # a list or a table
    return _identify(sample, is_scrap)


def _identify(sample: str, is_scrap: bool) -> tuple[str, bool]:
    prose = " ".join(word for word in sample.split() if not word.isascii() or word.strip(".,;:").isalpha())
    ranking = [pair for pair in _identifier().rank(prose or sample) if primary_language(pair[0])]
    code, probability = ranking[0]
    if code in (*_LIKE_SERBIAN, "sr"):
        probability = sum(share for other, share in ranking if other in (*_LIKE_SERBIAN, "sr"))
    if probability < LEAST_PROBABILITY and is_scrap:  # a guess, so at least one that can be analysed
        code = next(other for other, _ in ranking if other in _MARKERS or other in _LIKE_SERBIAN)
    return code, probability >= LEAST_PROBABILITY and not is_scrap


@cache
def _identifier() -> "LanguageIdentifier":
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
