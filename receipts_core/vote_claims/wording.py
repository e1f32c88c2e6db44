"""Votes, texts and periods in a newsroom's words."""

from collections.abc import Sequence

from receipts_core.record.senate import wire
from receipts_core.record.senate.acts import Member
from receipts_core.text.phrases import counted, series
from receipts_core.vote_claims import tuning
from receipts_core.vote_claims.claim import ROLES, WAYS, Claim, Fields, Kind, Obstacle
from receipts_core.vote_claims.evidence import Backing, Ballot, Exhibit, Text
from receipts_core.vote_claims.result import Reason

REASONS: dict[Reason, str] = {
    "provision": "This rests on one provision of a larger bill, and the vote was on the bill as a whole.",
    "procedure": "This rests on procedure: the vote was on whether to move the text on, and not on the text itself.",
    "non_binding": "This rests on non-binding text, which would not have changed the law.",
    "switch": "The Nay has the marks of a procedural switch: a backer joins the winning side as a measure fails, "
    "to keep the right to call another vote.",
    "both_ways": "The senator's votes on this went both ways.",
    "repeats": "The count includes more than one vote on the same text.",
    "record_dates": "The claim reaches beyond the record, which cannot show what the senator did at other times.",
}
OBSTACLES: dict[Obstacle, str] = {
    "motive": "No roll call shows why a senator acted",
    "other_measure": "The record holds only roll calls on the Senate floor, so it cannot show this",
    "denial": "This claim is a denial, which Receipts does not judge, so compare it with the record yourself",
}
UNREVIEWED = "Nobody has reviewed this finding yet. It accuses the speaker, so sign it before you publish it."


def vote_sentence(surname: str, text: Text, vote: Ballot) -> str:
    return wire.sentence(surname, wire.voted_in_full(vote, text.name) + provision_of(text))


def provision_of(text: Text) -> str:
    return f"; the bill has a provision {text.yea}" if text.provision and text.yea else ""


def guide_line(text: Text) -> str:
    return f"{'The bill has a provision' if text.provision else 'A vote for it was for'} {text.yea} (vote guide)."


def backing_line(backing: Backing) -> str:
    since = f" from {'about ' * backing.date_proxied}{wire.date(backing.date)}" if backing.date else ""
    return backing.role.title() + since + ", since withdrawn" * bool(backing.withdrawn)


def position_on(vote: Ballot) -> str:
    """As "Yea on passage"."""
    position = {None: "Not in office for the vote", "Not Voting": "Did not vote"}.get(vote.position, vote.position)
    return f"{position} on {vote.motion.words}"


def vote_line(vote: Ballot) -> str:
    """One roll call in a list under its text."""
    return f"{position_on(vote)}, {wire.date(vote.date)}: {vote.result or wire.outcome_of(vote).tally}"


def during(claim: Claim) -> str:
    """The dates that were searched, as "in 2025" or "from January 23, 2023 to August 8, 2026"."""
    period, searched = claim.period, claim.searched
    whole_year = period and period.start.year == period.end.year and (period.end - period.start).days >= 364
    if period and whole_year:
        return f"in {period.start.year}" + (f" through {wire.date(searched.end)}" if searched.end < period.end else "")
    if searched.start == searched.end:
        return f"on {wire.date(searched.start)}"
    return f"from {wire.date(searched.start)} to {wire.date(searched.end)}"


def on_subject(claim: Claim, side: int) -> str:
    """As "for “raising the debt ceiling”". The subject is quoted, since its words are the speaker's."""
    if claim.subject.startswith("to "):
        return f"{'' if side > 0 else 'against moves '}“{claim.subject}”"
    return f"{'for' if side > 0 else 'against'} “{claim.subject}”"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


def percent(share: float) -> str:
    return f"{share:.1f}".removesuffix(".0") + "%"


def members_of(party: str, count: int = 2) -> str:
    """As "Democrats". A party whose members have no noun gets "Harbor senators"."""
    noun = party if party in ("Democrat", "Republican", "Independent") else f"{party} senator"
    return noun if count == 1 else f"{noun}s"


def names(members: Sequence[Member]) -> str:
    listed = [wire.plain_name(member) for member in members[: tuning.NAMES_LISTED]]
    rest = len(members) - len(listed)
    return series([*listed, *([counted(rest, "other")] if rest else [])])


def understood(fields: Fields) -> str:
    """The fields on one line."""
    if fields.kind is None:
        return "No claim about a senator's record was recognised."
    ways = WAYS[fields.kind]
    way = ways.get(fields.way, next(iter(ways.values()))).lower()
    acts: dict[Kind, str] = {
        "voted": way if fields.way in ("absent", "present") else f"voted {way}",
        "sponsored": ("not: " if fields.way == "not_for" else "") + ROLES[fields.role].lower(),
        "times": f"times voted {way}",
        "never": way.replace("never", "never voted"),
        "missed": f"{way} votes",
        "agreement": f"votes {way}",
        "only": f"the only one {way if fields.way != 'absent' else 'absent on'}",
        "deciding": "the deciding vote " + ("on" if fields.way == "either" else way),
        "reversed": "voted both ways on" if fields.way == "either" else f"voted {way}",
    }
    parts = (fields.senator, acts[fields.kind], fields.subject, fields.group, fields.figure, fields.period)
    return " · ".join(filter(None, parts))


def standing(exhibit: Exhibit) -> str:
    """What a text counts as, in a word or two."""
    if not exhibit.match.counts:
        return "Close, not counted" if exhibit.match.side else "Not on the point"
    return "Counted"
