"""One rule for each field: does what the reference says agree with the record?"""

import re

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

from receipts_core.briefing.citations import tuning
from receipts_core.briefing.citations.names import same_person
from receipts_core.briefing.citations.result import Agreement, FieldCheck, FieldName, author_list
from receipts_core.briefing.citations.spelling import folded, letters, words
from receipts_core.briefing.citations.venues import compare_venues
from receipts_core.providers.catalogues.works import Author, Work

Comparison = tuple[Agreement, str]
"""Whether a field agrees, and a note on it for the user."""

_AGREES: Comparison = ("agrees", "")
_NOT_RECORDED: Comparison = ("unconfirmed", "The record does not give this.")
_NOT_CITED: Comparison = ("unconfirmed", "The reference does not give this.")
_SUBTITLE = re.compile(r"[:?—] ?| [–-]+ |\. ")
_RETRACTION_MARK = re.compile(r"^(?:RETRACTED(?: ARTICLE)?|WITHDRAWN): ", re.IGNORECASE)


def compare(cited: Work, record: Work) -> tuple[FieldCheck, ...]:
    """Compare each field that the reference or the record gives. One that only one of them gives is unconfirmed."""
    rules = {"title": _title, "authors": _authors, "year": _year, "doi": _doi, "venue": _venue}
    ours, theirs = _field_texts(cited), _field_texts(record)
    checks = []
    for field in ours:
        if ours[field] or theirs[field]:
            both = ours[field] and theirs[field]
            agreement, note = rules[field](cited, record) if both else _NOT_RECORDED if ours[field] else _NOT_CITED
            checks.append(
                FieldCheck(field=field, agreement=agreement, cited=ours[field], recorded=theirs[field], note=note)
            )
    return tuple(checks)


def _field_texts(work: Work) -> dict[FieldName, str]:
    return {
        "title": work.title,
        "authors": author_list(work) if work.authors else "",
        "year": ", ".join(map(str, work.years)),
        "doi": work.doi,
        "venue": work.venue,
    }


def title_similarity(cited: Work, record: Work) -> float:
    """From 0 to 100."""
    return fuzz.ratio(folded(cited.title), folded(record.title)) if cited.title and record.title else 0.0


def main_title(title: str) -> str:
    """The title without its subtitle."""
    return _SUBTITLE.split(title, maxsplit=1)[0]


def _title(cited: Work, record: Work) -> Comparison:
    ours, theirs = cited.title, _RETRACTION_MARK.sub("", record.title)
    if letters(ours) == letters(theirs):
        return _AGREES
    if len(words(ours)) == len(words(theirs)) and all(map(_is_spelling_variant, words(ours), words(theirs))):
        return "agrees", "The spelling differs slightly."
    if letters(ours) == letters(main_title(theirs)):
        return "agrees", "The reference leaves out the subtitle."
    if letters(main_title(ours)) == letters(theirs):
        return "agrees", "The record has no subtitle, so that part is not confirmed."
    return "differs", "The wording is not the same."


def _is_spelling_variant(cited: str, recorded: str) -> bool:
    """Whether two words are one word, as "ageing" and "aging" are."""
    is_long = (cited + recorded).isalpha() and min(len(cited), len(recorded)) >= tuning.SPELLING_LETTERS
    # A change at the start can reverse a word (typical, atypical), and a final "s" makes another form of it.
    is_other_word = cited[:2] != recorded[:2] or f"{cited}s" == recorded or f"{recorded}s" == cited
    return cited == recorded or (is_long and not is_other_word and OSA.distance(cited, recorded) == 1)


def shares_an_author(cited: Work, record: Work) -> bool:
    return any(same_person(ours, theirs) for ours in cited.authors for theirs in record.authors)


def _authors(cited: Work, record: Work) -> Comparison:
    unknown = [ours for ours in cited.authors if not any(same_person(ours, theirs) for theirs in record.authors)]
    left_out = [theirs for theirs in record.authors if not any(same_person(ours, theirs) for ours in cited.authors)]
    if unknown and (left_out or not record.more_authors):
        return "differs", f"Not among the record's authors: {_names(unknown)}."
    if left_out and not cited.more_authors:
        return "differs", f"Left out, with no “et al.”: {_names(left_out)}."
    if not same_person(cited.authors[0], record.authors[0]):
        return "differs", f"The first author is {record.authors[0]}."
    return _AGREES


def _names(authors: list[Author]) -> str:
    return author_list(Work(authors=tuple(authors))).rstrip(".")


def _year(cited: Work, record: Work) -> Comparison:
    if set(cited.years) & set(record.years):
        return _AGREES
    if record.may_precede_print and any(0 < year - max(record.years) <= tuning.PRINT_LAG for year in cited.years):
        return "unconfirmed", "The record dates its first appearance, and print may have followed a year later."
    return "differs", f"The record gives {' or '.join(map(str, record.years))}."


def _doi(cited: Work, record: Work) -> Comparison:
    return _AGREES if cited.doi == record.doi else ("differs", "The record has another DOI.")


def _venue(cited: Work, record: Work) -> Comparison:
    found = compare_venues(cited.venue, record.venue)
    if found == "other":
        return "differs", f"The record gives {record.venue.rstrip('.')}."
    return _AGREES if found == "same" else ("unconfirmed", "The names differ, and may be of one venue or version.")
