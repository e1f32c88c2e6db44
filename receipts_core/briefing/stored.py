"""How a case is written into a trace, and read back from it."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from receipts_core.briefing.claims import Claim, Draft
from receipts_core.briefing.evidence import Part, Passage, Proposal
from receipts_core.briefing.findings import Case, SourceList, in_a_line
from receipts_core.briefing.readers.roles import Attempt
from receipts_core.briefing.referee.ruling import Verdict, rule_on, rule_on_correction
from receipts_core.frozen import Frozen
from receipts_core.text.phrases import counted
from receipts_core.trace.chain import Trace, content_fingerprint
from receipts_core.trace.events import Event, Noted, Proposed, SourceKept
from receipts_core.trace.tracer import Tracer

REPORT, SOURCES = "report", "sources"

_STANCES = {"supports": "borne out by", "contradicts": "contradicted by", "not_found": "not settled by"}


class _Retrieved(Frozen):
    passages: tuple[Passage, ...]


class _Proposed(Proposal):
    person_says: Verdict | None = None


def keep(tracer: Tracer, ref: str, label: str, content: Frozen) -> None:
    tracer.keep(ref, label, content_fingerprint(content.model_dump(mode="json")), content)


def is_intact(kept: SourceKept) -> bool:
    return content_fingerprint(kept.content) == kept.fingerprint


def refereed(
    claim: Claim, reader: str, proposal: Proposal, passages: Sequence[Passage], person_says: Verdict | None = None
) -> Attempt:
    if person_says:
        ruling = rule_on_correction(claim.wording, person_says, proposal, passages)
    else:
        ruling = rule_on(claim.wording, proposal, passages)
    return Attempt(reader, proposal, ruling, passages, person_says)


def write(tracer: Tracer, claim: Claim, attempt: Attempt, earlier: Sequence[Attempt]) -> None:
    """Writes an attempt into the trace, with its passages unless they are those of the attempt before."""
    proposal = attempt.proposal
    if not earlier or list(earlier[-1].passages) != list(attempt.passages):
        label = f"{counted(len(attempt.passages), 'passage')} for {claim.ref}"
        keep(tracer, claim.ref, label, _Retrieved(passages=tuple(attempt.passages)))
    text = f"At first sight, {claim.ref} is {_STANCES[proposal.stance]} {counted(len(proposal.quotes), 'quote')}."
    tracer.propose(attempt.reader, text, _Proposed(**dict(proposal), person_says=attempt.by_person), claim.ref)
    failed = {rule: fault.detail for rule, fault in attempt.ruling.failed.items()}
    tracer.note(f"{claim.ref}, once tested: {in_a_line(attempt.ruling)}", claim.ref, failed=failed)


def case_of(trace: Trace) -> Case:
    """The stored sources and proposals, ruled again by today's rules."""
    kept = {source.ref: source.content for source in trace.events(SourceKept)}
    draft = Draft.model_validate(kept[REPORT])
    claims = {claim.ref: claim for claim in draft.claims}
    passages: dict[str, Sequence[Passage]] = {}
    attempts: dict[str, list[Attempt]] = defaultdict(list)
    for event, following in pairwise(step.event for step in trace.steps):
        if isinstance(event, SourceKept) and event.ref in claims:
            passages[event.ref] = _Retrieved.model_validate(event.content).passages
        elif isinstance(event, Proposed) and event.ref:
            saved = _Proposed.model_validate(event.proposal)
            proposal = Proposal(stance=saved.stance, quotes=saved.quotes, reason=saved.reason, parts=saved.parts)
            if "parts" not in event.proposal:
                proposal = _with_its_judgement(proposal, claims[event.ref], following)
            ruled = refereed(claims[event.ref], event.reader, proposal, passages[event.ref], saved.person_says)
            attempts[event.ref].append(ruled)
    return Case(draft, SourceList.model_validate(kept[SOURCES]), dict(attempts))


def _with_its_judgement(proposal: Proposal, claim: Claim, ruling: Event) -> Proposal:
    """A proposal from rules version 1, with the judgement of meaning that R5 made at the time.

    Those proposals offered only the nearest quotes, so today's R5 would otherwise pass them all.
    """
    if isinstance(ruling, Noted) and "R5" in ruling.data.get("failed", ()):
        return proposal.model_copy(update={"parts": (Part(text=claim.wording, borne_out=False, confidence=0),)})
    return proposal


def retrieved(trace: Trace) -> dict[str, list[Passage]]:
    """All the passages that were retrieved for each claim, over all its tries."""
    found: dict[str, dict[Passage, None]] = defaultdict(dict)
    for kept in trace.events(SourceKept):
        if kept.ref not in (REPORT, SOURCES):
            passages = _Retrieved.model_validate(kept.content).passages
            found[kept.ref] |= dict.fromkeys(filter(None, [*(p.table_top for p in passages), *passages]))
    return {ref: list(passages) for ref, passages in found.items()}
