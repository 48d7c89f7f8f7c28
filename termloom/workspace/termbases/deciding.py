"""Applying entries as decisions. Empty fields and unedited rows of an old sheet leave newer work alone."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from termloom.database.decisions import Decision, Key
from termloom.exchange.entries import DESCRIPTIONS, Entry, Term
from termloom.workspace.ledger import STATUSES
from termloom.workspace.report import Report
from termloom.workspace.review import LONGEST_TEXT
from termloom.workspace.termbases.describing import Describer

if TYPE_CHECKING:
    from termloom.workspace.corpus import Corpus

FROM_CORPUS = ("context", "source", "part_of_speech", "gender")  # an export fills these in unasked
EXAMPLES = 5


def apply_entries(corpus: Corpus, entries: Sequence[Entry], author: str) -> Report:
    """A term that cannot be applied is reported, and costs only itself."""
    report, describer = Report(), Describer(corpus)
    terms = [term for entry in entries for term in entry.terms if _says_anything(term, entry)]
    terms = [term for term in _with_languages(corpus, terms, report) if _is_sound(term, report)]
    current = {each.key: each for each in corpus.review.decisions()}
    blanks = corpus.review.identify([(term.language, term.headword or term.text) for term in terms])
    found: dict[Key, list[Term]] = {}
    for term, blank in zip(terms, blanks, strict=True):
        found.setdefault(blank.key, []).append(term)

    keys: dict[int, Key] = {}  # by the term's identity
    changes, strangers, overruled, newer = [], [], [], []
    for key, same in found.items():
        if clash := _clash(same):
            report.failures.append(clash)
            continue
        decision = current.get(key) or Decision(*key)
        fields = {name: value for term in same for name, value in _changes(term, decision, describer).items()}
        if fields and all("" < term.unedited_since <= decision.dated for term in same):
            newer.append(same[0].text)
            continue
        keys |= {id(term): key for term in same}
        if fields:
            changes.append((key, fields))
            overruled += [same[0].text] if decision.status and "status" in fields else []
            strangers += [same[0].text] if describer.candidate(decision) < 0 else []
    members = ([*dict.fromkeys(keys[id(t)] for t in entry.terms if id(t) in keys)] for entry in entries)
    concepts = [each for each in members if len(each) > 1]
    changed = {key for key, _ in changes}
    if changes or concepts:
        revision = corpus.review.apply(changes, author, concepts=concepts)
        changed |= {each.key for each in corpus.review.decisions() if each.revision == revision}

    report.notices.append(f"Terms changed: {len(changed):,}.")
    for what, texts in {
        "Earlier decisions replaced": overruled,
        "Changed here since the export, and so left alone unless you empty their checksums": newer,
        "Not among the candidates, but kept for when they are": strangers,
    }.items():
        more = f" and {len(texts) - EXAMPLES:,} more" if len(texts) > EXAMPLES else ""
        report.notices += [f"{what}: {', '.join(map(repr, texts[:EXAMPLES]))}{more}."] if texts else []
    return report


def _says_anything(term: Term, entry: Entry) -> bool:
    """An exported sheet's untouched rows say nothing."""
    typed = any(getattr(term, name) for name in DESCRIPTIONS if name not in FROM_CORPUS)
    return bool(term.status or typed or len(entry.terms) > 1 or term.headword not in ("", term.text))


def _with_languages(corpus: Corpus, terms: list[Term], report: Report) -> list[Term]:
    """Give a term that states no language the only one that it can be in."""
    index, unstated = corpus.index(), [term for term in terms if not term.language]
    names = [term.headword or term.text for term in unstated]
    matches = {code: extraction.match(names) >= 0 for code, extraction in index.items()}
    for number, term in enumerate(unstated):
        codes = [code for code in index if len(index) == 1 or matches[code][number]]
        if len(codes) == 1:
            term.language = codes[0]
        else:
            where = f"a candidate in {' and '.join(codes)}" if codes else "no candidate"
            report.failures.append(f"{term.place}: '{term.text}' is {where}. Give its language in a column.")
    return [term for term in terms if term.language]


def _is_sound(term: Term, report: Report) -> bool:
    if term.status not in ("", "undecided", *STATUSES):
        choices = ", ".join(filter(None, STATUSES))
        report.failures.append(
            f"{term.place}: unknown status '{term.status}'. Choose from: {choices}, undecided."
        )
    elif any(len(getattr(term, name)) > LONGEST_TEXT for name in ("text", "headword", *DESCRIPTIONS)):
        report.failures.append(f"{term.place}: a field is longer than {LONGEST_TEXT:,} characters.")
    else:
        return True
    return False


def _clash(same: list[Term]) -> str | None:
    """What is wrong, if rows about one candidate disagree on its status or its headword."""
    stated = list({term.status: term for term in reversed(same) if term.status}.values())[::-1]
    if len(stated) > 1:
        first, second = stated[:2]
        return (
            f"{second.place}: '{second.text}' is {second.status}, but '{first.text}' ({first.place}) is the "
            f"same term and is {first.status}. Neither was applied."
        )
    renamed = list({term.text: term for term in same if term.headword}.values())
    if len(renamed) > 1:
        return (
            f"{renamed[1].place}: '{renamed[0].text}' and '{renamed[1].text}' are both given as extracted from "
            f"'{renamed[1].headword}'. Empty that cell in the row that you added. Neither was applied."
        )
    return None


def _changes(term: Term, decision: Decision, describer: Describer) -> dict[str, Any]:
    """The fields in which a term differs from what an export would say of it now."""
    now = describer.term(decision, complete=any(getattr(term, name) for name in FROM_CORPUS))
    fields: dict[str, Any] = {
        name: value for name in DESCRIPTIONS if (value := getattr(term, name)) not in ("", getattr(now, name))
    }
    if "context" in fields:
        fields["source"] = term.source
    status = None if term.status == "undecided" else term.status or decision.status
    if status != decision.status:
        fields["status"] = status
    # A row that still shows the headword as extracted does not take back a correction made since.
    if term.headword and term.text not in (now.text, term.headword):
        fields["edited"] = term.text
    return fields
