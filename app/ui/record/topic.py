"""A senator and a topic give that senator's votes on it, in the vote guide's plain words."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from app.ui.pickers.senator import SenatorPicker
from app.ui.record.pages import open_destination
from app.ui.shell.window import Shell
from app.ui.theme.tokens import GAP
from app.ui.widgets.buttons import Button
from app.ui.widgets.files import choose_destination
from app.ui.widgets.grid import Destination
from app.ui.widgets.jobs import GradualBuild, Job
from app.ui.widgets.layout import SideBySide, add, boxed, clear, column, field, row
from app.ui.widgets.states import JobProgress, Problem
from app.ui.widgets.surfaces import Card, divider
from app.ui.widgets.text import Text
from receipts_core.text.phrases import counted
from receipts_core.workspace.workspace import Workspace

if TYPE_CHECKING:
    from receipts_core.vote_claims.on_topic import TopicVote
    from receipts_core.workspace.topics import OnTopic

_ROOM_FOR_ONE_ROW, _MOST_SHOWN = 480, 100
_GUIDE = "The plain words are the vote guide's, which a model wrote. Voice votes leave no individual record."


def _look_up(workspace: Workspace, *typed: str) -> "OnTopic":
    from receipts_core.workspace.topics import senator_on_topic

    return senator_on_topic(workspace, *typed)


class SenatorOnTopic(Card):
    def __init__(self, shell: Shell) -> None:
        self._shell, self.senator, self.problem = shell, SenatorPicker(shell.workspace), Problem()
        self.topic = QLineEdit(placeholderText="Medicaid, tariffs, Ukraine")
        self.dates = QLineEdit(placeholderText="2025, since March 2024")
        show = Button("Show the votes", self.look_up)
        form = row(field("Senator", self.senator), field("Topic", self.topic), field("Dates (optional)", self.dates))
        form.addWidget(show, alignment=Qt.AlignmentFlag.AlignBottom)
        super().__init__(SideBySide(form, _ROOM_FOR_ONE_ROW), self.problem)
        self.job, self._saving, self._found = Job(self), Job(self), column()
        add(self.body, JobProgress(self.job, "Searching the record…"), self._found)
        for job in (self.job, self._saving):
            job.failed.connect(self.problem.say)
        for line in (self.senator, self.topic, self.dates):
            line.returnPressed.connect(show.click)
        shell.record_changed.connect(partial(clear, self._found))

    def look_up(self) -> None:
        typed = (self.senator.text(), self.topic.text(), self.dates.text())
        self.senator.hide_suggestions()
        self.problem.say("")
        clear(self._found)
        self.job.start(lambda _: _look_up(self._shell.workspace, *typed), self._show)

    def _show(self, found: "OnTopic") -> None:
        if not found.votes:
            self.problem.say(
                f"No roll call on “{found.topic}” was found for {found.senator} in those dates. Try other words."
            )
            return
        rollcalls = counted(len({each.vote.id for each in found.votes}), "roll call")
        save = partial(choose_destination, self, "Save these votes", "votes.xlsx", partial(self.save, found))
        heading = row(
            Text(f"{found.senator} on “{found.topic}”: {rollcalls}", "heading"),
            Button("Save as a sheet…", save, icon="table"),
        )
        more = f" The newest {_MOST_SHOWN} lines are shown, and the sheet has all." if found.votes[_MOST_SHOWN:] else ""
        holder = boxed(lines := column(heading, Text(_GUIDE + more, "small"), gap=GAP))
        self._found.addWidget(holder)
        GradualBuild(holder, (add(lines, divider(), self._line(each)) for each in found.votes[:_MOST_SHOWN]))

    def _line(self, each: "TopicVote") -> QWidget:
        open_vote = Button(
            each.vote.id, partial(open_destination, self._shell, Destination("vote", each.vote.id)), "link"
        )
        line = row(column(Text(each.meaning, "strong"), Text(f"{each.act}.", "muted"), gap=2), open_vote)
        line.setStretch(0, 1)
        return boxed(line)

    def save(self, found: "OnTopic", path: Path) -> None:
        from receipts_core.workspace.topics import save_topic

        self._saving.start(
            lambda _: save_topic(self._shell.workspace, found, path), lambda done: self._shell.toast(done.saved)
        )
