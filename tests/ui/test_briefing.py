import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPlainTextEdit

from app.ui.briefing.result import BriefingResultView
from app.ui.briefing.source_page import MarkedPage, QuoteInSource
from app.ui.results.base_desk import desk_of
from receipts_core.workspace.checks.briefings import SAMPLE_REPORT, SAMPLE_SOURCES
from receipts_core.workspace.checks.claim_labels import saved_claims
from tests.briefing.test_documents import pdf


@pytest.fixture
def screen(window):
    return window.show_screen("briefings")


@pytest.fixture
def shown(qtbot):
    def wait(parent):
        def found():
            return next((v for v in parent.findChildren(BriefingResultView) if v.isVisibleTo(parent)), None)

        qtbot.waitUntil(lambda: found() is not None, timeout=20_000)
        return found()

    return wait


def test_dropped_files_are_checked_and_each_claim_can_be_reached(qtbot, screen, shown, press, words):
    screen.open_files([SAMPLE_REPORT, SAMPLE_SOURCES])
    press(screen, "Check")
    view = shown(screen)
    assert (view.current.ref, view.current.verdict) == ("C3", "contradicted")
    assert "We employ 9,800 people." in words(view)
    qtbot.keyClick(view.report, Qt.Key.Key_Up)
    assert view.current.ref == "C2"
    press(view, "Next claim: plan")
    assert view.current.verdict == "plan"
    assert view.report.extraSelections()[0].cursor.selectedText().startswith("Quillmere opened 40 stores")


def test_a_saved_run_reopens_at_a_claim_and_can_be_asked_again(qtbot, window, screen, shown, press):
    press(screen, "Try the sample")
    run = shown(screen).run
    window.open_run(run.id, "C8")
    view = shown(window)
    qtbot.waitUntil(lambda: view.current.ref == "C8")
    screen.sources.set_files([])
    desk_of(window, run).ask_again(run)
    assert (screen.report.given, screen.sources.paths) == (SAMPLE_REPORT, [SAMPLE_SOURCES])


def test_one_claim_shows_the_rules_that_failed_and_the_rest_on_request(screen, shown, press, words):
    screen.modes.setCurrentIndex(1)
    press(screen, "Try the sample")
    view = shown(screen)
    said = words(view)
    failed = {rule["sentence"] for rule in view.run.ending.result["rules"] if rule["outcome"] == "failed"}
    assert failed
    assert all(sentence in said for sentence in failed)
    assert ("Contradicted" in said, "Well formed" in said) == (True, False)
    press(view, "Every test of the quotes")
    assert all(f"R{number} " in words(view) for number in range(10))


def checked_against(screen, shown, press, claim, path):
    screen.modes.setCurrentIndex(1)
    screen.claim.setPlainText(claim)
    screen.sources.add([path])
    press(screen, "Check")
    return shown(screen)


def test_a_quote_is_shown_on_its_page_with_the_part_that_is_missing(qtbot, screen, shown, press, words, tmp_path):
    (path := tmp_path / "a.pdf").write_bytes(pdf(["Wool is warm."], ["Norrick opened 40 stores."]))
    view = checked_against(screen, shown, press, "Norrick opened 40 stores and angered traders.", path)
    assert "Not borne out: Norrick angered traders." in words(view)
    qtbot.waitUntil(lambda: "Show the whole page" in words(view), timeout=10_000)
    assert view.findChildren(MarkedPage)
    press(view, "Show the whole page")
    assert view.findChild(QuoteInSource).dialog.windowTitle() == "a.pdf, page 2"


def test_a_row_is_shown_in_its_source_with_the_working(qtbot, screen, shown, press, words, tmp_path):
    (path := tmp_path / "a.csv").write_text("Item,2024,2025\nCosts,1,2\nRevenue,120,150")
    view = checked_against(screen, shown, press, "Revenue rose 25% in 2025.", path)
    assert "From 120 to 150 is a rise of 30, or 25%." in words(view)
    press(view, "Show in the source")
    in_place = view.findChild(QuoteInSource)
    qtbot.waitUntil(lambda: in_place.dialog is not None, timeout=10_000)
    assert in_place.dialog.findChild(QPlainTextEdit).textCursor().selectedText() == "| Revenue | 120 | 150 |"


def test_markup_in_a_report_stays_text(screen, shown, press):
    screen.report.typed.setPlainText("Quillmere <b>operates</b> 412 stores.")
    screen.sources.add([SAMPLE_SOURCES])
    press(screen, "Check")
    assert "<b>operates</b>" in shown(screen).report.toPlainText()


def test_a_refusal_keeps_the_form(qtbot, screen, press, words, tmp_path):
    screen.report.typed.setPlainText("Norrick sold 40 boots.")
    press(screen, "Check")
    assert "Add the sources" in words(screen)
    screen.sources.add([tmp_path / "absent.pdf"])
    press(screen, "Check")
    qtbot.waitUntil(lambda: "Cannot read" in words(screen), timeout=10_000)
    assert screen.report.typed.toPlainText() == "Norrick sold 40 boots."


def test_labels_are_saved_and_measured(qtbot, window, workspace, screen, shown, press, words):
    press(screen, "Try the sample")
    shown(screen)
    labelling = window.show_screen("labels")
    qtbot.waitUntil(lambda: "Claim 1 of 12" in words(labelling), timeout=10_000)
    press(labelling, "True (T)")
    assert "Precision not measured" in words(labelling)
    press(labelling, "False (F)")
    assert "False claims verified: 1 of 1" in words(labelling)
    assert [saved.supported for saved in saved_claims(workspace)[:3]] == [True, False, None]
