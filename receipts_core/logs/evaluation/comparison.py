"""Runs several ways of answering (arms) on every row of a labelled set, and scores each reply."""

import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Literal

from pydantic import BaseModel

from receipts_core.disk.files import fingerprint
from receipts_core.errors import InputError
from receipts_core.logs import pipeline
from receipts_core.logs.evaluation.labelled import Labelled
from receipts_core.logs.evaluation.scorer import Mark, Reply, Score, mark, score
from receipts_core.logs.formats.detection import read_record
from receipts_core.progress import Progress, silent
from receipts_core.providers.language_model import LanguageModel
from receipts_core.trace.events import ModelCalled, RunFinished, RunStarted
from receipts_core.trace.tracer import new_run_id

Arm = Callable[[str, str], Awaitable[Reply]]
"""One way of answering that is compared. It is given the question and the log, and never the label."""


class Compared(Labelled):
    replies: dict[str, Reply]
    marks: dict[str, Mark]


class Comparison(BaseModel):
    format: Literal[1] = 1
    name: str
    sample: bool
    scores: dict[str, Score]
    rows: list[Compared]


async def keywords(question: str, log: str) -> Reply:
    """The baseline: the last line with a word of success or failure decides, whatever was asked."""
    lines = log.split("\n")
    for number in range(len(lines), 0, -1):
        line = lines[number - 1]
        failed = re.search(r"\b(?:fail\w*|errors?)\b", line, re.I)
        if failed or re.search(r"\b(?:pass\w*|ok|succe\w+|done|finished|complete\w*)\b", line, re.I):
            step = sum(earlier.startswith("$ ") for earlier in lines[:number]) or 1
            status: Literal["done", "failed"] = "failed" if failed else "done"
            return Reply(status=status, source=fingerprint(log), step=step, line=number, quote=line)
    return Reply(status="not_shown")


def desk_arm(model: LanguageModel | None) -> Arm:
    """The whole desk, rules included, with the policy or a model as its reader. Nothing goes into History."""

    async def read(question: str, log: str) -> Reply:
        try:
            record = read_record(log.encode(), "The log")
        except InputError as error:
            return Reply(status=None, headline=str(error))
        opening = RunStarted(run_id=new_run_id(), desk="log", question=question)
        events = [e async for e in pipeline.check(opening, pipeline.Log("the log", fingerprint(log), record), model)]
        result = next(event.result for event in events if isinstance(event, RunFinished))
        raw = next((event.reply for event in events if isinstance(event, ModelCalled)), None)
        return Reply.model_validate(result | {"source": result["fingerprint"], "raw": raw})

    return read


async def compare(
    name: str, rows: Sequence[Labelled], arms: Mapping[str, Arm], *, sample: bool, progress: Progress = silent
) -> Comparison:
    compared = []
    for done, row in enumerate(rows, start=1):
        replies = {arm: await read(row.question, row.log) for arm, read in arms.items()}
        marks = {arm: mark(row.log, fingerprint(row.log), row.truth, reply) for arm, reply in replies.items()}
        compared.append(Compared(**dict(row), replies=replies, marks=marks))
        progress("Comparing readers", done, len(rows))
    scores = {arm: score([(row.truth, row.replies[arm], row.marks[arm]) for row in compared]) for arm in arms}
    return Comparison(name=name, sample=sample, scores=scores, rows=compared)
