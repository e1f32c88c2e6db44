"""What verification found, with a way to each step that fails."""

from collections.abc import Callable, Sequence
from functools import partial

from app.ui.review.signers import SignerNotice
from app.ui.shell.dialog import Dialog
from app.ui.shell.window import Shell
from app.ui.stepper.screen import step_through
from app.ui.theme.tokens import TIGHT, Tone
from app.ui.widgets.buttons import Button
from app.ui.widgets.layout import STRETCH, add, column, row
from app.ui.widgets.surfaces import Card, Notice
from app.ui.widgets.text import Text
from receipts_core.review.verifying.verification import LIMITS, Verification
from receipts_core.trace.chain import Trace

_MOST_FINDINGS = 12


class VerificationDialog(Dialog):
    def __init__(
        self,
        shell: Shell,
        family: Sequence[Trace],
        verification: Verification,
        title: str = "Verification",
        import_anyway: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(shell, title, 760, 560)
        if verification.passed:
            tone: Tone = "good" if verification.summary == "Verified." else "caution"
            limits = Text(LIMITS, "muted")
            add(self.body, Notice(verification.what_was_shown, tone, limits, title=verification.summary))
        else:
            add(self.body, Notice(verification.headline, "bad"))
        add(self.body, *(SignerNotice(shell, signer) for signer in verification.signers))
        for trace, run in sorted(zip(family, verification.runs, strict=True), key=lambda pair: not pair[1].findings):
            card = Card(Text(run.title, "strong"), gap=TIGHT + 2)
            for finding in run.findings[:_MOST_FINDINGS]:
                jump = Button(f"Step {finding.step}", partial(self._show, trace, finding.step), "link", "steps")
                add(card.body, row(jump, Text(finding.text, tone="bad")))
            add(card.body, column(*(Text(remark, "muted") for remark in run.notes), gap=TIGHT))
            add(self.body, card)
        add(self.body, STRETCH)
        if import_anyway:
            anyway = Button("Import anyway, marked as not verified", import_anyway, "danger")
            anyway.clicked.connect(self.accept)
            add(self.footer, anyway)
        add(self.footer, STRETCH, Button("Close", self.accept))
        self.pane.setFocus()

    def _show(self, trace: Trace, step: int) -> None:
        self.accept()
        step_through(self.shell, trace, step)
