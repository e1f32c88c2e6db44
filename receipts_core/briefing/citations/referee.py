"""Decides each reference from what the catalogues said. Pure, so that a saved run can be decided again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from receipts_core.briefing.citations import tuning, wording
from receipts_core.briefing.citations.fields import compare, shares_an_author, title_similarity
from receipts_core.briefing.citations.names import same_person
from receipts_core.briefing.citations.result import (
    Agreement,
    CheckedReference,
    FieldCheck,
    FieldName,
    Lookup,
    Outcome,
    Reference,
)
from receipts_core.briefing.citations.spelling import words
from receipts_core.briefing.citations.styles import is_bare_link, read_with_title
from receipts_core.briefing.citations.venues import is_journal_or_conference, is_preprint
from receipts_core.providers.catalogues.works import Work


@dataclass(frozen=True)
class Candidate:
    """A catalogue's record, compared with the reference. `cited` is one way of splitting its `text` into fields."""

    text: str
    catalogue: str
    record: Work
    cited: Work
    fields: tuple[FieldCheck, ...]

    def fields_that(self, agreement: Agreement) -> tuple[FieldName, ...]:
        return tuple(check.field for check in self.fields if check.agreement == agreement)

    @property
    def is_only_a_preprint(self) -> bool:
        """The reference says that the work was published, and this record cannot show that it was."""
        return is_preprint(self.record) and is_journal_or_conference(self.cited.venue)

    @property
    def is_the_work(self) -> bool:
        """Whether the reference means this work, however many details it has wrong."""
        agreed, similarity = self.fields_that("agrees"), title_similarity(self.cited, self.record)
        shared_author = shares_an_author(self.cited, self.record)
        if "doi" in agreed and not self.cited.title:
            names = {word for author in self.record.authors for word in words(author.family)}
            return is_bare_link(self.text) or not names.isdisjoint(words(self.text))
        if "doi" in agreed:
            return "title" in agreed or shared_author or similarity >= tuning.RELATED_TITLE
        if "title" in agreed:
            distinctive = min(len(words(work.title)) for work in (self.cited, self.record)) >= tuning.DISTINCTIVE_WORDS
            anonymous = not self.cited.authors and not self.record.authors
            return shared_author or distinctive or (anonymous and "year" in agreed)
        # People write many papers on one subject, so a near title needs the first author and one thing more.
        return (
            similarity >= tuning.NEAR_TITLE
            and shared_author
            and same_person(self.cited.authors[0], self.record.authors[0])
            and ("year" in agreed or "authors" in agreed)
        )


def decide(number: int, reference: Reference, lookups: Sequence[Lookup]) -> CheckedReference:
    candidates = list(_candidates(reference, lookups))
    failures = tuple(dict.fromkeys(lookup.failure for lookup in lookups if lookup.failure))
    if works := [candidate for candidate in candidates if candidate.is_the_work]:
        best = min(
            works, key=lambda c: (len(c.fields_that("differs")), c.is_only_a_preprint, -len(c.fields_that("agrees")))
        )
        return _found(number, reference, best, candidates, lookups, failures)
    hints = tuple(_hints(candidates))
    if doubt := " ".join(failures) or _why_not_searched(reference):
        return CheckedReference(
            number=number, text=reference.text, outcome="could_not_look_up", reason=doubt, warnings=hints
        )
    reason = wording.not_found([lookup.catalogue for lookup in lookups])
    return CheckedReference(number=number, text=reference.text, outcome="not_found", reason=reason, warnings=hints)


def _why_not_searched(reference: Reference) -> str:
    """Why no proper search was made, so that "not found" cannot be said. Empty if one was."""
    if reference.ruled_out:
        return wording.RULED_OUT
    if reference.work.title:
        return ""
    return reference.fault or (wording.UNKNOWN_DOI if reference.work.doi else wording.NO_TITLE)


def _candidates(reference: Reference, lookups: Sequence[Lookup]) -> Iterator[Candidate]:
    for lookup in lookups:
        for record in (work for work in lookup.works if work not in reference.ruled_out):
            readings = [reference.work]
            if reference.typed and (around := read_with_title(reference.text, record.title)):
                readings.append(around)
            for cited in readings:
                yield Candidate(reference.text, lookup.catalogue, record, cited, compare(cited, record))


def _found(
    number: int,
    reference: Reference,
    best: Candidate,
    candidates: Sequence[Candidate],
    lookups: Sequence[Lookup],
    failures: tuple[str, ...],
) -> CheckedReference:
    fields = tuple(_doi_rechecked(c, candidates, lookups) if c.field == "doi" else c for c in best.fields)
    wrong = tuple(check.field for check in fields if check.agreement == "differs")
    retracted = any(c.record.retracted and c.record.doi == best.record.doi for c in candidates if c.is_the_work)
    outcome, reason = _outcome(best, fields, wrong)
    return CheckedReference(
        number=number,
        text=reference.text,
        outcome=outcome,
        reason=reason,
        wrong=wrong,
        fields=fields,
        record=best.record,
        catalogue=best.catalogue,
        warnings=(
            *([wording.RETRACTED] if retracted else []),
            *wording.doubts(fields),
            *(() if outcome == "matches" else failures),
        ),
    )


def _outcome(best: Candidate, fields: Sequence[FieldCheck], wrong: Sequence[FieldName]) -> tuple[Outcome, str]:
    if wrong:
        return "wrong_details", wording.wrong_details(best.catalogue, wrong)
    if best.is_only_a_preprint:
        return "could_not_look_up", wording.only_a_preprint(best.catalogue, best.cited.venue)
    return "matches", wording.matches(best.catalogue, fields)


def _doi_rechecked(check: FieldCheck, candidates: Sequence[Candidate], lookups: Sequence[Lookup]) -> FieldCheck:
    """Judge a DOI that is not the record's by the work that it leads to, since a work can have several."""
    if not check.cited or check.agreement == "agrees":
        return check
    leads_to = [candidate for candidate in candidates if candidate.record.doi == check.cited]
    if any(candidate.is_the_work for candidate in leads_to):
        return check.model_copy(update={"agreement": "agrees", "note": wording.OTHER_VERSION})
    if leads_to:
        return check.model_copy(update={"agreement": "differs", "note": wording.doi_leads_to(leads_to[0].record)})
    if any(lookup.by == "doi" and lookup.failure for lookup in lookups):
        return check.model_copy(update={"agreement": "unconfirmed", "note": wording.DOI_NOT_LOOKED_UP})
    return check


def _hints(candidates: Sequence[Candidate]) -> Iterator[str]:
    """For a reference that was not found: the work that its DOI belongs to, and the record with the nearest title."""
    if other := next((candidate for candidate in candidates if "doi" in candidate.fields_that("agrees")), None):
        yield wording.doi_leads_to(other.record)
    nearest = max(candidates, key=lambda c: title_similarity(c.cited, c.record), default=None)
    if nearest and title_similarity(nearest.cited, nearest.record) >= tuning.RELATED_TITLE:
        yield wording.nearest(nearest.record)
