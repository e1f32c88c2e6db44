"""A vote claim as a saved run: commands, verification, correction, exports, follow-ups and hosted readers."""

import json
from pathlib import Path

import pytest

from receipts_core.api import Receipts
from receipts_core.follow_up.suggestions import suggestions
from receipts_core.review.desk import Correction
from receipts_core.review.verifying.verify import verify
from receipts_core.trace.chain import Trace, content_fingerprint, link
from receipts_core.trace.events import SourceKept
from receipts_core.vote_claims.desk import DESK
from receipts_core.workspace.saved import follow_ups, reviews
from receipts_core.workspace.saved.verification import verify_runs
from tests.review.scenes import REVIEWER, finish

WRONG = "Montañero voted against S. 101."
EACH_SHAPE = [
    WRONG,
    "Quillfeather missed 10% of votes.",
    "Roakes votes with Ashgrove 90% of the time.",
    "Ashgrove voted twice for S. 140.",
    "Coldbrook was the only senator to vote against Harrowgale.",
    "Fernsby cosponsored S. 188.",
    "Larkspur voted for S. 101.",
]


@pytest.mark.parametrize("text", EACH_SHAPE)
def test_every_shape_of_answer_exports_verifies_and_answers_its_suggestions(check, workspace, cli, text):
    run_id = check(text)["run_id"]
    for suffix in (".receipt", ".html", ".md", ".json"):
        assert cli("export", run_id, "--to", f"out{suffix}").exit_code == 0
    assert cli("verify", "out.receipt").stdout.startswith("Verified")
    trace = workspace.runs.trace(run_id)
    for question in suggestions(trace.opening, trace.ending):
        assert finish(follow_ups.ask(workspace, run_id, question))["state"] == "answered"


def rechained(trace, change):
    steps = []
    for step in trace.steps:
        steps.append(link(change(step.event), steps[-1] if steps else None))
    return Trace(steps)


@pytest.mark.parametrize(("text", "ref"), [(WRONG, "s101-118"), ("Quillfeather missed 10% of votes.", "count")])
def test_a_changed_vote_fails_against_the_record(check, workspace, text, ref):
    def change(event):
        if not (isinstance(event, SourceKept) and event.ref == ref):
            return event
        content = json.loads(json.dumps(event.content).replace(' "Yea"]', ' "Nay"]').replace(': "Yea"', ': "Nay"'))
        return event.model_copy(update={"content": content, "fingerprint": content_fingerprint(content)})

    forged = rechained(workspace.runs.trace(check(text)["run_id"]), change)
    [run] = verify([forged], lambda opening: DESK, workspace.record).runs
    assert "record" in {finding.check for finding in run.findings}


def test_an_inaccurate_claim_waits_for_a_signature_before_claim_review(check, workspace, cli):
    run_id = check(WRONG, speaker="Friends of Ferries", said_at="https://example.org/ad")["run_id"]
    assert workspace.runs.trace(run_id).ending.awaits_review
    assert cli("export", run_id, "--to", "out.jsonld").exit_code == 2
    signed = finish(reviews.sign(workspace, run_id, REVIEWER, passed=True, note=""))["run_id"]
    assert cli("export", signed, "--to", "out.jsonld").exit_code == 0
    review = json.loads(Path("out.jsonld").read_text(encoding="utf-8"))
    assert (review["claimReviewed"], review["itemReviewed"]["author"]["name"]) == (WRONG, "Friends of Ferries")


def test_a_correction_is_decided_again_and_verifies(check, workspace):
    run_id = check(WRONG)["run_id"]
    correction = Correction(ref="s101-118", choice="unrelated", reason="The ad means another bill.")
    revised = finish(reviews.correct(workspace, run_id, REVIEWER, correction))
    assert revised["finding"] == "cannot_tell"
    assert verify_runs(workspace, workspace.runs.family(run_id)).passed


def test_the_command_a_batch_and_the_python_interface_agree(cli):
    printed = json.loads(cli("vote-claim", WRONG, "--json").stdout)
    Path("rows.jsonl").write_text(json.dumps({"id": "1", "kind": "vote_claim", "text": WRONG}), encoding="utf-8")
    batched = json.loads(cli("batch", "rows.jsonl", "--json").stdout)
    with Receipts() as receipts:
        called = receipts.vote_claim(senator="Montañero", kind="voted", way="against", subject="S. 101")
    for result in (printed, batched, called):
        assert (result["finding"], result["senator"]["bioguide"]) == ("inaccurate", "X000005")
        assert result["rollcalls"] == [{"id": "s118-1-2", "position": "Yea"}]
    assert "INACCURATE: Montañero voted for S. 101" in cli("vote-claim", WRONG).stdout


READING = dict.fromkeys(["period", "group", "obstacle", "further_claim"]) | {"role": "sponsor", "subject": None}


@pytest.mark.parametrize(("figure", "kept"), [("40%", "40%"), ("4%", "40%")])
def test_a_model_reads_loose_words_and_cannot_invent_a_figure(check, loopback, figure, kept):
    loopback.use("openai")
    loopback.on("vote_claim", READING | {"senator": "Roakes", "kind": "missed", "way": "absent", "figure": figure})
    result = check("Roakes phoned it in and missed 40% of votes.")
    assert (result["claim_kind"], result["understood"]["figure"], result["finding"]) == ("missed", kept, "inaccurate")
    assert len(loopback.asked("vote_claim")) == 1
