"""A senator's page. It sets out what they did, and gives no overall grade."""

from collections.abc import Iterator

from PySide6.QtWidgets import QComboBox, QWidget

from app.ui.record.parts import page_heading, titled_section
from app.ui.widgets.grid import Destination, Grid, Line, Navigate
from app.ui.widgets.layout import STRETCH, column, row
from app.ui.widgets.short_names import motion_name, short_title
from app.ui.widgets.surfaces import Card
from app.ui.widgets.text import Text
from app.ui.widgets.times import day_of
from receipts_core.errors import InputError
from receipts_core.record.database import Record
from receipts_core.record.lookup.browse import subject_of, title_of
from receipts_core.record.lookup.profile import Profile, ProfileVote, profile_of
from receipts_core.record.senate.items import ordinal
from receipts_core.record.senate.procedure import classify
from receipts_core.record.senate.states import state_name
from receipts_core.store.history import Filter, History
from receipts_core.text.dates import in_words
from receipts_core.workspace.workspace import Workspace

_MOST_PROMISES = 500
_SWITCHES = " A Majority Leader's Nay on failed cloture, cast to keep the right to ask again, is not counted."


def _service(profile: Profile) -> list[str]:
    senator, lines = profile.senator, []
    if senator.terms:
        lines.append(f"First took office on {in_words(senator.terms[0].start)}.")
    if profile.service:
        lines.append("In this record from {} to {}.".format(*map(in_words, profile.service)))
    parties = dict.fromkeys(term.party for term in senator.terms if term.party)
    return lines + ([f"Party: {', then '.join(parties)}."] if len(parties) > 1 else [])


def _facts(profile: Profile) -> QWidget:
    roles = [
        f"{role.title.removeprefix('Senate ')}, "
        + (f"{role.start.year}–{role.end.year}" if role.end else f"from {role.start.year}")
        for role in profile.roles
    ]
    attendance = [
        f"{ordinal(congress)} Congress: missed {missed:,} of {held:,} ({missed / held:.1%})."
        for congress, held, missed in profile.attendance
    ]
    facts = {"Service": _service(profile), "Leadership roles": roles, "Attendance at roll calls": attendance}
    columns = row(gap=24)
    for name, lines in facts.items():
        columns.addLayout(column(Text(name, "caption"), *map(Text, lines or ["None on record."]), STRETCH, gap=4), 1)
    return Card(columns)


def _vote_line(record: Record, ballot: ProfileVote) -> Line:
    motion = classify(ballot.vote)
    side = motion.yea * {"Yea": 1, "Nay": -1}.get(ballot.position, 0)
    effect = {1: ", for it", -1: ", against it", 0: ""}[side]
    cells = (
        ballot.vote.date,
        short_title(title_of(record, ballot.item)),
        motion_name(ballot.vote),
        ballot.position + effect,
    )
    return Line(cells, Destination("vote", ballot.vote.id))


def _topics(topics: dict[str, list[Line]], go: Navigate) -> QWidget:
    if not topics:
        return titled_section("Votes by topic", "The record has no vote of theirs.")
    lines = list(topics.values())
    grid = Grid(
        "Votes on the topic", {"Date": 115, "Subject": 0, "Vote on": 180, "Position": 140}, go, lines[0], most=8
    )
    choice = QComboBox()
    choice.setAccessibleName("Topic")
    choice.addItems([f"{topic} ({len(votes):,})" for topic, votes in topics.items()])
    choice.currentIndexChanged.connect(lambda index: grid.show_lines(lines[index]))
    return titled_section(
        "Votes by topic",
        "“For it” is for the text that was before the Senate, not for the topic.",
        row(choice, STRETCH),
        grid,
    )


def _table(heading: str, note: str, columns: dict[str, int], lines: list[Line], go: Navigate) -> QWidget:
    return titled_section(heading, note, Grid(heading, columns, go, lines, most=8) if lines else None)


def _breaks_in_words(profile: Profile) -> str:
    if not profile.votes_with_party_line:
        return "Too few senators share their party for there to be a party line."
    return (
        f"Voted against most of their party on {len(profile.breaks):,} of the "
        f"{profile.votes_with_party_line:,} votes they cast on which the party leaned one way."
        + _SWITCHES
        * any(role.title == "Senate Majority Leader" for role in profile.roles)
    )


def _promises(workspace: Workspace, name: str) -> list[Line]:
    entries = History(workspace.database).find(Filter(desk="promise", subject=name), limit=_MOST_PROMISES)
    return [
        Line(
            (entry.question, entry.outcome, day_of(entry.started_at)),
            Destination("run", entry.latest_id),
        )
        for entry in entries
    ]


def read_senator(workspace: Workspace, bioguide: str, go: Navigate) -> Iterator[QWidget]:
    record = workspace.record
    if bioguide not in record.senators:
        raise InputError("That senator is not in the loaded record.")
    profile = profile_of(record, bioguide)
    senator, promises = profile.senator, _promises(workspace, profile.senator.name)
    topics = {topic: [_vote_line(record, ballot) for ballot in ballots] for topic, ballots in profile.topics.items()}
    patterns = [
        Line((short_title(title_of(record, item)), backed, cloture, passage, remark), Destination("item", item.id))
        for item, backed, cloture, passage, remark in profile.patterns
    ]
    breaks = [
        Line(
            (
                vote.date,
                short_title(subject_of(record, vote)),
                motion_name(vote),
                position,
                f"{party['Yea']}–{party['Nay']}",
            ),
            Destination("vote", vote.id),
        )
        for vote, position, party in profile.breaks
    ]
    bills = [
        Line((item.label, short_title(item.title), item.policy_area, item.introduced), Destination("item", item.id))
        for item in profile.sponsored
    ]

    def parts() -> Iterator[QWidget]:
        yield page_heading(f"{senator.party} · {state_name(senator.state)}", senator.name)
        yield _facts(profile)
        checked = (
            "Only those checked on this computer, so they are not a fair sample."
            if promises
            else "None has been checked yet."
        )
        yield _table("Promises checked", checked, {"Promise": 0, "Result": 200, "Checked": 115}, promises, go)
        yield _topics(topics, go)
        yield _table(
            "Sponsorship, cloture and passage",
            f"Measures acted on in at least two of these ways ({len(patterns):,}). Changes of side come first.",
            {"Measure": 0, "Backed as": 105, "Cloture": 85, "Passage": 85, "Change of side": 250},
            patterns,
            go,
        )
        columns = {"Date": 115, "Subject": 0, "Vote on": 180, "Position": 90, "Party Yea–Nay": 130}
        yield _table("Breaks with their party", _breaks_in_words(profile), columns, breaks, go)
        columns = {"Number": 130, "Title": 0, "Topic": 230, "Introduced": 115}
        yield _table("Sponsored measures", f"{len(bills):,} in this record.", columns, bills, go)

    return parts()
