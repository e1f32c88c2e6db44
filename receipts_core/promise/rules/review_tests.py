"""Stage 9: the seven tests of a review, as far as code can run them, and what a judge's answers amount to."""

from collections.abc import Sequence
from typing import get_args

from receipts_core.matching.tuning import CONFIDENCE_FLOOR
from receipts_core.promise.case import Case, Review
from receipts_core.promise.judgement import ReviewTest, TestName
from receipts_core.promise.result import Card, Reading, ReviewCause
from receipts_core.promise.rules import gates
from receipts_core.promise.rules.scoring import Score
from receipts_core.promise.rules.weights import can_decide

TEST_NAMES: tuple[TestName, ...] = get_args(TestName)

_Outcome = tuple[bool | None, str]


def run_checks(case: Case, cards: Sequence[Card], score: Score) -> tuple[ReviewTest, ...]:
    if not score.leading:
        return ()
    best = score.leading[0]
    outcomes: dict[TestName, _Outcome] = {
        "in_scope": _in_scope(case, score),
        "same_subject": _same_subject(best),
        "direction": _direction(score),
        "procedure": _procedure(best),
        "vehicle": _vehicle(cards, score),
        "contrary_evidence": _contrary_evidence(cards, score),
        "counterargument": (None, "Only a reviewer can state and weigh the senator's best case."),
    }
    return tuple(ReviewTest(name=name, passed=passed, note=note) for name, (passed, note) in outcomes.items())


def _in_scope(case: Case, score: Score) -> _Outcome:
    if score.hold in ("broad_promise", "other_act"):
        return False, "The acts found are not of the kind that can settle this promise."
    if gates.precondition_unknown(case):
        return None, "The promise has a condition, and the record cannot tell whether it was met."
    if not case.promise.date:
        return None, "No date was given, so the acts cannot be placed after the promise."
    return True, "Every act that was counted falls within the time of the promise."


def _same_subject(best: Card) -> _Outcome:
    if "partial_match" in best.flags:
        return False, f"{best.label}, the closest text, is only partly on the point."
    return True, f"{best.label} is a direct match."


def _direction(score: Score) -> _Outcome:
    heaviest = max(score.leading, key=lambda card: card.weight or 0)
    if "readers_disagree" in heaviest.flags:
        return False, f"The two readings disagree about {heaviest.label}, which weighs most."
    if (score.confidence or 0) < CONFIDENCE_FLOOR:
        return False, "Receipts is not sure enough which side the text is on."
    return None, f"The quote from {score.leading[0].label} is exact; a reviewer should confirm which side it is on."


def _procedure(best: Card) -> _Outcome:
    if "non_binding" in best.flags:
        return False, f"{best.label} is not binding."
    if not (vote := best.governing_vote):
        return None, "The finding rests on sponsorship, not on a vote."
    if "split_vote" in best.flags or not vote.motion.substance:
        return None, f"The governing vote was on {vote.motion.words}; a reviewer should weigh what it meant."
    return True, f"The governing vote was on {vote.motion.words}."


def _vehicle(cards: Sequence[Card], score: Score) -> _Outcome:
    if score.hold == "vehicle":
        return False, "A vote on a broad bill that touches the subject has not been read."
    if "provision" in score.leading[0].flags:
        return (
            None,
            f"It rests on one provision of {score.leading[0].label}; a reviewer should weigh that vote.",
        )
    vehicles = list(dict.fromkeys(card.label for card in cards if card.gate == "vehicle"))
    return True, f"Set aside as too broad: {', '.join(vehicles)}." if vehicles else "No broad bill was counted."


def _contrary_evidence(cards: Sequence[Card], score: Score) -> _Outcome:
    if score.reading == "MIXED":
        return False, "There is real weight on both sides."
    unread = [c.label for c in cards if not c.gate and c.alignment == "NOT_EVALUATED" and can_decide(c)]
    if unread:
        return None, f"Not read, and so not weighed: {', '.join(dict.fromkeys(unread))}."
    contrary = [card.label for card in cards if card.weight and card not in score.leading]
    return (
        True,
        f"Weighed on the other side: {', '.join(dict.fromkeys(contrary))}."
        if contrary
        else "No contrary act was found.",
    )


def review_cause(case: Case, reading: Reading, checks: Sequence[ReviewTest]) -> ReviewCause | None:
    """Why a KEPT or BROKE reading may not be published, or None if it may."""
    review = case.review
    # A person who has answered the tests with the evidence in view can overrule a failed automatic check.
    if any(check.passed is False for check in checks) and not (review and review.by == "person"):
        return "failed_review"
    if review is None:
        return "awaiting_review" if reading == "BROKE" else None
    if review.judgement and review.judgement.failed_tests:
        return "failed_review"
    if _is_complete(review, case, accusing=reading == "BROKE"):
        return None
    return "judge_could_not_run" if review.by == "model" else "awaiting_review"


def _is_complete(review: Review, case: Case, accusing: bool) -> bool:
    judgement = review.judgement
    if judgement is None or judgement.not_yet_passed:
        return False
    sourced = review.by == "model" or bool(case.promise.date and case.promise.said_at)
    return not accusing or (bool(judgement.counterargument.strip()) and sourced and not case.position_only)
