"""Small invented runs, for tests of what all desks share."""

import asyncio

from receipts_core.trace.events import RunFinished, RunStarted, StageFinished, StageStarted
from receipts_core.trace.tracer import final, new_run_id


def opening(question="Did the ferry sail?", **fields):
    return RunStarted(**{"run_id": new_run_id(), "desk": "log", "question": question} | fields)


async def events(start, **ending):
    yield start
    yield StageStarted(stage="reading", title="Reading")
    yield StageFinished(stage="reading", decision="Read it.")
    yield RunFinished(**{"state": "decided", "outcome": "Done", "headline": "It sailed.", "result": {}} | ending)


def save(workspace, start=None, **ending):
    start = start or opening()
    asyncio.run(final(workspace.runs.keep(events(start, **ending))))
    return start.run_id
