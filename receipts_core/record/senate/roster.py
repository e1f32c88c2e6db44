"""Who was of which party, and who held which office, on a given day."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Collection

from receipts_core.record.senate.models import RollCall, Senator


class Roster:
    """Looks up parties and offices by date. For speed, it rechecks only party switchers and office holders."""

    def __init__(self, senators: Collection[Senator]) -> None:
        self._parties = {senator.bioguide: senator.party for senator in senators}
        self._switchers = [s for s in senators if any(term.party not in (None, s.party) for term in s.terms)]
        self._officers = [senator for senator in senators if senator.leadership]

    def parties_on(self, day: dt.date) -> dict[str, str]:
        return self._parties | {senator.bioguide: senator.party_on(day) for senator in self._switchers}

    def tally(self, vote: RollCall) -> dict[str, Counter[str]]:
        """How many of each party took each position."""
        parties = map(self.parties_on(vote.date).get, vote.positions)
        tally: dict[str, Counter[str]] = defaultdict(Counter)
        for (party, position), count in Counter(zip(parties, vote.positions.values(), strict=True)).items():
            tally[party or "Unknown"][position] = count
        return dict(tally)

    def offices_on(self, day: dt.date, present: Collection[str]) -> dict[str, str]:
        """Each office held by one of these senators, with its holder's id."""
        return {title: s.bioguide for s in self._officers if s.bioguide in present for title in s.roles_on(day)}
