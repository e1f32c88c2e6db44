"""Getting a story out of the window: files, the clipboard, the image card and the request for comment."""

from functools import partial
from pathlib import Path
from urllib.parse import quote, urlencode

from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QGuiApplication, QImage, QPixmap
from PySide6.QtWidgets import QLabel

from app.ui.shell.dialog import Dialog
from app.ui.shell.window import Shell
from app.ui.theme.current import scaled
from app.ui.widgets.buttons import Button
from app.ui.widgets.files import choose_destination
from app.ui.widgets.inputs import text_box
from app.ui.widgets.jobs import Job
from app.ui.widgets.layout import STRETCH, add, field
from app.ui.widgets.text import Text
from receipts_core.disk.outputs import Written
from receipts_core.review.export.formats import IMAGE_CARD, file_name
from receipts_core.review.export.story import Story
from receipts_core.workspace.saved import reviews
from receipts_core.workspace.workspace import Workspace

_PREVIEW_WIDTH = 640


def _job(shell: Shell) -> Job:
    """A job owned by the window, so that an export finishes even if the user leaves the screen."""
    job = Job(shell)
    job.failed.connect(shell.toast)
    for ended in (job.done, job.failed):
        ended.connect(job.deleteLater)
    return job


def export(shell: Shell, workspace: Workspace, run_id: str, path: Path, *, appendix: bool = False) -> None:
    def saved(written: Written) -> None:
        shell.toast(written.saved, "Show the folder", partial(_show_folder, path))

    _job(shell).start(lambda _: reviews.export_run(workspace, run_id, path, appendix=appendix), saved)


def _show_folder(path: Path) -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(str(path.absolute().parent)))


def choose_export(shell: Shell, workspace: Workspace, run_id: str, suffix: str, *, appendix: bool = False) -> None:
    def ask(name: str) -> None:
        choose_destination(shell, "Export", name, partial(export, shell, workspace, run_id, appendix=appendix))

    _job(shell).start(lambda _: file_name(workspace.runs.trace(run_id).opening, suffix), ask)


def copy_story(shell: Shell, workspace: Workspace, run_id: str, *, appendix: bool = False) -> None:
    """Copy the story as text and as HTML, so that it keeps its headings and links when pasted into an editor."""

    def render() -> tuple[str, str]:
        from receipts_core.review.export.html import as_article
        from receipts_core.review.export.text import as_text

        story = reviews.story_of(workspace, run_id, appendix=appendix)
        return as_text(story), str(as_article(story))

    def copy(forms: tuple[str, str]) -> None:
        data = QMimeData()
        data.setText(forms[0])
        data.setHtml(forms[1])
        QGuiApplication.clipboard().setMimeData(data)
        shell.toast("Copied, with its sources.")

    _job(shell).start(lambda _: render(), copy)


def _draw(story: Story) -> tuple[bytes, str]:
    from receipts_core.review.export.card import alt_text, as_png

    return as_png(story), alt_text(story)


class CardDialog(Dialog):
    def __init__(self, shell: Shell, workspace: Workspace, run_id: str) -> None:
        super().__init__(shell, "Image card", 700, 660)
        self._image, self._preview, self._done = QImage(), QLabel(), Text("", "small")
        self.alt_text = text_box(height=140)
        self.alt_text.setReadOnly(True)
        hint = "Paste it into the post's description of the image, for people who cannot see it."
        add(self.body, self._preview, field("Alt text", self.alt_text, hint), STRETCH)
        self._body_width = min(scaled(_PREVIEW_WIDTH), self.width() - scaled(60))
        add(self.footer, self._done, Button("Close", self.reject, "quiet"))
        add(self.footer, Button("Copy alt text", self._copy_alt_text), Button("Copy image", self._copy_image))
        add(self.footer, Button("Save image…", partial(choose_export, shell, workspace, run_id, IMAGE_CARD), "primary"))
        self.job.start(lambda _: _draw(reviews.story_of(workspace, run_id)), self._on_drawn)

    def _on_drawn(self, drawn: tuple[bytes, str]) -> None:
        self._image, ratio = QImage.fromData(drawn[0]), self.devicePixelRatio()
        smooth = Qt.TransformationMode.SmoothTransformation
        preview = QPixmap.fromImage(self._image.scaledToWidth(round(self._body_width * ratio), smooth))
        preview.setDevicePixelRatio(ratio)
        self._preview.setPixmap(preview)
        self._preview.setAccessibleName(drawn[1])
        self.alt_text.setPlainText(drawn[1])

    def _copy_alt_text(self) -> None:
        QGuiApplication.clipboard().setText(self.alt_text.toPlainText())
        self._done.setText("The alt text is copied.")

    def _copy_image(self) -> None:
        QGuiApplication.clipboard().setImage(self._image)
        self._done.setText("The image is copied.")


class RequestDialog(Dialog):
    def __init__(self, shell: Shell, letter: str) -> None:
        super().__init__(shell, "Request for comment", 760, 620)
        self.letter, self._done = text_box(), Text("Receipts sends nothing. Fill in the deadline.", "small")
        self.letter.setPlainText(letter)
        add(self.body, field("A draft, which lists the acts that are in the story", self.letter))
        add(self.footer, self._done, Button("Close", self.reject, "quiet"))
        add(self.footer, Button("Open in email", self._email), Button("Copy", self._copy, "primary"))

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.letter.toPlainText())
        self._done.setText("Copied.")

    def _email(self) -> None:
        letter = self.letter.toPlainText()
        first, _, rest = letter.partition("\n")
        subject, body = (first.removeprefix("Subject: "), rest) if first.startswith("Subject: ") else ("", letter)
        fields = urlencode({"subject": subject, "body": body.strip().replace("\n", "\r\n")}, quote_via=quote)
        if not QDesktopServices.openUrl(QUrl.fromEncoded(f"mailto:?{fields}".encode())):
            self._done.setText("No mail program answered; copy the letter instead.")
