"""A person's review of a promise check: the seven tests, the counterargument, and what signing requires."""

import datetime as dt

from receipts_core.errors import InputError
from receipts_core.promise import tuning
from receipts_core.promise.case import Case, Review
from receipts_core.promise.judgement import Judgement, TestName
from receipts_core.promise.result import PromiseResult
from receipts_core.promise.review.corrections import Revised, without_review
from receipts_core.promise.rules.decide import decide
from receipts_core.text.dates import in_words
from receipts_core.text.phrases import counted
from receipts_core.text.user_input import check_length

QUESTIONS: dict[TestName, str] = {
    "in_scope": "Is this a promise that votes can test, and did the acts come while it held?",
    "same_subject": "Is each text that counts about the very thing that was promised?",
    "direction": "Do the quoted words point the way that Receipts took them?",
    "procedure": "Did each vote mean what it is taken to mean?",
    "vehicle": "Where a bill covers many subjects, is it fair to count the vote on this one?",
    "contrary_evidence": "Has every act that points the other way been found and weighed?",
    "counterargument": "Is the senator's strongest case stated, and does the result survive it?",
}
NEEDS_SOURCE = "Give the date and the source of the promise: an accusation needs both."
NEEDS_COUNTERARGUMENT = "Write the counterargument: an accusation is published only beside it."


def with_source(case: Case, date: dt.date | None, said_at: str) -> Revised:
    """Set the promise's date and source. The date decides which acts count, so any review is voided."""
    source = said_at.strip() or None
    if date and date > dt.date.today():
        raise InputError("The date of the promise is in the future.")
    check_length("source", source or "", tuning.LONGEST_SOURCE)
    if case.promise.date and not date and case.interpretation.window:
        raise InputError("This promise has a deadline, so it needs its date.")
    changes = []
    if date != case.promise.date:
        changes.append(f"The promise was made on {in_words(date)}." if date else "The promise's date was removed.")
    if source != case.promise.said_at:
        changes.append(f"The promise's source is: {source}" if source else "The promise's source was removed.")
    if not changes:
        return Revised(case, ())
    promise = case.promise.model_copy(update={"date": date, "said_at": source})
    sourced = case.model_copy(update={"promise": promise, "position_only": case.position_only and not source})
    return without_review(sourced, changes)


def unreviewed(case: Case) -> PromiseResult:
    return decide(case.model_copy(update={"review": None}))


def rejects(judgement: Judgement) -> bool:
    return bool(judgement.failed_tests)


def still_needed(case: Case, judgement: Judgement, *, rated_broken: bool = False) -> str | None:
    """What the reviewer must still do before signing or rejecting, or None if nothing."""
    if rejects(judgement):
        unexplained = any(not test.note.strip() for test in judgement.failed_tests)
        return "Say why, under each test that you answered No." if unexplained else None
    accusing = rated_broken or unreviewed(case).reading == "BROKE"
    if accusing and not (case.promise.date and case.promise.said_at):
        return NEEDS_SOURCE
    if unanswered := len(judgement.not_yet_passed):
        return f"Answer the seven tests: {counted(unanswered, 'is', 'are')} still open."
    if accusing and not judgement.counterargument.strip():
        return NEEDS_COUNTERARGUMENT
    return None


def with_judgement(revised: Revised, judgement: Judgement, office_reply: str, reviewer: str) -> Revised:
    if needed := still_needed(revised.case, judgement):
        raise InputError(needed)
    critique = " ".join(test.note.strip() for test in judgement.failed_tests)
    review = Review(
        reviewer=reviewer,
        by="person",
        judgement=judgement.model_copy(update={"critique": critique, "corrections": ()}),
        office_reply=office_reply.strip() or None,
    )
    change = (
        f"Rejected by {reviewer}: {critique}" if critique else f"Signed by {reviewer}, with all seven tests passed."
    )
    return Revised(revised.case.model_copy(update={"review": review}), (*revised.changes, change))


def is_signed(result: PromiseResult) -> bool:
    """Whether a review passed, including a person's review of a result that has no verdict."""
    review = result.review
    if result.reading in ("KEPT", "BROKE") or not (review and review.judgement and review.by == "person"):
        return result.reviewed
    return not review.judgement.not_yet_passed


def needed_to_accuse(result: PromiseResult) -> str | None:
    """What an editor must do before rating this Broken, whatever the computed verdict."""
    by_person = result.review is not None and result.review.by == "person"
    if not (is_signed(result) and (by_person or result.verdict == "BROKE")):
        return "It needs a signed review, with the counterargument."
    if not (result.promise.date and result.promise.said_at):
        return NEEDS_SOURCE
    return None if result.counterargument else NEEDS_COUNTERARGUMENT
