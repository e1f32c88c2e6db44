"""The person as judge: the seven tests, the counterargument, and what must be in hand before they may sign."""

import datetime as dt
from collections.abc import Iterator

from receipts_core.dates import in_words
from receipts_core.errors import InputError
from receipts_core.promise import tuning
from receipts_core.promise.case import Case, Review
from receipts_core.promise.judgement import Judgement, TestName
from receipts_core.promise.result import Card, PromiseResult
from receipts_core.promise.review.reader import Revised, voiding_review
from receipts_core.promise.rules.checks import TEST_NAMES
from receipts_core.promise.rules.decide import decide
from receipts_core.promise.wording import phrasing
from receipts_core.typed import check_length

QUESTIONS: dict[TestName, str] = {
    "in_scope": "Is this a promise that votes can test, and did the acts come while it held?",
    "same_subject": "Is each text that counts about the very thing that was promised?",
    "direction": "Do the quoted words cut the way that they were read?",
    "procedure": "Did each vote mean what it is taken to mean?",
    "vehicle": "Is the result free of any bill so broad that the vote may have been about something else?",
    "contrary_evidence": "Has every act that points the other way been found and weighed?",
    "counterargument": "Is the senator's strongest case stated, and does the result survive it?",
}
_ONLY_THE_TEXT = (
    "A vote is on a whole text, and the senator may have objected to another part of it than the one quoted."
)


def can_be_judged(result: PromiseResult) -> bool:
    """A person gets past a low confidence by setting the effect, never by signing over it."""
    return result.reading in ("KEPT", "BROKE")


def with_source(case: Case, date: dt.date | None, said_at: str) -> Revised:
    """Say when and where the promise was made. The date decides which acts count."""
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
    return voiding_review(sourced, changes)


def unreviewed(case: Case) -> PromiseResult:
    return decide(case.model_copy(update={"review": None}))


def rejects(judgement: Judgement) -> bool:
    return any(test.passed is False for test in judgement.tests)


def still_needed(case: Case, judgement: Judgement) -> str | None:
    """What stands between this judgement and a signature or, where it fails a test, a rejection."""
    result = unreviewed(case)
    if not can_be_judged(result):
        return f"There is no verdict to review: {result.headline}"
    if rejects(judgement):
        unexplained = [phrasing.TESTS[t.name] for t in judgement.tests if t.passed is False and not t.note.strip()]
        return f"Say why it fails “{unexplained[0]}”." if unexplained else None
    accusing = result.reading == "BROKE"
    if accusing and not (case.promise.date and case.promise.said_at):
        return "Give the date and the source of the promise: an accusation needs both."
    passed = {test.name for test in judgement.tests if test.passed}
    if unanswered := [phrasing.TESTS[name] for name in TEST_NAMES if name not in passed]:
        return f"Answer the test “{unanswered[0]}”."
    if accusing and not judgement.counterargument.strip():
        return "Write the counterargument: an accusation is published only beside it."
    return None


def judged(revised: Revised, judgement: Judgement, office_reply: str, reviewer: str) -> Revised:
    if needed := still_needed(revised.case, judgement):
        raise InputError(needed)
    critique = " ".join(test.note.strip() for test in judgement.tests if test.passed is False)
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


def evidence_for(name: TestName, result: PromiseResult) -> list[Card]:
    """The cards to have in view for one test."""
    leading, others = _sides(result)
    if name == "vehicle":
        return leading + [card for card in others if card.gate in ("vehicle", "title_at_odds")]
    if name == "in_scope":
        return leading + [card for card in others if card.gate in ("before_promise", "after_window", "precondition")]
    if name == "contrary_evidence":
        return others
    return leading + others if name == "counterargument" else leading


def _sides(result: PromiseResult) -> tuple[list[Card], list[Card]]:
    side = "INCONSISTENT" if result.reading == "BROKE" else "CONSISTENT"
    return [c for c in result.evidence if c.alignment == side], [c for c in result.evidence if c.alignment != side]


def draft_counterargument(result: PromiseResult) -> str:
    """What the record itself offers against the reading. It speaks of acts, and leaves reasons to the senator."""
    leading, others = _sides(result)
    points = [point for card in others for point in _contrary(card)] + [
        p for card in leading for p in _weaknesses(card)
    ]
    if result.reading == "BROKE":
        points.append(_ONLY_THE_TEXT)
    return " ".join(dict.fromkeys(points))


def _contrary(card: Card) -> Iterator[str]:
    if card.weight:
        yield f"The senator also {phrasing.deed(card)}, which points the other way."
    elif card.gate == "vehicle":
        yield f"The senator also {phrasing.deed(card)}, a broad bill that touches the goal and was not counted."
    elif card.gate in ("before_promise", "after_window"):
        yield f"An act on {card.label} falls outside the time of the promise and was not counted."


def _weaknesses(card: Card) -> Iterator[str]:
    vote = card.governing_vote
    if vote and not vote.motion.substance:
        yield f"The vote on {card.label} was on {vote.motion.words}, a matter of procedure, not on the text itself."
    if vote and card.kind == "amendment":
        yield f"{card.label} was an amendment, and a senator can back an aim and still keep it off a particular bill."
    if "split_vote" in card.flags:
        yield f"The senator voted both ways on {card.label}."
    if "title_only" in card.flags:
        yield f"Only the title of {card.label} was read, and the text may differ from it."
