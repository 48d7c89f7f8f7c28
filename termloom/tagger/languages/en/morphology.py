"""English headwords: singular nouns, and British and American spellings as one."""

import re

from termloom.tagger.terms.morphology import Morphology, Word

# Plural in form or in origin, but a dictionary lists them so.
UNCHANGING = re.compile(
    r"(?:data|media|series|species|news|means|goods|headquarters|proceeds|premises|customs|earnings|savings"
    r"|diabetes|herpes|rabies|measles|mumps|scabies|faeces|feces|ascites|caries|[^i]sis|itis|ss"
    r"|(?:dynam|econom|phys|mathemat|polit|electron|mechan|eth|kinet|acoust|linguist|genet|logist)ics)$"
)
ACRONYM_PLURAL = re.compile(r"[A-Z\d]{2}s$")
SPELLINGS = [
    (re.compile(pattern, re.MULTILINE), common)
    for pattern, common in (
        (r"z(?<=\w\w\w[iy]z)(?=e|ing|ation|abl)", "s"),
        (r"our(?<=\w\w\wour)(?=s?$|al|ed|ing|abl|ite|hood)", "or"),
        (r"re(?<=\w\w[tb]re)(?=s?$)", "er"),
        (r"ae(?<=[hnckp]ae)(?=[mds])", "e"),
        (r"oe(?<!\woe)(?=[ds]\w\w)", "e"),
        (r"ll(?<=\w\w\w[ae]ll)(?<!stall)(?=ing|ed)", "l"),
        (r"ence(?<=(?:def|off|lic)ence)", "ense"),
        (r"mme(?<=gramme)", "m"),
        (r"ogue(?<=alogue)", "og"),
    )
]
ENDINGS = {"s": ("",), "es": ("", "is"), "ies": ("y",)}


class English(Morphology):
    endings = ENDINGS
    has_cases = False

    def head(self, word: Word) -> str:
        form = word.form
        lower = word.normal
        if lower == word.lemma or word.upos in ("ADJ", "ADV"):
            return form
        if word.upos == "VERB":
            return (
                form
                if word.features.get("VerbForm") == "Part" or lower.endswith(("ed", "ing"))
                else super().head(word)
            )
        if ACRONYM_PLURAL.search(form):
            return form[:-1]
        if lower.endswith("us"):  # menus is a plural, and thrombus is none
            singular, plural = self.readings.language.general_frequency([word.lemma, lower])
            if singular <= plural and word.lemma not in self.readings.forms:
                return form
        return form if UNCHANGING.search(lower) else super().head(word)

    def fold(self, lines: str) -> str:
        for pattern, common in SPELLINGS:
            lines = pattern.sub(common, lines)
        return lines


MORPHOLOGY = English
