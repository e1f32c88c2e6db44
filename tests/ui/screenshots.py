"""Retakes the manual's pictures from the invented samples, following the walk in docs/start.md to its signed PDF.

xvfb-run -a -s "-screen 0 2560x2400x24" python -m tests.ui.screenshots
"""

import os
import tempfile
import time
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QAbstractButton, QFileDialog, QLineEdit

from app.ui.application import Application
from app.ui.results.ask import Ask
from app.ui.review.promise_review import PromiseReview
from app.ui.shell.toast import Toast
from app.ui.shell.window import Shell
from app.ui.theme.current import theme
from app.ui.widgets.jobs import seconds_since_work, stop_all
from receipts_core.workspace.workspace import Workspace

IMAGES = Path(__file__).resolve().parents[2] / "docs" / "images"
QUIET_SECONDS = 0.7


def settle():
    """Run the window until nothing has happened for a moment."""
    last_busy = time.monotonic()
    while time.monotonic() - last_busy < QUIET_SECONDS:
        Application.processEvents()
        Application.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if seconds_since_work() < 0.1:
            last_busy = time.monotonic()
        time.sleep(0.01)


def press(widget, opening_words):
    buttons = (button for button in widget.findChildren(QAbstractButton) if button.isVisible())
    next(each for each in buttons if (each.text() or each.accessibleName()).startswith(opening_words)).click()
    settle()


def capture(widget, name):
    settle()
    for toast in widget.findChildren(Toast):
        toast.hide()
    path = IMAGES / f"{name}.png"
    widget.grab().save(str(path))
    # A palette makes the file a third of the size.
    with Image.open(path) as image:
        image.convert("RGB").quantize(256, Image.Quantize.FASTOCTREE).save(path, optimize=True)


def check(window, ask):
    screen = window.show_screen("promises")
    screen.check(ask)
    settle()
    return screen


def five_minute_walk(window, folder):
    screen = check(window, Ask("I will vote for free school meals", "Roakes", "2023-01-03", "An invented debate"))
    capture(window, "start-answer")
    window.resize(1280, 720)
    run_id = screen.view.run.id

    press(screen, "Review this now…")
    review = window.findChild(PromiseReview)
    press(review, "Yes to all")
    press(review, "Broken")
    review.form.headline.setText("Roakes voted no on free school meals")
    review.name.setText("Ada Quill")
    capture(review, "review")

    press(review, "Sign and save as PDF…")
    chooser, story = window.findChild(QFileDialog), folder / "story.pdf"
    chooser.findChild(QLineEdit, "fileNameEdit").setText(str(story))
    chooser.accept()
    settle()
    assert story.exists(), "the walk did not end in a PDF"

    window.open_step(run_id, "relevance")
    capture(window, "stepper")


def other_desks(window):
    press(window.show_screen("briefings"), "Try the sample")
    capture(window, "briefing")
    logs = window.show_screen("logs")
    settle()
    press(logs, "Do the tests pass?")
    capture(window, "log")


def kept_promise(window):
    window.resize(1280, 1150)
    check(window, Ask("I will end the tariffs on Valdoria", "Tanglewood", "2025-02-10", "An invented speech"))
    capture(window, "promise-light")
    theme().set_dark(True)
    capture(window, "promise-dark")


def main():
    with tempfile.TemporaryDirectory() as folder:
        # A home of its own, with no keyring, so that nothing of the user's is shown or changed.
        os.environ.update(
            RECEIPTS_HOME=folder, PYTHON_KEYRING_BACKEND="keyring.backends.fail.Keyring", QT_SCALE_FACTOR="2"
        )
        application = Application()
        application.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
        with Workspace() as workspace:
            workspace.change_settings(use_models=False)
            window = Shell(workspace)
            theme().set_dark(False)
            window.resize(1280, 1080)
            window.show()
            five_minute_walk(window, Path(folder))
            other_desks(window)
            kept_promise(window)
            stop_all()


if __name__ == "__main__":
    main()
