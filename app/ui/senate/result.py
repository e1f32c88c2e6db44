"""The whole Senate's result: the sentence, the chart with its legend, and the table."""

import asyncio
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import cast

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QLineEdit

from app.ui.promise.answer import caveats_and_coverage, other_promises
from app.ui.results.ask import Ask
from app.ui.results.base_desk import desk_of
from app.ui.results.frame import Answer, ResultView
from app.ui.results.run import Run
from app.ui.senate.chart import Chart, Mark
from app.ui.shell.window import Shell
from app.ui.theme.current import scaled
from app.ui.theme.tokens import ROOM, TIGHT, Tone
from app.ui.widgets.buttons import Button
from app.ui.widgets.files import choose_destination
from app.ui.widgets.grid import Destination, Grid, Line
from app.ui.widgets.jobs import GradualBuild, Job
from app.ui.widgets.layout import STRETCH, Part, add, clear, column, row
from app.ui.widgets.states import Problem
from app.ui.widgets.surfaces import divider
from app.ui.widgets.text import Text
from receipts_core.disk.outputs import write_output
from receipts_core.promise.whole_senate.names import bills_rested_on
from receipts_core.promise.whole_senate.result import SIDES, Seat, SenateResult, Side
from receipts_core.record.senate.states import state_name
from receipts_core.trace.events import SourceKept
from receipts_core.workspace.checks.whole_senate import open_seat, write_seats

_COLUMNS = {"Senator": 200, "Party": 115, "State": 135, "Acts": 130, "Rests on": 0}
_HINT = (
    "Point at a seat, or reach the chart with Tab and move with the arrow keys. A click or Return opens its receipt."
)


def _legend_line(side: Side, seats: Sequence[Seat]) -> Part:
    parties = Counter(seat.senator.party for seat in seats if seat.side == side)
    by_party = ", ".join(f"{party} {count}" for party, count in parties.most_common())
    mark = Mark(side)
    words = column(Text(f"{SIDES[side]}: {parties.total()}", "strong"), Text(by_party or "Nobody", "small"), gap=0)
    line = row(mark, words)
    line.setAlignment(mark, Qt.AlignmentFlag.AlignTop)
    return line


class _Name(str):
    """A senator's name that sorts by `place`, which follows the surname."""

    place: int

    def __lt__(self, other: str) -> bool:
        return self.place < cast("_Name", other).place


def _table_line(place: int, seat: Seat, bill: str | None) -> Line:
    senator = seat.senator
    name = _Name(senator.name + ("" if seat.sitting else " (former)"))
    name.place = place
    return Line(
        (
            name,
            senator.party,
            state_name(senator.state),
            SIDES[seat.side],
            bill or f"Nothing that decides: {seat.label.lower()}",
        ),
        Destination("senator", senator.bioguide),
    )


class SenateResultView(ResultView):
    def __init__(self, shell: Shell, run: Run) -> None:
        super().__init__(shell, run)
        self.result = result = SenateResult.model_validate(run.ending.result)
        self.problem, self._job = Problem(), Job(self)
        self._job.failed.connect(self.problem.say)
        tone: Tone = "accent" if result.seats else "caution" if result.error else "neutral"
        self.answer = Answer(run, tone, icon="senate" if result.seats else None)
        self.body.addWidget(self.answer)
        self.building = GradualBuild(self, self._build())

    def _build(self) -> Iterator[None]:
        result, ask = self.result, Ask.of(self.run.opening)
        if result.seats:
            self._add_chamber()
            yield
        add(self.answer.body, divider(), caveats_and_coverage(result), self.next_step_buttons())
        self.body.addLayout(column(*other_promises(result, ask, self._check)))
        yield
        if result.seats:
            self._add_table()
        self.body.addLayout(self.folded_sections())

    def _add_chamber(self) -> None:
        self.chart = Chart(self.result.seats, self._point_at, lambda seat: self.open(seat.senator.bioguide))
        self._legend, self.pointed = column(), Text(_HINT, "muted")
        # Room for two lines, so that the page does not jump as the pointer moves.
        self.pointed.setMinimumHeight(scaled(42))
        self.pointed.setAlignment(Qt.AlignmentFlag.AlignTop)
        former = sum(not seat.sitting for seat in self.result.seats)
        self.former = QCheckBox(f"Include former senators ({former})")
        chamber = row(gap=2 * ROOM)
        chamber.addWidget(self.chart, 3)
        chamber.addLayout(column(STRETCH, self._legend, self.former, STRETCH), 2)
        add(self.answer.body, chamber, self.pointed, self.problem)
        self.former.setVisible(former > 0)
        self.former.toggled.connect(self.chart.show_former)
        self.former.toggled.connect(self._fill_legend)
        self._fill_legend()

    def _add_table(self) -> None:
        self._bills = bills_rested_on(self.result, self.run.of(SourceKept))
        self.search = QLineEdit(placeholderText="Name, party or state", clearButtonEnabled=True)
        self.search.setAccessibleName("Find a senator")
        self.search.setFixedWidth(scaled(200))
        self.table = Grid("Every senator", _COLUMNS, lambda place: self.open(place.id), most=12)
        name = f"senate-{self.run.id}.xlsx"
        save = Button("Save as a sheet…", partial(choose_destination, self, "Save", name, self.save), icon="table")
        add(
            self.body,
            column(
                row(Text("Every senator", "heading", wrap=False), STRETCH, self.search, save), self.table, gap=2 * TIGHT
            ),
        )
        self.search.textChanged.connect(self._fill_table)
        self.former.toggled.connect(self._fill_table)
        self._fill_table()

    @property
    def _shown(self) -> list[Seat]:
        return [seat for seat in self.result.seats if seat.sitting or self.former.isChecked()]

    def _fill_legend(self) -> None:
        clear(self._legend)
        add(self._legend, *(_legend_line(side, self._shown) for side in ("for", "against", "both", "none")))

    def _fill_table(self) -> None:
        wanted = self.search.text().casefold().split()
        # Whoever is asked for by name is found, sitting or not.
        seats = self.result.seats if wanted else self._shown
        lines = [_table_line(place, seat, self._bills.get(seat.senator.bioguide)) for place, seat in enumerate(seats)]
        self.table.show_lines([line for line in lines if all(w in str(line.cells[:3]).casefold() for w in wanted)])

    def _point_at(self, seat: Seat) -> None:
        senator = seat.senator
        self.pointed.setText(f"{senator.name} ({senator.party}, {state_name(senator.state)}). {seat.headline}")

    def open(self, bioguide: str) -> None:
        def opened(seat_id: str) -> None:
            self.shell.runs_changed.emit()
            self.shell.open_run(seat_id)

        # A double click must not save the seat twice at once.
        if not self._job.busy:
            self._job.start(lambda _: asyncio.run(open_seat(self.run.workspace, self.run.id, bioguide)), opened)

    def save(self, path: Path) -> None:
        write = partial(write_seats, result=self.result, kept=self.run.of(SourceKept))
        self._job.start(
            lambda _: write_output(self.shell.workspace.home, path, write),
            lambda written: self.shell.toast(written.saved),
        )

    def _check(self, ask: Ask) -> None:
        desk_of(self.shell, self.run).check(ask)
