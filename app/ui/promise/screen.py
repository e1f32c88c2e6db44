"""The main screen: type a promise or a claim about votes, watch the reasoning, read the answer."""

from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Literal, cast

from PySide6.QtWidgets import QWidget

from app.ui.promise.examples import Examples
from app.ui.promise.form import PromiseForm
from app.ui.results.ask import Ask, StatementKind
from app.ui.results.desk import Desk
from app.ui.results.registry import preload
from app.ui.results.run import Run
from app.ui.shell.window import Shell
from app.ui.widgets.buttons import Button
from app.ui.widgets.jobs import Job
from app.ui.widgets.layout import boxed, column
from app.ui.widgets.page import scroll_into_view
from app.ui.widgets.section import Section
from receipts_core.trace.tracer import Events
from receipts_core.workspace.workspace import Workspace

if TYPE_CHECKING:
    from app.ui.vote_claims.many import ManyClaimsScreen

# Beyond this, the name is too vague for a row of buttons.
_MOST_CHOICES = 12


@dataclass(frozen=True)
class NameMatches:
    """Whom a typed name could mean, when it does not mean exactly one senator."""

    senators: list[str]
    ambiguous: bool


def _senators_matching(workspace: Workspace, typed: str) -> NameMatches:
    from receipts_core.record.lookup.senators import (
        AmbiguousSenatorError,
        UnknownSenatorError,
        find_senator,
        senator_label,
    )

    try:
        if typed:
            find_senator(workspace.record, typed)
    except AmbiguousSenatorError as error:
        return NameMatches(list(map(senator_label, error.candidates)), ambiguous=True)
    except UnknownSenatorError as error:
        return NameMatches(list(map(senator_label, error.suggestions)), ambiguous=False)
    return NameMatches([], ambiguous=False)


def _senator_of(workspace: Workspace, ask: Ask, last: Ask) -> str:
    """The senator to check. One named in the text is used if the field is empty or left from the last check."""
    from receipts_core.promise.reported import parse_reported
    from receipts_core.record.lookup.senators import can_be_the_same, is_known

    record, named = workspace.record, parse_reported(ask.text).senator
    left_over = ask.senator == last.senator and named != parse_reported(last.text).senator
    if not named or (ask.senator and not left_over):
        return ask.senator
    both_known = is_known(record, named) and is_known(record, ask.senator)
    return ask.senator if both_known and can_be_the_same(record, named, ask.senator) else named


def _classify(workspace: Workspace, ask: Ask, last: Ask) -> tuple[Ask, StatementKind | Literal["script"], NameMatches]:
    from receipts_core.workspace.checks.vote_claims import kind_of_text, names_another_senator

    kind = ask.check_as or kind_of_text(workspace, ask.text)
    # The senator of the last check is still in the form when a claim about someone else is typed over it.
    if kind == "claim" and not ask.check_as and names_another_senator(workspace, ask.text, ask.senator):
        ask = replace(ask, senator="")
    elif kind == "promise":
        ask = replace(ask, senator=_senator_of(workspace, ask, last))
    return ask, kind, _senators_matching(workspace, ask.senator)


def _check_claim(workspace: Workspace, ask: Ask, *, offline: bool, fresh: bool) -> Events:
    from receipts_core.workspace.checks.vote_claims import check_vote_claim

    said = (ask.text, ask.senator, ask.date, ask.said_at)
    return check_vote_claim(workspace, *said, speaker=ask.speaker, fields=ask.fields, offline=offline, fresh=fresh)


def _check_promise(workspace: Workspace, ask: Ask, *, offline: bool, fresh: bool) -> Events:
    from receipts_core.workspace.checks.promises import check_promise

    return check_promise(
        workspace, ask.text, ask.senator, ask.date or None, ask.said_at or None, offline=offline, fresh=fresh
    )


def _warm_up() -> None:
    """Import what the first check needs while the user is still typing."""
    import_module("receipts_core.workspace.checks.vote_claims")
    preload("promise")
    preload("vote_claim")


