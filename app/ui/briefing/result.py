"""A checked report, with each claim marked beside its source; or one checked claim."""

from functools import partial

from PySide6.QtWidgets import QWidget

from app.ui.briefing.claim_parts import one_line, quote_widgets, reviewer_notes, rule_outcomes, working_and_parts
from app.ui.briefing.marked_report import MarkedReport
from app.ui.briefing.styles import VERDICT_STYLES
from app.ui.results.frame import Answer, ResultView
from app.ui.results.run import Run
from app.ui.shell.window import Shell
from app.ui.theme.current import scaled
from app.ui.theme.tokens import GAP, MARGIN, TIGHT
from app.ui.widgets.buttons import Button
from app.ui.widgets.layout import STRETCH, Flow, SideBySide, add, boxed, column, row
from app.ui.widgets.page import Pane, scroll_into_view
from app.ui.widgets.section import Section
from app.ui.widgets.surfaces import Badge, Card, divider
from app.ui.widgets.text import Text, announce, shortened
from receipts_core.briefing.referee.ruling import Verdict
from receipts_core.briefing.result import VERDICTS, BriefingResult, ClaimResult, claims_in, read_result

# The two panes and the buttons above them fit a 720-pixel window.
_PANE_HEIGHT = 520
_ROOM_FOR_TWO_PANES = 680


class BriefingResultView(ResultView):
    def __init__(self, shell: Shell, run: Run) -> None:
        super().__init__(shell, run)
        result = read_result(run.ending.result)
        self._claims, self._sources = claims_in(result), result.sources
        self.current: ClaimResult | None = None
        self.report: MarkedReport | None = None
        unchecked = []
        if isinstance(result, BriefingResult):
            self._add_briefing(result)
            unchecked = [(one_line(sentence.text), sentence.reason) for sentence in result.not_checked]
        elif result.verdict:
            self._add_claim(result)
        else:
            add(self.body, Answer(run, "caution", self.next_step_buttons()))
        used = [(source.title, f"{source.origin}\nSHA-256 {source.fingerprint}".strip()) for source in result.sources]
        unused = [(skipped.title, f"Not used. {skipped.reason}") for skipped in result.skipped_sources]
        add(self.body, self.folded_sections(_listing("Not checked", unchecked), _listing("Sources", unused + used)))

    def show_ref(self, ref: str) -> None:
        if self.report and any(claim.ref == ref for claim in self._claims):
            self._choose(ref)
            scroll_into_view(self.report)

    def _add_claim(self, claim: ClaimResult) -> None:
        tone, icon, _ = VERDICT_STYLES[claim.verdict]
        answer = Answer(
            self.run,
            tone,
            Text(f"“{claim.text}”", "quote"),
            Text(claim.coverage, "muted"),
            self.next_step_buttons(),
            icon=icon,
        )
        actions = Flow(*self.card_actions(claim.ref))
        add(
            self.body,
            answer,
            Card(
                *working_and_parts(claim),
                *quote_widgets(claim, self._sources),
                *reviewer_notes(claim),
                *rule_outcomes(claim),
                actions,
            ),
        )

    def _add_briefing(self, result: BriefingResult) -> None:
        present = [verdict for verdict in VERDICT_STYLES if verdict and result.counts[verdict]]
        tone = VERDICT_STYLES[present[0] if present else "needs_check"].tone
        coverage = Text(result.coverage, "muted") if result.coverage else None
        add(self.body, Answer(self.run, "caution" if tone == "bad" else tone, coverage, self.next_step_buttons()))
        if present:
            self.report = MarkedReport(result)
            self._detail = Pane()
            self._detail.setAccessibleName("The chosen claim")
            panes = row()
            for pane in (self.report, Card(self._detail, margin=TIGHT)):
                pane.setFixedHeight(min(scaled(_PANE_HEIGHT), self.shell.height() - 2 * MARGIN))
                panes.addWidget(pane, 1)
            jumps = Flow(*(self._jump(verdict, result.counts[verdict]) for verdict in present))
            add(self.body, column(jumps, SideBySide(panes, _ROOM_FOR_TWO_PANES)))
            self.report.chosen.connect(self._choose)
            self.report.stepped.connect(self._step)
            self._next(present[0])

    def _jump(self, verdict: Verdict, count: int) -> Button:
        button = Button(
            f"{VERDICTS[verdict]} {count:,}", partial(self._next, verdict), icon=VERDICT_STYLES[verdict].icon
        )
        button.setAccessibleName(f"Next claim: {VERDICTS[verdict].lower()}")
        return button

    def _next(self, verdict: Verdict) -> None:
        after = self._claims.index(self.current) + 1 if self.current else 0
        self._choose(next(c.ref for c in self._claims[after:] + self._claims if c.verdict == verdict))

    def _step(self, by: int) -> None:
        at = self._claims.index(self.current) if self.current else 0
        self._choose(self._claims[(at + by) % len(self._claims)].ref)

    def _choose(self, ref: str) -> None:
        assert self.report
        at, claim = next((at, claim) for at, claim in enumerate(self._claims) if claim.ref == ref)
        self.current = claim
        self.report.mark(ref)
        tone, icon, _ = VERDICT_STYLES[claim.verdict]
        place = f"Claim {at + 1} of {len(self._claims):,}" + (f", page {claim.page}" if claim.page else "")
        detail = column(
            row(Badge(claim.outcome, tone, icon), STRETCH, Text(place, "small", wrap=False)),
            Text(one_line(claim.text), "strong"),
            Text(claim.reason),
            *reviewer_notes(claim),
            *working_and_parts(claim),
            *quote_widgets(claim, self._sources),
            divider(),
            *rule_outcomes(claim),
            Flow(*self.card_actions(ref)),
            STRETCH,
            margin=GAP,
        )
        self._detail.set_content(boxed(detail))
        announce(self.report, f"{claim.outcome}: {claim.text}")


def _listing(title: str, entries: list[tuple[str, str]]) -> Section | None:
    def build() -> QWidget:
        return Card(Text("\n\n".join(f"{shortened(name, 300)}\n{note}" for name, note in entries), "note"))

    return Section(f"{title} ({len(entries):,})", build) if entries else None
