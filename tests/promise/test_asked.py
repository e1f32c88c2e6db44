import asyncio

import pytest

from receipts_core.errors import InputError
from receipts_core.promise.reported import parse_reported
from receipts_core.promise.result import PromiseResult
from receipts_core.trace.tracer import final
from receipts_core.workspace.checks.promises import check_promise


def check(workspace, text, senator=""):
    return PromiseResult.model_validate(asyncio.run(final(check_promise(workspace, text, senator))).result)


@pytest.mark.parametrize(
    ("typed", "senator", "statement"),
    [
        ("Did Quill keep her promise not to cut ferries?", "Quill", "I will not cut ferries."),
        ("has Sen. Ada Quill broken her campaign pledge to fund piers", "Sen. Ada Quill", "I will fund piers."),
        ("Did Quill follow through on her vow that she would end tolls?", "Quill", "I will end tolls."),
        ("Quill’s promise to end tolls", "Quill", "I will end tolls."),
        ("Quill promised never to raise tolls. Did she?", "Quill", "I will never raise tolls."),
        ("Did he keep his word to end tolls?", None, "I will end tolls."),
    ],
)
def test_a_question_gives_the_senator_and_the_promise(typed, senator, statement):
    assert parse_reported(typed) == (senator, statement)


@pytest.mark.parametrize(
    "typed",
    [
        "I promised to end tolls.",
        "I will keep my promise to end tolls.",
        "I will keep America's promise to our veterans.",
        "We must honor the nation's commitment to protect its ferries.",
        "Last spring she promised to end tolls.",
    ],
)
def test_any_other_statement_stands_as_it_is(typed):
    assert parse_reported(typed) == (None, typed)


def test_a_question_is_checked_for_the_senator_that_it_names(workspace):
    typed = "Did Millrace keep the promise to cap insulin costs at $35 a month?"
    result = check(workspace, typed)
    assert (result.verdict, result.senator.last, result.promise.text) == ("KEPT", "Millrace", typed)
    with pytest.raises(InputError, match="choose one"):
        check(workspace, typed, "Roakes")


@pytest.mark.parametrize("deadline", ["before this month is out", "by the end of the week", "next month"])
def test_a_deadline_from_the_day_of_the_promise_asks_for_that_day_and_still_gives_leads(workspace, deadline):
    result = check(workspace, f"I will cap overdraft fees {deadline}.", "Roakes")
    assert (result.state, result.leads[0].item_id) == ("date_required", "sjres11-119")


def test_a_credit_claim_gets_leads_and_a_slogan_gets_none(workspace):
    assert check(workspace, "I capped the cost of insulin last year.", "Roakes").leads[0].item_id == "s101-118"
    slogan = check(workspace, "Our best days are ahead of us.", "Roakes")
    assert (slogan.state, slogan.leads) == ("not_testable", ())


def test_on_the_sample_a_real_senator_is_told_to_load_the_real_record(workspace):
    assert "Senate record" in check(workspace, "I will cap overdraft fees", "Josh Hawley").next_step
