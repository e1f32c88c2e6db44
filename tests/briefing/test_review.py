"""Saved briefings: verified, exported, corrected and evaluated."""

import asyncio
import json
from dataclasses import replace

import docx
import pytest

from receipts_core.briefing.desk import DESK
from receipts_core.briefing.evaluation import NO_FALSE_CLAIMS, rate
from receipts_core.briefing.planted_faults import FAULTS
from receipts_core.review.desk import Correction
from receipts_core.trace.chain import Trace
from receipts_core.trace.tracer import final
from receipts_core.workspace.checks.briefings import check_sample
from receipts_core.workspace.checks.claim_labels import evaluate_claims, saved_claims, set_label
from receipts_core.workspace.saved.reviews import correct


@pytest.fixture
def run_id(workspace):
    return asyncio.run(final(check_sample(workspace))).result["run_id"]


def corrected(workspace, run_id, ref, choice, quote):
    sources = next(c for c in DESK.correctables(workspace.runs.trace(run_id)) if c.ref == ref).sources
    source = next(source for source in sources if quote in source.text)
    correction = Correction(
        ref=ref,
        choice=choice,
        reason="I rang them.",
        source_ref=source.ref,
        quote=quote,
        start=source.text.index(quote),
    )
    result = asyncio.run(final(correct(workspace, run_id, "Ida Marsh", correction))).result
    return next(claim for claim in result["claims"] if claim["ref"] == ref)


def test_a_receipt_verifies(cli, run_id):
    assert cli("export", run_id, "--to", "run.receipt").exit_code == 0
    assert cli("verify", "run.receipt").exit_code == 0


def test_a_changed_source_is_found_and_changes_the_verdict(workspace, run_id):
    trace = workspace.runs.trace(run_id)
    steps = [
        replace(s, payload=json.loads(json.dumps(s.payload).replace("412 st", "112 st"))) for s in trace.steps[:-1]
    ]
    forged = Trace([*steps, trace.steps[-1]])
    assert not list(DESK.check_quotes(trace))
    assert any("not in the copy" in finding.text for finding in DESK.check_quotes(forged))
    assert DESK.decisions(DESK.recompute(forged).model_dump())["verdict on claim C2"] == "needs_check"


def test_the_verified_briefing_strikes_labels_and_drops_nothing(workspace, run_id):
    trace = workspace.runs.trace(run_id)
    spans = [span for block in DESK.report(trace).sections[0].blocks for span in block.spans]
    assert "".join("".join(span.text for span in spans).split()) == "".join(
        trace.ending.result["text"].replace("#", "").split()
    )
    by_text = {span.text: span for span in spans}
    assert by_text["The company employs 12,500 people."].struck
    assert by_text["Quillmere opened 40 stores in Norvale."].label == "plan"
    assert "412 stores" in by_text["It operates more than 400 stores."].citations[0].quote
    assert not by_text["The company is buying Pellow Markets."].citations


def test_it_exports_as_docx(cli, run_id):
    assert cli("export", run_id, "--to", "briefing.docx").exit_code == 0
    struck = [run.text for p in docx.Document("briefing.docx").paragraphs for run in p.runs if run.font.strike]
    assert "The company employs 12,500 people." in struck
    comments = [comment.text for comment in docx.Document("briefing.docx").comments]
    assert len(comments) == 12
    assert comments[2].startswith("Contradicted.")
    assert "“We employ 9,800 people.” (annual-report-2025.md" in comments[2]


def test_a_person_may_choose_between_sources_and_the_revision_verifies(cli, workspace, run_id):
    claim = corrected(workspace, run_id, "C8", "verified", "Online orders reached 3.1 million in 2025.")
    assert (claim["verdict"], claim["reader"], claim["rules"][9]["outcome"]) == ("verified", "Ida Marsh", "overruled")
    cli("export", claim["run_id"], "--to", "run.receipt")
    assert cli("verify", "run.receipt").exit_code == 0


def test_a_person_cannot_verify_a_number_that_the_quote_lacks(workspace, run_id):
    assert corrected(workspace, run_id, "C3", "verified", "We employ 9,800 people.")["verdict"] == "needs_check"


def test_precision_is_not_measured_until_a_false_claim_is_labelled(workspace, run_id):
    claims = [saved.claim for saved in saved_claims(workspace)]
    for claim in claims[:2] + claims[3:4]:
        set_label(workspace, claim, True)
    evaluation = evaluate_claims(workspace)
    assert (evaluation.recall.count, evaluation.recall.of, evaluation.precision) == (2, 3, None)
    assert NO_FALSE_CLAIMS in evaluation.sentences
    set_label(workspace, claims[0], False)
    evaluation = evaluate_claims(workspace)
    assert (evaluation.false_kept.count, evaluation.precision.count, evaluation.precision.of) == (1, 1, 2)


def test_the_interval_is_wilsons():
    none_of_ten = rate([False] * 10)
    assert (none_of_ten.low, none_of_ten.high) == (0, 0.2775)


def test_every_kind_of_fault_is_planted_and_caught(workspace, run_id):
    planted = evaluate_claims(workspace, plant=True).planted
    assert [p.fault for p in planted if p.caught == p.planted > 0] == list(FAULTS)


def test_the_command_line_gives_the_evaluation(cli, workspace, run_id):
    set_label(workspace, saved_claims(workspace)[0].claim, True)
    printed = cli("eval", "--claims", "--plant").stdout
    assert "true claims verified: 1 of 1" in printed
    assert NO_FALSE_CLAIMS in printed
    assert "Planted faults caught" in printed
    assert cli("eval", "--plant").exit_code == 2
