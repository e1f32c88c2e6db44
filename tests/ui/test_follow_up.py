import asyncio

import pytest
from PySide6.QtCore import Qt

from app.ui.follow_up.panel import FollowUpPanel
from app.ui.widgets.text import LinkedText
from receipts_core.trace.tracer import final
from receipts_core.workspace.checks.promises import check_promise
from tests.loopback import Fault

PROMISE = "I will require background checks on gun sales"


@pytest.fixture
def reopen(qtbot, window, workspace):
    run_id = asyncio.run(final(check_promise(workspace, PROMISE, "Dunmarrow"))).result["run_id"]

    def panel():
        window.open_run(run_id)
        screen = window.show_screen("run")
        qtbot.waitUntil(lambda: any(found.isVisibleTo(screen) for found in screen.findChildren(FollowUpPanel)))
        return screen.findChildren(FollowUpPanel)[-1]

    return panel


def ask(qtbot, panel, question):
    panel.question.setText(question)
    qtbot.keyClick(panel.question, Qt.Key.Key_Return)


def test_a_conversation_reopens_with_its_run_and_links_to_steps(qtbot, window, reopen, words, press):
    panel = reopen()
    press(panel, "Which vote decided?")
    qtbot.waitUntil(lambda: "weighed most" in words(panel))
    ask(qtbot, panel, "How did <b>Ashgrove</b> vote on S. 9999?")
    qtbot.waitUntil(lambda: "do not answer that" in words(panel))
    assert panel.question.text() == ""

    panel = reopen()
    qtbot.waitUntil(lambda: "weighed most" in words(panel) and "<b>Ashgrove</b>" in words(panel))
    panel.findChild(LinkedText).linkActivated.emit("0")
    stepper = window.show_screen(window.current)
    qtbot.waitUntil(lambda: stepper.raw.steps.currentItem() is not None)
    assert "(Every Sale Checked Act): A vote on ending debate" in stepper.raw.steps.currentItem().text()
    window.go_back()
    press(panel, "Run a fresh check")
    assert window.current == "promises"


def test_a_failed_model_offers_the_offline_answer(qtbot, reopen, loopback, words, press):
    loopback.use("openai").on("follow_up", Fault.UNAUTHORIZED)
    panel = reopen()
    qtbot.waitUntil(lambda: "sent, with those steps, to gpt-5.4-mini" in words(panel))
    ask(qtbot, panel, "Which vote decided?")
    qtbot.waitUntil(lambda: "did not accept the key" in words(panel), timeout=20_000)
    press(panel, "Answer offline")
    qtbot.waitUntil(lambda: "weighed most" in words(panel))
