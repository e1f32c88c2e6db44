"""Importing and searching the real record, and a record ten times its size."""

import statistics
import time
from datetime import timedelta

from receipts_core.disk.home import Home
from receipts_core.record.lookup.profile import profile_of
from receipts_core.record.pack import Pack, read_pack
from receipts_core.record.search import Pool
from receipts_core.record.storage import RecordStorage
from receipts_core.workspace.records import import_record
from receipts_core.workspace.workspace import Workspace
from tests.benchmarks.figure import SHARED, Figure

QUERIES = [
    ["tariff", "import duty", "Canada", "national emergency"],
    ["health insurance", "premium", "tax credit", "Medicaid"],
    ["veteran", "care", "benefit", "Department of Veterans Affairs"],
    ["border", "immigration", "asylum", "detain"],
    ["federal", "program", "grant", "education", "state"],
]


def load_ten_times(home, *, distinct=False):
    """Load the real record, and nine copies of it moved to earlier Congresses, with the same senators throughout.

    Unless the copies are made `distinct`, every text has been offered ten times over.
    """
    real = read_pack(SHARED / "record")
    votes, measures = list(real.rollcalls), list(real.measures)

    def moved(row, back):
        congress = row.congress - back
        changes = {"congress": congress, "id": row.id.replace(str(row.congress), str(congress), 1)}
        if hasattr(row, "positions"):
            changes["date"] = row.date - timedelta(days=730 * back)
            changes["measure_id"] = row.measure_id and f"{row.measure_id.split('-')[0]}-{congress}"
        else:
            changes["id"] = f"{row.type}{row.number}-{congress}"
        for name in ("title", "official_title", "summary", "description", "amendment_purpose"):
            if distinct and back and (words := getattr(row, name, None)):
                changes[name] = f"{words} Edition {chr(ord('A') + back)}."
        return row.model_copy(update=changes)

    def copies(rows):
        return (moved(row, back) for back in range(18, -1, -2) for row in rows)

    storage = RecordStorage(home)
    with storage.changing():
        storage.load(Pack(real.manifest, real.senators, copies(votes), copies(measures)))


def milliseconds(work):
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def search_time(record):
    busiest = max(record.senators, key=lambda who: len(record.pool_numbers(Pool(sponsor=who))))
    pools = (Pool(), Pool(sponsor=busiest))
    return statistics.median(
        milliseconds(lambda terms=terms: [record.keyword_search(terms, pool, 40) for pool in pools])
        for terms in QUERIES * 5
    )


def measure(scratch):
    with Workspace(Home(scratch / "record")) as workspace:
        yield Figure(
            "Import the real record", milliseconds(lambda: import_record(workspace, SHARED / "record")) / 1000, "s", 10
        )
        record = workspace.record
        yield Figure("Keyword search of both pools, median", search_time(record), "ms")
        yield Figure(
            "Work out a senator's page", milliseconds(lambda: profile_of(record, next(iter(record.senators)))), "ms"
        )
    with Workspace(Home(scratch / "record-times-ten")) as workspace:
        load_ten_times(workspace.home)
        yield Figure("Keyword search of both pools, ten times the record, median", search_time(workspace.record), "ms")
