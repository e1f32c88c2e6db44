"""Stage 7: combine a text's effect on the promise with the senator's support for that text."""

from receipts_core.matching.proposals import Direction
from receipts_core.promise.result import Alignment

_TABLE: dict[tuple[Direction, int], Alignment] = {
    ("ADVANCE", 1): "CONSISTENT",
    ("ADVANCE", -1): "INCONSISTENT",
    ("HINDER", 1): "INCONSISTENT",
    ("HINDER", -1): "CONSISTENT",
    ("NEUTRAL", 1): "NEUTRAL",
    ("NEUTRAL", -1): "NEUTRAL",
}


def align(effect: Direction, support_for_text: int) -> Alignment:
    return _TABLE.get((effect, support_for_text), "NOT_EVALUATED")
