"""The dialogs in which a person corrects or signs a result of any kind but a promise check."""

from collections.abc import Sequence

from app.ui.pickers.quote import QuotePicker
from app.ui.results.run import Run
from app.ui.shell.dialog import RevisionDialog
from app.ui.shell.window import Shell
from app.ui.theme.current import scaled
from app.ui.theme.tokens import ROOM
from app.ui.widgets.buttons import Button
from app.ui.widgets.inputs import RadioGroup, dropdown, text_box
from app.ui.widgets.layout import STRETCH, add, boxed, clear, column, field, row
from app.ui.widgets.text import Text, shortened
from receipts_core.errors import InputError
from receipts_core.review.desk import Correctable, Correction
from receipts_core.workspace.saved import reviews
from receipts_core.workspace.saved.desks import desk_for


class CorrectionDialog(RevisionDialog):
    def __init__(self, shell: Shell, run_id: str, ref: str | None = None) -> None:
        super().__init__(shell, run_id, "Correct a reading", 980, 640)
        self._readings: Sequence[Correctable] = ()
        self._ref = ref
        self.which, self.source, self.picker = dropdown(), dropdown(), QuotePicker()
        self.choice: RadioGroup[str] = RadioGroup("Your reading", {})
        self._choices = column(self.choice)
        self._whole = Text("", "muted")
        self.reason = text_box("Kept with the revision")
        rules = Text("The same rules check your reading, and may lower it. Saving voids any sign-off.", "small")
        side = boxed(column(self._whole, self._choices, field("Your reason", self.reason), rules))
        side.setFixedWidth(scaled(320))
        self._source_field = boxed(field("Source", self.source))
        add(
            self.body,
            field("What to correct", self.which),
            row(column(self._source_field, self.picker), side, gap=ROOM),
        )
        self.body.setStretch(1, 1)
        add(self.footer, Button("Save revision", self._save, "primary"))
        self.which.currentIndexChanged.connect(self._on_reading_chosen)
        self.source.currentIndexChanged.connect(self._on_source_chosen)
        self.job.start(lambda _: self._load(), self._on_loaded)

    def _load(self) -> Sequence[Correctable]:
        trace = reviews.revisable_trace(self.workspace, self.run_id)
        if not (readings := desk_for(trace.opening).correctables(trace)):
            raise InputError("This result has no reading that can be corrected.")
        return readings

    def _on_loaded(self, readings: Sequence[Correctable]) -> None:
        self._readings = readings
        self.which.addItems([shortened(" ".join(reading.label.split()), 130) for reading in readings])
        self.which.setCurrentIndex(next((n for n, reading in enumerate(readings) if reading.ref == self._ref), 0))

    def _on_reading_chosen(self, index: int) -> None:
        reading = self._readings[index]
        self._whole.say(shortened(reading.label, 400) if len(reading.label) > 100 else "")
        clear(self._choices)
        self.choice = RadioGroup("Your reading", reading.choices)
        self.choice.choose(reading.current)
        self._choices.addWidget(self.choice)
        self.source.clear()
        self.source.addItems([source.label for source in reading.sources])
        self._source_field.setVisible(len(reading.sources) > 1)
        self.picker.setVisible(bool(reading.sources))

    def _on_source_chosen(self, index: int) -> None:
        self.picker.show_source(self._readings[self.which.currentIndex()].sources[index].text if index >= 0 else "")

    def _save(self) -> None:
        if not self._readings:
            return
        reading, (start, quote) = self._readings[self.which.currentIndex()], self.picker.selection
        correction = Correction(
            ref=reading.ref,
            choice=self.choice.value or "",
            reason=self.reason.toPlainText().strip(),
            source_ref=reading.sources[self.source.currentIndex()].ref if quote else None,
            quote=quote,
            start=start if quote else 0,
        )
        self.save(lambda name: reviews.correct(self.workspace, self.run_id, name, correction))


class SignOffDialog(RevisionDialog):
    def __init__(self, shell: Shell, run: Run) -> None:
        super().__init__(shell, run.id, "Sign or reject this result", 640, 340)
        self.note = text_box("What you checked, or why you reject it", 96)
        meaning = "Signing says that you have read the evidence and stand by this. A later correction voids it."
        answer = Text(shortened(f"{run.ending.outcome}. {run.ending.headline}", 400), "strong")
        add(self.body, answer, Text(meaning, "muted"), field("Note", self.note), STRETCH)
        add(self.footer, Button("Reject", lambda: self._sign(False), "danger"))
        add(self.footer, Button("Sign", lambda: self._sign(True), "primary"))

    def _sign(self, passed: bool) -> None:
        note = self.note.toPlainText()
        self.save(lambda name: reviews.sign(self.workspace, self.run_id, name, passed=passed, note=note))
