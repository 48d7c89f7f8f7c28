"""Builds the lexicon from frequency lists, raw text and dictionaries."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from termloom.arrays import Ints, Numbering
from termloom.tagger.analysis.hashing import Strings, keys_of
from termloom.tagger.analysis.lexicon import Lexicon, frequency_steps
from termloom.tagger.analysis.spelling import Spelling
from termloom.tagger.training.lemmatiser import edit_of
from termloom.tagger.training.materials import Entry
from termloom.tagger.training.treebank import upos_of

_MOST_SEEN, _MOST_WORDS = 150_000, 230_000
_LEMMA_BITS = {"": 1, "NOUN": 2, "ADJ": 4, "VERB": 8, "PROPN": 16}
_OTHER_LEMMA = 32
_OFTEN = 10  # per million


class Dictionary:
    """Form-lemma entries, normalised and indexed."""

    def __init__(self, entries: Sequence[Entry], spelling: Spelling) -> None:
        self.lemma: dict[str, str] = {}
        self.forms: dict[str, set[str]] = defaultdict(set)
        self.tags: dict[str, set[str]] = defaultdict(set)
        self.lemma_bits: dict[str, int] = defaultdict(int)
        self.cases: dict[str, int] = defaultdict(int)  # 1: listed in small letters; 2: with a capital
        forms, lemmas = (spelling.normalise_all([entry[side] for entry in entries]) for side in (0, 1))
        for form, lemma, (written, _, tag) in zip(forms, lemmas, entries, strict=True):
            case = 1 if written.islower() else 2
            if form not in self.lemma or (case == 1 and self.cases[form] == 2):
                self.lemma[form] = lemma
            self.cases[form] |= case
            self.forms[lemma].add(form)
            self.lemma_bits[lemma] |= _LEMMA_BITS.get(upos_of(tag), _OTHER_LEMMA)
            if tag:
                self.tags[form].add(tag)

    def drop_unused_lemmas(self, seen: Mapping[str, float]) -> None:
        """Forget a lemma that nobody writes, though they often write it with one more letter.

        It belongs to another variety or sense: Croatian has fascikl, but Serbian fascikla.
        """
        for lemma, forms in list(self.forms.items()):
            longer = max((seen.get(form, 0) for form in forms if form[:-1] == lemma), default=0)
            if (
                longer > _OFTEN
                and seen.get(lemma, 0) < longer / 200
                and self.lemma_bits[lemma] == _LEMMA_BITS[""]
            ):
                del self.forms[lemma], self.lemma_bits[lemma]
                for form in forms:
                    if self.lemma.get(form) == lemma:
                        del self.lemma[form]

    def nouns(self) -> set[str]:
        return {
            lemma
            for lemma, bits in self.lemma_bits.items()
            if bits & (_LEMMA_BITS["NOUN"] | _LEMMA_BITS["PROPN"])
        }

    def describe(self, word: str, edit: tuple[bool, str, str] | None) -> str:
        """What is listed for a word, in a form that many words share."""
        if word in self.tags:
            return " ".join(sorted(self.tags[word]))
        if edit is None:
            return ""
        own_forms = len(self.forms.get(word, ())).bit_length()
        siblings = len(self.forms[self.lemma[word]]).bit_length()
        return f"{edit[1][-4:]} {edit[2][-4:]} {own_forms} {siblings} {self.cases[word]}"


def build_lexicon(
    general: Mapping[str, float], seen: Mapping[str, float], dictionary: Dictionary, spelling: Spelling
) -> tuple[Lexicon, list[str]]:
    """The lexicon, still without guesses and lemma frequencies, and the word in each row after row 0.

    `general` and `seen` give frequencies per million: in general language, and in any text but the treebanks.
    """
    words = _choose_words(general, seen, dictionary)
    keys, first = np.unique(keys_of(Strings(words).whole), return_index=True)
    words = [words[number] for number in first]
    edits = [
        edit_of(word, bare, dictionary.lemma[word]) if word in dictionary.lemma else None
        for word, bare in zip(words, spelling.unmutate_all(words), strict=True)
    ]
    rule, rules = _number_commonest(
        [f"{edit[0]:d} {len(edit[1])} {edit[2]}" if edit else "" for edit in edits], 1
    )
    unmutates, cuts, endings = zip(*((text or "0 0 ").split(" ", 2) for text in rules), strict=True)
    descriptions = [dictionary.describe(word, edit) for word, edit in zip(words, edits, strict=True)]
    entry, _ = _number_commonest(descriptions, 8)
    entry[1:] += np.array([bool(text) for text in descriptions], bool)  # rare descriptions share number 1

    def steps(frequencies: Mapping[str, float]) -> Ints:
        return frequency_steps(np.array([0, *(frequencies.get(word, 0) for word in words)], float))

    lexicon = Lexicon(
        keys=keys,
        form_frequency=steps(general),
        lemma_frequency=np.zeros(len(words) + 1, np.uint8),
        seen=np.digitize(steps(seen), [1, 48, 66, 84, 102, 120]).astype(np.uint8),
        entry=entry,
        lemma_of=np.array([0, *(dictionary.lemma_bits.get(word, 0) for word in words)], np.uint8),
        guess=np.zeros((len(words) + 1, 4), np.uint8),
        rule=rule,
        rule_unmutates=np.array(unmutates).astype(np.uint8),
        rule_cut=np.array(cuts).astype(np.int32),
        rule_endings=list(endings),
    )
    return lexicon, words


def _choose_words(
    general: Mapping[str, float], seen: Mapping[str, float], dictionary: Dictionary
) -> list[str]:
    """The commonest words, then the dictionaries' lemmas, then the other forms of the commonest lemmas."""
    frequency = {**seen, **general}
    by_frequency = sorted(frequency, key=lambda word: (-max(frequency[word], seen.get(word, 0)), word))
    attested = [word for word in by_frequency[_MOST_SEEN:] if word in dictionary.lemma]
    lemmas = sorted(
        dictionary.forms, key=lambda lemma: (-seen.get(lemma, 0) / len(dictionary.forms[lemma]), lemma)
    )
    forms = [form for lemma in lemmas for form in sorted(dictionary.forms[lemma])]
    return list(dict.fromkeys([*by_frequency[:_MOST_SEEN], *lemmas, *attested, *forms]))[:_MOST_WORDS]


def _number_commonest(texts: list[str], fewest: int) -> tuple[Ints, list[str]]:
    """A 16-bit column with row 0 before it, and the texts that it numbers. "" and rare texts get 0."""
    common = [text for text, count in Counter(texts).most_common(60_000) if count >= fewest]
    numbers = Numbering()
    numbers.number(["", *common])
    return np.array([0, *(numbers.get(text, 0) for text in texts)], np.uint16), list(numbers)
