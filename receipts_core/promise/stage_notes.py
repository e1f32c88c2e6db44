"""The stages in which plain code decides, written out for the trace."""

from receipts_core.promise.case import Case
from receipts_core.promise.result import Card, Flag, PromiseResult
from receipts_core.promise.rules import gates
from receipts_core.promise.rules.cards import cards_of
from receipts_core.promise.wording import names, phrasing
from receipts_core.text.phrases import capitalized, counted, series
from receipts_core.trace.tracer import Tracer

_LIGHTER: dict[Flag, str] = {
    "provision": "this is one part of a broad bill",
    "partial_match": "it is only partly on the point",
    "non_binding": "it binds nobody",
}
_LESS_THAN_THE_SUM = (
    "That is less than the sum of the acts: one vote or one text counts once, and sponsorships and non-binding text"
    " have a ceiling."
)


def report_evidence_gate(tracer: Tracer, case: Case) -> None:
    kept = []
    for exhibit in case.exhibits:
        if reason := gates.drop_reason(exhibit):
            tracer.drop(exhibit.text.item_id, names.of_text(exhibit.text), phrasing.DROPS[reason])
        else:
            kept.append(exhibit.text.item_id)
    tracer.end(f"{counted(len(kept), 'item')} close enough, {len(case.exhibits) - len(kept)} dropped.", kept=kept)


async def report_gates(tracer: Tracer, case: Case) -> None:
    await tracer.begin("gates", "Checking which acts may count", since=case.promise.date, until=gates.last_day(case))
    gated = {card.item_id: card for card in cards_of(case) if card.gate}
    for card in gated.values():
        tracer.note(f"{names.of_card(card)} is set aside. {card.gate_reason}", ref=card.item_id, gate=card.gate)
    decision = f"{counted(len(gated), 'item')} set aside." if gated else "Nothing is set aside."
    tracer.end(decision, gates={item_id: card.gate for item_id, card in gated.items()})


async def report_alignment(tracer: Tracer, result: PromiseResult) -> None:
    cards = [card for card in result.evidence if not card.gate]
    await tracer.begin("alignment", "Lining up the senator's acts", effects={c.item_id: c.effect for c in cards})
    for card in cards:
        text = f"{names.of_card(card)}: {card.act} {phrasing.ALIGNMENTS[card.alignment]}."
        tracer.note(text, ref=card.item_id, governing_rollcall=card.governing_rollcall, flags=card.flags)
    sides = [card.alignment for card in cards]
    decision = f"{sides.count('CONSISTENT')} for the position, {sides.count('INCONSISTENT')} against it."
    tracer.end(decision, alignments={card.item_id: card.alignment for card in cards})


async def report_scoring(tracer: Tracer, result: PromiseResult) -> None:
    weights = {card.item_id: card.weight for card in result.evidence if card.weight}
    await tracer.begin("scoring", "Weighing the evidence", weights=weights)
    for card in result.evidence:
        if card.weight:
            tracer.note(f"{names.of_card(card)}: {_weight_in_words(card)}", ref=card.item_id)
    if weights:
        totals = f"Weight {result.weight_for:g} for the position and {result.weight_against:g} against it."
        adds_up = round(sum(weights.values()) - (result.weight_for or 0) - (result.weight_against or 0), 2) == 0
        tracer.note(totals if adds_up else f"{totals} {_LESS_THAN_THE_SUM}")
    strength = str(result.band).lower()
    decisions = {
        "KEPT": f"The acts go for the position (strength of the evidence: {strength}).",
        "BROKE": f"The acts go against the position (strength of the evidence: {strength}).",
        "MIXED": "There is real weight on both sides.",
        "NONE": f"The evidence does not settle it. {phrasing.HOLDS[result.hold] if result.hold else 'No act counts.'}",
    }
    outputs = result.model_dump(include={"reading", "band", "confidence", "hold", "weight_for", "weight_against"})
    tracer.end(decisions[result.reading], **outputs)


def _weight_in_words(card: Card) -> str:
    vote, backing = card.governing_vote, card.sponsorship
    act = f"a vote on {vote.motion.words}" if vote else f"{backing.role if backing else 'back'}ing it"
    lighter = series(words for flag, words in _LIGHTER.items() if flag in card.flags)
    side = phrasing.ALIGNMENTS[card.alignment].lower()
    return f"{capitalized(act)} weighs {card.weight:.2g} {side}" + (f", since {lighter}." if lighter else ".")


async def begin_review(tracer: Tracer, result: PromiseResult) -> None:
    await tracer.begin("review", "Reviewing the finding", reading=result.reading)
    for check in result.checks:
        outcome = phrasing.OUTCOMES[check.passed]
        note = names.added_to(check.note, result.evidence)
        tracer.note(f"{phrasing.TESTS[check.name]}: {outcome}. {note}", test=check.name, passed=check.passed)


def end_review(tracer: Tracer, result: PromiseResult) -> None:
    if result.review_cause:
        decision = f"Withheld: {result.label.lower()}."
    elif result.state == "decided":
        decision = "The review passed." if result.reviewed else "No test failed, and nobody has reviewed it."
    else:
        decision = "There is no verdict to review."
    tracer.end(decision, state=result.state, verdict=result.verdict, review_cause=result.review_cause)
