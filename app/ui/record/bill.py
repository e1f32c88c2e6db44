"""One bill, amendment or nomination: its votes, each version's summary, and who backed it."""

import re
from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from app.ui.record.parts import page_heading, titled_section
from app.ui.theme.current import scaled
from app.ui.widgets.buttons import Button, Link
from app.ui.widgets.grid import Destination, Grid, Line, Navigate
from app.ui.widgets.section import Section
from app.ui.widgets.short_names import motion_name, outcome
from app.ui.widgets.surfaces import Chip, Notice
from app.ui.widgets.text import Text
from receipts_core.errors import InputError
from receipts_core.record.database import Record
from receipts_core.record.lookup.browse import title_of
from receipts_core.record.lookup.senators import senator_label
from receipts_core.record.senate.items import measure_label, ordinal
from receipts_core.record.senate.models import Measure, RollCall, Summary
from receipts_core.record.senate.versions import version_on, versions_of
from receipts_core.text.dates import in_words
from receipts_core.workspace.workspace import Workspace

_SHORT_SUMMARY = 3000
_REPLACED = "The text under this number was replaced between votes. Each vote is read against the text of its day."


def _vote(vote: RollCall, versions: tuple[Summary, ...]) -> Line:
    count = f"{vote.totals.get('Yea', 0)}–{vote.totals.get('Nay', 0)}"
    version = (version_on(versions, vote.date).version,) if len(versions) > 1 else ()
    return Line((vote.date, motion_name(vote), outcome(vote), count, *version), Destination("vote", vote.id))


def _backers(record: Record, measure: Measure) -> list[Line]:
    """Rows for the sponsor and cosponsors who are senators. The record does not name House members."""
    backers = [(measure.sponsor or "", "Sponsor", measure.introduced)] + [
        (
            backer.bioguide,
            "Cosponsor, withdrew"
            if backer.withdrawn
            else "Cosponsor, date estimated"
            if backer.date_proxied
            else "Cosponsor",
            backer.date,
        )
        for backer in measure.cosponsors or ()
    ]
    return [
        Line((senator_label(record.senators[who]), role, day), Destination("senator", who))
        for who, role, day in backers
        if who in record.senators
    ]


def _summary(text: str) -> QWidget:
    if len(text) <= _SHORT_SUMMARY:
        return Text(re.sub(r"\n(?!- )", "\n\n", text))
    # A label lays out all its text at once, and a summary can run to 200,000 characters.
    box = QPlainTextEdit(text, readOnly=True, tabChangesFocus=True)
    box.setAccessibleName("Summary")
    box.setFixedHeight(scaled(340))
    return box


def _version_title(version: Summary) -> str:
    return " · ".join(filter(None, [version.version or "Summary", in_words(version.date) if version.date else None]))


def _measure_parts(measure: Measure, backers: list[Line], go: Navigate) -> Iterator[QWidget]:
    versions = versions_of(measure)
    sections = [
        Section(_version_title(version), partial(_summary, version.text), opened=version is versions[-1])
        for version in reversed(versions)
    ]
    yield titled_section(
        "What it does", "" if versions else "The record has no summary of it, only its titles.", *sections
    )
    if (action := measure.latest_action) and action.text:
        yield titled_section("Latest action", in_words(action.date) if action.date else "", Text(action.text))
    if backers:
        yield titled_section(
            "Sponsor and cosponsors", "", Grid("Backers", {"Senator": 0, "Role": 220, "Since": 130}, go, backers)
        )


def read_bill(workspace: Workspace, item_id: str, go: Navigate) -> Iterator[QWidget]:
    record = workspace.record
    if not (texts := record.texts(item_id)):
        raise InputError(f"The loaded record has nothing on {measure_label(item_id)}.")
    item, measure = texts[-1], record.measure(texts[-1].id)
    versions = versions_of(measure) if measure else ()
    votes = [_vote(vote, versions) for text in texts for vote in text.rollcalls]
    backers = _backers(record, measure) if measure else []
    title = title_of(record, item)
    parent = item.measure_id if item.kind == "amendment" else None

    def parts() -> Iterator[QWidget]:
        yield page_heading(
            f"{item.label} · {ordinal(item.congress)} Congress",
            title,
            Chip(item.policy_area) if item.policy_area else None,
            Chip(f"Public Law {measure.law}") if measure and measure.law else None,
            Button(f"Amends {measure_label(parent)}", lambda: go(Destination("item", parent)), "link")
            if parent
            else None,
            Link("congress.gov", item.url) if item.url else None,
        )
        if (official := item.official_title or item.title) and official != title:
            yield Text(f"Title in the record: {official}", "muted")
        if len(texts) > 1:
            yield Notice(_REPLACED, "caution")
        columns = {"Date": 115, "Vote on": 0, "Result": 270, "Yea–Nay": 90} | (
            {"Text then": 190} if len(versions) > 1 else {}
        )
        if votes:
            yield titled_section(
                "Roll calls", "Open one to see every position.", Grid("Roll calls", columns, go, votes)
            )
        else:
            yield titled_section("Roll calls", "The Senate held no roll call on the measure itself.")
        if measure:
            yield from _measure_parts(measure, backers, go)

    return parts()
