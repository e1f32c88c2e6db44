"""A tracker of 500, built on the real record as it stood at the end of 2024 and updated on the whole, in the window."""

import json
import os
import sys
import time
from itertools import islice, product

from PySide6.QtWidgets import QApplication

from app.ui.shell.links import open_tracker
from app.ui.shell.window import Shell
from app.ui.widgets.jobs import stop_all
from receipts_core.disk.home import Home
from receipts_core.promise.batch.promise_sheet import PromiseRow
from receipts_core.store.trackers import Trackers
from receipts_core.workspace.records import import_record
from receipts_core.workspace.saved.editing import rate
from receipts_core.workspace.tracking.tracker_files import export_tracker, import_tracker, open_tracker_file
from receipts_core.workspace.tracking.trackers import add_promises, lines_of
from receipts_core.workspace.workspace import Workspace
from tests.benchmarks.figure import SHARED, Figure
from tests.promise.tracker.cut import cut_record
from tests.promise.tracker.scenes import NAME, update

ROWS = 500
SENATORS = ("Amy Klobuchar", "Ted Cruz", "Susan Collins", "Bernie Sanders", "Rand Paul")
ROWS_BEFORE_CANCEL = 20


def build(workspace, scratch):
    import_record(workspace, cut_record(SHARED / "record", scratch / "2024"))
    listed = (SHARED / "sets" / "promises.jsonl").read_text(encoding="utf-8").splitlines()
    texts = dict.fromkeys(json.loads(line)["text"] for line in listed)
    senators = dict.fromkeys([*SENATORS, *(json.loads(line)["senator"] for line in listed)])
    pairs = islice(product(senators, texts), ROWS)
    tracker = Trackers(workspace.database).create(NAME)
    add_promises(workspace, tracker.id, [PromiseRow(number, *pair) for number, pair in enumerate(pairs, start=2)])
    assert update(workspace).checked == ROWS
    for line in lines_of(workspace, tracker.id)[::2]:
        rate(workspace, line.latest.id, "Bo Editor", "In the works", headline="A headline", summary="A summary. " * 40)
    import_record(workspace, SHARED / "record")
    return tracker


def measure(scratch):
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application = QApplication.instance() or QApplication([])

    def wait(done):
        """Seconds until it is done and painted, and the longest that the window was held up meanwhile."""
        start = last = time.perf_counter()
        stall = 0
        while not done():
            application.processEvents()
            time.sleep(0.001)
            stall, last = max(stall, time.perf_counter() - last), time.perf_counter()
        window.repaint()
        return time.perf_counter() - start, stall

    def opening():
        window.show_screen("trackers")
        settled = time.perf_counter() + 2
        wait(lambda: time.perf_counter() > settled)
        start = time.perf_counter()
        screen = open_tracker(window, tracker)
        wait(lambda: len(screen.table.rows.lines) == ROWS)
        return screen, 1000 * (time.perf_counter() - start)

    with Workspace(Home(scratch / "ours")) as workspace:
        tracker = build(workspace, scratch)
        window = Shell(workspace)
        window.show()
        screen, took = opening()
        yield Figure(f"A tracker of {ROWS} opens (first time)", took, "ms", 200)

        checking, heard = screen.updater.checking, []
        checking.progressed.connect(lambda doing, done, total: heard.append(done))
        screen.update_all()
        wait(lambda: heard and heard[-1] >= ROWS_BEFORE_CANCEL)
        checking.cancel()
        yield Figure("Update stops after Cancel", 1000 * wait(lambda: not checking.busy)[0], "ms", 1000)
        screen.update_all()
        seconds, stall = wait(lambda: heard[-1] == ROWS and not checking.busy)
        assert set(heard) == set(range(ROWS + 1))
        yield Figure(f"Update of {ROWS}, from the end of 2024 to the whole record", seconds, "s")
        yield Figure("Longest stall of the window meanwhile", 1000 * stall, "ms")
        flagged = sum(bool(line.row.news.acts) for line in lines_of(workspace, tracker.id))
        open_tracker(window, Trackers(workspace.database).create("Another"))
        yield Figure(f"It opens again, with {flagged} rows flagged", opening()[1], "ms", 200)
        window.close()
        stop_all()

        for name in ("page.html", "sheet.xlsx", "copy.receipt"):
            start = time.perf_counter()
            export_tracker(workspace, tracker.id, scratch / name)
            size = (scratch / name).stat().st_size / 1e6
            yield Figure(f"Export as {(scratch / name).suffix} ({size:.1f} MB)", time.perf_counter() - start, "s")
    with Workspace(Home(scratch / "theirs")) as workspace:
        start = time.perf_counter()
        assert import_tracker(workspace, open_tracker_file(workspace, scratch / "copy.receipt")).rows["added"] == ROWS
        yield Figure("Its receipt is verified and imported", time.perf_counter() - start, "s")
