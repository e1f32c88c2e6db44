"""The whole Senate on the real record, and a single check on a record ten times its size. All offline, and saved."""

import asyncio
import statistics

from receipts_core.disk.home import Home
from receipts_core.trace.tracer import final
from receipts_core.workspace.checks.promises import check_promise
from receipts_core.workspace.checks.whole_senate import check_senate
from receipts_core.workspace.records import import_record
from receipts_core.workspace.workspace import Workspace
from tests.benchmarks.bench_record import load_ten_times, milliseconds
from tests.benchmarks.figure import SHARED, Figure
from tests.benchmarks.models import borrow_models

# Narrow and broad goals, a named bill and a nominee: each is slow in a different place.
POSITIONS = (
    "I will end the tariffs on Brazil",
    "I will protect health care for veterans",
    "I will lower the price of prescription drugs",
    "I will secure the border",
    "I will require photo ID to vote",
    "I will vote for the Laken Riley Act",
    "I will vote to confirm Lee Zeldin",
)
WARM_UP = "I will raise the minimum wage"
SENATORS = 5


def timed(start, *arguments):
    def run():
        ending = asyncio.run(final(start(*arguments, offline=True)))
        assert not ending.result["error"], ending.headline

    return milliseconds(run)


def warmed(workspace):
    """A process loads its libraries and the embedding model once, whatever it is first asked."""
    timed(check_promise, workspace, WARM_UP, min(workspace.record.senators))
    return workspace


def whole_senate(workspace, search):
    seconds = [timed(check_senate, workspace, text) / 1000 for text in POSITIONS]
    yield Figure(f"The whole Senate ({search}), median of {len(seconds)}", statistics.median(seconds), "s", 5)
    yield Figure(f"The whole Senate ({search}), slowest", max(seconds), "s", 5)


def ten_times(real, large, which, at_most=None):
    assert len(large.congresses) == 10 * len(real.congresses)
    times = {real: [], large: []}
    senators = sorted(real.record.senators)[:SENATORS]
    for number, text in enumerate(POSITIONS):
        for who in senators:
            # In turn, so that a busy moment slows both alike, and neither always finds a text already parsed.
            for workspace in (large, real) if number % 2 else (real, large):
                times[workspace].append(timed(check_promise, workspace, text, who))
    usual, larger = statistics.mean(times[real]), statistics.mean(times[large])
    yield Figure(f"A check on ten times the record ({which}), mean of {len(times[large])}", larger, "ms")
    yield Figure(f"A check on ten times the record ({which}), against the real one", larger / usual, "times", at_most)


def measure(scratch):
    with (
        Workspace(Home(scratch / "senate")) as real,
        Workspace(Home(scratch / "senate-distinct")) as distinct,
        Workspace(Home(scratch / "senate-repeated")) as repeated,
    ):
        import_record(real, SHARED / "record")
        load_ten_times(distinct.home, distinct=True)
        # Before the index, because ten times as many distinct texts take long to embed.
        yield from ten_times(warmed(real), warmed(distinct), "distinct texts, keyword only", at_most=3)

        search = borrow_models(real)
        yield from whole_senate(warmed(real), search)

        # The worst case: with each text offered ten times over, a check also has several times the evidence to keep.
        load_ten_times(repeated.home)
        borrow_models(repeated)
        yield from ten_times(real, warmed(repeated), f"every text repeated, {search}")
