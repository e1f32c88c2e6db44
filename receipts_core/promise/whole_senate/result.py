"""Who acted for a position and who against. Nobody here is said to have promised anything."""

from collections import Counter
from typing import Literal, Self

from receipts_core.frozen import Frozen
from receipts_core.promise.case import Promise
from receipts_core.promise.result import Band, PromiseResult, State
from receipts_core.promise.rules.decide import decide
from receipts_core.promise.whole_senate.survey import SeatSearch, Survey
from receipts_core.promise.wording import phrasing
from receipts_core.record.senate.acts import Member
from receipts_core.trace.result import Result

KIND = "senate"
Side = Literal["for", "both", "none", "against"]
SIDES: dict[Side, str] = {side: phrasing.SENATE[side] for side in ("for", "both", "none", "against")}
"""The sides, in the order that the chart shows them."""


class Seat(Frozen):
    senator: Member
    sitting: bool
    side: Side
    state: State
    """The state that a single, unreviewed check of this senator would have."""
    label: str
    headline: str
    band: Band | None
    rests_on: str | None
    """The most telling item, as it is cited."""


class SenateResult(Result):
    """`state` is `surveyed`, or that of the early stop or failure which came first."""

    label: str
    next_step: str
    coverage: str
    caveats: tuple[str, ...] = ()
    promise: Promise
    goal: str | None = None
    other_promises: tuple[str, ...] = ()
    seats: tuple[Seat, ...] = ()

    @property
    def outcome(self) -> str:
        return self.label

    @classmethod
    def stopped_early(cls, early_stop: PromiseResult) -> Self:
        return cls.model_validate(early_stop.model_dump(include=set(cls.model_fields)))


def side_of(result: PromiseResult) -> Side:
    if result.review_cause == "failed_review":
        return "none"
    sides: dict[str, Side] = {"KEPT": "for", "BROKE": "against", "MIXED": "both"}
    return sides.get(result.reading, "none")


def _seat(search: SeatSearch, result: PromiseResult) -> Seat:
    return Seat(
        senator=search.senator,
        sitting=search.sitting,
        side=side_of(result),
        state=result.state,
        label=result.label,
        headline=result.headline,
        band=result.band,
        rests_on=None if side_of(result) == "none" else result.evidence[0].label,
    )


def decide_seats(survey: Survey) -> SenateResult:
    """Decide every seat. Like `decide` it is pure, and both a live run and a verification call it."""
    seats = tuple(_seat(search, decide(survey.case_of(search))) for search in survey.searches)
    sitting = Counter(seat.side for seat in seats if seat.sitting)
    goal = survey.interpretation
    caveats = {
        phrasing.SENATE["no_promise"]: True,
        phrasing.CAVEATS["other_promises"].format(wording=goal.wording): bool(goal.other_promises),
        phrasing.CAVEATS["not_reviewed"]: True,
        phrasing.SENATE["no_reading"]: any(seat.side == "none" for seat in seats),
        phrasing.CAVEATS["no_date"]: not survey.promise.date,
    }
    sentences = phrasing.answer(
        "senate" if any(seat.side != "none" for seat in seats) else "senate_no_reading",
        sitting=str(sitting.total()),
        **{f"acted_{side}": str(sitting[side] or "none") for side in SIDES},
    )
    return SenateResult.model_validate(
        {
            **sentences,
            "run_id": survey.run_id,
            "state": "surveyed",
            "sample": survey.sample,
            "coverage": survey.coverage,
            "caveats": [caveat for caveat, applies in caveats.items() if applies],
            "promise": survey.promise,
            "goal": goal.goal,
            "other_promises": goal.other_promises,
            "seats": seats,
        }
    )
