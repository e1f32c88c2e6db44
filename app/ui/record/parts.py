"""Headings shared by the pages for a bill, a vote and a senator."""

from PySide6.QtWidgets import QWidget

from app.ui.theme.tokens import TIGHT
from app.ui.widgets.layout import Flow, Part, boxed, column
from app.ui.widgets.text import Text, shortened

_LONG_TITLE = 90


def page_heading(caption: str, title: str, *chips: QWidget | None) -> QWidget:
    heading = Text(shortened(title, 900), "title" if len(title) <= _LONG_TITLE else "heading")
    return boxed(column(Text(caption, "caption"), heading, Flow(*chips, gap=10) if any(chips) else None, gap=TIGHT + 2))


def titled_section(heading: str, note: str, *parts: Part) -> QWidget:
    return boxed(column(column(Text(heading, "heading"), Text(note, "muted") if note else None, gap=TIGHT), *parts))
