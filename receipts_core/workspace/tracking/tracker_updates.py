"""Checking a tracker's rows: those that wait for an answer, or all of them again. Each is saved as it is done."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from receipts_core.errors import InputError
from receipts_core.progress import Progress, silent
from receipts_core.promise.tracker.lines import TrackerLine
from receipts_core.store.tracker_rows import ListedRow, TrackerRow
from receipts_core.store.trackers import Trackers
from receipts_core.text.phrases import counted
from receipts_core.trace.events import Json
from receipts_core.trace.tracer import final
from receipts_core.workspace.checks.promises import check_promise
from receipts_core.workspace.saved.rechecks import recheck, record_checked
from receipts_core.workspace.workspace import Workspace

T = TypeVar("T")

_CANCEL_POLL_SECONDS = 0.05


@dataclass
class Update:
    checked: int = 0
    unchanged: int = 0
    with_new_acts: int = 0
    changed_otherwise: int = 0
    errors: int = 0
    """Rows that were checked for the first time and got no answer."""
    skipped: dict[str, str] = field(default_factory=dict)
    """The reason for each row that could not be rechecked, by row id."""

    @property
    def sentence(self) -> str:
        quiet = "nothing is new" if self.unchanged == self.checked > 0 else ""
        parts = {
            counted(self.with_new_acts, "has new acts", "have new acts"): self.with_new_acts,
            f"{self.changed_otherwise:,} changed with no new act": self.changed_otherwise,
            f"{self.errors + len(self.skipped):,} could not be checked": self.errors or self.skipped,
        }
        found = ", ".join(words for words, count in parts.items() if count) or quiet
        return f"Checked {counted(self.checked, 'promise')}{found and f': {found}'}."


async def check_row(workspace: Workspace, tracker_id: str, row: TrackerRow) -> Json:
    """Run a row's first check. If its input is unusable, the error is saved as the row's fault and raised."""
    if row.fault:
        raise InputError(row.fault)
    trackers = Trackers(workspace.database)
    record_now = record_checked(workspace)
    try:
        events = check_promise(workspace, row.text, row.senator, row.date, row.said_at)
    except InputError as error:
        trackers.change(tracker_id, [row.id], fault=workspace.keys.hide(str(error)), run_id=None)
        raise
    result = (await final(events)).result
    trackers.change(tracker_id, [row.id], run_id=result["run_id"], **record_now)
    return result


async def check_lines(
    workspace: Workspace, tracker_id: str, lines: Sequence[TrackerLine], progress: Progress = silent
) -> Update:
    """Check or recheck the rows, the least recently checked first, so that a cancelled update can resume."""
    update, trackers = Update(), Trackers(workspace.database)
    due = sorted((line for line in lines if not line.row.fault), key=lambda line: line.row.checked_at)
    for done, line in enumerate(due):
        # Another window may have removed or checked it meanwhile.
        if listed := trackers.row(tracker_id, line.row.id):
            work = _check_line(workspace, tracker_id, listed, update)
            await cancellable(work, partial(progress, "Checking promises", done, len(due)))
    progress("Checking promises", len(due), len(due))
    return update


async def _check_line(workspace: Workspace, tracker_id: str, line: ListedRow, update: Update) -> None:
    update.checked += 1
    if not line.answered:
        try:
            update.errors += (await check_row(workspace, tracker_id, line.row))["error"] is not None
        except InputError:
            update.errors += 1
        return
    try:
        news = (await recheck(workspace, line.answered.id)).news
    except InputError as error:
        update.skipped[line.row.id] = str(error)
        return
    update.unchanged += not news
    update.with_new_acts += bool(news.acts)
    update.changed_otherwise += bool(news and not news.acts)


async def cancellable(work: Awaitable[T], report: Callable[[], object]) -> T:
    """Await `work`, calling `report` often. `report` raises to cancel, which works even while a model is silent."""
    task = asyncio.ensure_future(work)
    try:
        while not task.done():
            report()
            await asyncio.wait([task], timeout=_CANCEL_POLL_SECONDS)
        return task.result()
    finally:
        task.cancel()
        await asyncio.wait([task])
