"""The roll calls behind one figure, which can be saved as a sheet."""

from pathlib import Path

from app.ui.record.pages import open_destination
from app.ui.results.run import Run
from app.ui.shell.dialog import Dialog
from app.ui.shell.window import Shell
from app.ui.widgets.buttons import Button
from app.ui.widgets.files import choose_destination
from app.ui.widgets.grid import Cell, Destination, Grid, Line
from app.ui.widgets.layout import STRETCH, add
from app.ui.widgets.short_names import senate_term, short_result, short_title
from app.ui.widgets.text import Text
from receipts_core.text.phrases import counted
from receipts_core.vote_claims.listing import RollCallRow
from receipts_core.vote_claims.result import Total
from receipts_core.workspace.checks.vote_claim_sheets import rollcalls_behind, save_rollcalls

_COLUMNS = {"Roll call": 95, "Date": 125, "Subject": 0, "Vote on": 165, "Position": 105, "Result": 235}


def _cells(row: RollCallRow) -> tuple[Cell, ...]:
    if row.date is None:
        # Numbers start again each year, so without a date only the whole id identifies it.
        return None, None, f"Roll call {row.id}", "", row.position, ""
    number, result = int(row.id.rpartition("-")[2]), short_result(row.result.partition(" (")[0])
    return number, row.date, short_title(row.subject), senate_term(row.question), row.position, result


class RollCallList(Dialog):
    def __init__(self, shell: Shell, run: Run, total: Total) -> None:
        super().__init__(shell, f"{total.label}: {counted(len(total.rollcalls), 'roll call')}", 1140, 540)
        self._run, self._total = run, total
        self.grid, self._note = Grid(total.label, _COLUMNS, self._go, most=11), Text("", "muted")
        add(self.body, self.grid, self._note, STRETCH)
        add(
            self.footer,
            Button("Save as a sheet…", self._choose, icon="table"),
            STRETCH,
            Button("Close", self.reject, "quiet"),
        )
        self.job.start(lambda _: rollcalls_behind(run.workspace, run.id, total), self._show)

    def _show(self, rows: list[RollCallRow]) -> None:
        # A demonstration's roll calls are not in the record that the Record screen shows.
        own = self._run.workspace is self.workspace
        self.grid.show_lines(
            [Line(_cells(row), Destination("vote", row.id) if own and row.date else None) for row in rows]
        )
        missing = sum(row.date is None for row in rows)
        self._note.say(f"The loaded record has no details of {counted(missing, 'roll call')}." if missing else "")

    def _go(self, place: Destination) -> None:
        self.accept()
        open_destination(self.shell, place)

    def _choose(self) -> None:
        choose_destination(self, "Save the roll calls", "roll calls.xlsx", self.save)

    def save(self, path: Path) -> None:
        run, totals = self._run, [self._total]
        self.job.start(
            lambda _: save_rollcalls(run.workspace, run.id, path, totals), lambda done: self._note.say(done.saved)
        )
