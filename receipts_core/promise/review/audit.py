"""Verifying a saved promise check from its own contents."""

from collections.abc import Iterator

from receipts_core.matching.proposals import Scope
from receipts_core.promise.case import Exhibit
from receipts_core.promise.case_trace import case_of
from receipts_core.promise.question import Question
from receipts_core.promise.readers.explanation import template
from receipts_core.promise.result import Card, PromiseResult
from receipts_core.promise.rules.cards import passage_with
from receipts_core.promise.rules.decide import decide
from receipts_core.promise.rules.leads import leads_among
from receipts_core.review.desk import Discrepancy
from receipts_core.review.revision import answer_of
from receipts_core.trace.chain import Trace
from receipts_core.trace.events import Json, Proposed, SourceKept
from receipts_core.trace.result import Result

# The fields that are only wording. Every other field, including any added later, is compared as a decision.
_WORDING = {"run_id", "label", "headline", "next_step", "caveats", "explanation", "checks", "evidence", "leads"}
_WORDING_OF_A_CARD = {"act", "gate_reason", "rollcalls"}
COPIED = ("promise", "senator", "review", "counterargument", "title", "label", "quote", "passage", "rollcalls")


def result_of(trace: Trace) -> PromiseResult:
    return PromiseResult.model_validate(answer_of(trace).result)


def is_early_stop(result: PromiseResult) -> bool:
    stopped = result.state in ("not_testable", "date_required", "not_evaluable", "unknown_senator")
    return stopped and result.verdict is None and result.reading == "NONE" and not (result.evidence or result.review)


def recompute(trace: Trace) -> PromiseResult:
    stored = result_of(trace)
    return _early_stop(trace, stored) if is_early_stop(stored) else decide(case_of(trace))


def _early_stop(trace: Trace, stored: PromiseResult) -> PromiseResult:
    """Rebuild an early stop's sentences and leads. The reader's decision to stop is taken on trust."""
    asked = Question(
        stored.run_id, stored.promise, stored.senator, trace.opening.subject, stored.coverage, stored.sample
    )
    proposals = (said.proposal for said in trace.events(Proposed))
    sorted_out = (asked.out_of_scope(Scope.model_validate(each["scope"])) for each in proposals if "scope" in each)
    out_of_scope = next((each for each in sorted_out if each and each.state == stored.state), None)
    early_stop = out_of_scope or asked.early_stop(stored.state)
    if not stored.leads:
        return early_stop
    case = case_of(trace)
    return early_stop.model_copy(update={"leads": leads_among(case.exhibits, case)})


def in_todays_words(trace: Trace, today: Result | None) -> Result | None:
    return (
        today.model_copy(update={"explanation": tuple(template(today))}) if isinstance(today, PromiseResult) else None
    )


def decisions(stored: Json) -> dict[str, object]:
    result = PromiseResult.model_validate(stored)
    fields = result.model_dump(mode="json", exclude=_WORDING)
    decided = {name.replace("_", " "): value for name, value in fields.items()}
    decided["evidence"] = [card.item_id for card in result.evidence]
    decided["list of leads"] = [card.item_id for card in result.leads]
    for card in result.evidence:
        decided |= _card_decisions(card, f"of {card.label} ({card.item_id})", _WORDING_OF_A_CARD)
    for lead in result.leads:
        decided |= _card_decisions(lead, f"of the lead {lead.label} ({lead.item_id})", _WORDING_OF_A_CARD | {"reason"})
    # The verdict goes first, so that it is the first discrepancy reported.
    return {"verdict": result.verdict} | decided


def _card_decisions(card: Card, of: str, wording: set[str]) -> dict[str, object]:
    fields = card.model_dump(mode="json", exclude=wording)
    decided: dict[str, object] = {f"{name.replace('_', ' ')} {of}": value for name, value in fields.items()}
    decided[f"votes {of}"] = [[vote.id, vote.position] for vote in card.rollcalls]
    return decided | {f"roll call {vote.id} {of}": vote.model_dump(mode="json") for vote in card.rollcalls}


def check_quotes(trace: Trace) -> Iterator[Discrepancy]:
    result = result_of(trace)
    if trace.opening.question != result.promise.text:
        yield Discrepancy(step=1, check="quote", text="The question is not the promise that was checked.")
    if result.senator and trace.opening.subject != result.senator.name:
        yield Discrepancy(step=1, check="quote", text="The senator named here is not the one who was checked.")
    cards = {card.item_id: card for card in result.evidence}
    readings = {said.ref: (step, said) for step, said in trace.numbered(Proposed) if "effect" in said.proposal}
    for step, kept in trace.numbered(SourceKept):
        exhibit = Exhibit.model_validate(kept.content)
        text, label = exhibit.text, exhibit.text.label
        if text.fingerprint != kept.fingerprint:
            yield Discrepancy(step=step, check="quote", text=f"The text of {label} no longer has its fingerprint.")
        if exhibit.provision and not passage_with(exhibit.provision, text):
            yield Discrepancy(step=step, check="quote", text=f"The provision that was quoted is not in {label}.")
        if not (card := cards.get(text.item_id)):
            continue
        if [vote.position for vote in card.rollcalls] != [vote.position for vote in exhibit.votes]:
            yield Discrepancy(
                step=step, check="verdict", text=f"The votes kept for {label} are not those in the result."
            )
        if card.quote and not passage_with(card.quote, text):
            yield Discrepancy(step=step, check="quote", text=f"The result quotes words that are not in {label}.")
        elif card.quote not in (None, exhibit.provision) and card.item_id in readings:
            read_at, reading = readings[card.item_id]
            if reading.proposal["effect"]["quote"] != card.quote:
                yield Discrepancy(step=read_at, check="quote", text=f"This quote from {label} is not the result's.")
