"""A record as it stood at the end of 2024, and sheets of promises to track on it."""

import csv
from datetime import date

from receipts_core.bundled import FIXTURES
from receipts_core.record.pack import Pack, read_pack, write_pack

SAMPLE = FIXTURES / "sample_record"
END_OF_2024 = date(2024, 12, 31)


def cut_record(whole, folder):
    pack = read_pack(whole)
    through = {"congresses": (118,), "votes_through": END_OF_2024, "measures_through": END_OF_2024}
    rollcalls = (rollcall for rollcall in pack.rollcalls if rollcall.date <= END_OF_2024)
    measures = (measure for measure in pack.measures if measure.congress == 118)
    folder.mkdir()
    write_pack(Pack(pack.manifest.model_copy(update=through), pack.senators, rollcalls, measures), folder)
    return folder


def write_promises(path, *rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("Senator", "Promise", "Date", "Source"), *rows])
    return path
