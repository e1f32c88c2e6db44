"""The evidence beside a review, in the sentences that a story would print. The editor chooses and orders it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from app.ui.review.outside import AttachDialog, OutsideActions, describe
from app.ui.shell.window import Shell
from app.ui.theme.tokens import GAP, TIGHT
from app.ui.widgets.buttons import Button, Link
from app.ui.widgets.jobs import GradualBuild, Job
from app.ui.widgets.layout import STRETCH, Flow, Part, add, boxed, column, row
from app.ui.widgets.page import Pane, scroll_into_view
from app.ui.widgets.surfaces import Card, Chip
from app.ui.widgets.text import Text, shortened
from receipts_core.record.senate import wire
from receipts_core.review.editor.outside import OutsideEvidence
from receipts_core.review.editor.rating import Rating
from receipts_core.review.editor.saved_additions import outside_evidence
from receipts_core.review.export.page import site_of
from receipts_core.review.export.story import chosen_evidence
from receipts_core.review.report import Narrative, StoryAct

_LONGEST_DETAIL = 700


class EvidenceLine(Card):
    def __init__(self, name: str, chip: Chip, move: Callable[[int], None], *parts: Part) -> None:
        self.in_story = QCheckBox("In the story")
        self.in_story.setAccessibleName(f"In the story: {name}")
        arrows = [Button("", partial(move, by), "tiny", sign) for by, sign in ((-1, "up"), (1, "down"))]
        for arrow, way in zip(arrows, ("earlier", "later"), strict=True):
            arrow.setAccessibleName(f"Move {way}: {name}")
        super().__init__(row(self.in_story, STRETCH, chip, *arrows, gap=TIGHT), *parts, gap=TIGHT + 2, margin=GAP + 2)


class StoryEvidence(QWidget):
    changed = Signal()

    def __init__(
        self, shell: Shell, run_id: Callable[[], str], more: Callable[[str], list[QWidget]] | None = None
    ) -> None:
        """`more` gives the desk's own buttons for an act."""
        super().__init__()
        self._shell, self._run_id, self._more = shell, run_id, more
        self._narrative: Narrative | None = None
        self._last: Rating | None = None
        self.outside: Sequence[OutsideEvidence] = ()
        self._order: list[str] = []
        self._in_story: set[str] = set()
        self.lines: dict[str, EvidenceLine] = {}
        self.is_edited = False
        self._pane, self._job, self._list = Pane(), Job(self), column()
        self._pane.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        attach = Button("Add outside evidence…", lambda: AttachDialog(shell, run_id()).open(), "link", "plus")
        self.setLayout(column(row(Text("The evidence", "caption", wrap=False), STRETCH, attach), self._pane, gap=TIGHT))
        shell.runs_changed.connect(self._reload_outside)

    def show_story(self, narrative: Narrative, outside: Sequence[OutsideEvidence], last: Rating | None) -> None:
        """List the acts and the outside evidence, keeping any choice and order that the editor has made here."""
        offered = [*(act.ref for act in narrative.acts), *(each.run_id for each in outside if not each.is_reply)]
        chosen = [each.ref for each in chosen_evidence(narrative, outside, last)]
        if self.is_edited:
            chosen = [*(self.refs or ()), *(ref for ref in chosen if ref not in self._order)]
        self._narrative, self.outside, self._last = narrative, outside, last
        self._in_story = set(chosen)
        self._order = [ref for ref in dict.fromkeys([*chosen, *offered]) if ref in offered]
        self.lines, self._list = {}, column(gap=GAP)
        sheet = boxed(column(self._list, STRETCH))
        self._pane.set_content(sheet)
        self.building = GradualBuild(sheet, self._build(narrative))

    @property
    def in_story(self) -> list[str]:
        return [ref for ref in self._order if ref in self._in_story]

    @property
    def refs(self) -> list[str] | None:
        """The items chosen for the story, in order. None if the editor has not chosen, which leaves it to the rules."""
        return self.in_story if self.is_edited or (self._last and self._last.evidence is not None) else None

    def _reload_outside(self) -> None:
        def show(outside: list[OutsideEvidence]) -> None:
            if self._narrative and outside != list(self.outside):
                self.show_story(self._narrative, outside, self._last)

        run_id = self._run_id()
        self._job.start(lambda _: outside_evidence(self._shell.workspace.database, run_id), show)

    def _build(self, narrative: Narrative) -> Iterator[None]:
        everything: list[StoryAct | OutsideEvidence] = [*narrative.acts, *self.outside]
        offered = {each.ref: each for each in everything}
        for ref in list(self._order):
            each = offered[ref]
            line = (
                self._act(each, wire.later_mention(narrative.senator))
                if isinstance(each, StoryAct)
                else self._link(each)
            )
            line.in_story.setChecked(ref in self._in_story)
            line.in_story.toggled.connect(partial(self._on_toggled, ref))
            self._list.addWidget(self.lines.setdefault(ref, line))
            yield
        for reply in (each for each in self.outside if each.is_reply):
            add(self._list, Card(*describe(reply), OutsideActions(self._shell, reply), gap=TIGHT + 2, margin=GAP + 2))
        if not self._order:
            add(self._list, Text("No vote or bill was found. Add what you have from elsewhere.", "muted"))

    def _act(self, act: StoryAct, who: str) -> EvidenceLine:
        sentence = wire.sentence(who, act.clause)
        detail = "".join(span.text + (f" [{span.label}]" if span.label else "") for span in act.detail).strip()
        citations = dict.fromkeys([*act.citations, *(each for span in act.detail for each in span.citations)])
        links = [Link(site_of(each.url), each.url) for each in citations if each.url]
        return EvidenceLine(
            sentence,
            Chip(act.label, "accent" if act.counts else "neutral"),
            partial(self._move, act.ref),
            Text(sentence, "note"),
            Text(shortened(detail, _LONGEST_DETAIL), "small") if detail else None,
            Flow(*links, *(self._more(act.ref) if self._more else ()), gap=GAP),
        )

    def _link(self, evidence: OutsideEvidence) -> EvidenceLine:
        move, actions = partial(self._move, evidence.ref), OutsideActions(self._shell, evidence)
        return EvidenceLine(evidence.title, Chip("Outside evidence"), move, *describe(evidence), actions)

    def _on_toggled(self, ref: str, in_story: bool) -> None:
        (self._in_story.add if in_story else self._in_story.discard)(ref)
        self._on_edited()

    def _move(self, ref: str, by: int) -> None:
        self.building.finish()
        place = min(max(0, self._order.index(ref) + by), len(self._order) - 1)
        self._order.remove(ref)
        self._order.insert(place, ref)
        self._list.removeWidget(self.lines[ref])
        self._list.insertWidget(place, self.lines[ref])
        scroll_into_view(self.lines[ref])
        self._on_edited()

    def _on_edited(self) -> None:
        self.is_edited = True
        self.changed.emit()
