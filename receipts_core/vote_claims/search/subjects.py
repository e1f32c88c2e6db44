"""Finding the texts on a subject such as "to cut Medicaid", with the search and the readers that promises use."""

import math
import re
from dataclasses import dataclass
from typing import Literal

from receipts_core.matching import retrieval, topics
from receipts_core.matching.library import Library
from receipts_core.matching.proposals import Direction, Interpretation
from receipts_core.matching.roles import ItemReader, StatementReader
from receipts_core.matching.traits import traits_of
from receipts_core.matching.tuning import CONFIDENCE_FLOOR
from receipts_core.vote_claims import tuning
from receipts_core.vote_claims.claim import Claim
from receipts_core.vote_claims.evidence import Match
from receipts_core.vote_claims.search.phrase import Phrase, phrase_of
from receipts_core.vote_claims.search.texts import Hit, SearchResult

_SIDES: dict[Direction | None, Literal[1, -1]] = {"ADVANCE": 1, "HINDER": -1}
_UNCLEAR = "It is on the subject, but which way it cuts is unclear."
_A_TEXT_THAT = re.compile(
    r"(?:(?:an?|the|his|her|\w+'s) )?(?:[\w-]+ ){0,2}?(?:bills?|amendments?|resolutions?|legislation|measures?|efforts?"
    r"|proposals?|law) (?:(?=to )|(?P<verb>(?:that|which) would )|(?=\w+ing\b))",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Search:
    library: Library
    statements: StatementReader
    items: ItemReader
    by_words_alone: bool = False
    """No model reads, since none has been downloaded or set up."""

    async def on_subject(self, claim: Claim) -> SearchResult:
        phrase = _policy_in(claim.subject)
        wording = f"I will {phrase.words[3:]}" if phrase.words.startswith("to ") else f"I support {phrase.words}"
        goal = await self.statements.interpret(f"{wording}.")
        if not goal.goal:
            return SearchResult()
        counts = claim.kind in ("times", "never", "reversed")
        voted = await topics.votes_on(
            self.library, self.items, goal, tuning.TEXTS_COUNTED if counts else tuning.TEXTS_READ
        )
        read = [*voted.read, *(await self._own_bills(goal, claim) if claim.kind == "sponsored" else ())]
        related = [each for each in read if each.relevance.match != "unrelated"]
        # Without a model, any related text whose direction is unknown may be the one meant, so no match is sure.
        unclear = sum(not _confidence(each) for each in related) if self.by_words_alone else 0
        sure = math.inf if unclear else max(tuning.SURE, max(map(_confidence, read), default=0) - tuning.SURE_SPREAD)
        found = [Hit(each.candidate, _match(each, phrase, sure)) for each in related]
        return SearchResult(found, unread=len(voted.unread) + unclear if counts else 0)

    async def _own_bills(self, goal: Interpretation, claim: Claim) -> list[topics.Match]:
        found, read = await retrieval.Search(self.library, goal).own_bills(claim.senator.bioguide), []
        for candidate in (candidate for group in found.groups for candidate in group):
            text = candidate.text_for(goal)
            relevance = await self.items.relevance(goal, text)
            effect = await self.items.effect(goal, text) if relevance.match == "direct" else None
            read.append(topics.Match(candidate, candidate.id, text, traits_of(candidate, goal), relevance, effect))
        return read


def _policy_in(subject: str) -> Phrase:
    """In "to block a bill to ban X", the policy is "to ban X", and a vote for it counts against the subject."""
    phrase = phrase_of(subject)
    if phrase.about_a_rule or not (frame := _A_TEXT_THAT.match(phrase.words)):
        return Phrase(subject)
    return phrase._replace(words=("to " if frame["verb"] else "") + phrase.words[frame.end() :])


def _confidence(read: topics.Match) -> float:
    return (read.effect.confidence or 0) if read.effect and read.on_the_point and not read.traits.at_odds else 0


def _match(read: topics.Match, phrase: Phrase, sure: float) -> Match:
    if not (read.effect and read.on_the_point):
        return Match(side=0, certainty="possible", reason="It is on a neighbouring subject.")
    confidence = _confidence(read)
    return Match(
        side=_SIDES.get(read.effect.direction, 0) * phrase.side,
        certainty="sure" if confidence >= sure else "likely" if confidence >= CONFIDENCE_FLOOR else "possible",
        stage=phrase.stage,
        reason=f"It is on the subject, read with confidence {confidence:.2f}." if confidence else _UNCLEAR,
    )
