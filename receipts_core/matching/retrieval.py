"""Stage 3: the guide and the official words are searched by keyword and by meaning, and the closest texts go on.

Votes and the senator's own bills are ranked apart, so that hundreds of cosponsorships cannot crowd out a vote.
"""

import asyncio
import datetime as dt
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from receipts_core.english.words import words
from receipts_core.matching import tuning
from receipts_core.matching.candidates import Candidate
from receipts_core.matching.keywords import keywords, topic_keywords, typed_keywords
from receipts_core.matching.library import Library
from receipts_core.matching.naming import is_meant, means_one_bill, mentions
from receipts_core.matching.proposals import Interpretation
from receipts_core.matching.sections import closest_section
from receipts_core.matching.traits import is_non_binding, vehicle_of
from receipts_core.record.index_text import text_key
from receipts_core.record.search import Hit, Pool
from receipts_core.record.senate.acts import sponsorship_of

Group = tuple[Candidate, ...]
"""Copies of one text. They take one place, are read once and count once."""
Scores = dict[str, float]


@dataclass(frozen=True)
class Found:
    groups: tuple[Group, ...]
    """To be read, the closest first."""
    unread: tuple[Candidate, ...]
    """About as close as those, and beyond the places."""
    closeness: float = 0
    """Of the first."""

    def __add__(self, other: "Found") -> "Found":
        return Found(self.groups + other.groups, self.unread + other.unread, self.closeness)


