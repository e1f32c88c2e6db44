"""A tracker as one web page that loads nothing and runs nothing. Its filters are radio buttons and a style sheet."""

import datetime as dt
from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from receipts_core.promise.tracker.lines import (
    AGAINST,
    FINDINGS,
    FOR,
    RATINGS,
    TrackerLine,
    checked_through,
    findings_meter,
    ratings_meter,
)
from receipts_core.record.senate import wire
from receipts_core.review.editor.rating import MEANINGS
from receipts_core.review.export.html import as_article, templates
from receipts_core.review.export.page import NOT_REVIEWED
from receipts_core.review.export.story import Story
from receipts_core.store.trackers import Tracker
from receipts_core.text.phrases import counted
from receipts_core.trace.log_sheet import SAMPLE


class _Promise(NamedTuple):
    line: TrackerLine
    answer: str
    unreviewed: bool
    article: Markup | None
    classes: str
    """The CSS classes that the filters select on. They are numbered, so that no user text gets into the CSS."""
    checked: str


def as_web_page(tracker: Tracker, lines: Sequence[TrackerLine], stories: Sequence[Story | None]) -> str:
    senators = sorted({line.senator for line in lines})
    ratings, findings = list(RATINGS), list(FINDINGS)
    promises = [
        _Promise(
            line,
            story.outcome if story and line.finding in (FOR, AGAINST) else line.finding,
            bool(story and line.finding == FOR and NOT_REVIEWED in story.marks),
            as_article(story, anchor=f"source-{line.row.id}", level=3) if story else None,
            f"rating-{ratings.index(line.rating) if line.rating in ratings else ''} "
            f"finding-{findings.index(line.finding)} senator-{senators.index(line.senator)}",
            checked_through([line]),
        )
        for line, story in zip(lines, stories, strict=True)
    ]
    who = senators[0] if len(senators) == 1 else counted(len(senators), "senator")
    page = templates().get_template("tracker.html")
    return page.render(
        tracker=tracker,
        facts=filter(None, (counted(len(lines), "promise"), who, checked_through(lines))),
        sample=SAMPLE if any(line.latest and line.latest.sample for line in lines) else "",
        ratings=ratings_meter(lines) if any(line.edit and line.edit.is_given for line in lines) else [],
        findings=findings_meter(lines),
        senators=senators,
        promises=promises,
        meanings=MEANINGS,
        tones=FINDINGS,
        today=wire.date(dt.date.today()),
    )
