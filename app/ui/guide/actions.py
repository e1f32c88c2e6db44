"""Opening the dialog that edits a guide entry. The dialog is imported on first use."""

from collections.abc import Callable
from functools import partial

from app.ui.results.run import Run
from app.ui.results.run_again import run_again
from app.ui.shell.window import Shell
from app.ui.widgets.buttons import Button
from receipts_core.errors import InputError
from receipts_core.promise.result import Card
from receipts_core.promise.wording.phrasing import telling_vote
from receipts_core.workspace.own_guide.forms import EntryForm, form_to_add, form_to_correct

OTHER_RECORD = "The record that this check used is not the one that is loaded; load it first."


def _open(shell: Shell, load: Callable[[], EntryForm], check_again: Callable[[], object] | None = None) -> None:
    from app.ui.guide.editor import EntryDialog

    EntryDialog(shell, load, check_again).open()


def correct_entry(shell: Shell, entry_id: str) -> None:
    _open(shell, partial(form_to_correct, shell.workspace, entry_id))


def add_entry(shell: Shell, rollcall_id: str) -> None:
    _open(shell, partial(form_to_add, shell.workspace, rollcall_id))


def entry_button(shell: Shell, run: Run, card: Card) -> Button | None:
    """A card's button to correct or add its guide entry. A nomination, or a bill with no vote, gets none."""
    workspace, vote = shell.workspace, card.governing_vote or telling_vote(card.rollcalls)
    if vote is None or (card.kind == "nomination" and not card.guide):
        return None

    def load() -> EntryForm:
        # The sample's roll calls have the same ids as real ones.
        if workspace.record.manifest.sample != run.opening.sample:
            raise InputError(OTHER_RECORD)
        if card.guide:
            return form_to_correct(workspace, card.guide.id)
        return form_to_add(workspace, vote.id, card.section)

    check_again = partial(run_again, shell, run, offline=False, fresh=True)
    words = "Correct the guide…" if card.guide else "Add to the guide…"
    return Button(words, partial(_open, shell, load, check_again), "link", "book")