@dataclass(frozen=True)
class Search:
    library: Library
    goal: Interpretation
    since: dt.date | None = None
    """The day of the promise."""

    async def votes(self, places: int | None = None, *, keep_alike: bool = False) -> Found:
        """The closest texts that had a vote, at most `places` of them besides copies.

        Texts that would repeat one another, such as many provisions of one bill, are thinned out unless `keep_alike`.
        """
        usual = tuning.VOTES_READ if self.goal.specific else tuning.VOTES_READ_IF_BROAD
        official = await self._official(Pool(congresses=self.library.congresses))
        guided = await asyncio.to_thread(self._guided)
        scores = self._with_distances(self._vote_scores(official, guided))
        ranked = self._grouped(scores, tuning.VOTE_FLOOR, tuning.VOTE_SPREAD)
        ranked = [*_without_outranked_packages(ranked), *await asyncio.to_thread(self._sections, official, ranked)]
        earlier = [group for group in ranked if self._precedes(vote.date for c in group for vote in c.item.rollcalls)]
        current = [group for group in ranked if group not in earlier]
        if self.since and means_one_bill(self.goal):
            current = _first_voted_first(current, self.since)
        if not keep_alike:
            current = _varied(current, self.goal.specific)
        return _placed(current, earlier, scores, places or usual)

    async def own_bills(self, bioguide: str) -> Found:
        official = await self._official(Pool(sponsor=bioguide, congresses=self.library.congresses))
        floor = self._floor(official.values(), tuning.OWN_BILL_FLOOR, tuning.OWN_BILL_SPREAD)
        close = _best_first(official, floor)[: tuning.OWN_BILLS_OPENED]
        scores = {candidate: official[key] for key in close for candidate in self.library.candidates(key)}
        ranked = self._grouped(scores, tuning.OWN_BILL_FLOOR, tuning.OWN_BILL_SPREAD)
        acts = {group: [sponsorship_of(candidate.item, bioguide) for candidate in group] for group in ranked}
        earlier = [group for group in ranked if self._precedes(act.date for act in acts[group] if act)]
        return _placed([group for group in ranked if group not in earlier], earlier, scores, tuning.OWN_BILLS_READ)

    async def _official(self, pool: Pool) -> Scores:
        """By item, from its titles and summary."""
        record, meaning, goal = self.library.record, self.library.meaning, self.goal
        by_keyword = record.keyword_search(keywords(goal), pool, tuning.CANDIDATES)
        by_keyword = by_keyword or record.keyword_search(topic_keywords(goal), pool, tuning.CANDIDATES)
        by_meaning = await meaning.search(goal.wording, pool, tuning.CANDIDATES) if meaning else []
        scores = _combined(_by_item(by_keyword), _by_item(by_meaning), bool(meaning))
        for item_id, kind, title, others in record.titles(pool) if goal.named or not pool.sponsor else ():
            if is_meant(goal, item_id, kind, (title, *others)):
                scores[item_id] = scores.get(item_id, 0) + tuning.NAMED_BONUS
            elif kind == "nomination":
                # One nomination reads much like another, and only the name tells them apart.
                scores.pop(item_id, None)
        return scores

    def _guided(self) -> Scores:
        """By entry."""
        if not (guide := self.library.guide):
            return {}
        by_keyword, by_meaning = guide.by_keyword(typed_keywords(self.goal)), guide.by_meaning(self.goal.wording)
        if not by_meaning:
            # With keywords alone, a thing with many synonyms would outweigh the very words of the promise.
            as_typed = guide.by_keyword(words(self.goal.subject))
            by_keyword = {key: score + tuning.TYPED_WEIGHT * as_typed.get(key, 0) for key, score in by_keyword.items()}
        scores = _combined(by_keyword, by_meaning, bool(by_meaning))
        for entry in guide.entries:
            if entry.id in by_keyword and any(mentions(self.goal.wording, name) for name in entry.names):
                scores[entry.id] += tuning.MENTIONED_BONUS
        return scores

    def _vote_scores(self, official: Scores, guided: Scores) -> dict[Candidate, float]:
        library, scores = self.library, {}
        item_of = library.guide.item_of if library.guide else {}
        # Opening an item takes longer than all the searching, so those that cannot make a place are left shut.
        least = self._floor(guided.values(), tuning.VOTE_FLOOR, tuning.VOTE_SPREAD)
        allowance = tuning.NO_ENTRY_BONUS if library.meaning else 0
        best = [*(item_of[key] for key in _best_first(guided, least)), *_best_first(official, least - allowance)]
        for candidate in dict.fromkeys(candidate for key in best for candidate in library.candidates(key)):
            if library.congresses and candidate.item.congress not in library.congresses:
                continue
            own_words = self._by_own_words(candidate, official.get(candidate.item.id, 0), allowance)
            scores[candidate] = max(own_words, guided.get(candidate.entry.id, 0) if candidate.entry else 0)
            if candidate.item.law and not (library.meaning or self.goal.specific):
                scores[candidate] *= tuning.LAW_WEIGHT
        return scores

    def _by_own_words(self, candidate: Candidate, score: float, allowance: float) -> float:
        """The official words of a shell or of a whole package may match without being about this text."""
        if candidate.is_provision:
            return 0
        if not candidate.has_the_summary or (candidate.entry and candidate.entry.kind == "package"):
            return tuning.NAMED_BONUS if is_meant(self.goal, candidate.id, "measure", candidate.names) else 0
        return score + allowance if score and not candidate.entry else score

    def _with_distances(self, scores: dict[Candidate, float]) -> dict[Candidate, float]:
        """A text that is named, or that binds nobody, sets no standard for the others."""
        if not self.library.meaning:
            return scores
        rivals = (c for c in scores if not (is_non_binding(c.item) or is_meant(self.goal, c.id, c.item.kind, c.names)))
        earned = (scores[rival] - (0 if rival.entry else tuning.NO_ENTRY_BONUS) for rival in rivals)
        best = min(max([tuning.GOOD_MATCH, *earned]), tuning.CLOSE)
        return {replace(c, distance=round(max(best - score, 0), 2)): score for c, score in scores.items()}

    def _floor(self, scores: Iterable[float], floor: float, spread: float) -> float:
        """Keyword scores are only shares of the best, so they have no floor of their own."""
        best = max(scores, default=0)
        if not self.library.meaning:
            return max(min(best, 1) * tuning.KEYWORD_SHARE, 1e-9)
        return max(floor, min(best, tuning.CLOSE) - spread)

    def _grouped(self, scores: dict[Candidate, float], floor: float, spread: float) -> list[Group]:
        least = self._floor(scores.values(), floor, spread)
        copies: dict[object, list[Candidate]] = {}
        for candidate in sorted(scores, key=lambda candidate: -scores[candidate]):
            entry = candidate.entry
            key = (entry.kind, entry.yea) if entry else text_key(candidate.item)
            if scores[candidate] >= least or key in copies:
                copies.setdefault(key, []).append(candidate)
        return [tuple(group) for group in copies.values()]

    def _sections(self, official: Scores, ranked: list[Group]) -> list[Group]:
        """From the big bills whose summaries match best, a section that no provision in the guide stands for."""
        guided = {c.item.measure_id for group in ranked[: tuning.VOTES_READ] for c in group if c.is_provision}
        found = (c for key in _best_first(official)[: tuning.VOTES_READ] for c in self.library.candidates(key))
        big = (c for c in found if c.item.summary and not c.is_provision and vehicle_of(c))
        vectors = self.library.guide.vectors if self.library.guide else None
        unguided = islice((c for c in big if c.item.measure_id not in guided), tuning.VEHICLES_READ)
        return [(section,) for whole in unguided if (section := closest_section(whole, self.goal, vectors))]

    def _precedes(self, days: Iterable[dt.date | None]) -> bool:
        return self.since is not None and all(day is None or day < self.since for day in days)


