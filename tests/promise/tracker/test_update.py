import asyncio
import json
from dataclasses import replace

import pytest

from receipts_core.errors import CancelledByUserError, InputError
from receipts_core.promise.case_trace import case_of
from receipts_core.promise.review.corrections import ItemCorrection
from receipts_core.promise.rules.decide import decide
from receipts_core.promise.tracker.reapply import CurrentItem, reapply_corrections
from receipts_core.record.pack import read_pack, write_pack
from receipts_core.store.history import Filter, History
from receipts_core.trace.events import ModelCalled
from receipts_core.workspace.records import import_record
from receipts_core.workspace.saved.editing import rate
from receipts_core.workspace.saved.rechecks import recheck
from receipts_core.workspace.saved.reviews import sign_off_in
from receipts_core.workspace.saved.verification import verify_runs
from tests.loopback import Fault
from tests.promise.test_model_readers import models  # noqa: F401
from tests.promise.tracker.cut import SAMPLE, cut_record, write_promises
from tests.promise.tracker.scenes import (
    ADDED,
    BROADBAND,
    MEALS,
    MEALS_READING,
    NAME,
    ROWS,
    STOCKS,
    STOCKS_READING,
    TARIFFS,
    correct,
    corrections,
    lines,
    update,
)
from tests.review.scenes import PROMISE, REVIEWER, sign


def rows_of(done):
    assert done.exit_code == 0, done.stderr
    return json.loads(done.stdout)["rows"]


def test_the_commands_flag_new_roll_calls_until_they_are_seen(tracked, cli):
    before = rows_of(cli("tracker", "show", NAME.upper(), "--json"))
    assert [(row["text"], row["rating"], row["new_rollcalls"]) for row in before] == [
        (text, "Not yet rated", []) for _, text, _, _ in ROWS
    ]
    import_record(tracked, SAMPLE)
    after = rows_of(cli("tracker", "update", NAME, "--json"))
    assert [row["new_rollcalls"] for row in after] == [[], ["s119-1-9"], [], []]
    assert (before[TARIFFS]["reading"], after[TARIFFS]["reading"]) == ("NONE", "BROKE")
    assert [act["key"] for act in after[STOCKS]["new_acts"]] == ["sponsored:s58-119"]
    assert [was["run_id"] == now["run_id"] for was, now in zip(before, after, strict=True)] == [
        True,
        False,
        False,
        True,
    ]
    assert rows_of(cli("tracker", "update", NAME, "--json")) == after
    assert "New: Ashgrove voted against S.J.Res. 7" in cli("tracker", "show", NAME).stdout
    cli("tracker", "seen", NAME)
    assert not any(row["new_acts"] or row["notes"] for row in rows_of(cli("tracker", "update", NAME, "--json")))


def test_a_sheet_that_is_added_twice_adds_only_what_is_new_or_mended(tracked, cli, tmp_path):
    sheet = write_promises(tmp_path / "more.csv", *ROWS, ("Roakes", "I will suspend the gas tax", "03/01/2023", ""))
    assert cli("tracker", "add", NAME, sheet).exit_code == 1
    assert [line.answer for line in lines(tracked)[4:]] == ["Cannot be checked"]
    assert cli("tracker", "add", NAME, sheet, "--day-first").exit_code == 0
    assert [(line.date, line.answer) for line in lines(tracked)[4:]] == [("2023-01-03", "Acted for")]


@pytest.mark.parametrize(
    "arguments",
    [("show", "Nobody's"), ("add", "New", "missing.csv"), ("add", "New"), ("add", "New", "--run", "nope")],
)
def test_unusable_input_makes_no_tracker(cli, arguments):
    assert cli("tracker", *arguments).exit_code == 2
    assert json.loads(cli("tracker", "list", "--json").stdout) == []


