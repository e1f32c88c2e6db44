"""The votes on a subject, for desks that ask what a senator did rather than whether a promise was kept."""

import asyncio
from dataclasses import dataclass

from receipts_core.matching import tuning
from receipts_core.matching.candidates import Candidate
from receipts_core.matching.library import Library
from receipts_core.matching.proposals import Effect, Interpretation, Relevance, Text
from receipts_core.matching.retrieval import Group, Search
from receipts_core.matching.roles import ItemReader
from receipts_core.matching.traits import Traits, traits_of


@dataclass(frozen=True)
class Match:
    candidate: Candidate
    """Its `item` has only the roll calls that were on this text."""
    group: str
    """The id of the first copy of the same text."""
    text: Text
    traits: Traits
    relevance: Relevance
    effect: Effect | None
    """None unless it is on the point."""

    @property
    def on_the_point(self) -> bool:
        close = self.relevance.match == "direct" and self.relevance.strength >= tuning.RELEVANCE_FLOOR
        return close and not self.traits.mismatch


@dataclass(frozen=True)
class Matches:
    read: list[Match]
    """The closest first, near misses included."""
    unread: tuple[Candidate, ...]
    """Related texts beyond the places. A count that ignores them may be short."""


async def votes_on(library: Library, reader: ItemReader, goal: Interpretation, places: int = 6) -> Matches:
    """Read the voted texts closest to the goal, at most `places` of them besides copies."""

    async def read(group: Group) -> list[Match]:
        matches = []
        for candidate in group:
            text, traits = candidate.text_for(goal), traits_of(candidate, goal)
            match = Match(candidate, group[0].id, text, traits, await reader.relevance(goal, text), None)
            effect = await reader.effect(goal, text) if match.on_the_point else None
            matches.append(Match(candidate, group[0].id, text, traits, match.relevance, effect))
        return matches

    found = await Search(library, goal).votes(places, keep_alike=True)
    groups = await asyncio.gather(*map(read, found.groups))
    return Matches([match for group in groups for match in group], found.unread)
