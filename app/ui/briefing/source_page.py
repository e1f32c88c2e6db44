"""A quote where it stands in its source: marked on the page of a PDF, or in the whole text of any other file."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QTextCursor
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QSizePolicy, QWidget

from app.ui.theme.current import colour, scaled
from app.ui.theme.tokens import GAP, TIGHT
from app.ui.widgets.buttons import Button
from app.ui.widgets.jobs import Job
from app.ui.widgets.layout import STRETCH, add, column, row
from app.ui.widgets.page import Pane
from app.ui.widgets.text import Text
from receipts_core.briefing.evidence import Source
from receipts_core.briefing.result import Quote

if TYPE_CHECKING:
    from receipts_core.briefing.documents.in_place import PagePicture

_PIXELS = 1800
# Of the page's picture: about four lines above and below the quote.
_AROUND = 110
# A page is white in either theme, so its highlighter is too.
_HIGHLIGHT = QColor(255, 221, 87)
_GONE = "The file has been moved or changed since it was checked, so only the saved quote can be shown."


class MarkedPage(QWidget):
    """A part of a page's picture, as wide as there is room for."""

    def __init__(self, image: QImage, shown: QRect, name: str) -> None:
        super().__init__()
        self._image, self._shown = image, shown
        self.setAccessibleName(name)
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def heightForWidth(self, width: int) -> int:
        return width * self._shown.height() // self._shown.width()

    def sizeHint(self) -> QSize:
        return QSize(scaled(300), self.heightForWidth(scaled(300)))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            size = self.size() * self.devicePixelRatio()
            part = self._image.copy(self._shown).scaledToWidth(size.width(), Qt.TransformationMode.SmoothTransformation)
            frame = QRect(0, 0, self.width() - 1, min(self.height(), self.heightForWidth(self.width())) - 1)
            painter.drawImage(QRectF(frame), part)
            painter.setPen(colour("muted"))
            painter.drawRect(frame)


class QuoteInSource(QWidget):
    """The lines of the page around a quote, and a button that opens the whole page or the whole text."""

    def __init__(self, quote: Quote, source: Source) -> None:
        super().__init__()
        self._quote, self._source = quote, source
        self._column = column(gap=TIGHT)
        self._column.setContentsMargins(0, TIGHT, 0, 0)
        self.setLayout(self._column)
        self._job = Job(self)
        self.dialog: QDialog | None = None
        if source.is_pdf and quote.page:
            self._job.start(lambda _: _picture(quote, source), self._show_picture)
        else:
            add(self._column, row(Button("Show in the source", self._read_text, "quiet", icon="search"), STRETCH))

    def _show_picture(self, picture: "PagePicture | None") -> None:
        if not picture:
            add(self._column, Text(_GONE, "small"))
            return
        image, marked = _marked(picture)
        left, right = picture.sides
        around = (
            QRect(left, marked.top(), right - left, marked.height()).adjusted(-30, -_AROUND, 30, _AROUND) & image.rect()
        )
        whole = Button("Show the whole page", partial(self._open_page, image, marked), "quiet", icon="search")
        add(self._column, MarkedPage(image, around, "The quote, marked on its page"), row(whole, STRETCH))

    def _open_page(self, image: QImage, marked: QRect) -> None:
        pane = Pane()
        pane.set_content(MarkedPage(image, image.rect(), "The whole page"))
        self._open(pane)
        bar = pane.verticalScrollBar()
        share = marked.center().y() / image.height()
        QTimer.singleShot(
            0, pane, lambda: bar.setValue(int(share * (bar.maximum() + bar.pageStep()) - bar.pageStep() / 2))
        )

    def _read_text(self) -> None:
        from receipts_core.briefing.documents.in_place import text_around

        source, quote = self._source, self._quote
        if not self._job.busy:
            self._job.start(
                lambda _: text_around(source.origin, source.fingerprint, quote.start, quote.text), self._open_text
            )

    def _open_text(self, around: tuple[str, str] | None) -> None:
        if not around:
            self._open(Text(_GONE))
            return
        page = QPlainTextEdit(readOnly=True)
        page.setAccessibleName("The source, with the quote selected")
        cursor = page.textCursor()
        cursor.insertText(around[0])
        start = cursor.position()
        cursor.insertText(self._quote.text)
        end = cursor.position()
        cursor.insertText(around[1])
        cursor.setPosition(end)
        cursor.setPosition(start, QTextCursor.MoveMode.KeepAnchor)
        page.setTextCursor(cursor)
        self._open(page)
        page.setFocus()
        page.centerCursor()

    def _open(self, content: QWidget) -> None:
        self.dialog = dialog = QDialog(self.window())
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle(self._quote.source + (f", page {self._quote.page}" if self._quote.page else ""))
        dialog.setLayout(column(content, row(STRETCH, Button("Close", dialog.accept)), margin=GAP))
        if not isinstance(content, Text):
            dialog.resize(scaled(760), self.window().height() - 2 * GAP)
        dialog.show()


def _picture(quote: Quote, source: Source) -> "PagePicture | None":
    from receipts_core.briefing.documents.in_place import page_picture

    return page_picture(source.origin, source.fingerprint, quote.page or 1, quote.text, _PIXELS)


def _marked(picture: "PagePicture") -> tuple[QImage, QRect]:
    """The page with the quote highlighted, and the part of it that the quote takes up."""
    image = QImage(picture.rgb, picture.width, picture.height, 3 * picture.width, QImage.Format.Format_RGB888)
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    marked = QRect()
    with QPainter(image) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Darken)
        for left, top, right, bottom in picture.marks:
            painter.fillRect(word := QRect(left - 4, top, right - left + 8, bottom - top), _HIGHLIGHT)
            marked |= word
    return image, image.rect() if marked.isNull() else marked
