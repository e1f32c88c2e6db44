"""The public Python interface, called by keyword so that a renamed argument fails here."""

import json

import pytest

from receipts_core.api import InputError, Receipts, ReceiptsError
from receipts_core.bundled import FIXTURES

INSULIN = {"text": "I will cap the cost of insulin at $35 a month", "senator": "Montañero"}


@pytest.fixture
def receipts(tmp_path):
    with Receipts(home=tmp_path / "own", offline=True) as receipts:
        yield receipts


def test_a_promise_gives_what_the_command_prints(receipts, cli):
    result = receipts.promise(**INSULIN, date="2023-01-03", said_at="An invented speech")
    args = ("--senator", "Montañero", "--date", "2023-01-03", "--said-at", "An invented speech", "--json")
    printed = json.loads(cli("promise", INSULIN["text"], *args).stdout)
    assert result["verdict"] == "KEPT"
    assert result | {"run_id": ""} == printed | {"run_id": ""}


def test_a_question_that_names_the_senator_needs_no_other(receipts):
    result = receipts.promise(text="Did Montañero keep her promise to cap the cost of insulin at $35 a month?")
    assert (result["senator"]["name"], result["verdict"]) == ("Inés Montañero", "KEPT")
    with pytest.raises(InputError, match="senator"):
        receipts.promise(text=INSULIN["text"])


def test_a_run_is_saved_in_the_given_home_and_can_be_handed_on(receipts, tmp_path, home):
    receipts.export(run_id=receipts.promise(**INSULIN)["run_id"], to="insulin.receipt")
    assert receipts.verify(file="insulin.receipt")["verified"] is True
    assert (tmp_path / "own" / "receipts.db").is_file()
    assert not home.folder.exists()


@pytest.mark.parametrize("sources", ["minutes.txt", ["minutes.txt"]])
def test_claims_take_one_source_or_several(receipts, tmp_path, sources):
    (tmp_path / "minutes.txt").write_text("Quillmere Foods opened 40 stores in 2024.", encoding="utf-8")
    (tmp_path / "report.txt").write_text("In 2024 Quillmere Foods opened 90 stores.", encoding="utf-8")
    assert receipts.claim(text="Quillmere Foods opened 40 stores.", sources=sources)["verdict"] == "verified"
    [claim] = receipts.briefing(report="report.txt", sources=sources)["claims"]
    assert claim["verdict"] == "contradicted"


def test_a_log(receipts, tmp_path):
    (tmp_path / "build.log").write_text("$ pytest\n==== 1 failed, 2 passed in 0.1s ====\n", encoding="utf-8")
    result = receipts.log(file="build.log", question="Do the tests pass?")
    assert (result["status"], result["line"]) == ("failed", 2)


def test_an_imported_record_is_used_at_once(receipts, tmp_path):
    receipts.import_record(path=FIXTURES / "sample_record")
    assert receipts.promise(**INSULIN)["verdict"] == "KEPT"
    assert list((tmp_path / "own" / "record").glob("*.db"))


def test_offline_asks_no_model(receipts, loopback):
    loopback.use("openai")
    assert receipts.promise(**INSULIN)["verdict"] == "KEPT"
    assert not loopback.requests


async def test_it_works_inside_a_notebooks_event_loop(receipts):
    assert receipts.promise(**INSULIN)["state"] == "decided"


def test_unusable_input_raises(receipts):
    with pytest.raises(InputError, match="empty") as raised:
        receipts.promise(" ", "Montañero")
    assert isinstance(raised.value, ReceiptsError)
