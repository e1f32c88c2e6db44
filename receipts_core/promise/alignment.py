"""Stage 7: effect times support. There is no term for the promise's stance, since the effect already holds it."""

from collections.abc import Sequence

from receipts_core.promise.case import Vote
from receipts_core.promise.proposals import Direction
from receipts_core.promise.result import Alignment

_TABLE: dict[tuple[Direction, int], Alignment] = {
    ("ADVANCE", 1): "CONSISTENT",
    ("ADVANCE", -1): "INCONSISTENT",
    ("HINDER", 1): "INCONSISTENT",
    ("HINDER", -1): "CONSISTENT",
    ("NEUTRAL", 1): "NEUTRAL",
    ("NEUTRAL", -1): "NEUTRAL",
}


def support(vote: Vote) -> int:
    """1 for the text, -1 against it, 0 for neither. Not voting is never a Nay."""
    return vote.motion.yea * {"Yea": 1, "Nay": -1}.get(vote.position or "", 0)


def governing_vote(votes: Sequence[Vote]) -> Vote | None:
    """The last vote on the substance, or else the last on procedure."""
    deciding = [vote for vote in votes if vote.motion.substance] or votes
    return deciding[-1] if deciding else None


def is_split(votes: Sequence[Vote]) -> bool:
    return {1, -1} <= {support(vote) for vote in votes}


def align(effect: Direction, support_for_text: int) -> Alignment:
    return _TABLE.get((effect, support_for_text), "NOT_EVALUATED")
