"""Turns a desk's list of stages into a stream of events."""

import asyncio
import secrets
from collections.abc import AsyncGenerator, AsyncIterable, Awaitable, Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from receipts_core.bugs import report_bug
from receipts_core.errors import RateLimitError, ReceiptsError
from receipts_core.trace.events import (
    Dropped,
    Event,
    Json,
    Narrated,
    Noted,
    Proposed,
    RunFinished,
    RunStarted,
    SourceKept,
    StageFinished,
    StageStarted,
)
from receipts_core.trace.result import Failure, Result

Events = AsyncGenerator[Event, None]


def new_run_id() -> str:
    return secrets.token_hex(6)


def _json(values: BaseModel | dict[str, Any]) -> Json:
    plain: Json = to_jsonable_python(values)
    return plain


class Tracer:
    """Emits the events of a run, labelled with the current stage."""

    def __init__(self, emit: Callable[[Event], None]) -> None:
        self.emit = emit
        self.stage = "opening"

    async def begin(self, stage: str, title: str, /, **inputs: object) -> None:
        self.stage = stage
        self.emit(StageStarted(stage=stage, title=title, inputs=_json(inputs)))
        # Let the store and the screen catch up, and a cancellation land, before the work starts.
        await asyncio.sleep(0)

    def end(self, decision: str, /, **outputs: object) -> None:
        self.emit(StageFinished(stage=self.stage, decision=decision, outputs=_json(outputs)))

    def note(self, text: str, /, ref: str | None = None, **data: object) -> None:
        self.emit(Noted(stage=self.stage, text=text, ref=ref, data=_json(data)))

    def keep(self, ref: str, label: str, fingerprint: str, content: BaseModel | Json) -> None:
        self.emit(SourceKept(stage=self.stage, ref=ref, label=label, fingerprint=fingerprint, content=_json(content)))

    def propose(self, reader: str, text: str, proposal: BaseModel, ref: str | None = None) -> None:
        self.emit(Proposed(stage=self.stage, ref=ref, reader=reader, text=text, proposal=_json(proposal)))

    def drop(self, ref: str, label: str, reason: str) -> None:
        self.emit(Dropped(stage=self.stage, ref=ref, label=label, reason=reason))

    def narrate(self, text: str, refs: tuple[str, ...] = ()) -> None:
        self.emit(Narrated(stage=self.stage, text=text, refs=refs))


_current: ContextVar[Tracer | None] = ContextVar("tracer", default=None)


def current_tracer() -> Tracer:
    """The tracer of the run that is calling, so that a model client can trace itself. Outside a run it discards."""
    return _current.get() or Tracer(lambda event: None)


@contextmanager
def as_one_run() -> Iterator[None]:
    """Group untraced model calls so that they count as one paid check."""
    token = _current.set(Tracer(lambda event: None))
    try:
        yield
    finally:
        _current.reset(token)


async def stream(
    opening: RunStarted, work: Callable[[Tracer], Awaitable[Result]], failed: Callable[[Failure], Result]
) -> Events:
    """Run `work`, yielding its events as they happen and its result last. Closing the stream cancels the work."""
    queue: asyncio.Queue[Event | None] = asyncio.Queue()
    tracer = Tracer(queue.put_nowait)

    async def run() -> RunFinished:
        _current.set(tracer)
        try:
            return (await work(tracer)).as_event()
        except Exception as error:
            return failed(_failure(tracer.stage, error)).as_event()

    yield opening
    task = asyncio.create_task(run())
    task.add_done_callback(lambda _: queue.put_nowait(None))
    try:
        while (event := await queue.get()) is not None:
            yield event
        yield task.result()
    finally:
        task.cancel()
        await asyncio.wait([task])


def _failure(stage: str, error: Exception) -> Failure:
    if isinstance(error, ReceiptsError):
        return Failure(stage=stage, cause=str(error), rate_limited=isinstance(error, RateLimitError))
    return Failure(stage=stage, cause=report_bug(error))


async def final(events: AsyncIterable[Event]) -> RunFinished:
    """Consume the events and return the final one."""
    endings = [event async for event in events if isinstance(event, RunFinished)]
    return endings[-1]
