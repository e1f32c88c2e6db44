"""The report's own text, with each claim marked and selectable."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QMouseEvent, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from app.ui.briefing.styles import VERDICT_STYLES
from app.ui.theme.current import colour, scaled, theme
from app.ui.theme.tokens import GAP, TYPE
from receipts_core.briefing.export import blocks
from receipts_core.briefing.result import BriefingResult, ClaimResult

_STEPS = {Qt.Key.Key_Down: 1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: -1, Qt.Key.Key_Left: -1}


class MarkedReport(QTextEdit):
    """The report, read-only. It is inserted as plain text, so that nothing in it is taken for HTML."""

    chosen = Signal(str)
    stepped = Signal(int)

    def __init__(self, result: BriefingResult) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True, undoRedoEnabled=False)
        self.setAccessibleName("The report. The arrow keys move from claim to claim.")
        self._blocks = list(blocks(result))
        self._places: dict[str, tuple[int, int]] = {}
        self._marked: str | None = None
        self._write()
        theme().changed.connect(self._write)

    def mark(self, ref: str) -> None:
        self._marked = ref
        start, end = self._places[ref]
        cursor = self.textCursor()
        for position in (end, start):
            cursor.setPosition(position)
            self.setTextCursor(cursor)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        selection, style = QTextEdit.ExtraSelection(), QTextCharFormat()
        style.setBackground(colour("fill"))
        style.setForeground(Qt.GlobalColor.white)
        selection.cursor, selection.format = cursor, style
        self.setExtraSelections([selection])

    def _write(self) -> None:
        self.clear()
        self.document().setDocumentMargin(scaled(GAP))
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        for number, block in enumerate(self._blocks):
            spacing, plain = QTextBlockFormat(), QTextCharFormat()
            spacing.setLineHeight(scaled(5), QTextBlockFormat.LineHeightTypes.LineDistanceHeight.value)
            spacing.setTopMargin(scaled(GAP if block.is_heading and number else 0))
            spacing.setBottomMargin(scaled(GAP // 2))
            plain.setProperty(
                QTextCharFormat.Property.FontPixelSize, scaled(TYPE["heading" if block.is_heading else "body"])
            )
            plain.setFontWeight(QFont.Weight.DemiBold if block.is_heading else QFont.Weight.Normal)
            (cursor.insertBlock if number else cursor.setBlockFormat)(spacing)
            for text, claim in block.pieces:
                if claim:
                    self._write_claim(cursor, text, claim, plain)
                else:
                    cursor.insertText(text, plain)
        cursor.endEditBlock()
        if self._marked:
            self.mark(self._marked)

    def _write_claim(self, cursor: QTextCursor, text: str, claim: ClaimResult, plain: QTextCharFormat) -> None:
        tone, _, sign = VERDICT_STYLES[claim.verdict]
        washed = QTextCharFormat(plain)
        washed.setBackground(colour(f"{tone}_wash"))
        washed.setToolTip(claim.outcome)
        signed = QTextCharFormat(washed)
        signed.setForeground(colour(tone))
        signed.setFontWeight(QFont.Weight.Bold)
        washed.setFontStrikeOut(claim.verdict == "contradicted")
        start = cursor.position()
        cursor.insertText(text, washed)
        cursor.insertText(f"\u00a0{sign}\u00a0", signed)
        self._places[claim.ref] = (start, cursor.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        at = self.cursorForPosition(event.position().toPoint()).position()
        ref = next((ref for ref, (start, end) in self._places.items() if start <= at <= end), None)
        if ref and not self.textCursor().hasSelection():
            self.chosen.emit(ref)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(Qt.Key(event.key())):
            self.stepped.emit(step)
        else:
            super().keyPressEvent(event)
