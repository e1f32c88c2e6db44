"""What scrolls: a page with one centred column, and a pane."""

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from app.ui.theme.current import scaled
from app.ui.theme.tokens import MARGIN, ROOM
from app.ui.widgets.layout import STRETCH, boxed, column

WIDEST = 1040
_NARROW = 700
# Long enough for widgets that were just added to be shown.
_SETTLE_MS = 30
_DEEPEST = 8
_HOLD_MS = 1000
# A tall widget is in view if it fills this much of the page.
_ENOUGH_IN_VIEW = 0.45


class Pane(QScrollArea):
    """A part of a screen that scrolls by itself, up and down only."""

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def set_content(self, sheet: QWidget) -> None:
        # Not deleted at once: a button on it may be what asked for the change.
        if shown := self.takeWidget():
            shown.deleteLater()
        sheet.setObjectName("sheet")
        self.setWidget(sheet)


class Page(QScrollArea):
    def __init__(self, widest: int = WIDEST, *, fills: bool = False) -> None:
        """With `fills`, the body is given the window's spare height."""
        super().__init__()
        self._widest = widest
        self.body = column(gap=ROOM)
        self._outer = column(self.body, None if fills else STRETCH, gap=0)
        sheet = boxed(self._outer)
        sheet.setObjectName("sheet")
        self.setWidget(sheet)
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        # A bar that comes and goes changes the width, and all the text is then laid out again. An idle one is unseen.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().rangeChanged.connect(self._on_range_changed)
        self._on_range_changed(0, 0)

    def _on_range_changed(self, least: int, most: int) -> None:
        self.verticalScrollBar().setEnabled(most > least)

    def resizeEvent(self, event: QResizeEvent) -> None:
        side = max(MARGIN if self.width() > _NARROW else ROOM, (self.width() - scaled(self._widest)) // 2)
        self._outer.setContentsMargins(side, MARGIN - 8, side - self.verticalScrollBar().sizeHint().width(), MARGIN - 8)
        super().resizeEvent(event)


def _page_of(widget: QWidget) -> QScrollArea | None:
    area = widget.parentWidget()
    while area is not None and not isinstance(area, QScrollArea):
        area = area.parentWidget()
    return area


def lay_out_now() -> None:
    # A change of size climbs one parent at each pass.
    for _ in range(_DEEPEST):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def height_in_view(widget: QWidget) -> int:
    """How far the widget's top is below the top of what its page shows."""
    area = _page_of(widget)
    return widget.mapTo(area.viewport(), QPoint()).y() if area else 0


class ScrollAnchor(QObject):
    """Scrolls `widget` to this height in view, and keeps it there while the parts above it are still arriving."""

    def __init__(self, widget: QWidget, height: int) -> None:
        super().__init__(widget)
        self._widget, self._height = widget, height
        if area := _page_of(widget):
            self._bar = area.verticalScrollBar()
            self._bar.rangeChanged.connect(self._on_page_resized)
            self._bar.actionTriggered.connect(self.deleteLater)
            self._scroll()
        QTimer.singleShot(_HOLD_MS, self, self.deleteLater)

    def _on_page_resized(self) -> None:
        QTimer.singleShot(0, self, self._scroll)

    def _scroll(self) -> None:
        lay_out_now()
        self._bar.setValue(self._bar.value() + height_in_view(self._widget) - self._height)


def scroll_into_view(widget: QWidget) -> None:
    """Scroll the page that holds `widget` until its top is in view."""

    def scroll() -> None:
        lay_out_now()
        area = _page_of(widget)
        if area is not None and (sheet := area.widget()):
            top, bar = widget.mapTo(sheet, QPoint()).y(), area.verticalScrollBar()
            room = area.viewport().height()
            if top < bar.value() or top + min(widget.height(), room * _ENOUGH_IN_VIEW) > bar.value() + room:
                bar.setValue(top - ROOM)

    QTimer.singleShot(_SETTLE_MS, widget, scroll)
