import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from receipts_core.errors import InputError
from receipts_core.follow_up.desk_facts import all_facts
from receipts_core.follow_up.offline import answer_offline
from receipts_core.follow_up.result import NO_MOTIVES, FollowUp
from receipts_core.follow_up.suggestions import suggestions
from receipts_core.trace.events import ModelCalled
from receipts_core.trace.tracer import final
from receipts_core.workspace.checks.batch import BatchRow, answer_row
from receipts_core.workspace.checks.briefings import check_sample
from receipts_core.workspace.checks.whole_senate import check_senate
from receipts_core.workspace.saved.follow_ups import ask, conversation
from tests.loopback import Fault

CLOTURE = {"kind": "promise", "text": "I will require background checks on gun sales", "senator": "Dunmarrow"}
OMNIBUS = {"kind": "promise", "text": "I will increase funding for national parks", "senator": "Brackenfell"}
STOPPED_EARLY = {"kind": "promise", "text": "I will end the ferry toll", "senator": "Nobody Atall"}
CREDIT = {"kind": "promise", "text": "I secured free school meals for our kids", "senator": "Elderbank"}
BOTH_WAYS = {"kind": "promise", "text": "I will allow year-round sales of E15.", "senator": "Cobblewick"}
CLAIM = {"kind": "claim", "text": "Tidewell has 40 ferries.", "sources": [{"text": "Tidewell has 12 ferries."}]}
LOG = {
    "kind": "log",
    "question": "Did the tests pass?",
    "log": "$ pytest\nE   KeyError: 'berth'\nFAILED test_dock.py::test_moor\n=== 1 failed, 3 passed in 0.12s ===\n",
}


@pytest.fixture
def answers(workspace):
    async def answer(row, *questions, **options):
        run_id = row if isinstance(row, str) else (await answer_row(workspace, BatchRow(1, row)))["run_id"]
        endings = [await final(ask(workspace, run_id, question, **options)) for question in questions]
        return [FollowUp.model_validate(ending.result) for ending in endings]

    return answer


@pytest.mark.parametrize(
    ("row", "question", "expected"),
    [
        (CLOTURE, "Which vote decided?", "Voted Nay on ending debate (cloture) on May 15, 2024"),
        (CREDIT, "Why?", "S. 114 (Full Lunch Tray Act) is only a lead. Voted Yea"),
        (CREDIT, "Which votes came closest?", "S. 114 (Full Lunch Tray Act) is only a lead"),
        (CREDIT, "What is a lead?", "a close vote that was not counted"),
        (BOTH_WAYS, "Why this result?", "S. 371 (Straight Gasoline Act): A vote on passage weighs 1 against"),
        (CLOTURE, "What does the bill do?", "(Vote guide, written by a model.)"),
        (CLOTURE, "why did s350 count", "S. 350 (Every Sale Checked Act) weighed most"),
        (CLOTURE, "Why did the Every Sale Checked Act count?", "S. 350 (Every Sale Checked Act) weighed most"),
        (CLOTURE, "Why did this bill count?", "S. 350 (Every Sale Checked Act) weighed most"),
        (CLOTURE, "What does “cloture” mean?", "Cloture is a vote to end debate"),
        (CLOTURE, "what's a motion to table", "To table something"),
        (CLOTURE, "So did she break her promise?", "nobody has reviewed this yet"),
        (CLOTURE, "What was searched?", "Voice votes leave no individual record"),
        (CLOTURE, "What was the tally?", "Yeas"),
        (CLOTURE, "Why did she vote no?", NO_MOTIVES),
        (
            OMNIBUS,
            "Why didn't H. R. 880 count?",
            "on funding for national parks did not count. This is a",
        ),
        (OMNIBUS, "Which vote decided?", "No single piece of evidence"),
        (STOPPED_EARLY, "Why?", "is not in the sample record"),
        (CLAIM, "Why was this contradicted?", "contradicted"),
        (CLAIM, "What was the evidence?", "Tidewell has 12 ferries."),
        (LOG, "Which line decided?", "Line 4 decided it"),
        (LOG, "What went wrong?", "KeyError"),
    ],
)
async def test_the_common_questions_are_answered_offline(answers, workspace, row, question, expected):
    (turn,) = await answers(row, question)
    assert expected in turn.headline
    steps = {step.number for step in workspace.runs.trace(turn.parent_id).steps}
    assert all(set(sentence.steps) <= steps for sentence in turn.sentences)


async def test_a_link_goes_to_a_step_about_the_item(answers, workspace):
    (turn,) = await answers(CLOTURE, "Which vote decided?")
    (number,) = turn.sentences[0].steps
    assert workspace.runs.trace(turn.parent_id).steps[number - 1].event.ref == "s350-118"


async def test_what_the_trace_does_not_hold_is_not_answered(answers):
    elsewhere = [
        "How did Ashgrove vote on S. 350?",
        "how did ashgrove vote?",
        "Why didn't S. 9999 count?",
        "What if the promise had been made in 2025?",
        "what is the capital of france",
    ]
    assert {turn.state for turn in await answers(CLOTURE, *elsewhere)} == {"not_in_trace"}


async def test_a_briefing_is_asked_about_by_claim_and_by_verdict(answers, workspace):
    result = (await final(check_sample(workspace))).result
    contradicted = [claim["text"] for claim in result["claims"] if claim["verdict"] == "contradicted"]
    by_verdict, by_number = await answers(result["run_id"], "Which claims were contradicted?", "Why C2?")
    assert len(by_verdict.sentences) == len(contradicted) > 0
    assert all(text in by_verdict.headline for text in contradicted)
    assert result["claims"][1]["text"] in by_number.headline


