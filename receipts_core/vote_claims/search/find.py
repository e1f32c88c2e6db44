"""The texts that a claim is about: by name if it gives one, and otherwise by its subject."""

import asyncio
import re
from typing import NamedTuple

from receipts_core.matching.candidates import Candidate
from receipts_core.matching.library import Library
from receipts_core.record.database import Record
from receipts_core.record.search import Pool
from receipts_core.record.senate import wire
from receipts_core.vote_claims import tuning, wording
from receipts_core.vote_claims.claim import Claim
from receipts_core.vote_claims.evidence import Exhibit, Match
from receipts_core.vote_claims.search.names import find_named
from receipts_core.vote_claims.search.nominees import find_nominee_group
from receipts_core.vote_claims.search.subjects import Search
from receipts_core.vote_claims.search.texts import Hit, SearchResult, exhibit_of


class TextsFound(NamedTuple):
    exhibits: tuple[Exhibit, ...]
    by_name: bool
    gap: str | None
    """Why nothing can be counted, where that is known."""
    unread: int


async def find_texts(claim: Claim, search: Search) -> TextsFound:
    named = await asyncio.to_thread(_by_name, claim, search.library)
    result = named or await search.on_subject(claim)
    exhibits, gap = await asyncio.to_thread(_exhibits, claim, result, search.library.record, by_name=bool(named))
    return TextsFound(tuple(exhibits), bool(named), gap, result.unread)


def _exhibits(claim: Claim, result: SearchResult, record: Record, *, by_name: bool) -> tuple[list[Exhibit], str | None]:
    """The texts that the senator could have acted on in the period, and a sentence on why if there are none."""
    exhibits = list({each.candidate.id: exhibit_of(each, claim, record) for each in result.found}.values())
    if claim.kind == "sponsored":
        return [each for each in exhibits if by_name or each.text.backing], result.gap
    voted = [each for each in exhibits if each.text.votes]
    if by_name and exhibits and not voted:
        return exhibits[-tuning.CLOSE_TEXTS_SHOWN :], _no_vote(claim, result.found[-1].candidate)
    close = [each for each in voted if not each.match.side]
    return [each for each in voted if each.match.side] + close[: tuning.CLOSE_TEXTS_SHOWN], result.gap


def _by_name(claim: Claim, library: Library) -> SearchResult | None:
    if not claim.subject:
        return SearchResult(_own_bills(claim, library.record))
    named = find_nominee_group(claim, library) or find_named(claim.subject, library, unvoted=claim.kind == "sponsored")
    dated = re.match(r"(?:the|\w+'s) ((?:19|20)\d\d) ", claim.subject, re.IGNORECASE)
    in_a_title = dated and named and any(dated[1] in each.candidate.item.title for each in named.found)
    if dated and int(dated[1]) < claim.record.start.year and not in_a_title:
        return SearchResult(
            gap=f"The claim is about {dated[1]}, and the record begins on {wire.date(claim.record.start)}."
        )
    return named


def _own_bills(claim: Claim, record: Record) -> list[Hit]:
    who = claim.senator.bioguide
    if claim.role == "cosponsor":
        items = record.items(each.item_id for pool in (Pool(), Pool(sponsor=who)) for each in record.titles(pool))
        dated = [(item, each.date) for item in items for each in item.cosponsors if each.bioguide == who]
    else:
        dated = [(item, item.introduced) for item in (record.texts(key)[0] for key in record.sponsored(who))]
    match = Match(side=1, certainty="named", reason="The senator's name is on it.")
    return [
        Hit(Candidate(item.id, item), match)
        for item, day in dated
        # A senator who came from the House is listed on its bills too.
        if item.label.startswith("S") and not (claim.period and day and day not in claim.period)
    ]


def _no_vote(claim: Claim, candidate: Candidate) -> str:
    if not (votes := candidate.item.rollcalls):
        return f"No senator has a recorded vote on {candidate.name}: the Senate held no roll call on it."
    return (
        f"The last roll call on {candidate.name} was on {wire.date(votes[-1].date)}, and there was none "
        f"{wording.during(claim)}."
    )
