"""A senator's votes on a topic, from the user's record and guide."""

import asyncio
import datetime as dt
from pathlib import Path
from typing import NamedTuple

from receipts_core.disk.outputs import Written, write_output
from receipts_core.errors import InputError
from receipts_core.record.lookup.senators import find_senator
from receipts_core.sheets.writing import write_sheet
from receipts_core.text.user_input import required_text
from receipts_core.trace.log_sheet import SAMPLE
from receipts_core.vote_claims.claim import Period
from receipts_core.vote_claims.on_topic import TopicVote, votes_on_topic
from receipts_core.vote_claims.parsing.periods import parse_period
from receipts_core.vote_claims.tuning import LONGEST_FIELD
from receipts_core.workspace.readers.matching import library_of
from receipts_core.workspace.workspace import Workspace


class OnTopic(NamedTuple):
    senator: str
    topic: str
    votes: list[TopicVote]
    sample: bool


def senator_on_topic(workspace: Workspace, name: str, topic: str, dates: str = "") -> OnTopic:
    """A senator's votes on a topic. `dates` is a period in words, or empty for the whole record."""
    senator, topic = find_senator(workspace.record, name), required_text("topic", topic, LONGEST_FIELD)
    period = parse_period(dates[:LONGEST_FIELD], dt.date.today(), senator.terms) if dates.strip() else Period()
    if period is None:
        raise InputError("Give the dates as “2025”, “since March 2024” or “2024-01-01 to 2024-06-30”.")
    votes = asyncio.run(votes_on_topic(library_of(workspace, offline=True), senator.bioguide, topic, period))
    return OnTopic(senator.name, topic, votes, workspace.record.manifest.sample)


def save_topic(workspace: Workspace, found: OnTopic, path: Path) -> Written:
    rows = [
        {"Senator": found.senator} | vote.cells() | ({"Note": SAMPLE} if found.sample else {}) for vote in found.votes
    ]
    return write_output(workspace.home, path, lambda to: write_sheet(to, rows))
