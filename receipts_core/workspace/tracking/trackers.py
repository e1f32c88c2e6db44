"""Filling a tracker or a batch, and reading it. Each row is a saved check like any other."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from receipts_core.errors import InputError
from receipts_core.promise.tracker.lines import TrackerLine
from receipts_core.promise.tuning import LONGEST_NAME
from receipts_core.review.editor.saved_additions import current_ratings
from receipts_core.store.tracker_rows import News, RowVersion, TrackerRow
from receipts_core.store.trackers import Trackers
from receipts_core.text.user_input import required_text
from receipts_core.trace.events import Json, Noted
from receipts_core.workspace.saved.verification import trace_to_show
from receipts_core.workspace.workspace import Workspace

if TYPE_CHECKING:
    from receipts_core.promise.batch.promise_sheet import PromiseRow


def lines_of(workspace: Workspace, tracker_id: str) -> list[TrackerLine]:
    """Every row with its latest revision and rating. No whole trace is read."""
    listed = Trackers(workspace.database).rows(tracker_id)
    ratings = current_ratings(workspace.database, [each.row.run_id for each in listed if each.row.run_id])
    return [TrackerLine(each.row, each.latest, ratings.get(each.row.run_id or "")) for each in listed]


def result_in(workspace: Workspace, line: TrackerLine) -> Json | None:
    ending = trace_to_show(workspace, line.latest.id).ending if line.latest else None
    return ending.result if ending else None


def add_promises(workspace: Workspace, tracker_id: str, promises: Iterable["PromiseRow"]) -> list[TrackerRow]:
    """Add unchecked rows for promises from a sheet or a speech. Returns the rows that were new."""
    hide = workspace.keys.hide
    rows = [
        TrackerRow(
            senator=hide(each.senator),
            text=hide(each.text),
            date=hide(each.date),
            said_at=hide(each.said_at),
            place=hide(each.place),
            own_id=hide(each.id),
            fault=hide(each.fault or ""),
        )
        for each in promises
    ]
    return Trackers(workspace.database).add(tracker_id, rows)


def add_typed(
    workspace: Workspace,
    tracker_id: str,
    text: str,
    senator: str,
    date: str,
    said_at: str,
    replacing: TrackerRow | None = None,
) -> None:
    """Add one unchecked promise, or replace the invalid row `replacing`. Bad input raises `InputError` at once."""
    from receipts_core.record.lookup.senators import find_senator, senator_label
    from receipts_core.workspace.checks.promises import typed_promise

    hide, trackers = workspace.keys.hide, Trackers(workspace.database)
    promise = typed_promise(hide(text), date, hide(said_at))
    name = senator_label(find_senator(workspace.record, required_text("senator's name", hide(senator), LONGEST_NAME)))
    day = promise.date.isoformat() if promise.date else ""
    asked = {"senator": name, "text": promise.text, "date": day, "said_at": promise.said_at or ""}
    if replacing:
        trackers.change(tracker_id, [replacing.id], fault="", run_id=None, **asked)
    elif not trackers.add(tracker_id, [TrackerRow.model_validate(asked)]):
        raise InputError("That promise is already on this tracker.")


def rows_for_checks(workspace: Workspace, run_ids: Sequence[str]) -> list[TrackerRow]:
    """A row for each saved check of a promise among these runs."""
    rows = {row.run_id: row for run_id in run_ids if (row := _row_for(workspace, run_id))}
    if not rows:
        raise InputError("Only a check of one senator's promise can go on a tracker.")
    return list(rows.values())


def _row_for(workspace: Workspace, run_id: str) -> TrackerRow | None:
    original = workspace.runs.family(run_id)[0]
    opening = original.opening
    if (opening.desk, opening.job) != ("promise", "check"):
        return None
    promise = opening.inputs.get("promise", {})
    return TrackerRow(
        senator=opening.subject,
        text=opening.question,
        date=promise.get("date") or "",
        said_at=promise.get("said_at") or "",
        run_id=opening.run_id,
        checked_at=original.steps[0].at,
        record_id=opening.stamp.record,
    )


def mark_seen(workspace: Workspace, tracker_id: str, lines: Iterable[TrackerLine]) -> None:
    """Clear the news that these lines showed. Whatever an update has found since stays flagged."""
    seen = {line.row.id: line.row.news for line in lines if line.row.news}

    def without_seen(row: TrackerRow) -> TrackerRow:
        acts = tuple(act for act in row.news.acts if act not in seen[row.id].acts)
        notes = tuple(note for note in row.news.notes if note not in seen[row.id].notes)
        return row.model_copy(update={"news": News(acts=acts, notes=notes)})

    Trackers(workspace.database).edit(tracker_id, seen, without_seen)


def mark_unseen(workspace: Workspace, tracker_id: str, lines: Iterable[TrackerLine]) -> None:
    """Undo `mark_seen`."""
    seen = {line.row.id: line.row.news for line in lines}
    Trackers(workspace.database).edit(
        tracker_id, seen, lambda row: row.model_copy(update={"news": seen[row.id] + row.news})
    )


class RowClash(NamedTuple):
    """Two versions of one row, each in a sentence."""

    ours: str
    theirs: str
    their_run_id: str


def clash_in(workspace: Workspace, line: TrackerLine) -> RowClash | None:
    if not (line.row.rival and line.latest):
        return None
    ours, theirs = (
        RowVersion(revision_id=line.latest.id, rating_id=line.edit.run_id if line.edit else None),
        line.row.rival,
    )
    if ours.rating_id == theirs.rating_id:
        ours, theirs = RowVersion(revision_id=ours.revision_id), RowVersion(revision_id=theirs.revision_id)
    return RowClash(_in_words(workspace, ours), _in_words(workspace, theirs), theirs.revision_id)


def _in_words(workspace: Workspace, version: RowVersion) -> str:
    try:
        revision = workspace.runs.trace(version.revision_id)
        rating = workspace.runs.trace(version.rating_id) if version.rating_id else None
    except InputError:
        return "It is no longer saved."
    opening, outcome = revision.opening, revision.ending.outcome if revision.ending else "No answer"
    changes = [note.text for note in revision.events(Noted) if note.stage == "revision"]
    sentences = [f"{outcome}, as revised by {opening.reader}." if opening.parent_id else f"{outcome}.", *changes]
    if rating and rating.ending:
        rated = f"Rated {rating.ending.outcome} by {rating.opening.reader}"
        sentences.append(": ".join(filter(None, (rated, str(rating.ending.result.get("headline", ""))))))
    return " ".join(each if each.endswith((".", "”", "?", "!")) else f"{each}." for each in sentences)


def has_work_to_keep(workspace: Workspace, run_id: str) -> bool:
    """Whether the run has been revised or rated, or is on a tracker, so that a new check should revise it."""
    worked_on = any(trace.opening.kind not in ("check", "follow_up") for trace in workspace.runs.family(run_id))
    return worked_on or bool(Trackers(workspace.database).containing(run_id))