def _by_item(hits: Iterable[Hit]) -> Scores:
    return {hit.item_id: hit.score for hit in hits}


def _best_first(scores: Scores, least: float = 0) -> list[str]:
    return sorted((key for key in scores if scores[key] >= least), key=lambda key: -scores[key])[: tuning.OPENED]


def _combined(by_keyword: Scores, by_meaning: Scores, has_meaning: bool) -> Scores:
    """Closeness in meaning, raised by the text's share of the best keyword score."""
    weight = (tuning.KEYWORD_WEIGHT if has_meaning else 1) / (max(by_keyword.values(), default=0) or 1)
    return {key: by_meaning.get(key, 0) + weight * by_keyword.get(key, 0) for key in {**by_meaning, **by_keyword}}


def _without_outranked_packages(ranked: list[Group]) -> Iterator[Group]:
    """If a provision is closer to the promise than its bill is, the promise is about the provision."""
    outranked: set[object] = set()
    for group in ranked:
        if rest := tuple(candidate for candidate in group if candidate.entry not in outranked):
            yield rest
        outranked.update(candidate.bill for candidate in group if candidate.is_provision and candidate.bill)


def _first_voted_first(ranked: list[Group], since: dt.date) -> list[Group]:
    """A promise about "the" bill means the next of its kind, which search alone cannot tell from the later ones."""

    def first_vote(group: Group) -> dt.date:
        return min(vote.date for candidate in group for vote in candidate.item.rollcalls if vote.date >= since)

    soonest = sorted(ranked, key=first_vote)[: tuning.SOONEST_READ]
    return [*soonest, *(group for group in ranked if group not in soonest)]


def _varied(ranked: list[Group], specific: bool) -> list[Group]:
    """Without the further non-binding texts, or provisions of one bill or on one topic, that would say the same."""
    seen: Counter[object] = Counter()
    kept = []
    for group in ranked:
        first = group[0]
        limits: dict[object, int] = {("bill", first.item.id): tuning.PROVISIONS_READ}
        if is_non_binding(first.item):
            limits["non-binding"] = tuning.ALIKE_READ
        elif first.entry and first.is_provision and not specific:
            limits["topic", first.entry.topic] = tuning.ALIKE_READ
        if all(seen[kind] < most for kind, most in limits.items()):
            seen.update(limits.keys())
            kept.append(group)
    return kept


def _placed(current: list[Group], earlier: list[Group], scores: dict[Candidate, float], places: int) -> Found:
    """Acts from before the promise take none of the places. The closest are still shown, since a date may be wrong."""
    sections = [group for group in current if group[0] not in scores]
    ranked = [group for group in current if group not in sections]
    best = max(scores.values(), default=0)
    related = min(best, tuning.CLOSE) - tuning.RELATED_SPREAD
    shown = [group for group in earlier if scores.get(group[0], 0) >= related][: tuning.EARLIER_READ]
    unread = tuple(group[0] for group in ranked[places:] if scores[group[0]] >= related)
    return Found((*ranked[:places], *sections, *shown), unread, best)
