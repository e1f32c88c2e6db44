"""Who said it, when and where: the row that a promise and a speech both end with."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from app.ui.pickers.senator import SenatorPicker
from app.ui.widgets.buttons import Button
from app.ui.widgets.inputs import date_field
from app.ui.widgets.layout import SideBySide, field, row
from app.ui.widgets.text import set_tooltip
from receipts_core.workspace.workspace import Workspace

_ROOM_FOR_ONE_ROW = 480


class SpeakerFields(SideBySide):
    """The senator, date and source fields, with the `check` button, which Return in any of them presses."""

    def __init__(self, workspace: Workspace, check: Button) -> None:
        fields = row()
        super().__init__(fields, _ROOM_FOR_ONE_ROW)
        self.senator, self.date = SenatorPicker(workspace), date_field()
        self.said_at = QLineEdit(placeholderText="A link, speech or ad")
        set_tooltip(self.date, "With a date, only later acts count.")
        set_tooltip(self.said_at, "Without a source, Receipts speaks of a position, not of a promise.")
        fields.addLayout(field("Senator", self.senator), 5)
        fields.addLayout(field("Date said (optional)", self.date), 3)
        fields.addLayout(field("Source (optional)", self.said_at), 5)
        fields.addWidget(check, alignment=Qt.AlignmentFlag.AlignBottom)
        for line in (self.senator, self.date, self.said_at):
            line.returnPressed.connect(check.click)
