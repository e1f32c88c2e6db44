"""The name of the bill that each seat rests on. A seat stores only its number."""

from collections import defaultdict
from collections.abc import Iterable

from receipts_core.matching.proposals import Text
from receipts_core.promise.whole_senate.result import SenateResult
from receipts_core.promise.wording import names
from receipts_core.record.senate.naming import number_and_name
from receipts_core.trace.events import SourceKept


def bills_rested_on(result: SenateResult, kept: Iterable[SourceKept]) -> dict[str, str]:
    """Each senator's main bill, as "S. 5 (Laken Riley Act)", by bioguide id. `kept` is the run's source texts."""
    by_number: dict[str, dict[str, str]] = defaultdict(dict)
    for copy in kept:
        text = Text.model_validate(copy.content["exhibit"]["text"])
        name = names.in_full(text)
        by_number[text.label][name] = number_and_name(text.label, name) if text.provision else names.of_text(text)

    def named(number: str, headline: str) -> str:
        # Bills of two Congresses can share a number, and the seat's own sentence says which it is.
        told = [name for name in by_number[number] if name.removesuffix("”") in headline]
        return by_number[number][max(told, key=len)] if told else number

    return {seat.senator.bioguide: named(seat.rests_on, seat.headline) for seat in result.seats if seat.rests_on}
