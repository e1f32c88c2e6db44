"""A tracker on the sample record as it stood at the end of 2024, and what people do to its rows."""

import asyncio

from receipts_core.promise.case_trace import case_of
from receipts_core.promise.review.corrections import ItemCorrection
from receipts_core.store.trackers import Trackers
from receipts_core.workspace.saved.promise_reviews import read_item
from receipts_core.workspace.tracking.tracker_files import export_tracker, import_tracker, open_tracker_file
from receipts_core.workspace.tracking.tracker_updates import check_lines
from receipts_core.workspace.tracking.trackers import lines_of
from tests.review.scenes import PROMISE, REVIEWER, finish

NAME = "Tamarack watch"
ROWS = (
    ("Roakes", "I will vote for free school meals", "2023-01-03", "A rally"),
    ("Ashgrove", PROMISE, "", ""),
    ("Quillfeather", "I will ban stock trading by members of Congress", "2023-01-03", "A debate"),
    ("Elderbank", "I will expand rural broadband", "", ""),
)
MEALS, TARIFFS, STOCKS, BROADBAND = range(4)

MEALS_READING = ItemCorrection(
    item_id="s114-118", match="direct", direction="ADVANCE", quote="provides free school meals", reason="It says so."
)
STOCKS_READING = ItemCorrection(
    item_id="s188-118", match="direct", direction="ADVANCE", quote="prohibits stock trading", reason="It is the ban."
)
# No search for broadband finds this, so it is there only if a person adds it.
ADDED = ItemCorrection(
    item_id="sres60-118", match="direct", direction="NEUTRAL", quote="", reason="Post offices host the antennas."
)


def lines(workspace, name=NAME):
    return lines_of(workspace, Trackers(workspace.database).named(name).id)


def update(workspace, **options):
    tracker = Trackers(workspace.database).named(NAME)
    return asyncio.run(check_lines(workspace, tracker.id, lines_of(workspace, tracker.id), **options))


def correct(workspace, place, reading, reviewer=REVIEWER):
    return finish(read_item(workspace, lines(workspace)[place].latest.id, reviewer, reading))["run_id"]


def corrections(workspace, place):
    """Who read which item of the row's latest revision, and why."""
    case = case_of(workspace.runs.trace(lines(workspace)[place].latest.id))
    return {each.text.item_id: (each.read_by, each.relevance.reason) for each in case.exhibits if each.read_by}


def send(sender, receiver, path):
    export_tracker(sender, Trackers(sender.database).named(NAME).id, path)
    return import_tracker(receiver, open_tracker_file(receiver, path))
