"""Who judges meaning: with no model only what is all but quoted is verified, and a model's word is stored."""

import asyncio
from dataclasses import replace

import pytest

from receipts_core.briefing import stored
from receipts_core.briefing.documents import pasted
from receipts_core.briefing.evidence import Part
from receipts_core.briefing.findings import NO_MODEL
from receipts_core.briefing.language.parts import parts_of
from receipts_core.briefing.readers.local_model import doubted_words
from receipts_core.briefing.readers.offline import OfflineReader
from receipts_core.briefing.referee.ruling import rule_on
from receipts_core.briefing.search import Library
from receipts_core.providers.local_models.cross_encoder import model_inputs
from receipts_core.trace.chain import Trace
from receipts_core.trace.tracer import final
from receipts_core.workspace.checks import briefings
from tests.briefing.checking import Believes, checked, passage, supports

OPENED = "Norrick opened 40 stores in 2023."


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        ("In 2023, Norrick opened 40 stores.", OPENED),
        ("Norrick opened 40 stores.", "Norrick, a maker of boots, opened 40 retail stores and a depot."),
        ("Norrick closed a depot.", "Norrick opened 40 stores and closed a depot."),
        ("A nurse referred the patient to Ida Marsh.", "The patient was referred to Ida Marsh by a nurse."),
        ("A guard reported the trader to Ida Marsh.", "The trader was reported to Ida Marsh by a guard."),
        ("The dam was built by Tavola.", "Tavola built the dam."),
        ("The play Low Tide was written by Tom Vell.", "Low Tide is a play. It was written by Tom Vell."),
        ("A van hit a wall, narrowly missing two cyclists.", "A van hit a wall and narrowly missed two cyclists."),
        ("The mayor backs H. Con. Res. 9.", "The mayor backs H. Con. Res. 9."),
        ("Ida Marsh was judge from 1961 to 1969.", "Ida Marsh (1921–1988) was judge from 1961 to 1969."),
    ],
)
def test_with_no_model_what_is_all_but_quoted_is_verified(claim, source):
    result = checked(claim, source)
    assert (result.verdict, NO_MODEL in result.coverage) == ("verified", False), result.reason


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        ("Norrick launched 40 stores in 2023.", OPENED),
        ("Norrick was fined $5 million in 2023.", "Norrick raised $5 million in 2023."),
        ("Norrick opened 40 stores in 2023, angering local traders.", OPENED),
        ("Norrick designed and opened 40 stores in 2023.", OPENED),
        ("Norrick is the only maker of steel boots.", "Norrick is a maker of steel boots."),
        ("A van hit two cyclists.", "A van hit a wall and narrowly missed two cyclists."),
        ("Ida Marsh won the prize.", "The brother of Ida Marsh won the prize."),
        ("Ida Marsh referred the patient.", "The patient was referred to Ida Marsh by a nurse."),
        ("Ida Marsh voted for the budget.", "Ida Marsh voted against the budget."),
        (
            "Ida Marsh wrote Low Tide with Tom Vell.",
            "Ida Marsh paints. Low Tide is a play. It was written by Tom Vell.",
        ),
        ("Norrick received a loan.", "Norrick provided a loan."),
    ],
)
def test_with_no_model_nothing_else_is_and_the_result_says_why(claim, source):
    result = checked(claim, source)
    assert (result.verdict, NO_MODEL in result.coverage) == ("needs_check", True)


@pytest.mark.parametrize(
    ("claim", "parts"),
    [
        ("Norrick opened a plant and hired 300 people.", ["Norrick opened a plant.", "Norrick hired 300 people."]),
        (
            "In 2020, she was born in Leeds and raised in York.",
            ["In 2020, she was born in Leeds.", "She was raised in York."],
        ),
        ("Sales rose, but profit fell; debt was flat.", ["Sales rose.", "Profit fell.", "Debt was flat."]),
        ("Norrick, which makes boots, bought Tavola.", ["Norrick bought Tavola.", "Norrick makes boots."]),
        ("She wrote and directed the film.", None),
        ("Norrick and Tavola opened a plant.", None),
        ("Norrick denied that it paid a bribe and hid the books.", None),
    ],
)
def test_a_compound_claim_is_divided_only_where_that_is_safe(claim, parts):
    assert parts_of(claim) == (parts or [claim])


def test_the_part_that_is_not_borne_out_is_named():
    result = checked("Norrick opened 40 stores and angered local traders.", OPENED)
    assert [part.borne_out for part in result.parts] == [True, False]
    assert result.reason == "The quotes do not bear out this part: “Norrick angered local traders”."


@pytest.mark.parametrize(
    ("confidence", "doubted", "shown"),
    [(0.01, "despite protests", "despite protests"), (0.01, "not the claim's", ""), (0.99, "despite protests", "")],
)
def test_the_doubted_words_are_shown_only_if_they_are_the_claims_and_it_failed(confidence, doubted, shown):
    claim = "Norrick opened 40 stores despite protests."
    result = checked(claim, OPENED, reader=OfflineReader(Believes(confidence, doubted)))
    assert (result.parts[0].doubted, result.reason.endswith("Look first at “despite protests”.")) == (
        shown,
        bool(shown),
    )


