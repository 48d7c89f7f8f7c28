"""What the learned ranker knows of each candidate. No feature names a word or a language."""

import numpy as np

from termloom.arrays import Bools, Floats, Ints
from termloom.tagger.measures import measure
from termloom.tagger.measures.evidence import in_batches
from termloom.tagger.measures.phrases import count_phrases
from termloom.tagger.ranking.survey import FUNCTION_WORD, Kind, Survey
from termloom.tagger.ranking.traits import RARE, Columns, general_frequency, keyness
from termloom.tagger.tokens import Flag

LARGE = 10**7  # tokens; from there on, memory matters more than the time that half precision takes


def candidate_features(survey: Survey, traits: Columns) -> dict[str, Floats]:
    """[candidates] each"""
    features: dict[str, Floats] = {}
    precision = np.float16 if survey.evidence.total > LARGE else np.float32
    for group in (_counts, _make_up, _nesting, _case, _neighbours, _surroundings):
        features |= {
            name: values.astype(precision, copy=False) for name, values in group(survey, traits).items()
        }
    return features


def _counts(survey: Survey, traits: Columns) -> Columns:
    evidence = survey.evidence
    frequency, several = evidence.frequency, evidence.candidates.length > 1
    start, size = evidence.example
    strings = evidence.lemma_count[evidence.lemma[start]]
    phrases = np.flatnonzero(size > 1)
    strings[phrases] = count_phrases(evidence.lemma, evidence.lemma, start[phrases], size[phrases])
    left, right = evidence.halves
    head_first = evidence.candidates.head < evidence.candidates.split
    span = survey.start[survey.sample.offsets[1:] - 1] - survey.start[survey.sample.first]
    short, long = survey.acronyms
    # This shows how deep the language's word list goes, given enough text for rare words to turn up.
    listed = evidence.listed_frequency
    rarest = listed.min(initial=300, where=listed > 0) if evidence.total > 2000 else 0
    return {
        "corpus size": np.full(len(frequency), np.log(np.clip(evidence.total, 300, 400_000))),
        "rarest listed word": np.full(len(frequency), np.log1p(rarest)),
        "frequency": np.log(frequency),
        "once": frequency == 1,
        "outside its pattern": np.log(np.maximum(strings / frequency, 1)),
        "share of head": several * np.log(frequency / np.where(head_first, left, right)),
        "share of modifier": several * np.log(frequency / np.where(head_first, right, left)),
        "llr": np.arcsinh(measure(evidence, "llr")),
        "mi": measure(evidence, "mi"),
        "mi general": measure(evidence, "mi_general"),
        "reach": np.log1p(span) / np.log1p(evidence.total),
        "is spelt out": np.bincount(short, minlength=len(frequency)) > 0,
        "has acronym": np.bincount(long, minlength=len(frequency)) > 0,
    }


def _make_up(survey: Survey, traits: Columns) -> Columns:
    evidence = survey.evidence
    runs, positions = evidence.words
    kind = survey.kind[positions]
    head = kind[evidence.word_at(evidence.candidates.head)]
    columns: Columns = {f"{n} words": survey.content.counts == n for n in (1, 2, 3)}
    columns["words"] = np.minimum(runs.counts, 8)
    columns["marks"] = evidence.example[1] > runs.counts
    for k in map(Kind, range(Kind.OPEN)):
        columns[f"{k.name.lower()} words"] = runs.count(kind == k)
    for k in map(Kind, range(Kind.NUMBER)):
        columns[f"{k.name.lower()} as head"] = head == k
    columns["ends in number"] = kind[runs.offsets[1:] - 1] == Kind.NUMBER
    joining = np.where(kind > Kind.NUMBER, traits["general"][evidence.word_lemma], 11)
    columns["rarest function word"] = runs.min(joining)
    for name in ("general", "keyness"):
        values = traits[name][survey.content_lemma]
        columns[f"least {name}"], columns[f"most {name}"] = (
            survey.content.min(values),
            survey.content.max(values),
        )
    forms = np.log(in_batches(evidence.language.general_frequency, evidence.tokens.words) + RARE)
    rarer = forms[evidence.tokens.word[positions]] - traits["general"][evidence.word_lemma]
    columns["rarest form"], columns["commonest form"] = runs.min(rarer), runs.max(rarer)
    return columns


def _nesting(survey: Survey, traits: Columns) -> Columns:
    evidence = survey.evidence
    (outer, inner), frequency = evidence.nesting, evidence.frequency
    size = len(frequency)
    commonest_outer, commonest_inner = np.zeros((2, size))
    np.maximum.at(commonest_outer, inner, frequency[outer])
    phrases = evidence.candidates.length[inner] > 1
    np.maximum.at(commonest_inner, outer[phrases], frequency[inner[phrases]])
    alone = survey.sample.mean(survey.maximal)
    return {
        "alone": alone,
        "times alone": np.log1p(alone * frequency),
        "longer terms": np.log1p(np.bincount(inner, minlength=size)),
        "share in one longer term": np.minimum(commonest_outer / frequency, 1),
        "commonest shorter phrase": np.log1p(commonest_inner / frequency),
    }


