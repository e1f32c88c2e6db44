"""A real window on the offscreen platform. `qtbot.waitUntil` drives jobs and runs; coroutines need `qloop`."""

import asyncio

import pytest
import qasync
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QAbstractButton, QDialog, QLabel

from app.ui.shell.window import Shell
from app.ui.theme.current import theme
from app.ui.widgets.jobs import stop_all


@pytest.fixture(autouse=True)
def themed(qapp, workspace):
    """Asks for the workspace so that threads are stopped before it closes."""
    yield theme()
    stop_all()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    theme().set_scale(1)
    theme().set_dark(None)


@pytest.fixture
def window(qtbot, workspace):
    shell = Shell(workspace)
    qtbot.addWidget(shell)
    shell.resize(1280, 720)
    shell.show()
    return shell


@pytest.fixture
def qloop(qapp):
    """The application's own kind of loop, for a plain (not async) test: `qloop.run_until_complete(...)`."""
    with qasync.QEventLoop(qapp) as loop:
        asyncio.set_event_loop(loop)
        yield loop
    asyncio.set_event_loop(None)


@pytest.fixture
def words():
    """Everything that can be read in a widget, one label or button a line."""

    def read(widget):
        parts = widget.findChildren(QLabel) + widget.findChildren(QAbstractButton)
        return "\n".join(part.text() for part in parts if part.isVisibleTo(widget))

    return read


@pytest.fixture
def press():
    """Click the first visible button with this name."""

    def click(widget, name):
        buttons = [button for button in widget.findChildren(QAbstractButton) if button.isVisibleTo(widget)]
        named = [button for button in buttons if name in (button.text(), button.accessibleName())]
        assert named, f"no button “{name}” among {[button.accessibleName() for button in buttons]}"
        named[0].click()

    return click


@pytest.fixture
def shows(qtbot, words):
    return lambda widget, text: qtbot.waitUntil(lambda: text in words(widget))


@pytest.fixture
def dialog(qtbot):
    def opened(window):
        def visible():
            return [each for each in window.findChildren(QDialog) if each.isVisible()]

        qtbot.waitUntil(lambda: bool(visible()))
        found = visible()[-1]
        qtbot.waitUntil(lambda: not (hasattr(found, "job") and found.job.busy))
        return found

    return opened


@pytest.fixture
def screen(window):
    """The promise desk. The tests of another desk have a `screen` of their own."""
    return window.show_screen("promises")


@pytest.fixture
def answered(qtbot, screen):
    """Do something that starts a check, and give the finished view of its result."""

    def wait(start):
        with qtbot.waitSignal(screen.view.finished, timeout=30_000):
            start()
        screen.view.result.building.finish()
        qtbot.wait(10)
        return screen.view.result

    return wait


@pytest.fixture
def check(screen, answered):
    return lambda ask: answered(lambda: screen.check(ask))
