"""The reader around the model, with a stand-in that gives set odds. The trained model is scored by `.ci/run scores`."""

import asyncio

import pytest

from receipts_core.matching.local_reader import inputs
from receipts_core.matching.local_reader.model import Odds
from receipts_core.matching.local_reader.reader import LocalReader, weighed
from receipts_core.matching.proposals import Text
from receipts_core.matching.word_reader.interpretation import as_typed
from receipts_core.providers.local_models import reader_files
from receipts_core.record.guide.entry import Entry
from receipts_core.trace.tracer import final
from receipts_core.workspace.checks.promises import check_promise

ENTRY = Entry(
    id="s1-119",
    rollcalls=["s119-1-1"],
    topic="island ferries",
    yea="funding island ferries",
    nay="not funding island ferries",
    names=["Safe Crossing Act"],
    keywords=["the mail boat", "tourism"],
)
BILL = Text(
    item_id="s1-119", kind="measure", label="S. 1", title="Crossing Act", passages=("This bill pays for boats.",)
)
SORTED = {"policy": 0.9, "schedule": 0.02, "credit_claim": 0.03, "rhetoric": 0.05}
SORTED |= {"specific": 0.9, "broad": 0.1, "act": 0.2, "refrain": 0.8}


class StandIn:
    version = "test"

    def __init__(self, odds=None, **kinds):
        self.odds, self.kinds, self.shown = odds, SORTED | kinds, []

    def sort(self, statement):
        return self.kinds

    def compare(self, sides, promise):
        self.shown += sides
        return [self.odds for _ in sides]


async def read(odds, text, promise="the islanders wont be left stranded"):
    reader, goal = LocalReader(StandIn(odds)), as_typed(promise)
    return await reader.relevance(goal, text), await reader.effect(goal, text)


async def test_words_that_cannot_be_parsed_are_read_as_typed_with_their_deadline():
    reader, statement = LocalReader(StandIn()), "nobody strands the islanders on my watch this year"
    assert (await reader.scope(statement)).kind == "position"
    goal = await reader.interpret(statement)
    assert (goal.wording, goal.specific, goal.refrains, goal.window.years_ahead) == (statement, True, True, 0)


async def test_a_slogan_is_not_testable_though_it_begins_like_a_promise():
    reader = LocalReader(StandIn(policy=0.01, rhetoric=0.94))
    assert (await reader.scope("I will make this town shine.")).kind == "rhetoric"


async def test_the_model_reads_the_guide_and_the_receipt_is_the_official_words():
    match, effect = await read(Odds(0.02, 0.95, 0.03), BILL.model_copy(update={"entry": ENTRY, "key_words": "boats"}))
    assert (match.match, effect.direction, effect.confidence, effect.quote) == ("direct", "ADVANCE", 0.95, "boats")


async def test_a_neighbour_is_not_counted_and_keeps_its_likely_direction():
    match, _ = await read(Odds(0.3, 0.02, 0.68), BILL)
    assert (match.match, match.strength, match.leaning) == ("partial", 0.3, "HINDER")


async def test_a_text_that_could_cut_either_way_is_left_unread():
    assert (await read(Odds(0.45, 0.5, 0.05), BILL))[1].direction == "NOT_EVALUATED"


async def test_a_disapproval_with_only_its_title_is_read_only_for_a_promise_about_the_rule():
    title = 'Providing for congressional disapproval of the rule submitted by the Coast Guard relating to "Ferries".'
    bare, sure = Text(item_id="sjres1-119", kind="measure", label="S.J.Res. 1", title=title), Odds(0.01, 0.98, 0.01)
    assert (await read(sure, bare))[1].direction == "NOT_EVALUATED"
    assert (await read(sure, bare, "that boat rule has got to go"))[1].direction == "ADVANCE"


def test_distance_and_a_second_opinion_move_the_odds_of_another_subject_and_never_the_direction():
    odds = Odds(0.05, 0.85, 0.1)
    agreed, silent, opposed = (weighed(odds, 0, way) for way in ("ADVANCE", "NOT_EVALUATED", "HINDER"))
    assert agreed.other < silent.other == pytest.approx(odds.other)
    assert silent.other < min(opposed.other, weighed(odds, 0.1, "NOT_EVALUATED").other)
    assert opposed.advances / opposed.hinders == pytest.approx(odds.advances / odds.hinders)


def test_the_model_is_shown_only_the_other_names_that_the_promise_uses():
    shown = inputs.side_of(BILL.model_copy(update={"entry": ENTRY}), "I will save the mail boat.")
    assert shown == "I am for the Safe Crossing Act and funding island ferries. It concerns the mail boat."
    assert inputs.side_of(BILL, "") == "I am for this: Crossing Act. This bill pays for boats."


def test_a_damaged_model_gets_one_sentence_and_no_verdict(workspace, home):
    home.reader.mkdir(parents=True)
    for file in reader_files.FILES:
        (home.reader / file.name).write_bytes(b"cut short")
    result = asyncio.run(final(check_promise(workspace, "I will cap overdraft fees", "Roakes"))).result
    assert (result["state"], result["verdict"], result["evidence"]) == ("error", None, [])
    assert reader_files.DAMAGED in result["headline"]
