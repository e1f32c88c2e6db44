"""Which adapter serves a saved run. Each is imported when its first run is opened."""

from importlib import import_module

from receipts_core.errors import InputError
from receipts_core.review.desk import Desk
from receipts_core.trace.events import SIDE_KINDS, RunStarted

# By desk, or by desk and job where a job has an adapter of its own. Each module has a `DESK`.
_ADAPTERS = {
    "promise": "receipts_core.promise.review.desk",
    "promise/senate": "receipts_core.promise.whole_senate.desk",
    "vote_claim": "receipts_core.vote_claims.desk",
    "briefing": "receipts_core.briefing.desk",
    "briefing/citations": "receipts_core.briefing.citations.desk",
    "log": "receipts_core.logs.desk",
}


def desk_for(opening: RunStarted) -> Desk:
    if opening.kind in SIDE_KINDS:
        what = {"follow_up": "a follow-up", "rating": "a rating"}.get(opening.kind, "outside evidence")
        raise InputError(f"This is {what}; open the run that it is about, {opening.parent_id}.")
    desk: Desk = import_module(_ADAPTERS.get(f"{opening.desk}/{opening.job}", _ADAPTERS[opening.desk])).DESK
    return desk
