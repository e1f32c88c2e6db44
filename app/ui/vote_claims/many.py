"""Many claims at once: those found in a pasted script, or the rows of a sheet."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QWidget

from app.ui.pickers.senator import SenatorPicker
from app.ui.shell.dialog import confirm
from app.ui.shell.screen import Screen
from app.ui.shell.window import Shell
from app.ui.widgets.buttons import Button
from app.ui.widgets.files import choose_destination, choose_files
from app.ui.widgets.grid import Destination, Grid, Line
from app.ui.widgets.inputs import date_field, text_box
from app.ui.widgets.jobs import Job
from app.ui.widgets.layout import STRETCH, Flow, add, boxed, clear, column, field, row
from app.ui.widgets.page import scroll_into_view
from app.ui.widgets.states import JobProgress, Problem
from app.ui.widgets.surfaces import Card, Notice
from app.ui.widgets.text import Text, shortened
from receipts_core.progress import Progress
from receipts_core.vote_claims.rows import ClaimRow, Outcome, summary
from receipts_core.workspace.checks import vote_claim_sheets as sheets
from receipts_core.workspace.readers.hosted_models import cost_warning

_NONE_FOUND = "No claim about a senator's votes or bills was found. If you see one, check it on the main screen."
_COLUMNS = {"Claim": 290, "Senator": 150, "Finding": 125, "What the record shows": 0}
_MOST_QUESTIONS = 3


class ManyClaimsScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(
            shell, "Many claims at once", "From an ad, a press release, a debate or a sheet. Each check is saved."
        )
        self.body.insertLayout(0, self.back_link())
        self.outcomes: list[Outcome] = []
        self._asked: list[int] = []
        self.problem, self._finding, self.checking, self._saving = Problem(), Job(self), Job(self), Job(self)
        self._questions, self._summary = column(), Text("", "heading")
        self._go_on = Button("Check the rest", self._check)
        self.table = Grid("Claims found", _COLUMNS, self._open, most=12)
        top = row(self._summary, self._go_on, Button("Save as a sheet…", self._choose_sheet, icon="table"))
        self._found = boxed(column(top, JobProgress(self.checking, "Checking…"), self._questions, self.table))
        add(self.body, self._form(), self._found)
        self._found.hide()
        for job in (self._finding, self.checking, self._saving):
            job.failed.connect(self.problem.say)
        self.checking.progressed.connect(lambda: self._show())
        self.checking.busy_changed.connect(lambda: self._show())

    def _form(self) -> QWidget:
        self.script = text_box("Paste an ad script, a press release or a debate transcript", 110)
        self.date, self.said_at = date_field(), QLineEdit(placeholderText="A link, speech or ad")
        open_file = partial(choose_files, self, "Open a script or a sheet of claims", "All files (*)", self.open_files)
        buttons = row(
            Button("Find and check the claims", self.find_claims, "primary"),
            Button("Open a file…", open_file, icon="folder"),
            STRETCH,
        )
        said = row(field("Date said (optional)", self.date), field("Source (optional)", self.said_at))
        hint = Text(
            "A sheet needs a column headed “Claim”, and may have “Senator”, “Date”, “Speaker” and “Source”.", "small"
        )
        return Card(field("Script", self.script), said, buttons, hint, self.problem)

    def take(self, script: str, date: str = "", said_at: str = "") -> None:
        self.script.setPlainText(script)
        self.date.setText(date)
        self.said_at.setText(said_at)
        self.find_claims()

    def find_claims(self) -> None:
        typed = (self.script.toPlainText(), self.date.text(), self.said_at.text())
        self.problem.say("")
        self._finding.start(lambda _: sheets.claims_in_script(self.workspace, *typed), self._on_found)

    def open_files(self, paths: list[Path]) -> None:
        if paths:
            typed = (self.date.text(), self.said_at.text())
            self.problem.say("")
            self._finding.start(lambda _: sheets.claims_in_file(self.workspace, paths[0], *typed), self._on_found)

    def _on_found(self, rows: Sequence[ClaimRow]) -> None:
        self.checking.abandon()
        self.outcomes = [Outcome(each) for each in rows]
        self._asked = []
        clear(self._questions)
        self.problem.say("" if rows else _NONE_FOUND)
        self._found.setVisible(bool(rows))
        self._show()
        if rows:
            scroll_into_view(self._found)
            self._check()

    def _check(self) -> None:
        waiting = sum(outcome.waiting for outcome in self.outcomes)
        start = partial(
            self.checking.start, partial(self._check_each, self.outcomes), lambda _: self.shell.runs_changed.emit()
        )
        if waiting and (warning := cost_warning(self.workspace, waiting)):
            confirm(self, warning, "Check", start)
        elif waiting and not self.checking.busy:
            start()

    def _check_each(self, outcomes: list[Outcome], progress: Progress) -> None:
        """Check every waiting row, including any whose senator the user names meanwhile."""
        tried: set[ClaimRow] = set()
        while waiting := [n for n, outcome in enumerate(outcomes) if outcome.waiting and outcome.row not in tried]:
            progress("Checking claims", len(tried), len(tried) + len(waiting))
            each = outcomes[waiting[0]].row
            tried.add(each)
            outcomes[waiting[0]] = asyncio.run(sheets.check_row(self.workspace, each))

    def _show(self) -> None:
        self._summary.setText(summary(self.outcomes))
        self._go_on.setVisible(not self.checking.busy and any(outcome.waiting for outcome in self.outcomes))
        self.table.show_lines(
            [
                Line(
                    (each.row.text, each.senator, each.label, each.sentence),
                    Destination("run", each.result.run_id) if each.result else None,
                )
                for each in self.outcomes
            ]
        )
        unasked = [place for place, each in enumerate(self.outcomes) if each.row.question]
        if unasked[:_MOST_QUESTIONS] != self._asked:
            self._asked = unasked[:_MOST_QUESTIONS]
            clear(self._questions)
            add(self._questions, *map(self._question, self._asked))

    def _question(self, place: int) -> QWidget:
        each, other = self.outcomes[place].row, SenatorPicker(self.workspace)
        other.setAccessibleName("Another senator")
        other.returnPressed.connect(lambda: self._answer(place, other.text()))
        buttons = [Button(name, partial(self._answer, place, name)) for name in each.candidates]
        skip = Button("Not a senator", partial(self._answer, place, ""), "quiet")
        return Notice(
            f"{each.question} “{shortened(each.text, 200)}”", "accent", Flow(*buttons, other, skip), icon="person"
        )

    def _answer(self, place: int, senator: str) -> None:
        fault = None if senator else "It is not about a senator."
        self.outcomes[place] = Outcome(replace(self.outcomes[place].row, senator=senator, question="", fault=fault))
        self._show()
        self._check()

    def _open(self, place: Destination) -> None:
        self.shell.open_run(place.id)

    def _choose_sheet(self) -> None:
        choose_destination(self, "Save the results", "claims.xlsx", self.save)

    def save(self, path: Path) -> None:
        outcomes = list(self.outcomes)
        self._saving.start(
            lambda _: sheets.save_outcomes(self.workspace, path, outcomes), lambda done: self.shell.toast(done.saved)
        )
