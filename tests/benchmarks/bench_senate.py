"""The whole Senate on the real record, and a single check on a record ten times its size. All offline, and saved.

Search by meaning is measured too if the user's own home (RECEIPTS_HOME) has an embedding model. None is downloaded.
"""

import asyncio
import shutil
import statistics

from receipts_core.home import Home
from receipts_core.record.shelf import Shelf
from receipts_core.trace.tracer import final
from receipts_core.workspace.promises import check_promise
from receipts_core.workspace.records import import_record, index_record
from receipts_core.workspace.senate import check_senate
from receipts_core.workspace.workspace import Workspace
from tests.benchmarks.bench_record import load_ten_times, milliseconds
from tests.benchmarks.figure import SHARED, Figure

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


def index_like_the_user(workspace):
    ours, theirs = Shelf(workspace.home), Shelf(Home.default())
    if theirs.model.is_dir():
        if theirs.vectors.is_file():
            # Only so that texts which are already embedded need not be again.
            shutil.copy(theirs.vectors, ours.vectors)
        index_record(workspace, theirs.model)
    return "keyword and meaning" if workspace.record.meaning else "keyword only"


def timed(start, *arguments):
    def run():
        ending = asyncio.run(final(start(*arguments, offline=True)))
        assert not ending.result["error"], ending.headline

    return milliseconds(run)


def measure(scratch):
    with Workspace(Home(scratch / "senate")) as real, Workspace(Home(scratch / "senate-times-ten")) as large:
        import_record(real, SHARED / "record")
        load_ten_times(large.home)
        search = index_like_the_user(real)
        index_like_the_user(large)
        assert len(large.congresses) == 10 * len(real.congresses)
        senators = sorted(real.record.senators)[:SENATORS]
        for workspace in (real, large):
            # A process loads its libraries and the embedding model once, whatever it is first asked.
            timed(check_promise, workspace, WARM_UP, senators[0])

        whole = [timed(check_senate, real, text) / 1000 for text in POSITIONS]
        yield Figure(f"The whole Senate ({search}), median of {len(whole)}", statistics.median(whole), "s", 2)
        yield Figure(f"The whole Senate ({search}), slowest", max(whole), "s", 2)

        # In turn, so that a busy moment slows both alike.
        pairs = [[timed(check_promise, w, text, who) for w in (real, large)] for text in POSITIONS for who in senators]
        usual, ten_times = (statistics.mean(times) for times in zip(*pairs, strict=True))
        yield Figure(f"A check ({search}), mean of {len(pairs)}", usual, "ms")
        yield Figure(f"A check on ten times the record ({search}), mean", ten_times, "ms")
        yield Figure("A check on ten times the record, against one on the real record", ten_times / usual, "times", 3)
