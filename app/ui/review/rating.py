"""The editor's rating: giving one, and showing it above the computed answer."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from app.ui.results.run import Run
from app.ui.review.rating_form import RatingForm
from app.ui.review.story_evidence import StoryEvidence
from app.ui.shell.dialog import SignedDialog
from app.ui.shell.window import Shell
from app.ui.theme.current import scaled
from app.ui.theme.tokens import GAP, ROOM, TIGHT
from app.ui.widgets.buttons import Button
from app.ui.widgets.jobs import Job
from app.ui.widgets.layout import SideBySide, add, boxed, clear, column, row
from app.ui.widgets.section import Section
from app.ui.widgets.surfaces import Badge, Card, Notice
from app.ui.widgets.text import Text, dot_separated, shortened
from app.ui.widgets.times import when
from receipts_core.errors import InputError
from receipts_core.review.editor.rating import Rating, rating_changes, rating_refusal, tone_of
from receipts_core.review.editor.saved_additions import rating_history
from receipts_core.review.export.page import REVISED_SINCE, Page
from receipts_core.review.export.story import COMPUTED, RATED
from receipts_core.review.report import Narrative
from receipts_core.review.verifying.signed_by import SignedBy
from receipts_core.workspace.saved import editing, reviews

_ROOM_FOR_TWO_COLUMNS, _LEAST_HEIGHT, _LONGEST_SUMMARY = 700, 260, 360


class RatingDialog(SignedDialog):
    def __init__(self, shell: Shell, run_id: str) -> None:
        super().__init__(shell, run_id, "Rate it and edit the story", 1040, 660)
        self._narrative: Narrative | None = None
        self.form, self.evidence = RatingForm(), StoryEvidence(shell, lambda: run_id)
        self.evidence.setMinimumHeight(scaled(_LEAST_HEIGHT))
        self._about, self._computed, self._refusal = Text("Loading…", "muted"), Notice(""), Text("", "small", "caution")
        columns = row(column(self._computed, self.form, self._refusal), self.evidence, gap=ROOM)
        columns.setStretch(0, 1)
        columns.setStretch(1, 1)
        add(self.body, self._about, SideBySide(columns, _ROOM_FOR_TWO_COLUMNS))
        self.body.setStretch(1, 1)
        self._save = Button("Save", self._rate, "primary")
        add(self.footer, self._save)
        self.form.changed.connect(self._refresh)
        self._refresh()
        self.job.start(lambda _: self._load(), self._on_loaded)

    def _load(self) -> tuple[Page, Narrative]:
        reviews.revisable_trace(self.workspace, self.run_id)
        page = reviews.page_of(self.workspace, self.run_id)
        if page.report.narrative is None:
            raise InputError(rating_refusal("", None))
        return page, page.report.narrative

    def _on_loaded(self, loaded: tuple[Page, Narrative]) -> None:
        page, self._narrative = loaded
        self._about.setText(shortened(self._narrative.statement, 240))
        self._computed.words.setText(f"{COMPUTED}: {page.ending.outcome}. {page.ending.headline}")
        self.form.fill(self._narrative.scale, page.edit)
        self.form.suggest(self._narrative.headline)
        self.evidence.show_story(self._narrative, page.outside, page.edit)
        self._refresh()

    def _refresh(self) -> None:
        refusal = rating_refusal(self.form.words["value"], self._narrative) if self._narrative else None
        self._refusal.say(refusal or "")
        self._save.setEnabled(bool(self._narrative) and not refusal)

    def has_unsaved_work(self) -> bool:
        return self.form.is_edited or self.evidence.is_edited

    def _rate(self) -> None:
        rate = partial(editing.rate, self.workspace, self.run_id, **self.form.words, evidence=self.evidence.refs)
        self.save_addition(rate, "Saved. Earlier ratings stay in its history.")


class RatingCard(QWidget):
    """Hidden until an editor has given a rating or written a headline."""

    def __init__(self, shell: Shell, run: Run) -> None:
        super().__init__()
        self._run, self._job, self._layout = run, Job(self), column()
        self.setLayout(self._layout)
        self.hide()
        shell.runs_changed.connect(self._reload)
        self._reload()

    def _reload(self) -> None:
        workspace, run_id = self._run.workspace, self._run.id

        def read() -> Page | None:
            return reviews.page_of(workspace, run_id) if rating_history(workspace.database, run_id) else None

        self._job.start(lambda _: read(), self._show)

    def _show(self, page: Page | None) -> None:
        clear(self._layout)
        edit = page and page.edit
        if not (page and edit and (edit.is_given or edit.headline or edit.summary or rating_changes(page.ratings))):
            self.hide()
            return
        signed = page.edit_signed_by
        card = Card(
            row(Badge(edit.value, tone_of(edit.value), "person"), Text(dot_separated(RATED, edit.byline), "caption")),
            Text(edit.headline, "heading") if edit.headline else None,
            Text(shortened(edit.summary, _LONGEST_SUMMARY)) if edit.summary else None,
            Notice(REVISED_SINCE, "caution") if page.edited_earlier else None,
            Notice(signed.sentence, "bad") if signed and signed.is_warning else None,
            Section("Rating history", partial(_history, page.ratings, signed)),
            gap=GAP,
        )
        self._layout.addWidget(card)
        self.show()


def _history(ratings: Sequence[Rating], signed: SignedBy | None) -> QWidget:
    lines = [
        dot_separated(when(each.at.isoformat()), each.value, each.editor, each.headline) for each in reversed(ratings)
    ]
    signature = Text(signed.sentence, "small") if signed else None
    return boxed(column(*(Text(line, "note") for line in lines), signature, gap=TIGHT))


def rating_card(shell: Shell, run: Run) -> QWidget | None:
    return RatingCard(shell, run) if run.workspace is shell.workspace else None
