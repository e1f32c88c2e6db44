"""The senator's acts in the order that they happened, with the promise among them if its day is known."""

import datetime as dt
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from app.ui.promise.evidence import TONES
from app.ui.theme.current import colour, scaled
from app.ui.theme.tokens import GAP, ROOM
from app.ui.widgets.jobs import GradualBuild
from app.ui.widgets.layout import column
from app.ui.widgets.surfaces import Card
from app.ui.widgets.text import LinkedText, Text
from app.ui.widgets.times import short_date
from receipts_core.promise import result as promise
from receipts_core.promise.wording.phrasing import ALIGNMENTS, heading


@dataclass(frozen=True)
class Moment:
    day: dt.date
    words: str
    card: promise.Card | None = None
    """None for the promise itself."""
    counts: bool = False


def moments(result: promise.PromiseResult) -> list[Moment]:
    found = [Moment(result.promise.date, "The promise was made")] if result.promise.date else []
    for card in result.evidence:
        weighed, name = card.weight is not None, heading(card)
        if (backing := card.sponsorship) and backing.date:
            words = f"{name}: {backing.role}ed it" + " (date estimated)" * backing.date_proxied
            found.append(Moment(backing.date, words, card, weighed and card.governing_rollcall is None))
        for vote in card.rollcalls:
            if vote.position and vote.motion.yea:
                did = "did not vote" if vote.position == "Not Voting" else f"voted {vote.position}"
                words = f"{name}: {did} on {vote.motion.words}"
                found.append(Moment(vote.date, words, card, weighed and vote.id == card.governing_rollcall))
    return sorted(found, key=lambda moment: moment.day)


class _TimelineDot(QWidget):
    """A dot on the line: filled for an act that counts, hollow for one that does not."""

    def __init__(self, ink: str | None, *, first: bool, last: bool) -> None:
        super().__init__()
        self._ink, self._first, self._last = ink, first, last
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return QSize(scaled(14), scaled(14))

    def paintEvent(self, event: QPaintEvent) -> None:
        centre, radius = QPointF(self.width() / 2, self.fontMetrics().height() / 2), scaled(4)
        top, bottom = centre.y() if self._first else 0, centre.y() if self._last else self.height()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(QRectF(centre.x() - 1, top, 2, bottom - top), colour("line"))
            painter.setPen(QPen(colour(self._ink or "faint"), 1.5))
            painter.setBrush(colour(self._ink or "surface"))
            painter.drawEllipse(centre, radius, radius)


class Timeline(Card):
    def __init__(self, acts: list[Moment], show_card: Callable[[str], None]) -> None:
        super().__init__()
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(0)
        self._grid.setHorizontalSpacing(GAP)
        self._grid.setColumnStretch(2, 1)
        self.body.addLayout(self._grid)
        self.building = GradualBuild(self, self._build(acts, show_card))

    def _build(self, acts: list[Moment], show_card: Callable[[str], None]) -> Iterator[None]:
        for line, act in enumerate(acts):
            card, last = act.card, line == len(acts) - 1
            words = LinkedText(act.words, {card.item_id: card.label} if card else {}, "body" if card else "strong")
            words.followed.connect(show_card)
            counted = (
                Text(ALIGNMENTS[card.alignment], "small", TONES.get(card.alignment)) if card and act.counts else None
            )
            what = column(words, counted, gap=0)
            what.setContentsMargins(0, 0, 0, 0 if last else ROOM - 6)
            ink = "accent" if card is None else TONES.get(card.alignment) if act.counts else None
            day = Text(short_date(act.day), "muted", wrap=False)
            self._grid.addWidget(day, line, 0, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight)
            self._grid.addWidget(_TimelineDot(ink, first=line == 0, last=last), line, 1)
            self._grid.addLayout(what, line, 2)
            yield
