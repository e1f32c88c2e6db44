"""The rows of a batch: checking them, stopping, going on, and saving the results."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from app.ui.shell.window import Shell
from app.ui.widgets.buttons import Button
from app.ui.widgets.files import choose_destination
from app.ui.widgets.grid import Grid, Line, Place
from app.ui.widgets.jobs import Job
from app.ui.widgets.layout import Flow, clear, column, row
from app.ui.widgets.states import JobProgress, Problem
from app.ui.widgets.surfaces import Notice
from app.ui.widgets.text import Text
from receipts_core.phrases import counted
from receipts_core.progress import Progress
from receipts_core.promise.batch.results import Outcome
from receipts_core.promise.batch.rows import PromiseRow
from receipts_core.workspace.models import cost_warning
from receipts_core.workspace.workspace import Workspace

_COLUMNS = {"Row": 64, "Senator": 180, "Promise": 0, "Date": 110, "Answer": 200}
_MOST_FAULTS_SHOWN = 5
_CANCEL_POLL_SECONDS = 0.05
_REFRESH_MS = 300


async def _check_waiting(workspace: Workspace, outcomes: list[Outcome], progress: Progress) -> None:
    """Each outcome takes its place in the list as it comes, so a cancellation keeps those that came before."""
    from receipts_core.workspace.promise_batches import check_row

    waiting = [place for place, outcome in enumerate(outcomes) if outcome.waiting]
    for done, place in enumerate(waiting):
        check = asyncio.create_task(check_row(workspace, outcomes[place].row))
        while not check.done():
            # Reporting is also how a cancellation is heard, and a model may keep a row waiting.
            progress(f"Checking {done + 1:,} of {len(waiting):,}…", done, len(waiting))
            await asyncio.wait([check], timeout=_CANCEL_POLL_SECONDS)
        outcomes[place] = check.result()


def _line(outcome: Outcome) -> Line:
    row, result = outcome.row, outcome.result
    label = outcome.label + (" · sample" if result and result.sample else "")
    senator = result.senator.name if result and result.senator else row.senator
    return Line((row.number, senator, row.text, row.date, label), Place("run", result.run_id) if result else None)


class BatchSheet(QWidget):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell, self._name = shell, ""
        self.outcomes: list[Outcome] = []
        self._checking, self._job, self.problem = Job(self), Job(self), Problem()
        self._title, self.summary, self._faults = Text("", "heading"), Text("", "muted"), Notice("", "caution")
        self._start = Button("Check", self.ask_then_check, "primary")
        self._save = Button("Save results…", self._choose, icon="table")
        self._question = column()
        self.table = Grid("Rows of the batch", _COLUMNS, lambda place: shell.open_run(place.id))
        heading = row(column(self._title, self.summary, gap=2), self._save, self._start)
        heading.setStretch(0, 1)
        progress = JobProgress(self._checking, "Starting…")
        self.setLayout(column(heading, self._question, progress, self.problem, self._faults, self.table))
        self.hide()

        self._refreshing = QTimer(self, interval=_REFRESH_MS)
        self._refreshing.timeout.connect(self._refresh)
        self._checking.busy_changed.connect(self._on_busy_changed)
        for job in (self._checking, self._job):
            job.failed.connect(self.problem.say)

    @property
    def busy(self) -> bool:
        return self._checking.busy

    def load(self, name: str, rows: Sequence[PromiseRow], *, again: bool = False) -> None:
        """When the same file is read `again`, a row that has not changed keeps its answer."""
        answered = {outcome.row: outcome for outcome in self.outcomes if again and outcome.result}
        self._name, self.outcomes = name, [answered.get(row) or Outcome(row) for row in rows]
        self._title.setText(name)
        self._job.abandon()
        clear(self._question)
        self.problem.say("")
        self._refresh()
        self.show()

    def ask_then_check(self) -> None:
        if waiting := sum(outcome.waiting for outcome in self.outcomes):
            self._job.start(lambda _: cost_warning(self._shell.workspace, waiting), self._on_priced)

    def _on_priced(self, warning: str | None) -> None:
        clear(self._question)
        if not warning:
            self._check()
            return
        offline = Button("Check offline", partial(self._check, offline=True))
        never = Button("Not now", partial(clear, self._question), "quiet")
        choices = Flow(Button("Use the paid models", self._check), offline, never)
        self._question.addWidget(Notice(warning, "caution", choices, title="This costs money"))
        offline.setFocus()

    def _check(self, *, offline: bool = False) -> None:
        workspace, outcomes = self._shell.workspace, self.outcomes
        clear(self._question)
        self.problem.say("")
        self._checking.start(
            lambda progress: asyncio.run(
                _check_waiting(workspace.offline() if offline else workspace, outcomes, progress)
            )
        )

    def _on_busy_changed(self, busy: bool) -> None:
        if busy:
            self._refreshing.start()
        else:
            self._refreshing.stop()
            self._shell.runs_changed.emit()
        self._refresh()

    def _refresh(self) -> None:
        outcomes = list(self.outcomes)
        waiting, any_result = sum(o.waiting for o in outcomes), any(o.result for o in outcomes)
        labels = Counter(outcome.label for outcome in outcomes)
        tally = "  ·  ".join(f"{label}: {count:,}" for label, count in labels.most_common())
        self.summary.setText(tally + ("  ·  A click on a row opens its receipt" if any_result else ""))
        self._start.setText(f"Check {counted(waiting, 'remaining row' if any_result else 'row')}")
        self._start.setVisible(waiting > 0 and not self.busy)
        self._save.setVisible(any_result and not self.busy)
        faults = [outcome.sentence for outcome in outcomes if outcome.row.fault]
        more = len(faults) - _MOST_FAULTS_SHOWN
        rest = [f"The results sheet gives the reason for {counted(more, 'more row')}."] if more > 0 else []
        self._faults.words.setText("\n".join([*faults[:_MOST_FAULTS_SHOWN], *rest]))
        self._faults.setVisible(bool(faults))
        bar = self.table.verticalScrollBar()
        scrolled = bar.value()
        self.table.show_lines(list(map(_line, outcomes)))
        bar.setValue(scrolled)

    def _choose(self) -> None:
        choose_destination(self, "Save results", f"{self._name} results.xlsx", self.save)

    def save(self, path: Path) -> None:
        def write(_: Progress) -> None:
            from receipts_core.workspace.promise_batches import write_results

            write_results(path, outcomes)

        outcomes = list(self.outcomes)
        self._job.start(write, lambda _: self._shell.toast(f"Saved {path.name}."))
