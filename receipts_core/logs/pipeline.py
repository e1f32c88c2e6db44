"""The log desk's stages, in order."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from receipts_core.logs import model_reader
from receipts_core.logs.excerpt import Excerpt, excerpt_of
from receipts_core.logs.policy.answer import read_offline
from receipts_core.logs.record import Record
from receipts_core.logs.result import LABELS, SENTENCES, LogResult, Proposal
from receipts_core.logs.rules import decide
from receipts_core.providers.language_model import LanguageModel
from receipts_core.text.phrases import counted
from receipts_core.trace.chain import content_fingerprint
from receipts_core.trace.events import RunStarted
from receipts_core.trace.result import Failure
from receipts_core.trace.tracer import Events, Tracer, stream

ANSWER = "answer"
EXCERPT = "excerpt"
POLICY = "offline"


@dataclass(frozen=True)
class Log:
    name: str
    fingerprint: str
    record: Record


def check(opening: RunStarted, log: Log, model: LanguageModel | None = None) -> Events:
    async def work(tracer: Tracer) -> LogResult:
        record = log.record
        await tracer.begin("record", "Read the log", fingerprint=log.fingerprint)
        tracer.end(f"{counted(record.text.rows, 'line')} in {counted(len(record.steps), 'step')} ({record.format}).")

        await tracer.begin("checks", "Find the checks of what was asked")
        answer = await asyncio.to_thread(read_offline, record, opening.question)
        for step, outcome in answer.checks:
            where = f" at line {record.line_of(outcome.row)}" if outcome.row else ""
            tracer.note(f"Step {step.number}, {step.title}: {outcome.reason.replace('_', ' ')}{where}.", ANSWER)
        proposals = [answer.proposal]
        propose(tracer, POLICY, answer.proposal)
        tracer.end(SENTENCES[answer.proposal.reason])

        if model and not record.flaw:
            proposals += await _ask(tracer, model, record, opening.question)

        cited = [row for proposal in proposals for row in (proposal.row, proposal.cause_row)]
        cited += [outcome.row for _, outcome in answer.checks]
        excerpt = await asyncio.to_thread(excerpt_of, record, log.name, log.fingerprint, cited)
        return await conclude(tracer, opening, proposals, excerpt)

    return stream(opening, work, lambda failure: unanswered(opening, failure, log.fingerprint))


async def _ask(tracer: Tracer, model: LanguageModel, record: Record, question: str) -> list[Proposal]:
    await tracer.begin("model", "Ask the model")
    data = await asyncio.to_thread(model_reader.prompt_data, record, question)
    if data is None:
        tracer.end("The log is too long to send whole, so no model was asked and the offline answer is used.")
        return []
    proposal = await model_reader.read_with(model, data)
    propose(tracer, model.name, proposal)
    tracer.end("The model's answer is checked next.")
    return [proposal]


def propose(tracer: Tracer, reader: str, proposal: Proposal) -> None:
    where = f", in step {proposal.step}" if proposal.step else ""
    who = "the built-in rules" if reader == POLICY else reader
    tracer.propose(reader, f"Proposed by {who}: {LABELS[proposal.status].lower()}{where}.", proposal, ANSWER)


async def conclude(tracer: Tracer, opening: RunStarted, proposals: Sequence[Proposal], excerpt: Excerpt) -> LogResult:
    await tracer.begin("decide", "Check the line and decide")
    content = excerpt.model_dump(mode="json", exclude_defaults=True)
    tracer.keep(EXCERPT, f"{len(excerpt.lines):,} lines of {excerpt.name}", content_fingerprint(content), content)
    result = decide(opening, proposals, excerpt)
    if result.status != proposals[-1].status:
        tracer.drop(ANSWER, f"the proposal “{LABELS[proposals[-1].status].lower()}”", result.headline)
    for claim in result.claims:
        tracer.note(f"Claimed at line {claim.line}, and not counted as evidence: “{claim.text}”")
    tracer.end(f"{result.outcome}, by line {result.line}." if result.line else f"{result.outcome}.")
    return result


def unanswered(opening: RunStarted, failure: Failure, fingerprint: str) -> LogResult:
    return LogResult(
        run_id=opening.run_id,
        state=failure.state,
        headline=failure.sentence,
        sample=opening.sample,
        error=failure,
        fingerprint=fingerprint,
    )