def test_a_sign_off_stays_on_its_revision_and_the_rating_on_the_row(tracked):
    correct(tracked, STOCKS, STOCKS_READING)
    signed = sign(tracked, lines(tracked)[STOCKS].latest.id)["run_id"]
    rate(tracked, signed, "Bo Editor", "In the works")
    import_record(tracked, SAMPLE)
    update(tracked)
    line = lines(tracked)[STOCKS]
    assert (sign_off_in(tracked, signed).reviewer, sign_off_in(tracked, line.latest.id)) == (REVIEWER, None)
    assert (line.rating, line.rated_earlier, line.said_at) == ("In the works", True, "Town hall in Tamarack")
    assert "review stays on the earlier revision" in line.row.news.notes[-1]
    # The bill was introduced again in the same words, so the one reading is of both.
    assert corrections(tracked, STOCKS) == dict.fromkeys(("s188-118", "s58-119"), (REVIEWER, STOCKS_READING.reason))
    assert verify_runs(tracked, tracked.runs.family(signed)).passed


def test_run_again_keeps_a_correction_and_an_added_item(tracked):
    correct(tracked, BROADBAND, ADDED)
    unrelated = ADDED.model_copy(update={"item_id": "hr210-118", "match": "unrelated", "reason": "Another fund."})
    corrected = correct(tracked, BROADBAND, unrelated, "Cy Second")
    again = asyncio.run(recheck(tracked, lines(tracked)[BROADBAND].row.run_id, fresh=True))
    assert (again.saved, again.corrections, tracked.runs.trace(again.run_id).opening.parent_id) == (True, 2, corrected)
    assert corrections(tracked, BROADBAND) == {
        "sres60-118": (REVIEWER, ADDED.reason),
        "hr210-118": ("Cy Second", "Another fund."),
    }


def test_run_again_leaves_a_signed_result_standing_if_nothing_changed(tracked):
    signed = sign(tracked, correct(tracked, MEALS, MEALS_READING))["run_id"]
    again = asyncio.run(recheck(tracked, signed, fresh=True))
    assert (again.saved, again.run_id, lines(tracked)[MEALS].finding) == (False, signed, "Acted against")


def reworded(folder, measure_id):
    """The whole sample, with one bill's titles and summary in other words."""
    pack = read_pack(SAMPLE)
    words = {
        "summary": "This bill pays for a free lunch for each pupil at school.",
        "summaries": (),
        "official_title": None,
    }
    measures = (each.model_copy(update=words) if each.id == measure_id else each for each in pack.measures)
    folder.mkdir()
    write_pack(replace(pack, measures=measures), folder)
    return folder


def test_a_correction_outlives_the_words_that_it_quoted(tracked, tmp_path):
    correct(tracked, MEALS, MEALS_READING)
    import_record(tracked, reworded(tmp_path / "later", "s114-118"))
    again = asyncio.run(recheck(tracked, lines(tracked)[MEALS].latest.id, fresh=True))
    assert corrections(tracked, MEALS) == {"s114-118": (REVIEWER, MEALS_READING.reason)}
    assert "no longer has S. 114 (Full Lunch Tray Act) as Ada Quill read it" in again.sentence
    assert lines(tracked)[MEALS].answer == "Awaiting review"