class PromiseScreen(Desk):
    def __init__(self, shell: Shell) -> None:
        super().__init__(
            shell,
            "Promises and claims",
            "Did this senator act as promised, or vote as claimed?",
            form_stays=True,
            beside=True,
        )
        self.form, self.examples = PromiseForm(self.workspace, self.problem), Examples()
        self._last = Ask("")
        self.by_fields = Section("Enter a claim field by field", self._fields_form)
        many = Button(
            "Check an ad script, a transcript or a sheet of claims",
            partial(shell.show_screen, "claims"),
            "link",
            "table",
        )
        self.lay_out(self.form, boxed(column(self.examples, many, self.by_fields)))
        self._classifying, self._opening, self.warming = Job(self), Job(self), Job(self)
        for job in (self._classifying, self._opening):
            job.failed.connect(self.problem.say)
        self.form.submitted.connect(self.submit)
        self.examples.chosen.connect(self._on_example)
        shell.record_changed.connect(self._on_record_changed)
        self._on_record_changed()

    def first_field(self) -> QWidget:
        return self.form.statement

    def fill(self, run: Run | None) -> None:
        self._classifying.abandon()
        self.form.fill(Ask.of(run.opening) if run else Ask(""))

    def check(self, ask: Ask) -> None:
        self.form.fill(ask)
        # Whatever was pressed to get here is about to be taken down.
        self.form.statement.setFocus()
        scroll_into_view(self.form)
        self.submit()

    def submit(self, *, offline: bool = False, fresh: bool = False) -> None:
        ask, last = self.form.ask, self._last
        self.form.clear_messages()
        if ask.text or ask.fields:
            self._classifying.start(
                lambda _: _classify(self.workspace, ask, last),
                lambda found: self._run(*found, offline=offline, fresh=fresh),
            )
        else:
            self.problem.say("Type the promise or the claim to check.")
            self.form.statement.setFocus()

    def _run(
        self, ask: Ask, kind: StatementKind | Literal["script"], matches: NameMatches, *, offline: bool, fresh: bool
    ) -> None:
        if kind == "script":
            cast("ManyClaimsScreen", self.shell.show_screen("claims")).take(ask.text, ask.date, ask.said_at)
            return
        self._last = ask
        self.form.senator.setText(ask.senator)
        if ask.text:
            self.form.show_checked_as(kind)
        if kind == "promise" and not ask.senator:
            self.view.clear()
            self.problem.say("Say which senator, by name or by state.")
            self.form.senator.setFocus()
            return
        if matches.ambiguous:
            # An earlier answer must not seem to be about the name that is now in the form.
            self.view.clear()
            if len(matches.senators) > _MOST_CHOICES:
                self.problem.say(f"“{ask.senator}” fits {len(matches.senators)} senators; give a surname.")
            else:
                self.form.ask_which(f"“{ask.senator}” fits more than one senator. Which do you mean?", matches.senators)
            return
        if matches.senators:
            self.form.ask_which("Did you mean:", matches.senators)
        check = _check_promise if kind == "promise" else _check_claim
        self.begin(partial(check, self.workspace, ask), offline=offline, fresh=fresh)

    def _fields_form(self) -> QWidget:
        from app.ui.vote_claims.fields import FieldsForm
        from receipts_core.vote_claims.claim import Fields

        form = FieldsForm(self.workspace, Fields())
        form.submitted.connect(lambda *given: self.check(Ask("", date=self.form.ask.date).with_fields(*given)))
        return form

    def _on_example(self, ask: Ask) -> None:
        ask = ask if ask.check_as == "claim" else Ask(ask.text, ask.senator or self.form.ask.senator)
        if ask.senator or ask.check_as:
            self.check(ask)
        else:
            self.form.fill(ask)
            self.form.senator.setFocus()

    def _on_record_changed(self) -> None:
        self._opening.start(lambda _: self.workspace.record.manifest.sample, self._on_record_opened)

    def _on_record_opened(self, sample: bool) -> None:
        self.examples.offer(sample=sample)
        self.warming.start(lambda _: _warm_up())
