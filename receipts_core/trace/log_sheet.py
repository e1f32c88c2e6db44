"""The log sheet: a trace as lines of text."""

from collections.abc import Iterator
from typing import assert_never

from receipts_core.trace import events
from receipts_core.trace.chain import Trace
from receipts_core.trace.events import Event

STOPPED = {
    "cancelled": "This run was cancelled before it reached an answer.",
    "interrupted": "This run was interrupted before it reached an answer.",
}
SAMPLE = "Sample data: everything here is invented."


def describe(event: Event) -> str:
    """One line of text for an event."""
    match event:
        case events.RunStarted():
            return f"Run {event.run_id}: {event.question}" + (f" ({event.subject})" if event.subject else "")
        case events.StageStarted():
            return event.title
        case events.Noted() | events.Narrated() | events.Proposed():
            return event.text
        case events.SourceKept():
            return f"Kept a copy of {event.label} (SHA-256 {event.fingerprint[:12]})"
        case events.Dropped():
            return f"Dropped {event.label}: {event.reason}"
        case events.ModelCalled():
            timing = "from a saved reply" if event.replayed else f"in {event.seconds:.1f} s"
            return f"Asked {event.model} ({event.role}): {event.error or f'answered {timing}'}"
        case events.StageFinished():
            return event.decision
        case events.RunFinished():
            return f"{event.outcome}. {event.headline}"
        case events.RunStopped():
            return STOPPED[event.reason]
        case _:
            assert_never(event)


def indented(event: Event) -> str:
    """The event's line, indented under its stage."""
    inside_stage = hasattr(event, "stage") and not isinstance(event, events.StageStarted)
    margin = "  → " if isinstance(event, events.StageFinished) else "    " if inside_stage else ""
    return margin + " ".join(describe(event).split())


def log_sheet(trace: Trace) -> Iterator[str]:
    opening = trace.opening
    yield f"Desk: {opening.desk}   Record: {opening.record or 'none'}   Read by: {opening.reader}"
    stamp = opening.stamp
    readers = "".join(f"   {name}: {version}" for name, version in stamp.readers.items())
    yield f"Rules: version {stamp.rules}{readers}" + (
        f"   Record's SHA-256: {stamp.record[:16]}" if stamp.record else ""
    )
    yield f"Started: {trace.steps[0].at}"
    if opening.sample:
        yield SAMPLE
    yield ""
    for step in trace.steps:
        yield f"{step.number:>4}  {step.at[11:23]}  {step.hash[:8]}  {indented(step.event)}"
    yield ""
    broken = trace.first_break()
    yield f"The hash chain breaks at step {broken.number}." if broken else "The hash chain is whole."
