import threading
from dataclasses import asdict

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QDesktopServices, QTextDocument
from PySide6.QtWidgets import QLabel

from app.ui.theme.icons import icon
from app.ui.theme.tokens import DARK, LIGHT
from app.ui.widgets.buttons import Button, Link
from app.ui.widgets.grid import Grid, Line
from app.ui.widgets.jobs import Job
from app.ui.widgets.layout import Flow, boxed, column
from app.ui.widgets.page import Page
from app.ui.widgets.section import Section
from app.ui.widgets.states import JobProgress
from app.ui.widgets.surfaces import Card, Chip
from app.ui.widgets.text import LinkedText, MarkedQuote, Text, set_tooltip
from receipts_core.bundled import RESOURCES
from receipts_core.errors import InputError

HOSTILE = "<img src=x><b>Fish &amp; chips</b>"


def rendered(markup):
    document = QTextDocument()
    document.setHtml(markup)
    return document.toPlainText()


def test_markup_stays_text_in_labels_quotes_links_tips_and_buttons():
    label = Text(HOSTILE)
    set_tooltip(label, HOSTILE)
    assert label.textFormat() == Qt.TextFormat.PlainText
    assert rendered(label.toolTip()) == HOSTILE
    assert rendered(QLabel.text(MarkedQuote(HOSTILE, "<b>Fish"))) == HOSTILE
    assert rendered(QLabel.text(LinkedText(HOSTILE, {'"><i>': "<b>Fish"}))).startswith(HOSTILE)
    assert Button("Fish & chips").shortcut().isEmpty()


def test_an_unbroken_string_wraps_and_does_not_widen_the_page(qtbot):
    page, label = Page(), Text("x" * 2000)
    page.body.addWidget(Card(label))
    qtbot.addWidget(page)
    page.resize(500, 400)
    page.show()
    assert page.horizontalScrollBar().maximum() == 0
    assert label.heightForWidth(400) > 10 * label.fontMetrics().height()
    assert label.text() == "x" * 2000


def test_a_long_passage_is_cut_around_its_quote():
    passage = "before " * 200 + "caps the price" + " after" * 200
    markup = QLabel.text(MarkedQuote(passage, "caps the price", context=30))
    assert rendered(markup) == "… before before before before caps the price after after after after …"
    assert ">caps the price</span>" in markup


def test_overlapping_quotes_do_not_repeat_words_and_a_missing_one_marks_nothing():
    assert rendered(QLabel.text(MarkedQuote("one two three", "one two", "two three"))) == "one two three"
    assert "background" not in QLabel.text(MarkedQuote("one two three", "four"))


def test_a_link_is_made_of_a_whole_label_only(qtbot):
    sentence = LinkedText("S. 55 is not S. 5.", {"s5": "S. 5", "hr1": "H.R. 1"})
    assert QLabel.text(sentence).count("<a ") == 2
    assert rendered(QLabel.text(sentence)) == "S. 55 is not S. 5. [H.R. 1]"
    with qtbot.waitSignal(sentence.followed) as followed:
        sentence.linkActivated.emit("1")
    assert followed.args == ["hr1"]


@pytest.mark.parametrize(
    ("url", "opens"),
    [("https://example.org/a", True), ("file:///notes.txt", False), ("javascript:alert(1)", False), ("https:", False)],
)
def test_only_web_addresses_are_opened(monkeypatch, url, opens):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", opened.append)
    Link("Source", url).click()
    assert [address.toString() for address in opened] == ([url] if opens else [])


def test_chips_flow_onto_more_lines_when_there_is_less_room():
    holder = boxed(Flow(*(Chip(f"Flag number {number}") for number in range(6))))
    assert holder.heightForWidth(150) > 5 * holder.heightForWidth(2000)


def test_a_section_is_built_once_when_first_opened(words, press):
    built = []
    section = Section("Numbers", lambda: built.append(1) or Text("Forty-two"))
    assert not built
    for _ in range(3):
        press(section, "Numbers")
    assert built == [1]
    assert "Forty-two" in words(section)


