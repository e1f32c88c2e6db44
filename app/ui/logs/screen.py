"""Drop a log, ask, and read the answer."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QLineEdit, QWidget

from app.ui.results.desk import Desk
from app.ui.results.run import Run
from app.ui.shell.window import Shell
from app.ui.widgets.buttons import Button, ChoiceCard
from app.ui.widgets.file_inputs import FileSlot
from app.ui.widgets.jobs import Job
from app.ui.widgets.layout import STRETCH, boxed, column, field, row
from app.ui.widgets.states import JobProgress
from app.ui.widgets.surfaces import Card
from app.ui.widgets.text import Text
from receipts_core.logs.evaluation import viewer
from receipts_core.logs.evaluation.labelled import SAMPLE_SET, Labelled, read_set
from receipts_core.progress import Progress
from receipts_core.trace.events import RunStarted
from receipts_core.trace.tracer import Events
from receipts_core.workspace.checks.logs import archive, check_log, compare_readers, read_log

_DROP = "Drop a terminal or CI log, a test report, or a coding agent's transcript"
_EXAMPLES = {
    "failed-but-claimed": "The log ends with “All tests passed”.",
    "map-small-enough": "A measured value, against a limit.",
    "captions-never-checked": "Every step succeeded, but none was a check.",
}


class LogScreen(Desk):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "Logs", "Did the job really get done? With no line that proves it, it is not done.")
        self._earlier: RunStarted | None = None
        """The run whose stored record is asked about when no file is given."""
        self.file = FileSlot(_DROP, "log", "All files (*)")
        self._stored = Text("", "small")
        self.question = QLineEdit(placeholderText="Do the tests pass?  Is the p95 latency under 300 ms?")
        form = Card(
            field("Log", self.file),
            self._stored,
            field("Question", self.question),
            self.problem,
            row(Button("Check", self.submit, "primary"), STRETCH),
        )
        self._comparing = Job(self)
        samples = [sample for sample in read_set(SAMPLE_SET) if sample.id in _EXAMPLES]
        examples = boxed(
            column(
                Text("Or try an invented log", "heading"),
                row(*(ChoiceCard(s.question, _EXAMPLES[str(s.id)], partial(self.try_sample, s)) for s in samples)),
                row(Button("Compare the ways of reading on all twelve samples", self._compare, "link"), STRETCH),
                JobProgress(self._comparing),
            )
        )
        self.lay_out(form, examples)

        self.question.returnPressed.connect(self.submit)
        self.file.changed.connect(lambda: self._use_stored_log(None))
        self.view.opened.connect(lambda opening: self._use_stored_log(None if self.file.path else opening))
        self._comparing.failed.connect(self.problem.say)
        self._use_stored_log(None)

    def first_field(self) -> QWidget:
        return self.question

    def open_files(self, paths: list[Path]) -> None:
        self.file.set_files(paths[:1])
        self.show_form(f"Logs are never merged, so only {paths[0].name} was taken." if len(paths) > 1 else "")

    def fill(self, run: Run | None) -> None:
        self.file.set_files([])
        self._use_stored_log(run.opening if run else None)
        self.question.setText(run.opening.question if run else "")

    def _use_stored_log(self, opening: RunStarted | None) -> None:
        self._earlier = opening
        self._stored.say(f"With no other file, the stored copy of {opening.subject} is read." if opening else "")

    def submit(self, *, offline: bool = False, fresh: bool = False) -> None:
        workspace, path, earlier, question = self.workspace, self.file.path, self._earlier, self.question.text()

        def events(**how: bool) -> Events:
            if path:
                return check_log(workspace, read_log(path), path.name, question, **how)
            assert earlier
            data = archive(workspace).read(str(earlier.inputs.get("fingerprint")))
            return check_log(workspace, data, earlier.subject, question, sample=earlier.sample, **how)

        if path or earlier:
            self.begin(events, offline=offline, fresh=fresh)
        else:
            self.problem.say("Drop a log here, or choose its file.")

    def try_sample(self, sample: Labelled) -> None:
        """Check a sample log, and leave it in the form for further questions."""
        self.fill(None)
        self.question.setText(sample.question)
        data, name = sample.log.encode(), f"{sample.id}.log"
        self.begin(lambda **_: check_log(self.workspace, data, name, sample.question, offline=True, sample=True))

    def _compare(self) -> None:
        def work(progress: Progress) -> Path:
            page = viewer.default_destination(self.workspace.home)
            viewer.save(compare_readers(self.workspace, offline=True, progress=progress), page)
            return page

        self._comparing.start(work, lambda page: QDesktopServices.openUrl(QUrl.fromLocalFile(page)))
