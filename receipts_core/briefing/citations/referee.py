"""Decides each reference from what the catalogues said. Pure, so that a saved run can be decided again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from receipts_core.briefing.citations import tuning, wording
from receipts_core.briefing.citations.fields import compare, shares_an_author, title_similarity
from receipts_core.briefing.citations.names import same_person
from receipts_core.briefing.citations.result import CheckedReference, FieldCheck, FieldName, Lookup, Reference
from receipts_core.briefing.citations.spelling import words
from receipts_core.briefing.citations.styles import is_bare_link, read_around
from receipts_core.providers.catalogues.works import Work


@dataclass(frozen=True)
class Candidate:
    """A record, set beside one reading of the reference."""

    text: str
    catalogue: str
    record: Work
    cited: Work
    fields: tuple[FieldCheck, ...]

    def those(self, agreement: str) -> tuple[FieldName, ...]:
        return tuple(check.field for check in self.fields if check.agreement == agreement)

    @property
    def is_the_work(self) -> bool:
        """Whether the reference means this work, however many details it has wrong."""
        agreed, similarity = self.those("agrees"), title_similarity(self.cited, self.record)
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
        best = min(works, key=lambda c: (len(c.those("differs")), -len(c.those("agrees"))))
        return _found(number, reference, best, candidates, lookups, failures)
    hints = tuple(_hints(candidates))
    if doubt := " ".join(failures) or _why_unsearched(reference):
        return CheckedReference(
            number=number, text=reference.text, outcome="could_not_look_up", reason=doubt, warnings=hints
        )
    reason = wording.not_found([lookup.catalogue for lookup in lookups])
    return CheckedReference(number=number, text=reference.text, outcome="not_found", reason=reason, warnings=hints)


def _why_unsearched(reference: Reference) -> str:
    """Only a whole search, for a title that could be read, can show that a work is not there."""
    if reference.ruled_out:
        return wording.RULED_OUT
    if reference.work.title:
        return ""
    return reference.fault or (wording.UNKNOWN_DOI if reference.work.doi else wording.NO_TITLE)


def _candidates(reference: Reference, lookups: Sequence[Lookup]) -> Iterator[Candidate]:
    for lookup in lookups:
        for record in (work for work in lookup.works if work not in reference.ruled_out):
            readings = [reference.work]
            if reference.typed and (around := read_around(reference.text, record.title)):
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
    fields = tuple(_settle_doi(c, candidates, lookups) if c.field == "doi" else c for c in best.fields)
    wrong = tuple(check.field for check in fields if check.agreement == "differs")
    retracted = any(c.record.retracted and c.record.doi == best.record.doi for c in candidates if c.is_the_work)
    doubts = wording.doubts(fields)
    return CheckedReference(
        number=number,
        text=reference.text,
        outcome="wrong_details" if wrong else "matches",
        reason=wording.wrong_details(best.catalogue, wrong) if wrong else wording.matches(best.catalogue, fields),
        wrong=wrong,
        fields=fields,
        record=best.record,
        catalogue=best.catalogue,
        warnings=(*([wording.RETRACTED] if retracted else []), *doubts, *(failures if wrong else [])),
    )


def _settle_doi(check: FieldCheck, candidates: Sequence[Candidate], lookups: Sequence[Lookup]) -> FieldCheck:
    """A work can have several DOIs, so one that is not the record's is judged by where it leads."""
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
    """What a person would want to know about a reference that has no record."""
    if other := next((candidate for candidate in candidates if "doi" in candidate.those("agrees")), None):
        yield wording.doi_leads_to(other.record)
    nearest = max(candidates, key=lambda c: title_similarity(c.cited, c.record), default=None)
    if nearest and title_similarity(nearest.cited, nearest.record) >= tuning.RELATED_TITLE:
        yield wording.nearest(nearest.record)
