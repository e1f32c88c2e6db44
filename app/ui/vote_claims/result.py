"""The answer to a claim: one sentence, how the claim was understood, the roll calls, and then the context."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from app.ui.results.ask import Ask
from app.ui.results.base_desk import desk_of
from app.ui.results.frame import Answer, ResultView
from app.ui.results.run import Run
from app.ui.shell.window import Shell
from app.ui.theme.tokens import GAP, TIGHT, Tone
from app.ui.vote_claims.cards import TextCard
from app.ui.vote_claims.fields import FieldsForm
from app.ui.vote_claims.figures import figures_card
from app.ui.widgets.buttons import Button
from app.ui.widgets.jobs import GradualBuild
from app.ui.widgets.layout import Flow, add, boxed, column
from app.ui.widgets.page import scroll_into_view
from app.ui.widgets.section import Section
from app.ui.widgets.surfaces import Card, Notice
from app.ui.widgets.text import Text
from receipts_core.text.phrases import counted
from receipts_core.vote_claims import wording
from receipts_core.vote_claims.claim import Fields
from receipts_core.vote_claims.evidence import Exhibit
from receipts_core.vote_claims.result import Finding, Total, VoteClaimResult

TONES: dict[Finding | None, Tone] = {
    "accurate": "good",
    "needs_context": "caution",
    "inaccurate": "bad",
    "cannot_tell": "neutral",
    None: "caution",
}
_OPEN_CARDS, _MOST_CARDS, _MOST_CHOICES = 3, 40, 12


class VoteClaimResultView(ResultView):
    def __init__(self, shell: Shell, run: Run) -> None:
        super().__init__(shell, run)
        self.result = result = VoteClaimResult.model_validate(run.ending.result)
        self._asked = Ask.of(run.opening)
        self._cards: dict[str, TextCard] = {}
        names = result.senators[:_MOST_CHOICES] if self.is_own else ()
        picks = [
            Button(
                name, partial(self._check, result.understood.model_copy(update={"senator": name}), self._asked.speaker)
            )
            for name in names
        ]
        why = [Text(wording.REASONS[reason], "muted") for reason in result.reasons[:1] if reason != "other"]
        answer = Answer(
            run,
            TONES[result.finding],
            *why,
            Notice(wording.UNREVIEWED, "caution") if run.ending.awaits_review else None,
            Flow(*picks) if picks else None,
            None if result.error else self._understood(),
            self.next_step_buttons(),
        )
        add(self.body, answer)
        self.building = GradualBuild(self, (add(self.body, part) for part in self._parts()))

    def _understood(self) -> QWidget:
        fields = self.result.understood
        title = f"Understood as: {wording.understood(fields)}" if fields.kind else "Enter the claim yourself"
        if not self.is_own:
            return Text(title if fields.kind else "", "small")

        def build() -> FieldsForm:
            self.fields = FieldsForm(self.run.workspace, fields, self._asked.speaker)
            self.fields.submitted.connect(self._check)
            return self.fields

        self.correcting = Section(
            "Correct how it was understood", build, opened=self.result.state in ("not_a_claim", "no_senator", "unclear")
        )
        return boxed(column(Text(title, "small") if fields.kind else None, self.correcting, gap=TIGHT))

    def _check(self, fields: Fields, speaker: str) -> None:
        ask = self._asked.with_fields(fields, speaker)
        desk_of(self.shell, self.run).check(ask)

    def _parts(self) -> Iterator[QWidget | None]:
        result = self.result
        # The context says why there is no finding, so it then follows the answer directly.
        unsettled = result.finding == "cannot_tell" and bool(result.context)
        yield self._context() if unsettled else None
        yield figures_card(result, self.show_rollcalls)
        relied_on = [each for each in result.texts if each.match.counts]
        close = [each for each in result.texts if not each.match.counts]
        shown = relied_on[:_OPEN_CARDS] or close[:_OPEN_CARDS]
        yield from map(self._card, shown)
        for title, texts in (("counted", relied_on), ("close, and not counted", close)):
            if rest := [each for each in texts if each not in shown][:_MOST_CARDS]:
                yield Section(f"{counted(len(rest), 'more text')} {title}", partial(self._folded, rest))
        yield None if unsettled else self._context()
        yield boxed(self.folded_sections())

    def _context(self) -> Card | None:
        result = self.result
        if not result.coverage:
            return None
        return Card(Text("Context", "heading"), *map(Text, result.context), Text(result.coverage, "muted"))

    def _card(self, exhibit: Exhibit) -> TextCard:
        resting = [each.id for each in self.result.rollcalls]
        card = self._cards[exhibit.text.ref] = TextCard(exhibit, resting, self.card_actions(exhibit.text.ref))
        return card

    def _folded(self, exhibits: Sequence[Exhibit]) -> QWidget:
        holder = boxed(cards := column(gap=GAP))
        GradualBuild(holder, (add(cards, self._card(each)) for each in exhibits))
        return holder

    def show_rollcalls(self, total: Total) -> None:
        from app.ui.vote_claims.rollcalls import RollCallList

        RollCallList(self.shell, self.run, total).open()

    def show_ref(self, ref: str) -> None:
        self.building.finish()
        if card := self._cards.get(ref):
            scroll_into_view(card)
