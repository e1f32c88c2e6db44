"""A senator's profile: attendance, sponsored bills, votes by topic and breaks with the party. It gives no grade."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from receipts_core.record import tuning
from receipts_core.record.database import Record
from receipts_core.record.search import Pool
from receipts_core.record.senate.items import Item
from receipts_core.record.senate.models import Position, Role, RollCall, Senator
from receipts_core.record.senate.procedure import classify

NOMINATIONS, AMENDMENTS, NO_TOPIC = "Nominations", "Amendments", "No topic given"


class Attendance(NamedTuple):
    congress: int
    held: int
    """Roll calls held while the senator was in office."""
    missed: int


class ProfileVote(NamedTuple):
    vote: RollCall
    position: Position
    item: Item


class VotingPattern(NamedTuple):
    """How sponsorship, cloture and passage lined up on one measure."""

    item: Item
    backed: str
    cloture: Position | None
    passage: Position | None
    remark: str
    """A note on how the acts differ. Empty where they all point the same way."""


class PartyBreak(NamedTuple):
    vote: RollCall
    position: Position
    party: Counter[str]
    """How the rest of the senator's party voted."""


@dataclass(frozen=True)
class Profile:
    senator: Senator
    service: tuple[date, date] | None
    roles: list[Role]
    attendance: list[Attendance]
    sponsored: list[Item]
    topics: dict[str, list[ProfileVote]]
    patterns: list[VotingPattern]
    breaks: list[PartyBreak]
    votes_with_party_line: int
    """How many of the senator's votes had a party majority to compare with. `breaks` are among them."""


def profile_of(record: Record, bioguide: str) -> Profile:
    senator, service = record.senators[bioguide], record.service(bioguide)
    items = record.items(titles.item_id for titles in record.titles(Pool()))
    votes = {vote.id: vote for item in items for vote in item.rollcalls}
    # The Senate's own business belongs to no item, and still counts for attendance.
    votes |= {vote.id: vote for vote in record.rollcalls_of_no_item()}
    held = sorted((vote for vote in votes.values() if bioguide in vote.positions), key=_newest_first)
    lines = list(_votes_with_party_line(record, senator, held))
    patterns = [pattern for item in items if (pattern := pattern_on(item, senator))]
    return Profile(
        senator=senator,
        service=service,
        roles=[role for role in senator.leadership if service and _overlaps(role, *service)],
        attendance=_attendance(held, bioguide),
        sponsored=sorted(record.items(record.sponsored(bioguide)), key=lambda item: item.introduced or date.min)[::-1],
        topics=_by_topic(items, bioguide),
        patterns=sorted(patterns, key=lambda pattern: (not pattern.remark, _newest_first(pattern.item.rollcalls[-1]))),
        breaks=[line for line in lines if line.party[line.position] < max(line.party["Yea"], line.party["Nay"])],
        votes_with_party_line=len(lines),
    )


def _newest_first(vote: RollCall) -> tuple[int, int, int]:
    return -vote.congress, -vote.session, -vote.number


def _overlaps(role: Role, first: date, last: date) -> bool:
    return role.start <= last and (role.end is None or role.end > first)


def _attendance(held: Sequence[RollCall], bioguide: str) -> list[Attendance]:
    missed = Counter(vote.congress for vote in held if vote.positions[bioguide] == "Not Voting")
    totals = Counter(vote.congress for vote in held)
    return [Attendance(congress, total, missed[congress]) for congress, total in sorted(totals.items())]


def _by_topic(items: Sequence[Item], bioguide: str) -> dict[str, list[ProfileVote]]:
    """The senator's votes by policy area. Amendments are grouped apart, as they often stray from their bill's topic."""
    topics: dict[str, list[ProfileVote]] = defaultdict(list)
    for item in items:
        topic = {"nomination": NOMINATIONS, "amendment": AMENDMENTS}.get(item.kind) or item.policy_area or NO_TOPIC
        topics[topic] += [
            ProfileVote(vote, vote.positions[bioguide], item) for vote in item.rollcalls if bioguide in vote.positions
        ]
    order = sorted(topics, key=lambda topic: (topic in (NOMINATIONS, AMENDMENTS, NO_TOPIC), -len(topics[topic]), topic))
    return {topic: sorted(topics[topic], key=lambda each: _newest_first(each.vote)) for topic in order if topics[topic]}


def _votes_with_party_line(record: Record, senator: Senator, held: Sequence[RollCall]) -> Iterator[PartyBreak]:
    for vote in held:
        position = vote.positions[senator.bioguide]
        if position == "Yea" or (position == "Nay" and not _may_be_leaders_switch(senator, vote)):
            others = record.roster.tally(vote)[senator.party_on(vote.date)] - Counter([position])
            if others["Yea"] + others["Nay"] >= tuning.SMALLEST_PARTY and others["Yea"] != others["Nay"]:
                yield PartyBreak(vote, position, others)


def pattern_on(item: Item, senator: Senator) -> VotingPattern | None:
    """Compare sponsorship, the last cloture vote and the last passage vote. None unless there are at least two."""
    who = senator.bioguide
    last = {classify(vote).form: vote for vote in item.rollcalls if who in vote.positions}
    cloture, passage = (last[form].positions[who] if form in last else None for form in ("cloture", "passage"))
    cosponsored = any(backer.bioguide == who and not backer.withdrawn for backer in item.cosponsors)
    backed = "Sponsor" if item.sponsor == who else "Cosponsor" if cosponsored else ""
    if item.kind != "measure" or sum(map(bool, (backed, cloture, passage))) < 2:
        return None
    if cloture == "Nay" and _may_be_leaders_switch(senator, last["cloture"]):
        remark = "Likely a leader's procedural Nay"
    elif backed and "Nay" in (cloture, passage):
        remark = f"Backed it, then voted against {'passage' if passage == 'Nay' else 'cloture'}"
    elif {cloture, passage} == {"Yea", "Nay"}:
        remark = "For cloture, against passage" if cloture == "Yea" else "Against cloture, for passage"
    else:
        remark = ""
    return VotingPattern(item, backed, cloture, passage, remark)


def _may_be_leaders_switch(senator: Senator, vote: RollCall) -> bool:
    """Whether the majority leader's Nay on a failed cloture vote may be only to allow a motion to reconsider."""
    leads = "Senate Majority Leader" in senator.roles_on(vote.date)
    return leads and classify(vote).form == "cloture" and "rejected" in (vote.result or "").lower()
