"""Tells a document's language."""

import re
from collections import Counter
from functools import cache
from typing import TYPE_CHECKING

from termloom.corpusbuilder.documents import Draft

if TYPE_CHECKING:
    from py3langid.langid import LanguageIdentifier

UNKNOWN = "und"
SAMPLE_PIECES, PIECE_LENGTH = 8, 400
FEWEST_WORDS = 20  # for the identifier to be trusted
LEAST_PROBABILITY = 0.6

# The identifier takes most of a second to load, so common words answer first where they leave no doubt.
# They are words that close relatives (Galician, Afrikaans, Scottish Gaelic, Slovene...) spell otherwise.
# A language needs no entry here.
_MARKERS = {
    "en": "the and with that which this from are were been have has not by it its their these they can be or",
    "es": "y los las el una con pero también más muy puede sus hay cuando sin es fue según ya lo",
    "eu": "eta ez dira bat ere edo izan dute zen dago behar baina egin beste dela ditu hau baita diren duen",
    "fr": "et est dans pour une du sont avec au aux cette ces être été sur à par ou qui ne",
    "ga": "tá bhí sé sí ní atá ag ar chun bhfuil seo freisin níl raibh mór féin faoi nó leis go",
    "nl": "een zijn niet wordt worden voor bij ook naar deze werd hij zij heeft het uit zich tot maar",
    "sr": "koji koja koje kao što nije ili biti će još može već kada između takođe godine zbog samo su "
    "који која које као није је су ће још већ када између такође године због био",
}
_LANGUAGE_OF = {word: code for code, words in _MARKERS.items() for word in words.split()}
_TWO_LETTERS = {"eng": "en", "spa": "es", "eus": "eu", "baq": "eu", "fra": "fr", "fre": "fr", "gle": "ga"}
_TWO_LETTERS |= {"nld": "nl", "dut": "nl", "srp": "sr"}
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
    return _TWO_LETTERS.get(code, code) if is_language else ""


def settle_language(draft: Draft) -> tuple[str, bool, list[str]]:
    """A document's language, whether that is sure, and what the user should know about it."""
    declared = primary_language(draft.language)
    if declared and draft.language_is_stated:
        return declared, True, []
    found, is_sure = detect_language(draft.sample)
    if declared and not is_sure:
        return declared, found == declared, []
    if found in _LIKE_SERBIAN:
        notice = "Serbian, Bosnian and Croatian cannot be told apart reliably; this was taken as Serbian."
        return "sr", is_sure, [] if declared == "sr" else [notice]
    return found, is_sure, []


def detect_language(sample: str) -> tuple[str, bool]:
    """The likeliest language of some prose, and whether that is sure."""
    words = [word for word in sample.split() if not word.isascii() or word.strip(".,;:").isalpha()]
    markers = [word for word in map(str.lower, words) if word in _LANGUAGE_OF]
    if markers:
        code, count = Counter(map(_LANGUAGE_OF.__getitem__, markers)).most_common(1)[0]
        distinct = sum(_LANGUAGE_OF[word] == code for word in set(markers))
        needed = min(8, 4 + len(words) // 100)
        if distinct >= needed and count >= 0.06 * len(words) and count >= 0.85 * len(markers):
            return code, True
    if not any(map(str.isalpha, sample)):
        return UNKNOWN, False
    ranking = _identifier().rank(" ".join(words) or sample)
    code, probability = next(pair for pair in ranking if primary_language(pair[0]))
    if code in (*_LIKE_SERBIAN, "sr"):
        probability = sum(share for other, share in ranking if other in (*_LIKE_SERBIAN, "sr"))
    # Chinese, Japanese and Thai put no spaces between words.
    is_long = len(words) >= FEWEST_WORDS or len(sample.encode()) - len(sample) > 200
    is_prose = 2 * sum(map(len, words)) >= len("".join(sample.split()))
    return code, is_long and is_prose and probability >= LEAST_PROBABILITY


@cache
def _identifier() -> "LanguageIdentifier":
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
