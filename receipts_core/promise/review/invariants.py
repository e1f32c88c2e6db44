"""Consistency checks that hold under every version of the promise rules, for runs that claim earlier rules."""

from collections.abc import Iterator

from receipts_core.promise.case import Case, Exhibit
from receipts_core.promise.case_trace import case_of
from receipts_core.promise.result import Card, PromiseResult
from receipts_core.promise.review.audit import is_early_stop, result_of
from receipts_core.promise.rules.alignment import align
from receipts_core.promise.rules.cards import passage_with
from receipts_core.record.senate.acts import support
from receipts_core.review.desk import Discrepancy
from receipts_core.trace.chain import Trace

_RESTS_ON = {"KEPT": "CONSISTENT", "BROKE": "INCONSISTENT"}


def check_under_any_rules(trace: Trace) -> Iterator[Discrepancy]:
    result = result_of(trace)
    if is_early_stop(result) and not result.leads:
        return iter(())
    case = case_of(trace)
    exhibits = {exhibit.text.item_id: exhibit for exhibit in case.exhibits}
    faults = [*_result_faults(result, case)]
    faults += [fault for card in result.evidence for fault in _card_faults(card, exhibits.get(card.item_id))]
    faults += [fault for lead in result.leads for fault in _copy_faults(lead, exhibits.get(lead.item_id))]
    return (Discrepancy(step=trace.steps[-1].number, check="verdict", text=fault) for fault in faults)


def _result_faults(result: PromiseResult, case: Case) -> Iterator[str]:
    for name in ("promise", "senator", "coverage", "review"):
        if getattr(result, name) != getattr(case, name):
            yield f"The result's {name} is not the run's."
    if result.verdict not in (result.reading, "NOT_DETERMINABLE"):
        yield "The verdict is not the reading that it rests on."
    if result.reading in _RESTS_ON and all(card.alignment != _RESTS_ON[result.reading] for card in result.evidence):
        yield "No item in the evidence supports the reading."
    judgement = case.review and case.review.judgement
    passed = judgement and not judgement.failed_tests
    if result.counterargument not in (None, judgement and judgement.counterargument.strip()):
        yield "The result's counterargument is not that of its review."
    if (result.verdict == "BROKE" or result.reviewed) and not passed:
        yield "The result counts on a review that it did not pass."


def _copy_faults(card: Card, exhibit: Exhibit | None) -> Iterator[str]:
    if exhibit is None:
        yield f"The run keeps no copy of {card.label}."
        return
    text = exhibit.text
    kept = text.model_dump(include={"kind", "label", "name", "title", "section"}) | {"guide": text.entry}
    kept |= {"url": exhibit.url, "rollcalls": exhibit.votes, "sponsorship": exhibit.sponsorship}
    kept |= {"measure_id": exhibit.measure_id, "fingerprint": text.fingerprint}
    quoted = (not card.passage or card.passage in text.spans) and (not card.quote or passage_with(card.quote, text))
    if not quoted or any(getattr(card, name) != value for name, value in kept.items()):
        yield f"The card for {card.label} is not the copy that the run keeps."


def _card_faults(card: Card, exhibit: Exhibit | None) -> Iterator[str]:
    yield from _copy_faults(card, exhibit)
    if exhibit and card.alignment in _RESTS_ON.values():
        act = support(card.governing_vote) if card.governing_vote else int(card.sponsorship is not None)
        if not (card.quote and exhibit.effect) or card.alignment != align(exhibit.effect.direction, act):
            yield f"What {card.label} counts as does not follow from its reading and the senator's act."
