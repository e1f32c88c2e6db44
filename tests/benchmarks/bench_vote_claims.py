"""A warm check of each labelled claim on the real record, saved as usual."""

import asyncio
import json
import statistics
import time

from receipts_core.disk.home import Home
from receipts_core.trace.tracer import final
from receipts_core.vote_claims.claim import COUNTED_KINDS
from receipts_core.workspace.checks.vote_claims import check_vote_claim
from receipts_core.workspace.records import import_record
from receipts_core.workspace.workspace import Workspace
from tests.benchmarks.figure import SHARED, Figure
from tests.benchmarks.models import borrow_models

# Warm means that the record and the models are open. None of these is in the set, so no reading is remembered.
WARM_UP = ("Thune missed 3 votes.", "Thune voted to fund lighthouses.", "Thune cosponsored the Lighthouse Act.")


def _timed(workspace, text, date=None):
    started = time.perf_counter()
    result = asyncio.run(final(check_vote_claim(workspace, text, date=date, offline=True))).result
    return result["claim_kind"], 1000 * (time.perf_counter() - started)


def measure(scratch):
    lines = (SHARED / "sets" / "vote-claims.jsonl").read_text(encoding="utf-8").splitlines()
    with Workspace(Home(scratch / "vote-claims")) as workspace:
        import_record(workspace, SHARED / "record")
        models = borrow_models(workspace)
        for text in WARM_UP:
            _timed(workspace, text)
        times = [_timed(workspace, row["text"], row["date"]) for row in map(json.loads, lines)]
    for name, counted, target in (("Absences or agreement", True, 100), ("Any other vote claim", False, 700)):
        taken = [ms for kind, ms in times if (kind in COUNTED_KINDS) == counted]
        yield Figure(f"{name} ({models}), median", statistics.median(taken), "ms")
        yield Figure(
            f"{name} ({models}), 95th percentile",
            statistics.quantiles(taken, n=20, method="inclusive")[-1],
            "ms",
            target,
        )