class TestWhenItemsAreNamedOtherwise:
    @pytest.fixture
    def earlier(self, tracked):
        return case_of(tracked.runs.trace(correct(tracked, MEALS, MEALS_READING)))

    @staticmethod
    def carried(earlier, *changes):
        """Into a case whose exhibits are the corrected one, unread, under another id and with other words or votes."""
        (read,) = (each for each in earlier.exhibits if each.read_by)
        unread = read.model_copy(update={"read_by": None, "effect": None})
        exhibits = {
            item_id: unread.model_copy(
                update={"group": item_id, "text": read.text.model_copy(update={"item_id": item_id, **text}), **more}
            )
            for item_id, text, more in changes
        }
        fresh = earlier.model_copy(update={"exhibits": tuple(exhibits.values())})
        return reapply_corrections(
            earlier, fresh, lambda _, key: CurrentItem(exhibits[key]) if key in exhibits else None
        )

    OTHER_WORDS = {"passages": ("It buys new ovens.",), "official_title": None}

    def test_it_goes_to_the_provision_that_has_the_quote(self, earlier):
        carried = self.carried(earlier, ("s114-118#ovens", self.OTHER_WORDS, {}), ("s114-118#meals", {}, {}))
        assert [(each.text.item_id, each.read_by) for each in carried.case.exhibits] == [
            ("s114-118#ovens", None),
            ("s114-118#meals", REVIEWER),
        ]
        assert not carried.warnings

    def test_it_does_not_go_to_another_text_under_the_same_number(self, earlier):
        (read,) = (each for each in earlier.exhibits if each.read_by)
        later = {"votes": (read.votes[-1].model_copy(update={"id": "s118-2-99"}),)}
        carried = self.carried(earlier, ("s114-118", {}, later), ("s114-118@first", {}, {}))
        assert [each.read_by for each in carried.case.exhibits] == [None, REVIEWER]

    def test_it_does_not_go_to_a_provision_that_stood_beside_it(self, earlier):
        (read,) = (each for each in earlier.exhibits if each.read_by)
        text = read.text.model_copy(update={"item_id": "s114-118#meals"})
        beside = read.model_copy(update={"text": text, "read_by": None})
        carried = self.carried(earlier.model_copy(update={"exhibits": (read, beside)}), ("s114-118#meals", {}, {}))
        assert {each.text.item_id: each.read_by for each in carried.case.exhibits} == {
            "s114-118#meals": None,
            "s114-118": REVIEWER,
        }

    def test_it_never_decides_new_votes_on_words_that_nobody_read(self, earlier):
        (read,) = (each for each in earlier.exhibits if each.read_by)
        later = {"votes": (*read.votes, read.votes[-1].model_copy(update={"id": "s118-2-99"}))}
        carried = self.carried(earlier, ("s114-118", self.OTHER_WORDS, later))
        (card,) = decide(carried.case).evidence
        assert (card.alignment, card.weight) == ("NOT_EVALUATED", None)
        assert all(MEALS_READING.quote in words for words in (card.reason, *carried.warnings))
        assert carried.warnings


def test_a_record_that_lacks_the_votes_changes_nothing(tracked, cli, tmp_path):
    import_record(tracked, SAMPLE)
    update(tracked)
    before = lines(tracked)[TARIFFS]
    import_record(tracked, tmp_path / "2024")
    done = cli("tracker", "update", NAME)
    assert (done.exit_code, "lacks votes" in done.stderr, lines(tracked)[TARIFFS]) == (1, True, before)


def test_a_senator_who_was_not_in_the_record_is_found_later(workspace, cli, tmp_path):
    pack = read_pack(SAMPLE)
    rollcalls = [each for each in pack.rollcalls if each.congress == 118]
    seated = [each for each in pack.senators if each.last != "Greyling"]
    (tmp_path / "early").mkdir()
    write_pack(replace(pack, senators=seated, rollcalls=rollcalls, measures=()), tmp_path / "early")
    import_record(workspace, tmp_path / "early")
    cli("tracker", "add", NAME, write_promises(tmp_path / "list.csv", ("Greyling", PROMISE)))
    assert lines(workspace)[0].latest.state == "unknown_senator"
    import_record(workspace, SAMPLE)
    update(workspace)
    (line,) = lines(workspace)
    assert line.row.news.rollcalls == ["s119-1-9"]
    assert verify_runs(workspace, workspace.runs.family(line.latest.id)).passed


