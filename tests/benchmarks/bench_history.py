"""History with 10,000 saved runs, in the real screen: from the click or the keystroke until the rows are painted."""

import os
import sys
import time
from dataclasses import replace
from itertools import cycle, islice

from PySide6.QtWidgets import QApplication

from app.ui.shell.window import Shell
from app.ui.widgets.jobs import stop_all
from receipts_core.disk.home import Home
from receipts_core.store.history import Filter, History
from receipts_core.store.run_rows import insert_step
from receipts_core.trace.tracer import new_run_id
from receipts_core.workspace.checks.promises import check_promise
from receipts_core.workspace.workspace import Workspace
from tests.benchmarks.figure import Figure
from tests.review.scenes import PROMISE, finish

RUNS = 10_000
PROMISES = (PROMISE, "I will cap the cost of insulin", "I will protect access to IVF", "I will expand rural broadband")
SEARCHES = ("i", "tariffs", "voted against", "ashgrove insulin", "no such words")


def fill(workspace):
    """Copies of real checks under new ids, with every step, so that the database has its true size."""
    senators = list(workspace.record.senators)
    checks = (check_promise(workspace, text, senator, offline=True) for text in PROMISES for senator in senators)
    traces = [workspace.runs.trace(finish(check)["run_id"]) for check in checks]
    with workspace.database.writing() as db:
        for trace in islice(cycle(traces), RUNS - len(traces)):
            run_id, first = new_run_id(), trace.steps[0]
            insert_step(db, run_id, replace(first, payload=first.payload | {"run_id": run_id}))
            insert_step(db, run_id, trace.steps[-1])
            db.execute(
                "UPDATE finished_runs SET (sources, steps) ="
                " (SELECT sources, steps FROM finished_runs WHERE run_id = ?) WHERE run_id = ?",
                [trace.opening.run_id, run_id],
            )


def measure(scratch):
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application = QApplication.instance() or QApplication([])
    with Workspace(Home(scratch / "history")) as workspace:
        fill(workspace)
    with Workspace(Home(scratch / "history")) as workspace:
        window = Shell(workspace)
        window.show()

        def wait(done):
            while not done():
                application.processEvents()
                time.sleep(0.001)
            window.repaint()

        settled = time.perf_counter() + 2
        wait(lambda: time.perf_counter() > settled)
        start = time.perf_counter()
        screen = window.show_screen("history")
        wait(lambda: screen.table.rows.total == RUNS)
        yield Figure("History opens, 10,000 runs (first time)", 1000 * (time.perf_counter() - start), "ms", 200)

        slowest = 0
        for words in SEARCHES:
            expected = History(workspace.database).count(Filter(words=words))
            start = time.perf_counter()
            screen.filters.words.setText(words)
            wait(lambda: not screen.finding.busy)
            slowest = max(slowest, time.perf_counter() - start)
            assert screen.table.rows.total == expected
        yield Figure("History searches, 10,000 runs (slowest of 5)", 1000 * slowest, "ms", 200)
        window.close()
        stop_all()
