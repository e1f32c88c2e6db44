"""`receipts log` on very large logs, each in a process of its own so that its peak memory is its own."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from receipts_core.disk.files import MEGABYTE
from receipts_core.logs.tuning import LARGEST_LOG
from tests.benchmarks.figure import Figure

PASSED = "\n===== 90210 passed in 812.04s =====\n"
STAMP = "2031-03-04T10:11:12.1234567Z "
# name: opening, what is repeated, ending, encoding, the right answer
SHAPES = {
    "verbose tests": (
        "$ pytest -v\n",
        "tests/test_tally.py::test_counts_a_ballot PASSED [ 12%]\n",
        PASSED,
        "utf-8",
        "done",
    ),
    "coloured CI": (
        f"{STAMP}##[group]Run npm test\n{STAMP}##[endgroup]\n",
        f"{STAMP}\x1b[32m🎉\x1b[0m draws the ward map in 12 ms\r\n",
        f"{STAMP}Tests: 9 passed, 9 total\n",
        "utf-8",
        "done",
    ),
    "one huge line": ("$ pytest\n", "🎉" + "x" * 96, PASSED, "utf-8", "done"),
    "UTF-16": ("\ufeffPS C:\\> pytest\r\n", "tests\\test_tally.py ........ [ 12%]\r\n", PASSED, "utf-16-le", "done"),
    "many steps": (
        "",
        "$ ./convert.sh ward\n" + "converting a boundary of the ward map\n" * 100,
        "",
        "utf-8",
        "not_shown",
    ),
}


def _write(path, shape, megabytes):
    opening, repeated, ending, encoding, _ = SHAPES[shape]
    unit = repeated.encode(encoding)
    with path.open("wb") as file:
        file.write(opening.encode(encoding))
        for _ in range(megabytes):
            file.write(unit * (MEGABYTE // len(unit)))
        file.write(ending.encode(encoding))


def _run(path, scratch):
    """Seconds, peak megabytes, and what was printed."""
    command = [sys.executable, "-c", "from app.cli.main import main; main()", "log", str(path), "--offline", "--json"]
    started = time.perf_counter()
    with subprocess.Popen(
        [*command, "--question", "Do the tests pass?"],
        # With a key set, the whole log is searched for it as well.
        env=os.environ | {"RECEIPTS_HOME": str(scratch / "logs-home"), "LINKUP_API_KEY": "lk-invented-0f3a9c71"},
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as child:
        printed = child.stdout.read()
        usage = os.wait4(child.pid, 0)[2]
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / MEGABYTE
    for stored in (scratch / "logs-home" / "logs").glob("*"):
        stored.unlink()
    return time.perf_counter() - started, peak, printed


def measure(scratch: Path) -> Iterator[Figure]:
    path, taken = scratch / "large.log", {}
    for shape, megabytes in [*((shape, 100) for shape in SHAPES), ("verbose tests", 200)]:
        _write(path, shape, megabytes)
        seconds, peak, printed = _run(path, scratch)
        assert json.loads(printed)["status"] == SHAPES[shape][-1], shape
        taken[shape, megabytes] = seconds
        if megabytes == 100:
            yield Figure(f"100 MB log, {shape}", seconds, "s", 10)
            yield Figure(f"100 MB log, {shape}, peak memory", peak, "MB", 500)
    yield Figure("200 MB log against 100 MB", taken["verbose tests", 200] / taken["verbose tests", 100], "times", 2.5)
    os.truncate(path, LARGEST_LOG + 1)
    seconds, _, printed = _run(path, scratch)
    assert not printed
    yield Figure("Refusing a log past the limit", seconds, "s", 2)
    path.unlink()
