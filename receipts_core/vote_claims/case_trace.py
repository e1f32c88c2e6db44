"""How a case is written into a run's trace, and read back from it."""

from receipts_core.frozen import Frozen
from receipts_core.record.senate.naming import number_and_name
from receipts_core.trace.chain import Trace, content_fingerprint
from receipts_core.trace.events import Proposed, RunStarted, SourceKept
from receipts_core.trace.tracer import Tracer
from receipts_core.vote_claims.evidence import Case, Count, Exhibit, Match, Question, Text

CLAIM, COUNT = "claim", "count"
SIDES = {1: "Backing it is backing the subject", -1: "Backing it is opposing the subject", 0: "Not on the point"}


def _keep(tracer: Tracer, ref: str, label: str, kept: Frozen, **dump: object) -> None:
    content = kept.model_dump(mode="json", exclude_defaults=True, **dump)  # type: ignore[arg-type]
    tracer.keep(ref, label, content_fingerprint(content), content)


def keep_case(tracer: Tracer, case: Case, reader: str) -> None:
    _keep(tracer, CLAIM, "The claim, as it was counted", case, exclude={"question", "exhibits", "count"})
    if case.count:
        _keep(tracer, COUNT, f"{len(case.count.counted) + len(case.count.others):,} roll calls", case.count)
    for exhibit in case.exhibits:
        _keep(tracer, exhibit.text.ref, number_and_name(exhibit.text.label, exhibit.text.name), exhibit.text)
        propose_match(tracer, reader, exhibit)


def propose_match(tracer: Tracer, reader: str, exhibit: Exhibit) -> None:
    match = exhibit.match
    summary = SIDES[match.side] + ("" if match.counts or not match.side else ", perhaps; not counted")
    name = number_and_name(exhibit.text.label, exhibit.text.name)
    tracer.propose(reader, f"{name}: {summary}. {match.reason}".strip(), match, exhibit.text.ref)


def question_of(opening: RunStarted) -> Question:
    said = {name: opening.inputs.get(name) for name in ("date", "speaker", "said_at")}
    return Question(run_id=opening.run_id, text=opening.question, sample=opening.sample, **said)


def case_of(trace: Trace) -> Case | None:
    """The evidence of a saved run, with the latest proposal on each text. None if it stopped before any search."""
    kept = {event.ref: event.content for event in trace.events(SourceKept)}
    if CLAIM not in kept:
        return None
    claim, count = kept.pop(CLAIM), kept.pop(COUNT, None)
    proposals = {event.ref: event.proposal for event in trace.events(Proposed)}
    return Case(
        **claim,
        question=question_of(trace.opening),
        count=None if count is None else Count.model_validate(count),
        exhibits=[
            Exhibit(text=Text.model_validate(text), match=Match.model_validate(proposals[ref]))
            for ref, text in kept.items()
        ],
    )
