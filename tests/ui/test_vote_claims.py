"""Claims about votes in the window, through the real pipeline on the sample record."""

import csv
from pathlib import Path

import pytest

from app.ui.promise.result import PromiseResultView
from app.ui.results.ask import Ask
from app.ui.vote_claims.charts import Seats, Standings, VoteLine
from app.ui.vote_claims.fields import FieldsForm

WRONG = "Montañero voted against S. 101."


def test_the_one_box_says_what_it_took_the_words_for_and_switches(screen, answered, words, press):
    view = answered(lambda: screen.check(Ask("I voted against S. 101.", "Montañero")))
    assert view.result.finding == "inaccurate"
    for expected in ("Checked as a claim about votes.", "Nobody has reviewed", "Yea on passage"):
        assert expected in words(screen)
    assert isinstance(answered(lambda: press(screen, "Check it as a promise instead")), PromiseResultView)
    assert "Checked as a promise." in words(screen)


def test_the_last_checks_senator_does_not_take_over_a_claim_about_another(screen, answered):
    assert answered(lambda: screen.check(Ask(WRONG, "Roakes"))).result.senator.name == "Inés Montañero"
    assert screen.form.ask.senator == ""
    settled = answered(lambda: screen.check(Ask("Larkspur voted for S. 101.", "Tobias Larkspur")))
    assert settled.result.senator.name == "Tobias Larkspur"


def test_a_misread_claim_is_corrected_in_its_fields(screen, answered, press):
    view = answered(lambda: screen.check(Ask(WRONG)))
    press(view, "Correct how it was understood")
    view.fields.way.setCurrentText("For")
    result = answered(lambda: press(view, "Check this")).result
    assert (result.finding, screen.form.ask.text) == ("accurate", WRONG)
    screen.form.statement.setPlainText("Montañero voted against S. 114.")
    assert screen.form.ask.fields == {}


def test_an_ambiguous_name_is_one_click_from_an_answer(screen, answered, press):
    view = answered(lambda: screen.check(Ask("Larkspur voted for S. 101.")))
    assert answered(lambda: press(view, view.result.senators[0])).result.senator.name == "Imogen Larkspur"


def test_a_claim_can_be_set_out_with_no_text_and_run_again(screen, answered, press):
    press(screen, "Enter a claim field by field")
    form = screen.by_fields.findChild(FieldsForm)
    form.senator.setText("Quillfeather")
    form.kind.setCurrentText("Missed votes")
    form.figure.setText("40%")
    view = answered(lambda: press(form, "Check this"))
    assert (view.result.claim_kind, view.result.finding) == ("missed", "inaccurate")
    assert answered(lambda: press(view, "Run again")).result.counted == view.result.counted


@pytest.mark.parametrize(
    ("text", "chart", "dots"),
    [
        ("Ashgrove cast the deciding vote for H.R. 7.", Seats, 22),
        ("Ashgrove voted twice for S. 140.", VoteLine, 2),
        ("Quillfeather missed 10% of votes in 2024.", Standings, 22),
    ],
)
def test_a_figure_is_drawn(screen, answered, text, chart, dots):
    drawn = answered(lambda: screen.check(Ask(text))).findChild(chart)
    assert len(drawn.dots()) == dots
    assert drawn.accessibleName()
    assert not drawn.grab().isNull()


def test_a_figure_opens_its_roll_calls_and_saves_them(window, screen, answered, dialog, shows):
    view = answered(lambda: screen.check(Ask("Quillfeather missed 10% of votes in 2024.")))
    view.show_rollcalls(view.result.totals[0])
    listing = dialog(window)
    assert [line.cells[0] for line in listing.grid.lines] == [1]
    listing.save(Path("missed.csv"))
    shows(listing, "Saved missed.csv")
    [row] = csv.DictReader(Path("missed.csv").read_text(encoding="utf-8-sig").splitlines())
    assert (row["Roll call"], row["Position"], row["Date"]) == ("s118-2-1", "Not Voting", "2024-02-27")


def test_a_pasted_script_is_checked_claim_by_claim_and_asks_who_he_is(window, screen, qtbot, press, shows):
    screen.check(Ask(f"{WRONG} Ashgrove and Roakes are no better. He voted for S. 402."))
    qtbot.waitUntil(lambda: window.current == "claims")
    many = window.show_screen("claims")
    shows(many, "Who is “He”?")
    press(many, many.outcomes[1].row.candidates[0])
    qtbot.waitUntil(lambda: [each.label for each in many.outcomes] == ["Inaccurate", "Accurate"], timeout=20_000)
    assert many.outcomes[1].senator == "Corwin Ashgrove"


def test_a_dropped_sheet_of_claims_goes_to_its_own_screen(window, qtbot):
    Path("claims.csv").write_text(f"Claim\n{WRONG}\n", encoding="utf-8")
    window.open_files([Path("claims.csv")])
    qtbot.waitUntil(lambda: window.current == "claims")
    many = window.show_screen("claims")
    qtbot.waitUntil(lambda: [each.label for each in many.outcomes] == ["Inaccurate"], timeout=20_000)


def test_a_senator_and_a_topic_give_their_votes_for_any_dates(window, press, shows, words):
    record = window.show_screen("record")
    press(record, "A senator's votes on a topic")
    card = record.on_topic.content
    card.senator.setText("Montañero")
    card.topic.setText("insulin")
    press(card, "Show the votes")
    shows(card, "s118-1-1")
    assert "Inés Montañero on “insulin”: 2 roll calls" in words(card)
    assert "\nFor capping" in words(card)
    card.dates.setText("since 2024")
    press(card, "Show the votes")
    shows(card, "No roll call on “insulin”")
