"""A notice of who signed a run, with a button to mark their key as known."""

from PySide6.QtWidgets import QWidget

from app.ui.shell.dialog import confirm
from app.ui.shell.window import Shell
from app.ui.theme.tokens import Tone
from app.ui.widgets.buttons import Button
from app.ui.widgets.jobs import Job
from app.ui.widgets.layout import STRETCH, add, clear, column, row
from app.ui.widgets.surfaces import Notice
from receipts_core.review.verifying.signed_by import SignedBy
from receipts_core.store.known_signers import KnownSigners
from receipts_core.workspace.saved.signatures import signed_by

_ASK = (
    "Ask {name} for their key's fingerprint, in person or by phone. They will find it under Verify on anything that"
    " they have signed.\n\nIs it {fingerprint}?"
)


class SignerNotice(QWidget):
    def __init__(self, shell: Shell, signer: SignedBy) -> None:
        super().__init__()
        self._shell, self._job, self._body = shell, Job(self), column()
        self._job.failed.connect(shell.toast)
        self.setLayout(self._body)
        self._show(signer)

    def _show(self, signer: SignedBy) -> None:
        self._signer = signer
        tone: Tone = "bad" if signer.is_warning else "good" if signer.status == "known" else "neutral"
        if signer.status == "known":
            change = Button("Forget this key", lambda: self._mark(known=False), "link")
        else:
            change = Button("Mark this key as known…", self._ask, "link")
        clear(self._body)
        add(self._body, Notice(signer.sentence, tone, row(change, STRETCH) if signer.signature else None))

    def _ask(self) -> None:
        question = _ASK.format(name=self._signer.name, fingerprint=self._signer.fingerprint)
        confirm(self, question, "It matches", lambda: self._mark(known=True))

    def _mark(self, *, known: bool) -> None:
        workspace, signer = self._shell.workspace, self._signer

        def mark() -> SignedBy:
            keys = KnownSigners(workspace.database)
            if signer.key and known:
                keys.add(signer.name, signer.key)
            elif signer.key:
                keys.forget(signer.key)
            return signed_by(workspace, signer.name, signer.signature)

        self._job.start(lambda _: mark(), self._show)
