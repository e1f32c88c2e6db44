"""The chosen row of a tracker: its answer, what is new in it, and any clash with a colleague's copy."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal

from app.ui.shell.window import Shell
from app.ui.stepper.compare import compare_runs
from app.ui.theme.current import scaled
from app.ui.theme.tokens import GAP, TIGHT
from app.ui.widgets.buttons import Button
from app.ui.widgets.jobs import Job
from app.ui.widgets.layout import STRETCH, Flow, Part, add, boxed, column, notes
from app.ui.widgets.page import Pane
from app.ui.widgets.surfaces import Card
from app.ui.widgets.text import Text, dot_separated, shortened
from receipts_core.promise.tracker.lines import TrackerLine
from receipts_core.store.tracker_merge import settle_clash
from receipts_core.store.trackers import Trackers
from receipts_core.text.phrases import counted
from receipts_core.workspace.tracking.trackers import clash_in, mark_seen, mark_unseen

_HEIGHT = 124
_LONGEST = 600


class Details(Card):
    changed = Signal()
    edit_requested = Signal(object)
    failed = Signal(str)

    def __init__(self, shell: Shell) -> None:
        super().__init__(margin=GAP + 2, gap=TIGHT + 2)
        self._shell, self._workspace, self._tracker_id = shell, shell.workspace, ""
        self._lines: Sequence[TrackerLine] = ()
        self._buttons = {
            "open": Button("Open", self.open_chosen),
            "edit": Button("Edit…", self.open_chosen),
            "rate": Button("Rate…", self._rate, icon="person"),
            "mine": Button("Keep mine", partial(self._settle, take_theirs=False)),
            "theirs": Button("Take theirs", partial(self._settle, take_theirs=True)),
            "compare": Button("Compare", self._compare, icon="scales"),
            "seen": Button("Mark as seen", self._mark_seen, icon="check"),
            "remove": Button("Remove", self.remove_chosen, "quiet", "trash"),
        }
        self._pane = Pane()
        self._pane.setAccessibleName("About the chosen promise")
        self._pane.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        add(self.body, self._pane, Flow(*self._buttons.values(), gap=GAP))

    def show_lines(self, tracker_id: str, lines: Sequence[TrackerLine]) -> None:
        self.setVisible(bool(lines))
        if (tracker_id, lines) == (self._tracker_id, self._lines):
            return
        self._tracker_id, self._lines = tracker_id, lines
        about = self._about(lines[0]) if len(lines) == 1 else [Text(counted(len(lines), "promise"), "strong")]
        self._pane.set_content(boxed(column(*about, STRETCH, gap=TIGHT)))
        self._pane.setFixedHeight(scaled(_HEIGHT))
        self._offer_buttons()

    def open_chosen(self) -> None:
        """Open the selected row's check at its newest act and mark it as seen. An unchecked row opens for editing."""
        if len(self._lines) != 1:
            return
        line = self._lines[0]
        if line.latest:
            self._mark_seen()
            self._shell.open_run(line.latest.id, next((act.item_id for act in reversed(line.row.news.acts)), None))
        else:
            self.edit_requested.emit(line.row)

    def remove_chosen(self) -> None:
        tracker_id, ids = self._tracker_id, [line.row.id for line in self._lines]

        def set_removed(removed: bool) -> None:
            self._change(lambda: Trackers(self._workspace.database).change(tracker_id, ids, removed=removed))

        if ids:
            set_removed(True)
            words = f"Removed {counted(len(ids), 'promise')} from the tracker. Checks stay in History."
            self._shell.toast(words, "Undo", partial(set_removed, False))

    def _about(self, line: TrackerLine) -> Iterator[Part]:
        if clash := clash_in(self._workspace, line):
            yield Text("You and a colleague both changed this. Yours stands until you choose.", "strong", "caution")
            yield notes({"Yours": shortened(clash.ours, _LONGEST), "Theirs": shortened(clash.theirs, _LONGEST)})
        news, edit = line.row.news, line.edit
        yield Text(shortened(line.sentence, _LONGEST) or "This promise has not been checked yet.", "strong")
        since = "The check has been revised since" if line.rated_earlier else ""
        rated = dot_separated(edit.value, edit.byline, edit.headline, since) if edit else ""
        said = shortened(dot_separated(f"“{line.row.text}”", line.date, line.said_at), _LONGEST)
        new = "\n".join(f"• {act.sentence}" for act in reversed(news.acts))
        yield notes({"Note": " ".join(news.notes), "New": new, "Rating": rated, "Promise": said})

    def _offer_buttons(self) -> None:
        one = self._lines[0] if len(self._lines) == 1 else None
        latest, rival = (one.latest, one.row.rival) if one else (None, None)
        offered = {
            "open": latest,
            "edit": one and not latest,
            "rate": one and one.answered and not rival,
            "mine": rival,
            "theirs": rival,
            "compare": latest and rival and rival.revision_id != latest.id,
            "seen": any(line.row.news for line in self._lines),
        }
        for name, button in self._buttons.items():
            button.setVisible(bool(offered.get(name, True)))

    def _rate(self) -> None:
        from app.ui.review.bar import rate

        if latest := self._lines[0].latest:
            rate(self._shell, latest.id)

    def _compare(self) -> None:
        line = self._lines[0]
        if line.latest and line.row.rival:
            compare_runs(self._shell, line.latest.id, line.row.rival.revision_id)

    def _mark_seen(self) -> None:
        if flagged := [line for line in self._lines if line.row.news]:
            self._change(partial(mark_seen, self._workspace, self._tracker_id, flagged))
            undo = partial(self._change, partial(mark_unseen, self._workspace, self._tracker_id, flagged))
            self._shell.toast(f"Marked {counted(len(flagged), 'promise')} as seen.", "Undo", undo)

    def _settle(self, *, take_theirs: bool) -> None:
        database, tracker_id, row_id = self._workspace.database, self._tracker_id, self._lines[0].row.id
        self._change(lambda: settle_clash(database, tracker_id, row_id, take_theirs=take_theirs))

    def _change(self, change: Callable[[], object]) -> None:
        # A job each, so that a quick second change does not silence the first one's failure.
        job = Job(self)
        job.failed.connect(self.failed)
        job.done.connect(self.changed)
        job.done.connect(job.deleteLater)
        job.start(lambda _: change())
