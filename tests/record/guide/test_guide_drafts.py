"""`receipts guide draft` on the sample record, with the real SDKs against a scripted server."""

import json

import pytest

from receipts_core.record.guide.drafting import official_words
from receipts_core.record.guide.entry import read_entries
from receipts_core.record.guide.guide import bundled_entries
from receipts_core.workspace.readers.hosted_models import spend
from tests.loopback import Fault

MEALS, INSULIN = "s114-118", "s101-118"
YEA = "doing what the text says"


@pytest.fixture
def unguided(monkeypatch):
    """The sample's guide, as if it had been written before the votes on two bills."""
    from receipts_core.workspace.own_guide import drafts as guide_drafts

    older = tuple(entry for entry in bundled_entries(True) if entry.id not in (MEALS, INSULIN))
    for module in ("record.guide.guide", "workspace.own_guide.own_entries"):
        monkeypatch.setattr(f"receipts_core.{module}.bundled_entries", lambda sample: older)
    every = guide_drafts.without_entries
    monkeypatch.setattr(
        guide_drafts, "without_entries", lambda workspace: [c for c in every(workspace) if c.id in (MEALS, INSULIN)]
    )


def drafted(**changes):
    def reply(request):
        title = request.data["text"]["titles"][0]
        return {
            "what_it_does": "It changes the law.",
            "can_tell": True,
            "passage": title,
            "spans_subjects": False,
            "topic": "the subject",
            "yea": f"{YEA}.",
            "nay": "leaving the law as it is",
            "names": [title, "Remembered Act"],
            "keywords": ["lunch"],
            "president": "Remembered",
        } | changes

    return reply


def direction(agrees=True, **changes):
    def reply(request):
        side = "first" if (request.data["first"] == YEA) == agrees else "second"
        return {"what_it_does": "It changes the law.", "adopting_it_is": side, "both_fair": True} | changes

    return reply


@pytest.fixture
def models(loopback, unguided):
    loopback.use("anthropic", "openai")
    loopback.on("guide_draft", drafted())
    loopback.on("guide_direction", direction())
    return loopback


@pytest.fixture
def own(home):
    return home.guide(sample=True)


def test_entries_are_drafted_blind_checked_by_the_other_model_and_marked(cli, models, own, workspace):
    assert "Drafted entries for 2 of 2 texts." in cli("guide", "draft", "--yes").stdout
    meals, insulin = read_entries(own)
    assert (meals.id, meals.yea, meals.written_by, meals.president) == (MEALS, YEA, None, None)
    assert meals.names == (workspace.record.item(MEALS).title,)
    assert insulin.rollcalls == ("s118-1-1", "s118-1-2")
    assert {request.provider for request in models.asked("guide_draft")} == {"anthropic"}
    assert {request.provider for request in models.asked("guide_direction")} == {"openai"}
    sent = json.dumps([request.data for request in models.requests], ensure_ascii=False)
    hidden = [words for who in workspace.record.senators.values() for words in (who.last, who.party, who.bioguide)]
    assert [words for words in (*hidden, '"yea"', "Yea") if words in sent] == []
    assert set(spend(workspace).used().values()) == {2}
    said = cli("promise", "I will vote for free school meals", "--senator", "Elderbank", "--offline").stdout
    assert f"A Yea was for {YEA}. (Vote guide, written by a model.)" in said
    assert cli("guide", "draft", "--yes").stdout == "Every voted text has an entry.\n"


@pytest.mark.parametrize(
    ("draft", "check", "reason"),
    [
        (drafted(can_tell=False), direction(), "does not tell its effect"),
        (drafted(passage="words that nobody wrote"), direction(), "not in the record"),
        (drafted(nay=""), direction(), "not a whole entry"),
        (drafted(nay="siding with the Democrats"), direction(), "a party or a motive"),
        (drafted(), direction(agrees=False), "the other way round"),
        (drafted(), direction(adopting_it_is="cannot_tell"), "could not tell"),
        (drafted(), direction(both_fair=False), "unfairly worded"),
    ],
)
def test_a_draft_that_fails_a_check_is_not_saved(cli, models, own, draft, check, reason):
    models.on("guide_draft", draft)
    models.on("guide_direction", check)
    assert reason in cli("guide", "draft", "--yes", "--most", "1").stdout
    assert not own.exists()


def test_the_limit_stops_it_and_keeps_what_was_drafted(cli, models, own, workspace):
    workspace.change_settings(paid_checks_per_15_minutes=1)
    stopped = cli("guide", "draft", "--yes")
    assert (stopped.exit_code, "reached your limit" in stopped.stderr) == (1, True)
    assert ([entry.id for entry in read_entries(own)], len(models.requests)) == ([MEALS], 2)


def test_a_failing_service_is_one_sentence(cli, models, own):
    models.on("guide_direction", Fault.UNAUTHORIZED)
    failed = cli("guide", "draft", "--yes")
    assert (failed.exit_code, failed.stderr.count("\n"), own.exists()) == (1, 1, False)


def test_nothing_is_sent_without_consent(cli, models):
    assert cli("guide", "draft", input="n\n").exit_code == 2
    assert "s118-1-5  S. 114" in cli("guide", "draft", "--list").stdout
    assert models.requests == []


def test_without_a_model_it_says_what_is_missing(cli, unguided):
    refused = cli("guide", "draft")
    assert (refused.exit_code, "Drafting needs a model" in refused.stderr) == (2, True)


def test_a_sponsor_who_is_named_in_the_official_words_is_hidden(workspace):
    titles = {"title": "Motion to Table Van Roakes Amdt. No. 12", "official_title": "A bill by Senator Noor Elderbank"}
    shown = str(official_words(workspace.record.item(MEALS).model_copy(update=titles)))
    assert ("Roakes" in shown, "Elderbank" in shown, "Amdt. No. 12" in shown) == (False, False, True)