def test_a_job_works_off_the_ui_thread_and_answers_on_it(qtbot, qapp):
    job, seen = Job(qapp), []
    with qtbot.waitSignal(job.done):
        job.start(
            lambda _: threading.current_thread(), lambda worker: seen.extend([worker, threading.current_thread()])
        )
    assert seen[0] is not threading.main_thread()
    assert seen[1] is threading.main_thread()


def test_a_job_shows_progress_and_can_be_cancelled(qtbot, qapp, words, press):
    def endless(progress):
        while True:
            progress("Reading votes", 5 * 2**32, 10 * 2**32)
            threading.Event().wait(0.005)

    job = Job(qapp)
    holder = boxed(column(JobProgress(job)))
    job.start(endless)
    qtbot.waitUntil(lambda: "Reading votes" in words(holder))
    with qtbot.waitSignal(job.cancelled):
        press(holder, "Cancel")
    assert words(holder) == ""


@pytest.mark.parametrize(
    ("error", "sentence"), [(InputError("That is empty."), "That is empty."), (KeyError("sk-secret"), "(KeyError)")]
)
def test_a_failed_job_gives_a_sentence_and_never_the_text_of_a_bug(qtbot, qapp, error, sentence):
    def work(_):
        raise error

    job = Job(qapp)
    with qtbot.waitSignal(job.failed) as failed:
        job.start(work)
    assert sentence in failed.args[0]
    assert "secret" not in failed.args[0]


def test_nothing_is_heard_from_a_job_that_was_replaced(qtbot, qapp):
    job, answers = Job(qapp), []
    job.start(lambda _: "old", answers.append)
    with qtbot.waitSignal(job.done):
        job.start(lambda _: "new", answers.append)
    assert answers == ["new"]


def luminance(name):
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(name).getRgbF()[:3]]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("colours", [LIGHT, DARK], ids=["light", "dark"])
def test_all_text_meets_the_wcag_aa_contrast(colours):
    named = asdict(colours) | {"white": "#ffffff"}
    tones = ("accent", "neutral", "good", "bad", "caution")
    pairs = [(ink, ground) for ink in ("ink", "muted", *tones) for ground in ("page", "sidebar", "surface")]
    pairs += [(ink, f"{tone}_wash") for tone in tones for ink in (tone, "ink", "muted")]
    pairs += [("white", "fill"), ("ink", "marker"), ("ink", "selection")]
    for pair in pairs:
        darker, lighter = sorted(luminance(named[name]) + 0.05 for name in pair)
        assert lighter / darker >= 4.5, pair


def test_every_icon_draws_something():
    for path in (RESOURCES / "icons").glob("*.svg"):
        image = icon(path.stem).pixmap(32).toImage()
        assert any(image.pixelColor(x, y).alpha() for x in range(32) for y in range(32)), path.name


def test_type_grows_with_the_scale_and_marks_follow_the_theme(qtbot, themed):
    quote = MarkedQuote("one two", "two")
    qtbot.addWidget(quote)
    quote.show()
    usual = quote.font().pixelSize()
    themed.set_scale(1.5)
    themed.set_dark(True)
    try:
        assert quote.font().pixelSize() == usual * 1.5
        assert DARK.marker in QLabel.text(quote)
    finally:
        themed.set_dark(None)


def test_a_table_fits_a_narrow_window_and_sorts_from_its_menu(qtbot):
    lines = [Line((name, age)) for name, age in (("Fig", 2), ("Elm", 10), ("Ash", 5))]
    grid = Grid("Trees", {"Name": 0, "Age": 900}, lambda place: None, lines)
    qtbot.addWidget(grid)
    grid.resize(400, 200)
    grid.show()
    assert grid.columnWidth(0) > 100
    assert grid.horizontalHeader().length() <= 400
    for ages in ([2, 5, 10], [10, 5, 2]):
        grid.actions()[1].trigger()
        assert [line.cells[1] for line in grid.lines] == ages
