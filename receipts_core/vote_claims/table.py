"""Every senator's position on every roll call, for counting absences and agreement.

A set of roll calls is an integer with one bit for each, so a count over the whole Senate takes under a millisecond.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache

from receipts_core.record.database import Record
from receipts_core.record.senate.acts import member_of
from receipts_core.record.senate.models import Position
from receipts_core.record.senate.procedure import classify
from receipts_core.vote_claims import tuning
from receipts_core.vote_claims.claim import Claim, Period
from receipts_core.vote_claims.evidence import Count, Positions, Standing
from receipts_core.vote_claims.presidents import term_of

_POSITIONS: tuple[Position, ...] = ("Yea", "Nay", "Present", "Not Voting")
ShareOf = Callable[[str], tuple[int, int]]
"""Given a senator's id, two sets of roll calls: those that count, and all those that they are a share of."""


class VoteTable:
    def __init__(self, record: Record) -> None:
        self._members = {key: member_of(senator) for key, senator in record.senators.items()}
        self._rollcalls = []
        self._positions: dict[tuple[str, str], int] = defaultdict(int)
        self._party_sides: dict[tuple[str, str], int] = defaultdict(int)
        self._confirmations = 0
        votes = (vote for vote in record.rollcalls() if vote.chamber == "senate")
        for place, vote in enumerate(sorted(votes, key=lambda vote: (vote.congress, vote.session, vote.number))):
            bit = 1 << place
            self._rollcalls.append((vote.id, vote.date, vote.congress))
            for bioguide, position in vote.positions.items():
                self._positions[bioguide, position] |= bit
            for party, tally in record.roster.tally(vote).items():
                if tally["Yea"] != tally["Nay"]:
                    self._party_sides[party, "Yea" if tally["Yea"] > tally["Nay"] else "Nay"] |= bit
            if vote.nomination and classify(vote).substance:
                self._confirmations |= bit

    def count(self, claim: Claim, congresses: tuple[int, ...] = ()) -> Count:
        held = self._within(claim.searched, congresses)
        share_of = self._absences(held) if claim.kind == "missed" else self._agreement(claim, held)

        def as_claimed(bioguide: str) -> tuple[int, int]:
            some, total = share_of(bioguide)
            return total & ~some if claim.way in ("against", "present") else some, total

        who = claim.senator.bioguide
        counted, total = as_claimed(who)
        return Count(
            counted=self._positions_on(who, counted),
            others=self._positions_on(who, total & ~counted),
            standings=self._standings(claim, as_claimed),
        )

    def _within(self, period: Period, congresses: tuple[int, ...] = ()) -> int:
        return sum(
            1 << place
            for place, (_, day, congress) in enumerate(self._rollcalls)
            if period.start <= day <= period.end and (not congresses or congress in congresses)
        )

    def _of(self, bioguide: str, position: str) -> int:
        return self._positions.get((bioguide, position), 0)

    def _absences(self, held: int) -> ShareOf:
        """The roll calls missed, out of those held while the senator was in office. Present is not missed."""
        return lambda who: (
            self._of(who, "Not Voting") & held,
            sum(self._of(who, position) for position in _POSITIONS) & held,
        )

    def _agreement(self, claim: Claim, held: int) -> ShareOf:
        """The roll calls on which the senator sided with the group, out of those on which both took a side."""
        group = claim.group
        if group.colleague:
            yeas, nays = (self._of(group.colleague.bioguide, side) for side in ("Yea", "Nay"))
        elif group.party:
            yeas, nays = (self._party_sides.get((group.party, side), 0) for side in ("Yea", "Nay"))
        else:
            # A president casts no votes. The nearest thing that the record has is the confirmation of their nominees.
            yeas, nays = self._confirmations & self._within(term_of(group.president or "", claim.searched.end)), 0
        return lambda who: (
            (self._of(who, "Yea") & yeas | self._of(who, "Nay") & nays) & held,
            (self._of(who, "Yea") | self._of(who, "Nay")) & (yeas | nays) & held,
        )

    def _positions_on(self, bioguide: str, rollcalls: int) -> Positions:
        by_place = {
            place: position
            for position in _POSITIONS
            for place, bit in enumerate(reversed(f"{self._of(bioguide, position) & rollcalls:b}"))
            if bit == "1"
        }
        return tuple((self._rollcalls[place][0], by_place[place]) for place in sorted(by_place))

    def _standings(self, claim: Claim, share_of: ShareOf) -> tuple[Standing, ...]:
        counts = {
            member: tuple(part.bit_count() for part in share_of(key))
            for key, member in self._members.items()
            if member != claim.group.colleague
        }
        fewest = tuning.FEWEST_RANKED * max((total for _, total in counts.values()), default=0)
        ranked = [
            Standing(senator=member, count=count, total=total)
            for member, (count, total) in counts.items()
            if total and (total >= fewest or member == claim.senator)
        ]
        return tuple(sorted(ranked, key=lambda standing: (-standing.share, standing.senator.bioguide)))


@lru_cache(maxsize=2)
def table_of(record: Record) -> VoteTable:
    return VoteTable(record)
