"""The user's own entries for the vote guide, and sharing them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from app.ui.guide.table import entry_table
from app.ui.shell.screen import Screen
from app.ui.shell.window import Shell
from app.ui.widgets.buttons import Button
from app.ui.widgets.files import choose_destination, choose_files
from app.ui.widgets.jobs import Job
from app.ui.widgets.layout import STRETCH, add, clear, column, notes, row
from app.ui.widgets.states import Placeholder, Problem
from app.ui.widgets.surfaces import Card, Notice
from app.ui.widgets.text import Text
from receipts_core.record.guide.entry import Entry
from receipts_core.record.guide.merging import EntryClash, Merged
from receipts_core.workspace.own_guide import own_entries

_PURPOSE = "What each vote was for, in plain words. These are the entries that you have corrected, added or withdrawn."
_HOW = "Press “Correct the guide…” on a card, or open a vote on the Record screen. Upgrades keep your entries."
_MOST_CLASHES_SHOWN = 20


class GuideScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "Vote guide", _PURPOSE)
        self.body.insertLayout(0, self.back_link())
        self.problem, self._merged, self._entries = Problem(), column(), column()
        self.job, self._listing = Job(self), Job(self)
        for job in (self.job, self._listing):
            job.failed.connect(self.problem.say)
        self._share = Button("Share…", self._choose_export, icon="export")
        add(self.tools, Button("Import…", self._choose_import, icon="download"), self._share)
        add(self.body, self.problem, self._merged, self._entries)
        shell.guide_changed.connect(self._list)
        shell.record_changed.connect(self.shown)

    def shown(self) -> None:
        self.problem.say("")
        clear(self._merged)
        self._list()

    def _list(self) -> None:
        workspace = self.workspace
        self._listing.start(
            lambda _: (own_entries.listed(workspace, lambda _: True, only_own=True), own_entries.own_path(workspace)),
            lambda found: self._show(*found),
        )

    def _show(self, entries: list[own_entries.ListedEntry], path: Path) -> None:
        clear(self._entries)
        self._share.setEnabled(bool(entries))
        if entries:
            where = Text(f"They are kept in {path}, which you can also edit by hand.", "small")
            add(self._entries, entry_table(self.shell, "Your entries", entries, most=12), where)
        else:
            add(self._entries, Placeholder("book", "You have no entries of your own", _HOW))

    def _choose_export(self) -> None:
        choose_destination(self, "Share your entries", "vote-guide.toml", self.export)

    def export(self, path: Path) -> None:
        self.problem.say("")
        self.job.start(
            lambda _: own_entries.export_guide(self.workspace, path), lambda done: self.shell.toast(done.saved)
        )

    def _choose_import(self) -> None:
        choose_files(self, "Import a colleague's entries", "Vote guides (*.toml)", self.open_files)

    def open_files(self, paths: list[Path]) -> None:
        self._import(paths[0], lambda _: False)

    def _import(self, path: Path, takes_theirs: Callable[[Entry], bool]) -> None:
        self.problem.say("")
        self.job.start(
            lambda _: own_entries.import_guide(self.workspace, path, takes_theirs), partial(self._report, path)
        )

    def _report(self, path: Path, merged: Merged) -> None:
        clear(self._merged)
        refused = list(merged.refused.items())[:_MOST_CLASHES_SHOWN]
        faults = (Text(f"{entry_id}: {fault}.", "small") for entry_id, fault in refused)
        add(self._merged, Notice(merged.sentence, "caution" if merged.clashes or refused else "good", *faults))
        add(self._merged, *(self._clash(path, clash) for clash in merged.clashes[:_MOST_CLASHES_SHOWN]))
        if len(merged.clashes) > 1:
            words = f"Use theirs for all {len(merged.clashes)}"
            add(self._merged, row(Button(words, partial(self._import, path, lambda _: True)), STRETCH))
        self.shell.guide_changed.emit()

    def _clash(self, path: Path, clash: EntryClash) -> Card:
        sides: dict[str, str] = {}
        for name, ours, theirs in clash.differences():
            called = name.replace("_", " ").capitalize()
            sides |= {f"{called}, yours": ours, f"{called}, theirs": theirs}
        use_theirs = Button("Use theirs", partial(self._import, path, clash.theirs.__eq__), "small")
        return Card(row(Text(f"{clash.ours.topic} ({clash.ours.id})", "strong"), use_theirs), notes(sides))
