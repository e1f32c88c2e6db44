"""A language model as the reader. It is sent the question and the log, without the agent's own messages."""

from receipts_core.frozen import Frozen
from receipts_core.logs import tuning
from receipts_core.logs.excerpt import is_evidence
from receipts_core.logs.record import Record, Step
from receipts_core.logs.result import Proposal, Reason, Status
from receipts_core.providers.language_model import LanguageModel
from receipts_core.trace.events import Json

PROMPT = "log_reading"
REASONS: dict[Status, Reason] = {"done": "passed", "failed": "failed", "not_shown": "read"}


class ModelReading(Frozen):
    status: Status
    step: int | None
    line: int | None
    quote: str | None
    cause_line: int | None


def prompt_data(record: Record, question: str) -> Json | None:
    """What the model is sent, or None if the record is too long to send whole."""
    steps, size = [], 0
    for step in record.steps:
        output = []
        for row, text in record.text.backwards(step.output, step.last):
            if is_evidence(step, row, text):
                output.append(f"{row}: {text}")
                size += len(output[-1])
            if size > tuning.LONGEST_PROMPT:
                return None
        steps.append({"step": step.number, "command": _without_remarks(step), "output": output[::-1]})
        size += len(step.command.text)
    return {"question": question, "steps": steps} if size <= tuning.LONGEST_PROMPT else None


def _without_remarks(step: Step) -> str:
    """The step's command without its comments and echoed words, in which an agent could claim success."""
    if step.tool:
        return step.title
    kept = [part for part in step.command.parts if not part.text.lstrip().startswith("#")]
    text = " ".join(f"{part.operator} {part.text.partition(' # ')[0].strip()}" for part in kept).strip("; ")
    for said in step.command.echoed:
        text = text.replace(said, "…")
    return text


async def read_with(model: LanguageModel, data: Json) -> Proposal:
    reading = await model.ask(PROMPT, data, ModelReading)
    return Proposal(
        status=reading.status,
        reason=REASONS[reading.status],
        step=reading.step,
        row=reading.line,
        cause_row=reading.cause_line,
        quote=reading.quote or "",
        by="model",
    )
