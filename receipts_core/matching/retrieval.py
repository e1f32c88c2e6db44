"""Stage 3: keyword and embedding search, fused, with votes and the senator's own bills ranked apart."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from receipts_core.matching import tuning
from receipts_core.matching.keywords import keywords, topic_keywords
from receipts_core.matching.naming import is_named
from receipts_core.matching.proposals import Interpretation
from receipts_core.matching.traits import vehicle_kind
from receipts_core.record.database import Record
from receipts_core.record.search import Hit, MeaningSearch, Pool

Group = tuple[str, ...]
"""The ids of items with the same text."""


@dataclass(frozen=True)
class Ranking:
    groups: list[Group]
    """Best first."""
    related: frozenset[str]
    """The items close enough to the best to be worth counting if they are left unread."""


@dataclass(frozen=True)
class Found:
    groups: list[Group]
    left_unread: int


@dataclass(frozen=True)
class Library:
    """The part of a record that may be searched, and how."""

    record: Record
    congresses: tuple[int, ...] = ()
    meaning: MeaningSearch | None = None

    async def rank(self, goal: Interpretation, sponsor: str | None = None) -> Ranking:
        """Rank what had a vote, or else one senator's own bills."""
        pool = Pool(sponsor=sponsor, congresses=self.congresses)
        by_keyword = self.record.keyword_search(keywords(goal), pool, tuning.CANDIDATES)
        by_keyword = by_keyword or self.record.keyword_search(topic_keywords(goal), pool, tuning.CANDIDATES)
        query = goal.subject or goal.wording
        by_meaning = await self.meaning.search(query, pool, tuning.CANDIDATES) if self.meaning else []
        named = [(item_id,) for item_id in self._named(goal, pool)]
        fused = [rest for group in fuse(by_keyword, by_meaning) if (rest := _without(group, named))]
        fused = self._with_few_vehicles(fused, pool)
        related = (hit.item_id for hit in by_keyword if hit.score >= tuning.RELATED_SHARE * by_keyword[0].score)
        return Ranking(named + fused, frozenset(related))

    def _with_few_vehicles(self, groups: list[Group], pool: Pool) -> list[Group]:
        wanted = {group[0] for group in groups}
        vehicles = {
            id_
            for id_, kind, title, _ in self.record.titles(pool)
            if id_ in wanted and kind == "measure" and vehicle_kind(title)
        }
        surplus = [group for group in groups if group[0] in vehicles][tuning.VEHICLES_READ :]
        return [group for group in groups if group not in surplus]

    def _named(self, goal: Interpretation, pool: Pool) -> list[str]:
        titles = self.record.titles(pool) if goal.named else []
        return [id_ for id_, kind, title, others in titles if is_named(goal.named, id_, kind, (title, *others))]


def _without(group: Group, named: Sequence[Group]) -> Group:
    return tuple(item_id for item_id in group if (item_id,) not in named)


def fuse(*rankings: Iterable[Hit]) -> list[Group]:
    """Reciprocal rank fusion of texts, so that copies of one text take one place."""
    members: dict[str, dict[str, None]] = defaultdict(dict)
    scores: dict[str, float] = defaultdict(float)
    for ranking in rankings:
        places: dict[str, int] = {}
        for hit in ranking:
            members[hit.text_key][hit.item_id] = None
            places.setdefault(hit.text_key, len(places) + 1)
        for key, place in places.items():
            scores[key] += 1 / (tuning.FUSION_DAMPING + place)
    return [tuple(members[key]) for key in sorted(scores, key=lambda key: -scores[key])]


def choose(voted: Ranking, own: Ranking) -> Found:
    """The best texts of both rankings. Places that votes do not fill go to the senator's own bills."""
    votes = voted.groups[: tuning.TEXTS_READ - tuning.OWN_BILLS_READ]
    groups = votes + own.groups[: tuning.TEXTS_READ - len(votes)]
    chosen = {item_id for group in groups for item_id in group}
    return Found(groups, len((voted.related | own.related) - chosen))
