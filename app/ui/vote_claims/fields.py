"""How a claim was understood, as fields that a person can correct or fill in from nothing."""

from collections.abc import Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from app.ui.pickers.senator import SenatorPicker
from app.ui.widgets.buttons import Button
from app.ui.widgets.inputs import dropdown
from app.ui.widgets.layout import SideBySide, boxed, column, field, row
from receipts_core.vote_claims.claim import COUNTED_KINDS, KINDS, OBSTACLE_NAMES, ROLES, WAYS, Fields, Kind
from receipts_core.workspace.workspace import Workspace

_ROOM_FOR_ONE_ROW = 480
_FIGURES: dict[Kind, str] = {
    "times": "five, at least 3",
    "missed": "40%, about 100",
    "agreement": "95%, more than half",
    "only": "one of how many",
    "sponsored": "how many bills",
}
_GROUPS: dict[Kind, str] = {"agreement": "A senator or a party", "only": "A party or a state"}


def _offer(box: QComboBox, options: Mapping[str, str], chosen: object = None) -> None:
    box.clear()
    for value, words in options.items():
        box.addItem(words, value)
    box.setCurrentIndex(max(0, box.findData(chosen)))


class FieldsForm(QWidget):
    """Only the fields that the chosen kind of claim uses are shown."""

    submitted = Signal(object, str)
    """With the fields, and who made the claim."""

    def __init__(self, workspace: Workspace, fields: Fields, speaker: str = "") -> None:
        super().__init__()
        self.senator, self.kind, self.way, self.role, self.obstacle = (
            SenatorPicker(workspace),
            *(dropdown() for _ in range(4)),
        )
        self.subject = QLineEdit(fields.subject, placeholderText="A bill, a nominee, or “to cut Medicaid”")
        self.period = QLineEdit(fields.period, placeholderText="The whole record")
        self.figure, self.group = QLineEdit(fields.figure), QLineEdit(fields.group)
        self.speaker = QLineEdit(speaker, placeholderText="Optional")
        self.senator.setText(fields.senator)
        _offer(self.kind, dict(KINDS.items()), fields.kind)
        _offer(self.role, dict(ROLES.items()), fields.role)
        _offer(self.obstacle, {"": "Nothing"} | dict(OBSTACLE_NAMES.items()), fields.obstacle)
        labels: dict[QWidget, str] = {
            self.senator: "Who",
            self.kind: "Kind of claim",
            self.way: "Which way",
            self.role: "Part played",
            self.subject: "What",
            self.group: "Compared with",
            self.figure: "Figure",
            self.period: "Period",
            self.speaker: "Claim made by",
            self.obstacle: "It also rests on",
        }
        self._boxes = {widget: boxed(field(label, widget)) for widget, label in labels.items()}
        boxes, first, second = list(self._boxes.values()), row(), row()
        for place, box in enumerate(boxes):
            (first if place < 4 else second).addWidget(box, 2 if box is self._boxes[self.subject] else 1)
        check = Button("Check this", lambda: self.submitted.emit(self.fields, self.speaker.text().strip()))
        second.addWidget(check, alignment=Qt.AlignmentFlag.AlignBottom)
        self.setLayout(column(SideBySide(first, _ROOM_FOR_ONE_ROW), SideBySide(second, _ROOM_FOR_ONE_ROW)))
        self._boxes[self.obstacle].setVisible(fields.obstacle is not None)
        for line in (self.senator, self.subject, self.group, self.figure, self.period, self.speaker):
            line.setCursorPosition(0)
            line.returnPressed.connect(check.click)
        self._show_kind(fields.way)
        self.kind.currentIndexChanged.connect(lambda: self._show_kind(self.way.currentData()))

    def _show_kind(self, way: str) -> None:
        kind: Kind = self.kind.currentData()
        _offer(self.way, dict(WAYS[kind].items()), way)
        self.figure.setPlaceholderText(_FIGURES.get(kind, ""))
        self.group.setPlaceholderText(_GROUPS.get(kind, ""))
        used = {
            self.role: kind == "sponsored",
            self.subject: kind not in COUNTED_KINDS,
            self.figure: kind in _FIGURES,
            self.group: kind in _GROUPS,
        }
        for widget, is_used in used.items():
            self._boxes[widget].setVisible(is_used)

    @property
    def fields(self) -> Fields:
        lines = {
            "senator": self.senator,
            "subject": self.subject,
            "figure": self.figure,
            "period": self.period,
            "group": self.group,
        }
        typed = {name: "" if self._boxes[line].isHidden() else line.text().strip() for name, line in lines.items()}
        chosen = {"kind": self.kind, "way": self.way, "role": self.role, "obstacle": self.obstacle}
        return Fields.model_validate(typed | {name: box.currentData() or None for name, box in chosen.items()})
