"""Reading editors' ratings and attachments without loading whole traces."""

import json
from collections import defaultdict
from collections.abc import Iterable

from receipts_core.store.database import UserDatabase
from receipts_core.trace.events import Json

_RESULTS = """
    SELECT asked.value, json_extract(steps.event, '$.result')
    FROM json_each(?) AS asked
    JOIN runs AS this ON this.id = asked.value
    JOIN runs AS added ON added.original_id = this.original_id AND added.kind = ?
    JOIN steps ON steps.run_id = added.id AND steps.number = (SELECT max(number) FROM steps WHERE run_id = added.id)
    WHERE added.id NOT IN passed_over
    ORDER BY added.started_at, added.number"""


def additions(database: UserDatabase, run_ids: Iterable[str], kind: str) -> dict[str, list[Json]]:
    """For each run, the results of the ratings or attachments (`kind`) on any revision of it, oldest first."""
    found: dict[str, list[Json]] = defaultdict(list)
    with database.reading() as db:
        for run_id, result in db.execute(_RESULTS, [json.dumps(list(dict.fromkeys(run_ids))), kind]):
            found[run_id].append(json.loads(result or "{}"))
    return found


def remove_addition(database: UserDatabase, run_id: str, kind: str) -> None:
    with database.writing() as db:
        db.execute("DELETE FROM runs WHERE id = ? AND kind = ?", [run_id, kind])
