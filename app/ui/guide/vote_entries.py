"""What the guide says of one roll call, on that vote's page."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from app.ui.guide.actions import add_entry, correct_entry
from app.ui.guide.table import entry_table
from app.ui.shell.window import Shell
from app.ui.theme.tokens import TIGHT
from app.ui.widgets.buttons import Button
from app.ui.widgets.jobs import Job
from app.ui.widgets.layout import STRETCH, Part, add, clear, column, notes, row
from app.ui.widgets.states import Problem
from app.ui.widgets.surfaces import Card
from app.ui.widgets.text import MarkedQuote, Text
from receipts_core.record.senate.models import RollCall
from receipts_core.record.senate.procedure import classify
from receipts_core.text.phrases import capitalized, counted
from receipts_core.workspace.own_guide.own_entries import ListedEntry, listed

_OLD_TITLE = "The record's title or summary for this bill is of an earlier text under the same number."
_NONE = "The guide has no entry on this vote."


class EntriesOnVote(QWidget):
    def __init__(self, shell: Shell, vote: RollCall) -> None:
        super().__init__()
        self._shell, self._vote = shell, vote
        self._entries, self.problem, self.job = column(), Problem(), Job(self)
        self.setLayout(column(Text("Vote guide", "heading"), self.problem, self._entries))
        self.job.failed.connect(self.problem.say)
        shell.guide_changed.connect(self._read)
        self._read()

    def _read(self) -> None:
        workspace, vote_id = self._shell.workspace, self._vote.id
        self.job.start(lambda _: listed(workspace, lambda entry: vote_id in entry.rollcalls), self._show)

    def _show(self, entries: list[ListedEntry]) -> None:
        clear(self._entries)
        self.problem.say("")
        add(self._entries, *self._parts(entries))

    def _parts(self, entries: list[ListedEntry]) -> Iterator[Part]:
        wholes = [each for each in entries if each.entry.kind != "provision"]
        provisions = [each for each in entries if each.entry.kind == "provision"]
        yield from map(self._card, wholes)
        if provisions:
            yield Text(f"{counted(len(provisions), 'provision')}. Open one to read or correct it.", "muted")
            yield entry_table(self._shell, "Provisions", provisions)
        has_entry = any(not each.entry.withdrawn for each in wholes)
        words = "Add a provision or a second subject…" if has_entry else "Add an entry…"
        yield None if has_entry else Text(_NONE, "muted")
        yield row(Button(words, partial(add_entry, self._shell, self._vote.id), icon="plus"), STRETCH)

    def _card(self, each: ListedEntry) -> Card:
        entry, way = each.entry, classify(self._vote).yea
        # On a motion to table, a Yea is against the text.
        names = ("A Yea was for", "A Nay was for")[::way] if way else ("For the text", "Against it")
        sides = dict(sorted(zip(names, (entry.yea, entry.nay), strict=True), reverse=True))
        heading = Text(capitalized(entry.topic), "strong")
        correct = Button("Correct…", partial(correct_entry, self._shell, entry.id), "link", "edit")
        top = row(column(heading, Text(f"{capitalized(each.byline)}.", "small"), gap=TIGHT), correct)
        top.setStretch(0, 1)
        if entry.withdrawn:
            return Card(top)
        missing = Text(f"The loaded record lacks the words that it points to: “{entry.passage}”.", "small", "caution")
        quote = MarkedQuote(each.passage.paragraph, each.passage.quote) if each.passage else missing
        return Card(top, notes(sides), quote, Text(_OLD_TITLE, "small", "caution") if entry.old_title else None)