@pytest.mark.parametrize(
    ("doubts", "phrase"),
    [
        ([0, 0, 0, 0, 0.9, 0.1, 0.8], "after a strike"),
        ([0.6, 0, 0, 0, 0, 0, 0.9], "strike"),
        ([0, 0, 0, 0, 0.3, 0.1, 0.4], ""),
        ([0.9] * 7, ""),
    ],
)
def test_the_doubted_phrase_is_the_one_round_the_worst_word(doubts, phrase):
    assert doubted_words("Norrick shut its depot after a strike.".split(), doubts) == phrase  # noqa: SIM905


def test_a_models_word_is_lowered_and_never_raised():
    reworded = "Norrick launched 40 stores in 2023."
    assert checked(reworded, OPENED, reader=OfflineReader(Believes())).verdict == "verified"
    assert checked(reworded, OPENED, reader=OfflineReader(Believes(0.01))).verdict == "needs_check"
    for wrong in (
        reworded.replace("40", "50"),
        reworded.replace("2023", "2022"),
        reworded.replace("Norrick", "Tavola"),
    ):
        assert checked(wrong, OPENED, reader=OfflineReader(Believes())).verdict == "needs_check"
    doubted = supports(OPENED).model_copy(update={"parts": (Part(text=OPENED, borne_out=False),)})
    assert list(rule_on(OPENED, doubted, [passage(OPENED)]).failed) == ["R5"]


def test_the_model_is_given_no_table_to_read_and_no_rounding_to_do():
    model = Believes()
    table = "(in millions)\n| | 2024 | 2025 |\n| Revenue | $1,071 | $1,234 |"
    checked("The firm pulled in revenue of $1.2 billion in 2025.", table, reader=OfflineReader(model))
    [(evidence, claim)] = model.asked
    assert evidence.endswith("Revenue, 2025: $1,234 million.")
    assert claim == "The firm pulled in revenue of $1,234 million in 2025."


def test_a_sentence_with_no_word_in_common_is_found_by_meaning():
    library = Library(lambda claim, sentences: [float("quit" in sentence) for sentence in sentences])
    library.add(pasted(" ".join([*["Wool is warm."] * 20, "The boss quit.", *["Wool is warm."] * 20])))
    assert any("The boss quit." in found.text for found in library.search("Its chief resigned."))


def test_a_run_is_verified_from_the_stored_proposal_without_the_model(cli, workspace, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(briefings, "OfflineReader", lambda *_: OfflineReader(Believes()))
        events = briefings.check_claim(workspace, "Norrick launched 40 stores.", [pasted(OPENED)])
        result = asyncio.run(final(events)).result
    assert (result["verdict"], result["parts"][0]["confidence"]) == ("verified", 0.999)
    cli("export", result["run_id"], "--to", "run.receipt")
    assert cli("verify", "run.receipt").exit_code == 0


def test_a_proposal_that_the_first_rules_refused_for_its_meaning_stays_refused(workspace):
    events = briefings.check_claim(workspace, "Norrick torched 40 stores.", [pasted(OPENED)])
    trace = workspace.runs.trace(asyncio.run(final(events)).result["run_id"])

    def as_first_stored(step):
        proposal = step.payload.get("proposal")
        old = proposal and {"stance": "supports", "quotes": proposal["quotes"], "reason": ""}
        return replace(step, payload=step.payload | {"proposal": old}) if old else step

    [attempt] = stored.case_of(Trace([as_first_stored(step) for step in trace.steps])).attempts["C1"]
    assert (attempt.proposal.stance, attempt.ruling.verdict) == ("supports", "needs_check")


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("The head of Norrick stepped down because he was unwell.", "verified"),
        ("The head of Norrick was forced out by its board.", "needs_check"),
    ],
)
def test_the_real_model_reads_a_paraphrase(with_model, claim, verdict):
    source = "Tom Vell resigned as chief executive of Norrick on grounds of ill health."
    assert checked(claim, source, reader=with_model).verdict == verdict


def test_the_real_model_points_at_an_added_detail(with_model):
    result = checked("Norrick launched 40 stores in 2023 despite angry protests.", OPENED, reader=with_model)
    assert (result.verdict, result.parts[0].doubted) == ("needs_check", "despite angry protests")


def test_the_real_model_does_not_pass_a_claim_too_long_for_it_to_read(with_model):
    source = "Norrick sells " + "ü ö " * 200
    assert (
        checked(f"{source}and spies on its staff.", f"{source}to walkers.", reader=with_model).verdict == "needs_check"
    )


def test_the_model_takes_tokens_further_apart_than_its_furthest_position():
    used = model_inputs([[1] * 700])["used"]
    assert (used.min(), used.max()) == (0, 511)
