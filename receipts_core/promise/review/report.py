"""A promise check as the exports show it."""

from collections.abc import Iterator

from receipts_core.promise.case import Review
from receipts_core.promise.case_trace import case_of
from receipts_core.promise.result import Card, PromiseResult
from receipts_core.promise.review.audit import result_of
from receipts_core.promise.review.narrative import narrative
from receipts_core.promise.review.person_review import is_signed
from receipts_core.promise.wording import names, phrasing
from receipts_core.review.report import (
    MODEL_WRITTEN,
    Citation,
    Paragraph,
    Report,
    ReportEntry,
    ReviewedClaim,
    Section,
    SignOff,
    paragraph,
)
from receipts_core.trace.chain import Trace

# Print versions of caveats whose screen wording tells the user what to do next.
_IN_PRINT = {
    phrasing.CAVEATS["by_words_alone"]: "The record was searched word by word, so loose wording may have been missed.",
    phrasing.CAVEATS["left_unread"]: "Further related items were found and not read.",
}


def report(trace: Trace) -> Report:
    result = result_of(trace)
    review = result.review
    by_model = f" ({MODEL_WRITTEN})" if review and review.by == "model" else ""
    # The export has its own mark for whether anyone has reviewed it.
    said_anyway = {
        phrasing.CAVEATS[key].format(reviewer=review and review.reviewer) for key in ("reviewed", "not_reviewed")
    }
    return Report(
        coverage=result.coverage,
        caveats=[_IN_PRINT.get(caveat, caveat) for caveat in result.caveats if caveat not in said_anyway],
        counterargument=result.counterargument,
        narrative=narrative(result, case_of(trace) if result.evidence or result.leads else None),
        sections=(
            Section(title="Every item found", blocks=[_entry(card) for card in result.evidence]),
            Section(title=f"The seven tests{by_model}", blocks=list(_tests(review))),
        ),
        sign_off=_sign_off(result),
        claim=_claim(result),
    )


def _entry(card: Card) -> ReportEntry:
    lines = [
        card.act,
        # A reader's own account of a text may be a model's, and only a person's is printed.
        phrasing.effect_of(card if "read_by_person" in card.flags else card.model_copy(update={"reason": ""})),
        card.gate_reason,
        " · ".join(phrasing.FLAGS[flag] for flag in card.flags),
    ]
    text = Citation(source=names.of_bill(card), quote=card.quote or "", url=card.url, fingerprint=card.fingerprint)
    votes = [
        Citation(source=f"Roll call {vote.id}", place=phrasing.vote_in_words(vote), url=vote.url)
        for vote in card.rollcalls
        if vote.motion.yea
    ]
    return ReportEntry(
        title=phrasing.heading(card),
        label=phrasing.standing(card),
        lines=[line for line in lines if line],
        citations=(text, *votes),
    )


def _tests(review: Review | None) -> Iterator[Paragraph]:
    for test in review.judgement.tests if review and review.judgement else ():
        yield paragraph(f"{phrasing.TESTS[test.name]}: {phrasing.OUTCOMES[test.passed]}. {test.note}".strip())


def _sign_off(result: PromiseResult) -> SignOff | None:
    review = result.review
    if not (review and review.judgement):
        return None
    rejected = result.review_cause == "judge_would_accuse" or review.judgement.failed_tests
    if not ((signed := is_signed(result)) or rejected):
        return None
    note = "" if signed else review.judgement.critique
    return SignOff(reviewer=review.reviewer, by=review.by, passed=signed, note=note)


def _claim(result: PromiseResult) -> ReviewedClaim | None:
    promise = result.promise
    if not (is_signed(result) and result.senator and promise.date and promise.said_at):
        return None
    return ReviewedClaim(text=promise.text, author=result.senator.name, date=promise.date, said_at=promise.said_at)
