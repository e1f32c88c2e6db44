"""Drop a log, ask, and read the answer."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QLineEdit

from app.ui.briefing.inputs import FileSlot
from app.ui.results.run_view import RunView
from app.ui.shell.screen import Screen
from app.ui.shell.window import Shell
from app.ui.widgets.buttons import Button, Choice
from app.ui.widgets.jobs import Job
from app.ui.widgets.layout import STRETCH, add, boxed, column, field, row
from app.ui.widgets.states import JobProgress, Problem
from app.ui.widgets.surfaces import Card
from app.ui.widgets.text import Text
from receipts_core.logs.evaluation import viewer
from receipts_core.logs.evaluation.labelled import SAMPLE_SET, Labelled, read_set
from receipts_core.progress import Progress
from receipts_core.trace.events import RunStarted
from receipts_core.trace.tracer import Events
from receipts_core.workspace.logs import archive, check_log, compare_readers, read_log

_DROP = "Drop a terminal or CI log, a JUnit report, or a coding agent's transcript"
_EXAMPLES = {
    "failed-but-claimed": "The log ends with “All tests passed”.",
    "map-small-enough": "A measured value, against a limit.",
    "captions-never-checked": "Every step succeeded, but none was a check.",
}


class LogScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "Logs", "Did the job really get done? With no line that proves it, it is not done.")
        self._earlier: RunStarted | None = None
        """The run whose stored record is asked about when no file is given."""
        self.file = FileSlot(_DROP, "log", "All files (*)")
        self._stored = Text("", "small")
        self.question = QLineEdit(placeholderText="Do the tests pass?  Is the p95 latency under 300 ms?")
        self.problem = Problem()
        self._again = Button("Ask the model afresh", partial(self.submit, fresh=True), "quiet")
        self.form = Card(
            self.file,
            self._stored,
            field("Question", self.question),
            self.problem,
            row(Button("Check the log", self.submit, "primary"), self._again, STRETCH),
        )
        self._comparing = Job(self)
        samples = [sample for sample in read_set(SAMPLE_SET) if sample.id in _EXAMPLES]
        self._examples = boxed(
            column(
                Text("Or try an invented log", "heading"),
                row(*(Choice(s.question, _EXAMPLES[str(s.id)], partial(self.try_sample, s)) for s in samples)),
                row(Button("Compare readers on all twelve samples", self._compare, "link"), STRETCH),
                JobProgress(self._comparing),
            )
        )
        self.view = RunView(shell, shows_refusals=False)
        self._asked = Text("", "heading")
        self._back = Button("Ask another question", self._show_form, "quiet", "edit")
        self.tools.addWidget(self._back)
        add(self.body, self.form, self._examples, self._asked, self.view)

        self.question.returnPressed.connect(self.submit)
        self.file.changed.connect(lambda: self._hold_earlier(None))
        self.view.refused.connect(self._show_form)
        self._comparing.failed.connect(self.problem.say)
        self._hold_earlier(None)
        self._show_form()

    def shown(self) -> None:
        self.question.setFocus()

    def open_files(self, paths: list[Path]) -> None:
        self.file.hold(paths[:1])
        self._show_form(f"Records are never merged, so only {paths[0].name} was taken." if len(paths) > 1 else "")

    def ask_again(self, opening: RunStarted) -> None:
        self.file.hold([])
        self._hold_earlier(opening)
        self.question.setText(opening.question)
        self._show_form()

    def _hold_earlier(self, opening: RunStarted | None) -> None:
        self._earlier = opening
        self._stored.setText(f"With no other file, the stored copy of {opening.subject} is read." if opening else "")
        self._stored.setVisible(opening is not None)
        self._again.setVisible(opening is not None and opening.reader != "offline")

    def submit(self, *, fresh: bool = False) -> None:
        workspace, path, earlier, question = self.workspace, self.file.path, self._earlier, self.question.text()

        def events() -> Events:
            if path:
                return check_log(workspace, read_log(path), path.name, question, fresh=fresh)
            assert earlier
            data = archive(workspace).read(str(earlier.inputs.get("fingerprint")))
            return check_log(workspace, data, earlier.subject, question, fresh=fresh, sample=earlier.sample)

        if path or earlier:
            self._start(question, events)
        else:
            self.problem.say("Drop a log here, or choose its file.")

    def try_sample(self, sample: Labelled) -> None:
        data, name = sample.log.encode(), f"{sample.id}.log"
        self._start(
            sample.question, lambda: check_log(self.workspace, data, name, sample.question, offline=True, sample=True)
        )

    def _compare(self) -> None:
        def work(progress: Progress) -> Path:
            page = viewer.default_destination(self.workspace.home)
            viewer.save(compare_readers(self.workspace, offline=True, progress=progress), page)
            return page

        self._comparing.start(work, lambda page: QDesktopServices.openUrl(QUrl.fromLocalFile(page)))

    def _start(self, question: str, make_events: Callable[[], Events]) -> None:
        self._asked.setText(question)
        self._set_asking(False)
        self.view.start(make_events)

    def _show_form(self, problem: str = "") -> None:
        self.view.clear()
        self.problem.say(problem)
        self._set_asking(True)
        self.question.setFocus()

    def _set_asking(self, asking: bool) -> None:
        for widget in (self.form, self._examples):
            widget.setVisible(asking)
        for other in (self._asked, self._back):
            other.setVisible(not asking)
