"""Who said it, when and where: the row that a promise and a speech both end with."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QLineEdit, QWidget

from app.ui.promise.senator_picker import SenatorPicker
from app.ui.theme.look import scaled
from app.ui.widgets.buttons import Button
from app.ui.widgets.inputs import date_line
from app.ui.widgets.layout import field, row
from app.ui.widgets.text import tip
from receipts_core.workspace.workspace import Workspace

_ROOM_FOR_ONE_ROW = 580


class Speaker(QWidget):
    """Return in any of its fields presses `check`."""

    def __init__(self, workspace: Workspace, check: Button) -> None:
        super().__init__()
        self.senator, self.date = SenatorPicker(workspace), date_line()
        self.said_at = QLineEdit(placeholderText="A link, speech or advert")
        tip(self.date, "With a date, only later acts count.")
        tip(self.said_at, "Without a source, Receipts speaks of a position, not of a promise.")
        self._fields = row()
        self._fields.addLayout(field("Senator", self.senator), 5)
        self._fields.addLayout(field("Date said (optional)", self.date), 3)
        self._fields.addLayout(field("Source (optional)", self.said_at), 5)
        self._fields.addWidget(check, alignment=Qt.AlignmentFlag.AlignBottom)
        self.setLayout(self._fields)
        # Otherwise the row's own least width would keep it from ever being narrow.
        self.setMinimumWidth(1)
        for line in (self.senator, self.date, self.said_at):
            line.returnPressed.connect(check.click)

    def resizeEvent(self, event: QResizeEvent) -> None:
        narrow = self.width() < scaled(_ROOM_FOR_ONE_ROW)
        self._fields.setDirection(QBoxLayout.Direction.TopToBottom if narrow else QBoxLayout.Direction.LeftToRight)
