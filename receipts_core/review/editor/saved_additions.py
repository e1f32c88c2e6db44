"""Loading editors' ratings and outside evidence, which belong to a check and all its revisions."""

from collections.abc import Iterable
from contextlib import suppress
from typing import TypeVar

from pydantic import ValidationError

from receipts_core.review.editor.addition import Addition
from receipts_core.review.editor.outside import OutsideEvidence
from receipts_core.review.editor.rating import Rating
from receipts_core.store.additions import additions
from receipts_core.store.database import UserDatabase

A = TypeVar("A", bound=Addition)


def rating_history(database: UserDatabase, run_id: str) -> list[Rating]:
    """A check's ratings, oldest first. The last is the current one."""
    return _saved(database, [run_id], Rating).get(run_id, [])


def current_ratings(database: UserDatabase, run_ids: Iterable[str]) -> dict[str, Rating]:
    """The current rating for each run id, which may be that of any revision. Unrated checks are left out."""
    return {run_id: history[-1] for run_id, history in _saved(database, run_ids, Rating).items()}


def outside_evidence(database: UserDatabase, run_id: str) -> list[OutsideEvidence]:
    return _saved(database, [run_id], OutsideEvidence).get(run_id, [])


def _saved(database: UserDatabase, run_ids: Iterable[str], kind: type[A]) -> dict[str, list[A]]:
    saved: dict[str, list[A]] = {}
    for run_id, results in additions(database, run_ids, kind.KIND).items():
        for result in results:
            # A receipt that failed verification can be imported all the same, and Verify names what is wrong in it.
            with suppress(ValidationError):
                added = kind.model_validate(result)
                saved.setdefault(run_id, []).append(added)
    return saved
