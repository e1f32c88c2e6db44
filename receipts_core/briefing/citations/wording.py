"""Every sentence that citations mode says about a reference or a list."""

from collections import Counter
from collections.abc import Sequence

from receipts_core.briefing.citations.result import (
    FIELDS,
    CheckedReference,
    FieldCheck,
    FieldName,
    Lookup,
    Outcome,
    Reference,
    in_one_line,
)
from receipts_core.providers.catalogues.works import Work
from receipts_core.text.phrases import counted, series

LIBRARY = "your library"
NO_TITLE = "No title could be made out in this entry. Add its DOI, or give the list as BibTeX or RIS."
UNKNOWN_DOI = "The DOI leads to no record of this work, and the entry gives no title to search for."
RULED_OUT = "A reviewer rejected the record that was found, and no other has been looked for."
RETRACTED = "This work has been retracted."
OTHER_VERSION = "The DOI leads to another version of the same work."
DOI_NOT_LOOKED_UP = "The DOI could not be looked up, and may be that of another version."

_COUNTED: dict[Outcome, tuple[str, str]] = {
    "wrong_details": ("has wrong details", "have wrong details"),
    "not_found": ("was not found", "were not found"),
    "could_not_look_up": ("could not be looked up", "could not be looked up"),
}


def library_size(works: int, unread: Sequence[str]) -> str:
    left_out = (
        f" Left out because they have no readable title: {len(unread):,}, such as “{unread[0][:200]}”" if unread else ""
    )
    return f"Works in {LIBRARY}: {works:,}.{left_out}"


def as_understood(reference: Reference) -> str:
    read = in_one_line(reference.work) if reference.work.title or reference.work.doi else reference.fault or NO_TITLE
    return " ".join([read, *(f"It is not: {in_one_line(record)}" for record in reference.ruled_out)])


def answers(lookups: Sequence[Lookup]) -> str:
    def answer(lookup: Lookup) -> str:
        asked = "the DOI" if lookup.by == "doi" else "a search"
        return lookup.failure or f"In {lookup.catalogue}, {asked} gave {len(lookup.works) or 'none'}."

    return " ".join(dict.fromkeys(map(answer, lookups))) or "There is no title or DOI to look up."


def matches(catalogue: str, fields: Sequence[FieldCheck]) -> str:
    agreed = series(FIELDS[check.field] for check in fields if check.agreement == "agrees")
    return f"It agrees with the record in {catalogue} on {agreed}."


def doubts(fields: Sequence[FieldCheck]) -> list[str]:
    """A warning for a cited DOI or venue that the record neither confirms nor rules out."""
    open_fields = {check.field: check for check in fields if check.agreement == "unconfirmed" and check.cited}
    doi, venue = open_fields.get("doi"), open_fields.get("venue")
    return [
        *(["The DOI could not be confirmed; open it to see where it leads."] if doi else []),
        *(
            [f"The record gives the venue as “{venue.recorded}”; check that it is the one cited."]
            if venue and venue.recorded
            else []
        ),
    ]


def wrong_details(catalogue: str, wrong: Sequence[FieldName]) -> str:
    return f"A real work, but it differs from the record in {catalogue} on {series(FIELDS[f] for f in wrong)}."


def only_a_preprint(catalogue: str, venue: str) -> str:
    return f"Only a preprint of this work was found in {catalogue}. Check that it was published in “{venue}”."


def not_found(catalogues: Sequence[str]) -> str:
    return f"No such work was found in {series(catalogues, 'or')}."


def doi_leads_to(record: Work) -> str:
    return f"The DOI belongs to another work: {in_one_line(record)}"


def nearest(record: Work) -> str:
    return f"The nearest record is: {in_one_line(record)}"


def explanation(finding: CheckedReference) -> list[str]:
    """A finding in lines of text, for where there is no table of fields."""
    differences = [
        f"The {FIELDS[check.field]} as cited: {check.cited.rstrip('.')}. {check.note}"
        for check in finding.fields
        if check.agreement == "differs"
    ]
    return [finding.reason, *differences, *finding.warnings]


def headline(findings: Sequence[CheckedReference]) -> str:
    counts = Counter(finding.outcome for finding in findings)
    matched = counts["matches"]
    parts = [f"{matched:,} of {counted(len(findings), 'reference')} {'matches' if matched == 1 else 'match'}"]
    parts += [counted(n, *forms) for outcome, forms in _COUNTED.items() if (n := counts[outcome])]
    if retracted := sum(RETRACTED in finding.warnings for finding in findings):
        parts.append(counted(retracted, "has been retracted", "have been retracted"))
    return "; ".join(parts) + "."


def coverage(catalogues: Sequence[str], findings: Sequence[CheckedReference]) -> str:
    if not catalogues:
        return "Nothing could be looked up, so nothing is known about these references."
    sentences = [f"Compared with {series(catalogues)}."]
    if any(finding.outcome == "not_found" for finding in findings):
        gap = (
            "your library holds only what was put in it"
            if list(catalogues) == [LIBRARY]
            else "catalogues miss many books, reports, news articles and web pages"
        )
        sentences.append(f"“Not found” does not prove that a work is invented: {gap}.")
    return " ".join([*sentences, "A match shows that a work exists, not that it says what it is cited for."])
