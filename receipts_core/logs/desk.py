"""Verifies, exports and corrects a saved log check, from its trace alone."""

from collections.abc import Iterator, Mapping, Sequence

from receipts_core.errors import InputError
from receipts_core.logs import pipeline
from receipts_core.logs.excerpt import Excerpt, KeptLine
from receipts_core.logs.model_reader import REASONS
from receipts_core.logs.result import LABELS, LogResult, Proposal
from receipts_core.logs.rules import decide
from receipts_core.logs.tuning import RULES_VERSION
from receipts_core.review.desk import Correctable, Correction, Desk, Discrepancy, Source
from receipts_core.review.report import Citation, Report, ReportEntry, Section
from receipts_core.review.revision import answer_of
from receipts_core.trace.chain import Trace, content_fingerprint
from receipts_core.trace.events import Json, Proposed, RunStarted, SourceKept
from receipts_core.trace.tracer import Events, Tracer, stream


def _excerpt(trace: Trace) -> Excerpt:
    return Excerpt.model_validate(next(trace.events(SourceKept)).content)


def _result(trace: Trace) -> LogResult:
    return LogResult.model_validate(answer_of(trace).result)


def _recompute(trace: Trace) -> LogResult:
    proposals = [Proposal.model_validate(event.proposal) for event in trace.events(Proposed)]
    return decide(trace.opening, proposals, _excerpt(trace))


def _decisions(result: Json) -> Mapping[str, object]:
    names = ("status", "line", "quote", "step", "cause_line", "cause", "fingerprint", "claims")
    return {name.replace("_", " "): result.get(name) for name in names}


def _check_quotes(trace: Trace) -> Iterator[Discrepancy]:
    number, kept = next(trace.numbered(SourceKept))
    excerpt, result = _excerpt(trace), _result(trace)
    if content_fingerprint(kept.content) != kept.fingerprint:
        yield Discrepancy(step=number, check="quote", text="The kept lines do not match their fingerprint.")
    if excerpt.fingerprint != trace.opening.inputs["fingerprint"]:
        yield Discrepancy(step=number, check="quote", text="The kept lines are from another log than the one checked.")
    line = excerpt.at(result.row)
    if result.status != "not_shown" and (line is None or (line.line, line.text) != (result.line, result.quote)):
        yield Discrepancy(step=len(trace.steps), check="quote", text=f"The quote is not line {result.line} of the log.")


def _report(trace: Trace) -> Report:
    result, name = _result(trace), trace.opening.subject

    def entry(title: str, line: int, quote: str, *lines: str) -> ReportEntry:
        cited = Citation(source=name, place=f"line {line}", quote=quote, fingerprint=result.fingerprint)
        return ReportEntry(title=title, lines=lines, citations=(cited,))

    evidence = []
    if result.line and result.quote:
        evidence.append(entry("The deciding line", result.line, result.quote, f"Step {result.step}: {result.command}"))
    if result.cause_line and result.cause and result.cause_row != result.row:
        evidence.append(entry("The likely cause", result.cause_line, result.cause))
    claims = [entry(f"Said to be {claim.says}", claim.line, claim.text) for claim in result.claims]
    sections = (("Evidence", evidence), ("What was claimed, which decides nothing", claims))
    return Report(
        coverage=f"{result.coverage} Its SHA-256 is {result.fingerprint}.",
        caveats=(result.disagreement,) if result.disagreement else (),
        sections=tuple(Section(title=title, blocks=tuple(blocks)) for title, blocks in sections if blocks),
    )


def _correctables(trace: Trace) -> Sequence[Correctable]:
    excerpt = _excerpt(trace)
    source = Source(ref=pipeline.EXCERPT, label=excerpt.name, text="\n".join(map(_on_one_line, excerpt.lines)))
    answer = Correctable(
        ref=pipeline.ANSWER,
        label=trace.opening.question,
        choices={str(status): label for status, label in LABELS.items()},
        current=_result(trace).status,
        need_quote=("done", "failed"),
        sources=(source,),
    )
    return [answer]


def _on_one_line(line: KeptLine) -> str:
    """The line as the correction dialog shows it, where a form feed or the like would otherwise split it."""
    return " ".join(line.plain.splitlines())


def _correct(opening: RunStarted, trace: Trace, correction: Correction) -> Events:
    excerpt = _excerpt(trace)
    status = next((status for status in LABELS if status == correction.choice), None)
    if status is None:
        raise InputError(f"The answer on a log is one of {', '.join(LABELS)}.")
    line = None if status == "not_shown" else _selected(excerpt, correction)
    row, step = (line.row, line.step) if line else (None, None)
    proposal = Proposal(status=status, reason=REASONS[status], step=step, row=row, by="person")
    earlier = list(trace.events(Proposed))

    async def work(tracer: Tracer) -> LogResult:
        await tracer.begin("correction", "A person’s answer")
        for event in earlier:
            tracer.emit(event.model_copy(update={"stage": tracer.stage}))
        pipeline.propose(tracer, opening.reader, proposal)
        tracer.end(f"Reason given: {correction.reason}")
        proposals = [*(Proposal.model_validate(event.proposal) for event in earlier), proposal]
        return await pipeline.conclude(tracer, opening, proposals, excerpt)

    return stream(opening, work, lambda failure: pipeline.unanswered(opening, failure, excerpt.fingerprint))


def _selected(excerpt: Excerpt, correction: Correction) -> KeptLine:
    text = "\n".join(map(_on_one_line, excerpt.lines))
    words = correction.quote.strip()
    start = text.find(words, correction.start)
    if not words or "\n" in words or start < 0:
        raise InputError("Select words within one line of the log: that line becomes the receipt.")
    return excerpt.lines[text.count("\n", 0, start)]


DESK = Desk(
    _recompute, _decisions, _check_quotes, _report, correctables=_correctables, correct=_correct, rules=RULES_VERSION
)