def _case(survey: Survey, traits: Columns) -> Columns:
    sample, start, last = survey.sample, survey.start, survey.last
    capital, free = survey.capitalised, survey.case_is_free
    runs, positions = survey.evidence.words
    tokens = survey.evidence.tokens
    lower = ~capital(positions) & (survey.kind[positions] < Kind.NUMBER)
    return {
        "first capital": sample.mean(capital(start) & free(start)),
        "first small": sample.mean(~capital(start)),
        "last capital": sample.mean(capital(last) & free(last)),
        "last small": sample.mean(~capital(last)),
        "small words": runs.mean(lower),
        "all capitals": sample.mean(survey.written.acronym[tokens.word[last]]),
        "plural": sample.mean(survey.plural(start) | survey.plural(last)),
        "forms": np.log(_variety(survey, tokens.word[start] * 31 + tokens.word[last])),
    }


def _neighbours(survey: Survey, traits: Columns) -> Columns:
    """The token before and the token after each occurrence."""
    evidence, sample = survey.evidence, survey.sample
    tokens, size = evidence.tokens, len(sample.counts)
    columns: Columns = {}
    setting = np.zeros(len(survey.start), np.int32)  # a hash of the three tokens on each side
    for side, at, step in (("before", survey.start - 1, -1), ("after", survey.last + 1, 1)):
        # Wrapping round is safe: the first token starts a sentence.
        flags = tokens.flags.take(at + (step < 0), mode="wrap")
        edge = (flags & Flag.SENTENCE_START) != 0
        kind = np.where(edge, np.int8(Kind.STOP), survey.kind.take(at, mode="wrap"))
        shares = np.bincount(kind * np.int32(size) + sample.owner, minlength=len(Kind) * size).reshape(
            -1, size
        )
        for k in Kind:
            columns[f"{k.name.lower()} {side}"] = (shares[k] / sample.counts).astype(np.float32)
        columns[f"block edge {side}"] = sample.mean((flags & Flag.BLOCK_START) != 0)
        word = kind <= Kind.ADJECTIVE
        capital = survey.capitalised(at % len(tokens)) & (kind <= Kind.NUMBER)
        columns[f"capital {side}"] = sample.mean(capital)
        lemma = evidence.lemma.take(at, mode="wrap")
        columns[f"keyness {side}"] = sample.mean(traits["keyness"][lemma] * word)
        columns[f"variety {side}"] = _variety(survey, lemma) / sample.counts
        for distance in range(3):
            setting = setting * 1_000_003 + evidence.lemma.take(at + distance * step, mode="wrap")
    settings = _variety(survey, setting)
    return columns | {"settings": np.log(settings), "repeated": 1 - settings / sample.counts}


def _variety(survey: Survey, values: Ints) -> Floats:
    """How many different values each candidate's sample has. [candidates]"""
    keys = survey.sample.owner.astype(np.int64)
    keys <<= 32
    keys += values
    keys.sort()  # each candidate's keys stay in its own run
    return survey.sample.count(np.append(True, keys[1:] != keys[:-1])).astype(np.float32)


def _surroundings(survey: Survey, traits: Columns) -> Columns:
    """Prose, a table, a list of references and a passage in another language differ in these."""
    evidence, kind = survey.evidence, survey.kind
    general = general_frequency(survey)
    weird = keyness(evidence.lemma_count, general, evidence.total) > 3
    signs = {
        "function words": (general > FUNCTION_WORD) & (survey.lemmas.alphabetic > 0),
        "unlisted words": (traits["unlisted"] > 0) & (survey.lemmas.alphabetic > 1),
        "key words": weird & (evidence.lemma_count > 2) & (survey.lemmas.alphabetic > 2),
    }
    columns: Columns = {f"{name} near": nearby(survey, sign[evidence.lemma]) for name, sign in signs.items()}
    columns["notation near"] = nearby(survey, survey.notation())
    columns["capitals near"] = nearby(survey, survey.capitalised())
    columns["numbers near"] = nearby(survey, kind == Kind.NUMBER)
    columns["marks near"] = nearby(survey, kind >= Kind.OPEN)
    columns["verbs near"] = nearby(survey, kind == Kind.VERB)
    return columns


def nearby(survey: Survey, marked: Bools) -> Floats:
    """The share of marked tokens around each candidate, less their share in the corpus. [candidates]"""
    return survey.sample.mean(survey.density(marked)) - np.count_nonzero(marked) / len(marked)
