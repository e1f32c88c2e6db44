"""One rule for each field: does what the reference says agree with the record?"""

import re

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

from receipts_core.briefing.citations import tuning
from receipts_core.briefing.citations.names import same_person
from receipts_core.briefing.citations.result import Agreement, FieldCheck, FieldName, author_list
from receipts_core.briefing.citations.spelling import folded, letters, words
from receipts_core.briefing.citations.venues import likeness
from receipts_core.providers.catalogues.works import Author, Work

Ruling = tuple[Agreement, str]

_AGREES: Ruling = ("agrees", "")
_NOT_RECORDED: Ruling = ("unconfirmed", "The record does not give this.")
_NOT_CITED: Ruling = ("unconfirmed", "The reference does not give this.")
_SUBTITLE = re.compile(r"[:?—] ?| [–-]+ |\. ")
_RETRACTION_MARK = re.compile(r"^(?:RETRACTED(?: ARTICLE)?|WITHDRAWN): ", re.IGNORECASE)


def compare(cited: Work, record: Work) -> tuple[FieldCheck, ...]:
    """Every field that either side gives."""
    rules = {"title": _title, "authors": _authors, "year": _year, "doi": _doi, "venue": _venue}
    ours, theirs = _shown(cited), _shown(record)
    checks = []
    for field in ours:
        if ours[field] or theirs[field]:
            both = ours[field] and theirs[field]
            agreement, note = rules[field](cited, record) if both else _NOT_RECORDED if ours[field] else _NOT_CITED
            checks.append(
                FieldCheck(field=field, agreement=agreement, cited=ours[field], recorded=theirs[field], note=note)
            )
    return tuple(checks)


def _shown(work: Work) -> dict[FieldName, str]:
    return {
        "title": work.title,
        "authors": author_list(work) if work.authors else "",
        "year": ", ".join(map(str, work.years)),
        "doi": work.doi,
        "venue": work.venue,
    }


def title_similarity(cited: Work, record: Work) -> float:
    return fuzz.ratio(folded(cited.title), folded(record.title)) if cited.title and record.title else 0.0


def main_title(title: str) -> str:
    return _SUBTITLE.split(title, maxsplit=1)[0]


def _title(cited: Work, record: Work) -> Ruling:
    ours, theirs = cited.title, _RETRACTION_MARK.sub("", record.title)
    if letters(ours) == letters(theirs):
        return _AGREES
    if _spelt_otherwise(words(ours), words(theirs)):
        return "agrees", "The spelling differs slightly."
    if letters(ours) == letters(main_title(theirs)):
        return "agrees", "The reference leaves out the subtitle."
    if letters(main_title(ours)) == letters(theirs):
        return "agrees", "The record has no subtitle, so that part is not confirmed."
    return "differs", "The wording is not the same."


def _spelt_otherwise(ours: list[str], theirs: list[str]) -> bool:
    return len(ours) == len(theirs) and all(
        # A change at the start of a word can reverse it: typical, atypical.
        a == b
        or (
            (a + b).isalpha()
            and min(len(a), len(b)) >= tuning.SPELLING_LETTERS
            and a[:2] == b[:2]
            and OSA.distance(a, b) == 1
        )
        for a, b in zip(ours, theirs, strict=True)
    )


def shares_an_author(cited: Work, record: Work) -> bool:
    return any(same_person(ours, theirs) for ours in cited.authors for theirs in record.authors)


def _authors(cited: Work, record: Work) -> Ruling:
    strangers = [ours for ours in cited.authors if not any(same_person(ours, theirs) for theirs in record.authors)]
    left_out = [theirs for theirs in record.authors if not any(same_person(ours, theirs) for ours in cited.authors)]
    if strangers and (left_out or not record.more_authors):
        return "differs", f"Not among the record's authors: {_some(strangers)}."
    if left_out and not cited.more_authors:
        return "differs", f"Left out, with no “et al.”: {_some(left_out)}."
    if not same_person(cited.authors[0], record.authors[0]):
        return "differs", f"The first author is {record.authors[0]}."
    return _AGREES


def _some(authors: list[Author]) -> str:
    return author_list(Work(authors=tuple(authors))).rstrip(".")


def _year(cited: Work, record: Work) -> Ruling:
    if set(cited.years) & set(record.years):
        return _AGREES
    if record.may_precede_print and any(0 < year - max(record.years) <= tuning.PRINT_LAG for year in cited.years):
        return "unconfirmed", "The record dates its first appearance, and print may have followed a year later."
    return "differs", f"The record gives {' or '.join(map(str, record.years))}."


def _doi(cited: Work, record: Work) -> Ruling:
    return _AGREES if cited.doi == record.doi else ("differs", "The record has another DOI.")


def _venue(cited: Work, record: Work) -> Ruling:
    found = likeness(cited.venue, record.venue)
    if found == "other":
        return "differs", f"The record gives {record.venue.rstrip('.')}."
    return _AGREES if found == "same" else ("unconfirmed", "The names differ, and may be of one venue or version.")