async def test_the_whole_senate_is_asked_about_by_senator(answers, workspace):
    result = (await final(check_senate(workspace, CLOTURE["text"]))).result
    (turn,) = await answers(result["run_id"], "how did dunmarrow vote?")
    assert "Sunniva Dunmarrow acted against this position" in turn.headline


@pytest.mark.parametrize("row", [CLOTURE, OMNIBUS, STOPPED_EARLY, CLAIM, LOG])
async def test_every_suggestion_is_answered_and_no_question_can_break_or_add_anything(answers, workspace, row):
    trace = workspace.runs.trace((await answer_row(workspace, BatchRow(1, row)))["run_id"])
    turns = await answers(trace.opening.run_id, *suggestions(trace.opening, trace.ending))
    assert {turn.state for turn in turns} == {"answered"}
    assert conversation(workspace, trace.opening.run_id) == turns
    assert workspace.runs.trace(trace.opening.run_id) == trace
    facts = all_facts(trace, trace.ending)
    phrases = st.sampled_from(
        ["why", "did", "S. 350", "count", "line 4", "step 3", "verified", "what is", "(", "broke"]
    )

    @settings(max_examples=40)
    @given(st.lists(phrases | st.text(max_size=8), max_size=6).map(" ".join))
    def only_the_traces_own_words(question):
        cited = [said for said in answer_offline(question, facts) if said.steps and "more like these" not in said.text]
        assert {said.text for said in cited} <= {fact.text for fact in facts.all}

    only_the_traces_own_words()


def saying(text, resting_on="weighed most"):
    def reply(request):
        cited = [fact["id"] for fact in request.data["facts"] if resting_on in fact["text"]]
        return {"in_facts": True, "sentences": [{"text": text, "facts": cited}]}

    return reply


async def test_a_model_words_the_answer_and_hears_the_conversation(answers, workspace, loopback):
    (first,) = await answers(CLOTURE, "Which vote decided?")
    loopback.use("anthropic").on("follow_up", saying("The senator voted Nay on cloture on S. 350."))
    turn, repeat = await answers(first.parent_id, "Say it shorter", "Say it shorter")
    assert (turn.headline, turn.answered_by) == ("The senator voted Nay on cloture on S. 350.", "claude-sonnet-5-6")
    assert turn.sentences[0].steps == first.sentences[0].steps
    (request,) = loopback.requests
    assert request.data["earlier"] == [{"question": first.question, "answer": first.headline}]
    assert [call.replayed for call in workspace.runs.trace(repeat.run_id).events(ModelCalled)] == [True]


@pytest.mark.parametrize(
    ("row", "reply"),
    [
        (CLOTURE, saying("So the senator broke the promise.", "Awaiting review")),
        (CLOTURE, saying("The senator did nothing wrong.")),
        (CLOTURE, saying("The senator voted Yea on S. 350.")),
        (CLOTURE, saying("The senator hoped to win votes.")),
        (CLOTURE, saying("Everyone knows this.", "no such fact")),
        (CLAIM, saying("The claim is true.", "Claim 1")),
        (LOG, saying("The job was done.", "Line 4")),
    ],
)
async def test_an_answer_that_goes_beyond_the_trace_is_never_shown(answers, loopback, row, reply):
    (offline,) = await answers(row, "What is the verdict?")
    loopback.use("openai").on("follow_up", reply)
    (turn,) = await answers(offline.parent_id, "What is the verdict?")
    assert (turn.sentences, turn.answered_by) == (offline.sentences, "offline")
    assert "was not used" in turn.note


async def test_a_model_that_fails_is_an_error_and_one_that_cannot_tell_says_so(answers, loopback):
    (first,) = await answers(CLOTURE, "Why?")
    loopback.use("openai").on("follow_up", Fault.REFUSAL, {"in_facts": False, "sentences": []})
    assert [turn.state for turn in await answers(first.parent_id, "Why?", "Why not?")] == ["error", "not_in_trace"]


@pytest.mark.parametrize("question", [" \x00\n", "why " * 300])
async def test_an_unusable_question_is_refused_and_nothing_is_stored(answers, workspace, question):
    (first,) = await answers(STOPPED_EARLY, "Why?")
    with pytest.raises(InputError):
        ask(workspace, first.parent_id, question)
    assert conversation(workspace, first.parent_id) == [first]


def test_the_command_links_steps_and_the_conversation_travels_in_a_receipt(cli, tmp_path):
    run_id = json.loads(cli("promise", CLOTURE["text"], "--senator", "Dunmarrow", "--json").stdout)["run_id"]
    assert "[step " in cli("ask", run_id, "Which vote decided?").stdout
    turn = json.loads(cli("ask", run_id, "What is cloture?", "--json").stdout)
    assert (turn["state"], turn["parent_id"], "verdict" in turn) == ("answered", run_id, False)
    assert cli("ask", "no-such-run", "Why?").exit_code == 2
    assert cli("export", run_id, "--to", tmp_path / "run.receipt").exit_code == 0
    assert cli("verify", tmp_path / "run.receipt").exit_code == 0
    elsewhere = {"RECEIPTS_HOME": str(tmp_path / "elsewhere")}
    cli("import", tmp_path / "run.receipt", env=elsewhere)
    assert "Cloture is" in cli("trace", turn["run_id"], env=elsewhere).stdout
