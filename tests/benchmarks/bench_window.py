"""The window on the real record: time to usable, the longest stall during checks, and memory.

Each figure comes from a fresh process. With no display it uses Qt's offscreen platform, which paints all the same.
"""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from tests.benchmarks.figure import SHARED, Figure

STARTS = 5
CHECKS = 20


def measure(scratch: Path) -> Iterator[Figure]:
    env = {**os.environ, "RECEIPTS_HOME": str(scratch / "window")}
    # An installed copy has its bytecode; the first start below writes it here.
    env |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(scratch / "bytecode")}
    if sys.platform == "linux" and not env.get("DISPLAY"):
        env["QT_QPA_PLATFORM"] = "offscreen"

    def run(*arguments):
        root = Path(__file__).resolve().parents[2]
        return subprocess.run([sys.executable, *arguments], env=env, cwd=root, check=True, capture_output=True).stdout

    def drive(checks):
        return json.loads(run("-m", __spec__.name, str(time.time()), str(checks)))

    run("-c", "from app.cli.main import main; main()", "record", "import", str(SHARED / "record"))
    models = _borrow_models(scratch / "window")
    drive(1)
    yield Figure("Window usable, median", statistics.median(drive(0)["usable"] for _ in range(STARTS)), "s", 1)
    checked = drive(CHECKS)
    first = statistics.median(checked["first_cards"]) * 1000
    yield Figure(f"First card in the window ({models}), median", first, "ms", 150)
    yield Figure(f"Longest UI stall in {CHECKS} checks", checked["stall"] * 1000, "ms", 50)
    yield Figure(f"Window's peak memory after them ({models})", checked["memory"], "MB", 1300)


def _borrow_models(folder):
    # Imported here, since the process that is timed runs this module too.
    from receipts_core.disk.home import Home
    from receipts_core.workspace.workspace import Workspace
    from tests.benchmarks.models import borrow_models

    with Workspace(Home(folder)) as workspace:
        return borrow_models(workspace)


def _script(shell, launched, checks, figures):
    """One step at each tick of a timer on the UI thread; a late tick is a stall."""
    from app.ui.results.ask import Ask
    from app.ui.widgets.buttons import ChoiceCard
    from app.ui.widgets.jobs import GradualBuild

    screen = shell.show_screen("promises")
    # Usable: painted, with the record open and the examples offered.
    while not (screen.examples.findChild(ChoiceCard) and shell.windowHandle().isExposed()):
        yield
    figures["usable"] = time.time() - launched
    from app.ui.promise.evidence import ProvisionalCard

    rows = (SHARED / "sets" / "promises.jsonl").read_text(encoding="utf-8").splitlines()
    for row in map(json.loads, rows[:: len(rows) // CHECKS][:checks]):
        ticks, last = [time.perf_counter()], screen.view.run
        screen.check(Ask(row["text"], row["senator"], row.get("date") or ""))
        first_card = None
        while (
            screen.view.run is last
            or not screen.view.result
            or any(map(GradualBuild.isActive, screen.findChildren(GradualBuild)))
        ):
            yield
            ticks.append(time.perf_counter())
            if first_card is None and screen.view.findChild(ProvisionalCard):
                first_card = ticks[-1] - ticks[0]
        figures.setdefault("first_cards", []).append(first_card or ticks[-1] - ticks[0])
        figures["stall"] = max(figures.get("stall", 0), *map(float.__sub__, ticks[1:], ticks))


def _drive(launched, checks):
    import resource

    from PySide6.QtCore import QTimer

    from app.cli.main import receipts
    from app.ui.shell.window import Shell

    figures = {}

    def begin(shell, files):
        steps, timer = _script(shell, launched, checks, figures), QTimer(shell, interval=1)
        timer.timeout.connect(lambda: next(steps, "ended") and shell.close())
        timer.start()

    Shell.open_files = begin
    receipts([], standalone_mode=False)
    unit = 2**20 if sys.platform == "darwin" else 2**10
    print(json.dumps(figures | {"memory": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit}))


if __name__ == "__main__":
    _drive(float(sys.argv[1]), int(sys.argv[2]))