def test_rows_that_the_sample_could_not_answer_are_checked_on_the_real_record(workspace, cli, tmp_path):
    cli("tracker", "add", NAME, write_promises(tmp_path / "list.csv", ("Newcomer", PROMISE), ("Roakes", PROMISE)))
    pack = read_pack(SAMPLE)
    renamed = {"name": "Jo Newcomer", "first": "Jo", "last": "Newcomer"}
    senators = [each.model_copy(update=renamed) if each.last == "Ashgrove" else each for each in pack.senators]
    (tmp_path / "real").mkdir()
    real = pack.manifest.model_copy(update={"sample": False})
    write_pack(replace(pack, manifest=real, senators=senators), tmp_path / "real")
    import_record(workspace, tmp_path / "real")
    (reason,) = update(workspace).skipped.values()
    found, invented = lines(workspace)
    assert (found.senator, found.latest.sample, found.row.news.rollcalls) == ("Jo Newcomer", False, ["s119-1-9"])
    assert (invented.latest.sample, "against the sample record" in reason) == (True, True)


def test_a_cancelled_update_keeps_what_it_did_and_goes_on_from_there(tracked):
    def stop_after(rows):
        def progress(doing, done, total):
            if done == rows:
                raise CancelledByUserError("Cancelled.")

        with pytest.raises(CancelledByUserError):
            update(tracked, progress=progress)
        return [line.row.record_id == tracked.record.id for line in lines(tracked)]

    import_record(tracked, SAMPLE)
    assert stop_after(2) == [True, True, False, False]
    assert stop_after(1) == [True, True, True, False]


def test_a_model_that_fails_leaves_the_corrected_revision_standing(tracked, models):  # noqa: F811
    corrected = correct(tracked, MEALS, MEALS_READING)
    again = asyncio.run(recheck(tracked, corrected, fresh=True))
    trace = tracked.runs.trace(again.run_id)
    assert list(trace.events(ModelCalled))
    assert corrections(tracked, MEALS) == {"s114-118": (REVIEWER, MEALS_READING.reason)}
    models.on("promise_scope", Fault.UNAUTHORIZED)
    with pytest.raises(InputError):
        asyncio.run(recheck(tracked, corrected, fresh=True))
    assert lines(tracked)[MEALS].latest.id == again.run_id


def test_emptying_deleted_spares_a_check_that_is_on_a_tracker(tracked):
    history, before = History(tracked.database), lines(tracked)
    history.delete(entry.id for entry in history.find(Filter()))
    history.empty_deleted()
    assert lines(tracked) == before


def test_on_the_real_record(shared, workspace, cli, tmp_path):
    """The words are test input, and no senator's."""
    import_record(workspace, cut_record(shared / "record", tmp_path / "2024"))
    promises = [
        ("Fetterman", "I will vote for the Laken Riley Act"),
        ("Susan Collins", "I will vote for the Social Security Fairness Act"),
        ("Hawley", "I will protect Medicaid from cuts"),
    ]
    cli("tracker", "add", NAME, write_promises(tmp_path / "list.csv", *promises))
    import_record(workspace, shared / "record")
    riley, pensions, medicaid = rows_of(cli("tracker", "update", NAME, "--json"))
    assert ("s119-1-7" in riley["new_rollcalls"], pensions["new_acts"]) == (True, [])
    assert "s119-1-372" in medicaid["new_rollcalls"]

    case = case_of(workspace.runs.trace(medicaid["run_id"]))
    text = next(each.text for each in case.exhibits if each.text.item_id.startswith("hr1-119#"))
    quote = text.passages[-1][:80]
    reading = ItemCorrection(item_id=text.item_id, match="direct", direction="HINDER", quote=quote, reason="It cuts.")
    again = asyncio.run(recheck(workspace, correct(workspace, 2, reading), fresh=True))
    assert (again.saved, again.news.acts) == (True, ())
    assert corrections(workspace, 2)[text.item_id] == (REVIEWER, "It cuts.")
    assert verify_runs(workspace, workspace.runs.family(again.run_id)).passed
