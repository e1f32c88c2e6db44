"""Checking a saved promise check against itself, and against the record."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from receipts_core.promise.case import Exhibit
from receipts_core.promise.case_trace import case_of
from receipts_core.promise.result import PromiseResult
from receipts_core.promise.rules.cards import passage_with
from receipts_core.promise.rules.decide import decide
from receipts_core.record.acts import Member, Vote
from receipts_core.record.items import Item
from receipts_core.record.procedure import classify
from receipts_core.review.desk import Finding
from receipts_core.review.revision import answer_of
from receipts_core.trace.chain import Trace
from receipts_core.trace.events import Json, Proposed, SourceKept

if TYPE_CHECKING:
    from receipts_core.record.database import Record

_OF_THE_RESULT = {"verdict", "reading", "state", "band", "confidence", "reviewed", "counterargument", "review"}
_GIVEN = {"promise", "senator", "coverage", "goal"}
_OF_A_CARD = {"title", "url", "quote", "passage", "effect", "alignment", "gate", "governing_rollcall", "sponsorship"}


def result_of(trace: Trace) -> PromiseResult:
    return PromiseResult.model_validate(answer_of(trace).result)


def recompute(trace: Trace) -> PromiseResult | None:
    stored = result_of(trace)
    halted = stored.state in ("not_testable", "date_required", "not_evaluable", "unknown_senator")
    claims_nothing = stored.verdict is None and stored.reading == "NONE" and not stored.evidence
    return None if halted and claims_nothing else decide(case_of(trace))


def decisions(stored: Json) -> dict[str, object]:
    result = PromiseResult.model_validate(stored)
    decided: dict[str, object] = result.model_dump(mode="json", include=_OF_THE_RESULT | _GIVEN)
    decided["evidence"] = sorted(card.item_id for card in result.evidence)
    for card in result.evidence:
        for name, value in card.model_dump(mode="json", include=_OF_A_CARD).items():
            decided[f"{name.replace('_', ' ')} of {card.label}"] = value
        for vote in card.rollcalls:
            decided[f"vote on {vote.id}"] = vote.position
            decided[f"roll call {vote.id}"] = vote.model_dump(mode="json", include={"date", "tally", "result", "url"})
    # The verdict is named first, since that is what a reader of the findings wants to know.
    return {"verdict": result.verdict} | decided


def wording(stored: Json) -> object:
    return stored["label"], stored["headline"], stored["caveats"], [card["act"] for card in stored["evidence"]]


def check_quotes(trace: Trace) -> Iterator[Finding]:
    result = result_of(trace)
    if trace.opening.question != result.promise.text:
        yield Finding(step=1, check="quote", text="The question is not the promise that was checked.")
    if result.senator and trace.opening.subject != result.senator.name:
        yield Finding(step=1, check="quote", text="The senator named here is not the one who was checked.")
    cards = {card.item_id: card for card in result.evidence}
    readings = {said.ref: (step, said) for step, said in trace.numbered(Proposed) if "effect" in said.proposal}
    for step, kept in trace.numbered(SourceKept):
        exhibit = Exhibit.model_validate(kept.content)
        text, label = exhibit.text, exhibit.text.label
        if text.fingerprint != kept.fingerprint:
            yield Finding(step=step, check="quote", text=f"The text of {label} no longer has its fingerprint.")
        if exhibit.provision and not passage_with(exhibit.provision, text):
            yield Finding(step=step, check="quote", text=f"The provision that was quoted is not in {label}.")
        if not (card := cards.get(text.item_id)):
            continue
        if [vote.position for vote in card.rollcalls] != [vote.position for vote in exhibit.votes]:
            yield Finding(step=step, check="verdict", text=f"The votes kept for {label} are not those in the result.")
        if card.quote and not passage_with(card.quote, text):
            yield Finding(step=step, check="quote", text=f"The result quotes words that are not in {label}.")
        elif card.quote not in (None, exhibit.provision) and card.item_id in readings:
            read_at, reading = readings[card.item_id]
            if reading.proposal["effect"]["quote"] != card.quote:
                yield Finding(step=read_at, check="quote", text=f"This quote from {label} is not the result's.")


def compare_with_record(trace: Trace, record: "Record") -> list[Finding] | None:
    senator = result_of(trace).senator
    known = record.senators.get(senator.bioguide) if senator else None
    if not senator or not known or record.manifest.sample != trace.opening.sample:
        return None
    first, last = record.congress_dates()
    found, all_compared = [], True
    if known.last not in senator.name:
        found.append(Finding(step=1, check="record", text=f"In the record, {senator.bioguide} is {known.name}."))
    for step, kept in trace.numbered(SourceKept):
        exhibit = Exhibit.model_validate(kept.content)
        votes = [vote for vote in exhibit.votes if first <= vote.date <= last]
        item = next(iter(record.items([exhibit.text.item_id.partition("#")[0]])), None)
        all_compared &= item is not None and len(votes) == len(exhibit.votes)
        found += [Finding(step=step, check="record", text=text) for text in _differences(exhibit, votes, item, senator)]
    return found if found or all_compared else None


def _differences(exhibit: Exhibit, votes: list[Vote], item: Item | None, senator: Member) -> Iterator[str]:
    """A record that is older or newer than the run's may lack or add later acts. That is no difference."""
    label = exhibit.text.label
    held = {rollcall.id: rollcall for rollcall in item.rollcalls} if item else {}
    for vote in votes:
        if (rollcall := held.pop(vote.id, None)) is None:
            yield f"The record has no roll call {vote.id} on {label}."
        elif (position := rollcall.positions.get(senator.bioguide)) != vote.position:
            yield f"On {vote.id} the record has {position or 'no vote'}, and this run has {vote.position or 'none'}."
        elif (rollcall.date, classify(rollcall).yea) != (vote.date, vote.motion.yea):
            yield f"The record gives {vote.id} another date or another question."
    # A provision, or one text of an item, has only the roll calls that its guide entry lists.
    entry = getattr(exhibit.text, "entry", None)
    for rollcall in held.values():
        if (not entry or rollcall.id in entry.rollcalls) and any(rollcall.date < vote.date for vote in votes):
            yield f"This run leaves out roll call {rollcall.id} on {label}."
    # A cosponsor may have withdrawn since, so it is enough that they were ever one.
    if item and exhibit.sponsorship:
        role = exhibit.sponsorship.role
        if senator.bioguide not in ([item.sponsor] if role == "sponsor" else [c.bioguide for c in item.cosponsors]):
            yield f"In the record, {senator.name} is no {role} of {label}."
