"""Citations mode from the command line, and what can be done with a saved run."""

import json
import textwrap

import docx
import pytest
from reportlab.pdfgen.canvas import Canvas

from receipts_core.briefing.citations import tuning
from receipts_core.briefing.citations.desk import DESK
from receipts_core.review.desk import Correction
from receipts_core.trace.chain import Trace, link
from receipts_core.trace.events import parse_event
from receipts_core.trace.tracer import final
from receipts_core.workspace.checks.citations import SAMPLE_LIBRARY, SAMPLE_LIST, check_sample
from receipts_core.workspace.saved import reviews
from receipts_core.workspace.saved.verification import verify_runs

EXPECTED = [
    ("matches", []),
    ("wrong_details", ["year"]),
    ("matches", []),
    ("not_found", []),
    ("matches", []),
    ("wrong_details", ["authors", "doi"]),
    ("could_not_look_up", []),
    ("matches", []),
]
ENTRIES = [line[3:] for line in SAMPLE_LIST.read_text("utf-8").splitlines()[2:]]


def outcomes(result):
    return [(finding["outcome"], finding["wrong"]) for finding in result["references"]]


def checked(cli, file, library=SAMPLE_LIBRARY):
    return outcomes(json.loads(cli("citations", file, "--library", library, "--json").stdout))


def test_the_sample_shows_every_outcome_and_says_that_it_is_invented(cli):
    assert outcomes(json.loads(cli("citations", "--sample", "--json").stdout)) == EXPECTED
    printed = cli("citations", "--sample").stdout
    assert "invented" in printed.splitlines()[0]
    assert "The year as cited: 2017. The record gives 2020." in printed


def test_a_word_document_gives_the_same(cli, tmp_path):
    report = docx.Document()
    report.add_paragraph("Tidal power grew in 2020.")
    report.add_heading("References")
    for entry in ENTRIES:
        report.add_paragraph(entry, "List Number")
    report.save(tmp_path / "report.docx")
    assert checked(cli, "report.docx") == EXPECTED


def test_a_pdf_with_wrapped_lines_and_no_numbers_gives_the_same(cli, tmp_path):
    canvas = Canvas(str(tmp_path / "report.pdf"))
    text = canvas.beginText(40, 800)
    text.textLines(["References", *(line for entry in ENTRIES for line in textwrap.wrap(entry, 75))])
    canvas.drawText(text)
    canvas.save()
    assert checked(cli, "report.pdf") == EXPECTED


def test_a_plain_list_serves_as_the_library(cli, tmp_path):
    (tmp_path / "mine.txt").write_text("\n".join(ENTRIES[:3]), "utf-16")
    assert [outcome for outcome, _ in checked(cli, SAMPLE_LIST, "mine.txt")[:4]] == ["matches"] * 3 + ["not_found"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([SAMPLE_LIST], "Give a library file"),
        ([SAMPLE_LIST, "--library", "absent.bib"], "Cannot read"),
        ([SAMPLE_LIBRARY, "--library", SAMPLE_LIBRARY], "its own library"),
        (["long.txt", "--library", SAMPLE_LIBRARY], "check it in parts"),
        ([SAMPLE_LIST, "--library", "huge.bib"], "larger than the limit"),
        ([], "Give a FILE"),
    ],
)
def test_unusable_input_gets_a_sentence(cli, tmp_path, arguments, cause):
    (tmp_path / "long.txt").write_text("10.5555/a\n" * (tuning.MOST_REFERENCES + 1))
    with (tmp_path / "huge.bib").open("wb") as huge:
        huge.truncate(tuning.LIBRARY_LIMIT + 1)
    result = cli("citations", *arguments)
    assert (result.exit_code, cause in result.stderr) == (2, True)


def test_a_run_exports_and_its_receipt_verifies(cli, tmp_path):
    run_id = json.loads(cli("citations", "--sample", "--json").stdout)["run_id"]
    for name in ("run.receipt", "run.md"):
        assert cli("export", run_id, "--to", name).exit_code == 0
    assert cli("verify", "run.receipt").exit_code == 0
    assert "The record gives 2020" in (tmp_path / "run.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("old", "new", "check"),
    [('"outcome": "not_found"', '"outcome": "matches"', "verdict"), ("Sixten", "Olle", "quote")],
)
async def test_an_edit_is_caught_even_with_a_new_chain(workspace, old, new, check):
    steps = []
    for step in workspace.runs.trace((await final(check_sample(workspace))).result["run_id"]).steps:
        edited = parse_event(json.loads(json.dumps(step.payload).replace(old, new)))
        steps.append(link(edited, steps[-1] if steps else None))
    assert check in {finding.check for finding in verify_runs(workspace, [Trace(steps)]).runs[0].findings}


async def test_a_person_can_reject_a_record_but_cannot_declare_a_match(workspace):
    run_id = (await final(check_sample(workspace))).result["run_id"]
    assert "reference-4" not in [each.ref for each in DESK.correctables(workspace.runs.trace(run_id))]
    correction = Correction(ref="reference-2", choice="other_work", reason="An earlier paper has the same title.")
    revised = await final(reviews.correct(workspace, run_id, "Ada Fenn", correction))
    assert outcomes(revised.result)[1] == ("could_not_look_up", [])
    assert verify_runs(workspace, workspace.runs.family(run_id)).passed
