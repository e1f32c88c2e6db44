"""Whatever valid proposals the readers make, the whole pipeline keeps its contracts."""

import asyncio
from dataclasses import dataclass, field

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from receipts_core.errors import ServiceError
from receipts_core.matching.library import Library
from receipts_core.matching.proposals import Effect, Interpretation, Relevance, Scope, Window
from receipts_core.promise import pipeline
from receipts_core.promise.case import Promise
from receipts_core.promise.case_trace import case_of
from receipts_core.promise.judgement import JudgeCorrection, Judgement, ReviewTest, Sentence
from receipts_core.promise.question import Question
from receipts_core.promise.readers.roles import Readers
from receipts_core.promise.result import PromiseResult
from receipts_core.promise.rules.decide import decide
from receipts_core.promise.rules.review_tests import TEST_NAMES
from receipts_core.record.storage import open_sample
from receipts_core.text.wording_guard import objection
from receipts_core.trace.chain import Trace, link
from receipts_core.trace.events import StageFinished
from receipts_core.workspace.checks.promises import member_of

SUBJECTS = ["school meals", "Leopold Harrowgale", "IVF", "E15", "minimum wage", "stock trading", "national parks"]
WORDS = ["", "A vote on one bill may be about its cost.", "He lied.", "She kept her promise.", "It broke, 90%.", "{0}"]


def mostly(usual, other):
    """Purely arbitrary readers would hardly ever get as far as a verdict, where most contracts apply."""
    return st.sampled_from(range(8)).flatmap(lambda roll: other if roll == 7 else usual)


fractions = mostly(st.sampled_from([0.9, 1, 0.7]), st.floats(0, 1))
words = mostly(st.sampled_from(WORDS), st.text(max_size=20))
directions = mostly(st.sampled_from(["ADVANCE", "HINDER"]), st.sampled_from(["NEUTRAL", "NOT_EVALUATED"]))


def effects(*quotes):
    quote = mostly(st.sampled_from(quotes), st.none() | words)
    return st.builds(Effect, direction=directions, confidence=mostly(fractions, st.none()), quote=quote)


@dataclass
class Arbitrary:
    draw: object
    name = "arbitrary"
    failed: list = field(default_factory=list)

    def _say(self, role, strategy):
        if self.draw(st.sampled_from(range(8 if role == "judge" else 60))) == 7:
            self.failed.append(role)
            raise ServiceError("The service is down.")
        return self.draw(strategy)

    async def scope(self, statement):
        return self._say("reader", mostly(st.just(Scope(kind="commitment")), st.builds(Scope)))

    async def interpret(self, statement):
        goals = st.builds(
            Interpretation,
            wording=st.just(statement),
            goal=mostly(st.just("The goal is met."), st.none()),
            subject=mostly(st.just(statement), words),
            specific=mostly(st.just(True), st.booleans()),
            act=mostly(st.just("vote"), st.sampled_from(["introduce", "back", "support"])),
            named=mostly(st.none(), words),
            window=mostly(st.none(), st.builds(Window, year=st.integers(1789, 2200))),
            precondition=mostly(st.none(), words),
            area=words,
        )
        return self._say("reader", goals)

    async def relevance(self, goal, text):
        match = mostly(st.just("direct"), st.sampled_from(["partial", "unrelated"]))
        return self._say("reader", st.builds(Relevance, match=match, strength=fractions, main_subject=st.booleans()))

    async def effect(self, goal, text, critique=None):
        return self._say("reader", effects(*text.spans or [""]))

    async def judge(self, goal, result):
        passed = mostly(st.just(True), st.sampled_from([True, False, None]))
        tests = st.tuples(*(st.builds(ReviewTest, name=st.just(n), passed=passed, note=words) for n in TEST_NAMES))
        correction = st.one_of(
            st.builds(JudgeCorrection, item_id=st.just(card.item_id), effect=effects(card.title))
            for card in result.evidence
        )
        judgements = st.builds(
            Judgement,
            tests=mostly(tests, st.lists(st.builds(ReviewTest), max_size=8).map(tuple)),
            counterargument=mostly(st.just(WORDS[1]), words),
            critique=words,
            corrections=mostly(st.just(()), st.tuples(correction)),
        )
        return self._say("judge", judgements)

    async def narrate(self, result):
        cited = st.tuples(st.sampled_from([card.item_id for card in result.evidence] + ["s0-0"]))
        for sentence in self._say("narrator", st.lists(st.builds(Sentence, text=words, item_ids=cited), max_size=2)):
            yield sentence


@pytest.fixture(scope="module")
def library():
    record = open_sample()
    yield Library(record)
    record.close()


async def traced(events):
    steps = []
    async for event in events:
        steps.append(link(event, steps[-1] if steps else None))
    return Trace(steps)


def test_no_contract_breaks(library):
    reached = set()

    @settings(max_examples=700)
    @given(st.data(), st.sampled_from(SUBJECTS), st.sampled_from(sorted(library.record.senators)))
    def run(data, subject, bioguide):
        reader, senator = Arbitrary(data.draw), member_of(library.record.senators[bioguide])
        second, judge = (data.draw(st.sampled_from(odds)) for odds in ([None, None, reader], [reader, reader, None]))
        question = Question("run", Promise(text=subject, said_at="A speech"), senator, senator.name, "Covered.", True)
        trace = asyncio.run(traced(pipeline.check(question, library, Readers(reader, reader, second, judge, reader))))
        result = PromiseResult.model_validate(trace.ending.result)
        reached.update([result.state, result.verdict, result.review_cause])
        assert (result.state == "error") == ("reader" in reader.failed)
        if result.verdict is None:
            assert not result.evidence
            return
        assert decide(case_of(trace)) == result.model_copy(update={"explanation": ()})
        check_cards(result)
        check_verdict(result, trace, reader)

    run()
    assert reached >= {"KEPT", "BROKE", "error", "ranked", "awaiting_review", "failed_review", "judge_could_not_run"}


def check_cards(result):
    for card in result.evidence:
        if card.alignment in ("CONSISTENT", "INCONSISTENT"):
            assert card.quote in card.passage
            assert "split_vote" not in card.flags or card.confidence <= 0.75
        if card.effect == "NOT_EVALUATED":
            assert (card.alignment, card.confidence, card.weight) == ("NOT_EVALUATED", None, None)
    for sentence in result.explanation:
        assert set(sentence.item_ids) <= {card.item_id for card in result.evidence}
        assert not objection(sentence.text, withheld=result.state != "decided", quoted=result.quoted)
        assert result.verdict == "KEPT" or "kept her promise" not in sentence.text


def check_verdict(result, trace, reader):
    before = {event.stage: event.outputs for event in trace.events(StageFinished)}
    for card in result.evidence:
        assert card.alignment != "INCONSISTENT" or before["alignment"]["alignments"][card.item_id] == "INCONSISTENT"
    if result.reading == "BROKE":
        assert before["scoring"]["reading"] == "BROKE"
        assert result.confidence <= before["scoring"]["confidence"]
    if result.verdict != "NOT_DETERMINABLE":
        assert (result.verdict, result.state) == (result.reading, "decided")
        assert result.confidence >= 0.7
        assert "judge" not in reader.failed
    if result.verdict == "BROKE":
        assert {test.name for test in result.review.judgement.tests if test.passed} == set(TEST_NAMES)
        assert result.counterargument
        assert not objection(result.counterargument)
