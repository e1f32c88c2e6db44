"""A log check's result: the answer, with the log under it."""

from PySide6.QtWidgets import QWidget

from app.ui.logs.log_view import Listing, LogView
from app.ui.results.frame import Answer, ResultView
from app.ui.results.run import Run
from app.ui.shell.window import Shell
from app.ui.theme.tokens import TIGHT, Tone
from app.ui.widgets.buttons import Button
from app.ui.widgets.jobs import Job
from app.ui.widgets.layout import Flow, add, boxed, column
from app.ui.widgets.section import Section
from app.ui.widgets.states import JobProgress, Problem
from app.ui.widgets.surfaces import Card, Notice
from app.ui.widgets.text import MarkedQuote, Text, shortened
from receipts_core.logs.excerpt import Excerpt
from receipts_core.logs.pipeline import ANSWER
from receipts_core.logs.result import LogResult, Status
from receipts_core.logs.self_test import PlantedFault, self_test
from receipts_core.trace.events import SourceKept
from receipts_core.workspace.checks.logs import stored_record

_TONES: dict[Status | None, Tone] = {"done": "good", "failed": "bad", "not_shown": "neutral", None: "caution"}
_LONGEST_QUOTE = 400


def _quoted(label: str, words: str) -> QWidget:
    words = shortened(words.strip(), _LONGEST_QUOTE)
    return boxed(column(Text(label, "small"), MarkedQuote(words, words, role="log_line"), gap=TIGHT))


class LogResultView(ResultView):
    def __init__(self, shell: Shell, run: Run) -> None:
        super().__init__(shell, run)
        self.result = result = LogResult.model_validate(run.ending.result)
        kept = next(run.of(SourceKept), None)
        if result.status is None or kept is None:
            add(self.body, Answer(run, "caution", self.next_step_buttons()), self.folded_sections())
            return
        excerpt = Excerpt.model_validate(kept.content)
        cited = excerpt.at(result.row) if result.line else None
        cause = result.cause if result.cause_row != result.row else None
        answer = Answer(
            run,
            _TONES[result.status],
            _quoted(f"Line {result.line}, in step {result.step}: {result.command}", cited.plain) if cited else None,
            _quoted(f"The likely cause, at line {result.cause_line}", cause) if cause else None,
            Notice(result.disagreement, "caution") if result.disagreement else None,
            Text(result.coverage, "muted"),
            self.next_step_buttons(),
        )
        marks = {result.row: "receipt" if cited else "see"} | ({result.cause_row: "cause"} if cause else {})
        self.log = LogView({row: word for row, word in marks.items() if row})
        self.log.show_listing(Listing.of_excerpt(excerpt))
        self.provenance = Text(f"SHA-256 {result.fingerprint}", "small")
        links = Flow(
            Button("Go to the line", lambda: self.log.go_to(result.row), "link") if result.row else None,
            Button("Go to the cause", lambda: self.log.go_to(result.cause_row), "link") if cause else None,
            *self.card_actions(ANSWER),
        )
        self_test = (
            Section("Self-test: would a planted failure be caught?", self._self_test)
            if result.status == "done"
            else None
        )
        add(
            self.body, answer, column(self.log, links, self.provenance), self._claims(), self.folded_sections(self_test)
        )

        self._loading = Job(self)
        self._loading.failed.connect(self._on_record_missing)
        self._loading.start(lambda _: Listing.of_record(stored_record(run.workspace, run.opening)), self._on_record)

    def _on_record(self, listing: Listing) -> None:
        self.log.show_listing(listing)
        self.provenance.setText(f"The stored log matches its SHA-256, {self.result.fingerprint}.")

    def _on_record_missing(self, why: str) -> None:
        self.provenance.setText(f"Only the lines kept with this run are shown. {why} SHA-256 {self.result.fingerprint}")

    def _claims(self) -> Card | None:
        said = [Text(f"“{claim.text}” (line {claim.line})") for claim in self.result.claims]
        note = Text("Kept apart from the evidence. It decides nothing.", "small")
        return Card(Text("What was claimed", "heading"), *said, note) if said else None

    def _self_test(self) -> QWidget:
        job, problem, run = Job(self), Problem(), self.run
        about = Text("Faults are planted in a copy of the log, which is then checked again offline.", "muted")
        lines = column(about, JobProgress(job, "Planting faults…"), problem)

        def show(faults: list[PlantedFault]) -> None:
            add(lines, *(Text(plant.sentence, tone=None if plant.moved else "bad") for plant in faults))

        job.failed.connect(problem.say)
        holder = boxed(lines)
        job.start(lambda _: self_test(stored_record(run.workspace, run.opening), run.opening.question), show)
        return holder
