"""What no version of the promise rules allows. A run that claims earlier rules is still held to this."""

from collections.abc import Iterator

from receipts_core.promise.case import Case, Exhibit
from receipts_core.promise.case_trace import case_of
from receipts_core.promise.result import Card, PromiseResult
from receipts_core.promise.review.audit import result_of
from receipts_core.promise.rules.alignment import align
from receipts_core.record.acts import support
from receipts_core.review.desk import Finding
from receipts_core.trace.chain import Trace

_RESTS_ON = {"KEPT": "CONSISTENT", "BROKE": "INCONSISTENT"}


def check_under_any_rules(trace: Trace) -> Iterator[Finding]:
    result, case = result_of(trace), case_of(trace)
    exhibits = {exhibit.text.item_id: exhibit for exhibit in case.exhibits}
    faults = [*_of_result(result, case)]
    faults += [fault for card in result.evidence for fault in _of_card(card, exhibits.get(card.item_id))]
    return (Finding(step=trace.steps[-1].number, check="verdict", text=fault) for fault in faults)


def _of_result(result: PromiseResult, case: Case) -> Iterator[str]:
    for name in ("promise", "senator", "coverage", "review"):
        if getattr(result, name) != getattr(case, name):
            yield f"The result's {name} is not the run's."
    if result.verdict not in (result.reading, "NOT_DETERMINABLE"):
        yield "The verdict is not the reading that it rests on."
    if result.reading in _RESTS_ON and all(card.alignment != _RESTS_ON[result.reading] for card in result.evidence):
        yield "No item in the evidence supports the reading."
    judgement = case.review and case.review.judgement
    passed = judgement and all(test.passed is not False for test in judgement.tests)
    if (result.verdict == "BROKE" or result.reviewed) and not passed:
        yield "The result counts on a review that it did not pass."


def _of_card(card: Card, exhibit: Exhibit | None) -> Iterator[str]:
    if exhibit is None:
        yield f"The run keeps no copy of {card.label}."
        return
    text = exhibit.text
    kept = text.label, text.title, exhibit.url, exhibit.votes, exhibit.sponsorship
    if (card.label, card.title, card.url, card.rollcalls, card.sponsorship) != kept or (
        card.passage and card.passage not in text.spans
    ):
        yield f"The card for {card.label} is not the copy that the run keeps."
    if card.alignment in _RESTS_ON.values():
        act = support(card.governing_vote) if card.governing_vote else int(card.sponsorship is not None)
        if not (card.quote and exhibit.effect) or card.alignment != align(exhibit.effect.direction, act):
            yield f"What {card.label} counts as does not follow from its reading and the senator's act."
