"""The texts that a claim is about: by name if it gives one, and otherwise by its subject."""

import asyncio
import re
from typing import NamedTuple

from receipts_core.record import wire
from receipts_core.record.search import Pool
from receipts_core.vote_claims import tuning, wording
from receipts_core.vote_claims.claim import Claim
from receipts_core.vote_claims.evidence import Exhibit, Match
from receipts_core.vote_claims.search.names import find_named
from receipts_core.vote_claims.search.nominees import find_class
from receipts_core.vote_claims.search.phrase import phrase_of
from receipts_core.vote_claims.search.subjects import Search
from receipts_core.vote_claims.search.texts import Found, Named, exhibit_of

_A_TEXT_THAT = re.compile(
    r"(?:(?:an?|the|his|her|\w+'s) )?(?:[\w-]+ ){0,2}?(?:bills?|amendments?|resolutions?|legislation|measures?|efforts?"
    r"|proposals?|law) (?:(?=to )|on|(?:that|which)(?: would(?: have)?)?|(?=\w+ing\b)) ?\b",
    re.IGNORECASE,
)


class Gathered(NamedTuple):
    exhibits: list[Exhibit]
    by_name: bool
    gap: str | None = None


async def gather(claim: Claim, search: Search) -> Gathered:
    named = await asyncio.to_thread(_by_name, claim, search)
    found = named.found if named else await _by_subject(claim, search)
    record = search.library.record
    exhibits = await asyncio.to_thread(lambda: [exhibit_of(each, claim, record, search.guide) for each in found])
    exhibits = list({exhibit.text.ref: exhibit for exhibit in reversed(exhibits)}.values())[::-1]
    if claim.kind == "sponsored":
        return Gathered([each for each in exhibits if named or each.text.backing], bool(named), named and named.gap)
    voted = [exhibit for exhibit in exhibits if exhibit.text.votes]
    if named and exhibits and not voted:
        return Gathered(exhibits[: tuning.LEADS_SHOWN], True, _no_vote(claim, named.found[-1], exhibits[-1]))
    return Gathered(voted, bool(named), named and named.gap)


def _by_name(claim: Claim, search: Search) -> Named | None:
    record, congresses = search.library.record, search.library.congresses or search.library.record.manifest.congresses
    if not claim.subject:
        return Named(_own_bills(claim, search))
    if (nominees := find_class(claim, record, congresses)) is not None:
        return Named(nominees)
    named = find_named(claim.subject, record, search.guide, congresses, unvoted=claim.kind == "sponsored")
    dated = re.match(r"(?:the|\w+'s) ((?:19|20)\d\d) ", claim.subject, re.IGNORECASE)
    if (
        dated
        and int(dated[1]) < claim.record.start.year
        and not any(dated[1] in each.item.title for each in (named.found if named else ()))
    ):
        return Named(gap=f"The claim is about {dated[1]}, and the record begins on {wire.date(claim.record.start)}.")
    return named


async def _by_subject(claim: Claim, search: Search) -> list[Found]:
    """For "block a bill to ban X", the texts that ban X, with a vote for them counting against the subject."""
    phrase = phrase_of(claim.subject)
    frame = None if phrase.about_a_rule else _A_TEXT_THAT.match(phrase.words)
    sponsor = claim.senator.bioguide if claim.kind == "sponsored" else None
    if not frame:
        return await search.on_subject(claim.subject, sponsor)
    return [
        Found(
            each.item,
            each.entry,
            each.match.model_copy(update={"side": each.match.side * phrase.side, "stage": phrase.stage}),
        )
        for each in await search.on_subject(phrase.words[frame.end() :], sponsor)
    ]


def _own_bills(claim: Claim, search: Search) -> list[Found]:
    record, who = search.library.record, claim.senator.bioguide
    match = Match(side=1, certainty="named", reason="The senator's name is on it.")
    if claim.role != "cosponsor":
        items = [record.texts(key)[0] for key in record.sponsored(who)]
        dates = {item.id: item.introduced for item in items}
    else:
        items = record.items(each.item_id for pool in (Pool(), Pool(sponsor=who)) for each in record.titles(pool))
        dates = {item.id: each.date for item in items for each in item.cosponsors if each.bioguide == who}
    return [
        Found(item, None, match)
        for item in items
        if item.id in dates
        and item.label.startswith("S")
        and (not claim.period or (dates[item.id] or claim.record.start) in claim.period)
    ]


def _no_vote(claim: Claim, found: Found, exhibit: Exhibit) -> str:
    name = exhibit.text.name
    if not found.rollcalls:
        return f"The Senate held no roll call on {name}, so no senator has a recorded vote on it."
    return (
        f"The Senate held no roll call on {name} {wording.during(claim)}; it voted on "
        f"{wire.date(found.rollcalls[-1].date)}."
    )
