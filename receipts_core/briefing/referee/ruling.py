"""The rules in order, and the verdict that follows from them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from receipts_core.briefing.evidence import Passage, Proposal, ProposedQuote
from receipts_core.briefing.language.statement import parse, span_of
from receipts_core.briefing.referee import assertion, conflict, names, numbers, provenance, timing
from receipts_core.briefing.referee.comparison import Comparison, Fault
from receipts_core.briefing.referee.quotes import Sentence, sentences_of

Verdict = Literal["verified", "contradicted", "plan", "needs_check"]


@dataclass(frozen=True)
class Rule:
    id: str
    name: str
    holds: str
    """What the user reads when it passes."""
    check: Callable[[Comparison], Fault | None]


GATES = (
    Rule("R0", "Well formed", "The proposal is complete.", provenance.well_formed),
    Rule("R1", "Retrieved", "Each source is one that this run retrieved.", provenance.retrieved),
    Rule("R2", "Verbatim", "Each quote is in its source, word for word.", provenance.verbatim),
)
"""Unless these hold there is no real quote for the other rules to read."""
RULES = (
    *GATES,
    Rule("R3", "Numbers", "No number, unit or currency differs from the quotes.", numbers.numbers_agree),
    Rule("R4", "Dates", "No date differs from the quotes.", timing.dates_agree),
    Rule("R5", "Same statement", "Every part was found in the quotes, and the names agree.", names.same_statement),
    Rule("R6", "Not a rumour", "The quotes are as sure as the claim is.", assertion.not_hedged),
    Rule("R7", "Not a plan", "The quotes tell of fact, not of a plan or a forecast.", assertion.not_a_plan),
    Rule("R8", "Not denied", "The sentences around the quotes do not deny it.", assertion.not_denied),
    Rule("R9", "No conflict", "Nothing else that was retrieved contradicts it.", conflict.uncontradicted),
)


_A_PERSON_MAY_OVERRULE = frozenset({"R5", "R9"})
"""Whether two wordings mean the same, and which source to believe. Never a quote, a figure or a denial."""


@dataclass(frozen=True)
class Ruling:
    verdict: Verdict
    reason: str
    faults: dict[str, Fault | None]
    """By rule id. A rule that was not reached is absent."""
    quoted: Sequence[Sentence] = ()
    opposing: Sentence | None = None
    """A sentence on the other side, where the sources disagree."""
    overruled: frozenset[str] = frozenset()
    working: tuple[str, ...] = ()

    @property
    def failed(self) -> dict[str, Fault]:
        return {rule: fault for rule, fault in self.faults.items() if fault and rule not in self.overruled}


def rule_on(claim: str, proposal: Proposal, passages: Sequence[Passage]) -> Ruling:
    """Applies the rules to a proposal. The verdict may be lower than the one proposed, and never higher."""
    comparison = Comparison(parse(claim), proposal, passages)
    ruled = _apply_rules(comparison)
    if not ruled.quoted:
        return ruled
    if proposal.stance == "contradicts":
        return _on_contradiction(comparison, ruled)
    if proposal.stance == "not_found":
        return replace(ruled, reason=ruled.reason or "The quotes were not judged to bear it out.")
    return _on_support(comparison, ruled)


def rule_on_correction(claim: str, asked: Verdict, proposal: Proposal, passages: Sequence[Passage]) -> Ruling:
    """The ruling on a person's verdict. They judge meaning, but the quote, figures and denials are checked."""
    comparison = Comparison(parse(claim), proposal, passages)
    ruled = _apply_rules(comparison)
    if asked == "needs_check":
        return replace(ruled, reason="A reviewer left it unsettled.")
    if not ruled.quoted:
        return ruled
    if asked == "contradicted":
        return replace(ruled, verdict=asked, reason="A reviewer found that the quote contradicts it.")
    ruled = replace(ruled, overruled=_A_PERSON_MAY_OVERRULE)
    if asked == "plan" and ruled.failed.keys() <= {"R7"}:
        return replace(ruled, verdict=asked, reason="A reviewer found it to be a plan or a forecast.")
    ruling = _on_support(comparison, ruled)
    return replace(ruling, reason="A reviewer found that the quote bears it out.") if not ruling.failed else ruling


def _apply_rules(comparison: Comparison) -> Ruling:
    """Each rule's outcome, with "needs your check" as the verdict for the caller to settle."""
    faults: dict[str, Fault | None] = {}
    for rule in RULES:
        faults[rule.id] = fault = rule.check(comparison)
        if fault and rule in GATES:
            nothing_found = comparison.proposal.stance == "not_found" and not comparison.proposal.quotes
            nothing_found &= not comparison.claim.is_crowded
            return Ruling(
                "needs_check", "Nothing in the sources speaks of it." if nothing_found else fault.detail, faults
            )
    reason = next((fault.detail for fault in faults.values() if fault), "")
    opposing = faults["R9"].sentence if faults["R9"] else None
    working = tuple(each.shown for each in numbers.workings(comparison.claim, comparison.quoted))
    return Ruling("needs_check", reason, faults, comparison.quoted, opposing, working=working)


def _on_support(comparison: Comparison, ruled: Ruling) -> Ruling:
    first = next(iter(ruled.failed.values()), None)
    if not first:
        return replace(ruled, verdict="verified", reason=_why_verified(comparison, ruled))
    if list(ruled.failed) == ["R7"] and first.sentence:
        return replace(ruled, verdict="plan", reason=f"It is a plan or a forecast, not yet a fact. {first.detail}")
    return replace(ruled, reason=first.detail)


def _why_verified(comparison: Comparison, ruled: Ruling) -> str:
    """The reason shown for a verified claim. It names anything that the rules took on trust."""
    if comparison.assumed:
        name = comparison.claim.show(span_of(comparison.assumed))
        return f"The quotes bear it out, if this excerpt is about {name}: it does not name its subject."
    return "It follows from the figures in the sources." if ruled.working else "The sources bear it out."


def _on_contradiction(comparison: Comparison, ruled: Ruling) -> Ruling:
    found = next(conflict.conflicts(comparison.claim, comparison.quoted), None)
    if not found:
        return replace(ruled, reason="The quotes were offered as contradicting it, but they show no plain conflict.")
    if comparison.claim.quantities and found.sentence and conflict.may_be_of_a_part(comparison.claim, found.sentence):
        reason = f"{found.detail} But that is under “{found.sentence.section}”, so it may be a figure for one part."
        return replace(ruled, reason=reason)
    for sentence in (sentence for passage in comparison.passages for sentence in sentences_of(passage)):
        quote = ProposedQuote(source_id=sentence.source.id, text=sentence.text)
        other_side = replace(comparison, proposal=Proposal(stance="supports", quotes=(quote,)))
        if conflict.restates(comparison.claim, sentence) and not any(rule.check(other_side) for rule in RULES[:-1]):
            return replace(ruled, reason=f"The sources disagree. {found.detail}", opposing=sentence)
    return replace(ruled, verdict="contradicted", reason=found.detail, opposing=None)
