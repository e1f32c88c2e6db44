"""A model as the adversarial judge: it looks for what is wrong with a reading, whichever way that reading goes."""

from dataclasses import dataclass

from pydantic import Field

from receipts_core.errors import ServiceError
from receipts_core.frozen import Frozen
from receipts_core.matching.hosted_reader.items import DIRECTIONS, Movement, as_written
from receipts_core.matching.proposals import Effect, Interpretation
from receipts_core.promise.judgement import JudgeCorrection, Judgement, ReviewTest
from receipts_core.promise.readers.dossier import shown, unnamed
from receipts_core.promise.result import Card, PromiseResult
from receipts_core.promise.rules.review_tests import TEST_NAMES
from receipts_core.promise.wording import phrasing
from receipts_core.providers.language_model import LanguageModel
from receipts_core.trace.tracer import current_tracer

_READINGS = {"KEPT": "The senator's acts went for the goal.", "BROKE": "The senator's acts went against the goal."}


class Assessment(Frozen):
    note: str
    passed: bool


class Assessments(Frozen):
    in_scope: Assessment
    same_subject: Assessment
    direction: Assessment
    procedure: Assessment
    vehicle: Assessment
    contrary_evidence: Assessment
    counterargument: Assessment


class Misreading(Frozen):
    item_id: str
    quote: str | None
    movement: Movement
    confidence: float = Field(ge=0, le=1)


class JudgeAnswer(Frozen):
    counterargument: str
    tests: Assessments
    critique: str
    corrections: list[Misreading] = Field(max_length=10)


@dataclass(frozen=True)
class ModelJudge:
    model: LanguageModel
    unproven: bool = False
    """The model is of unknown quality, so its pass counts only if it also fails the opposite reading."""

    @property
    def name(self) -> str:
        return self.model.name

    async def judge(self, goal: Interpretation, result: PromiseResult) -> Judgement:
        judgement = await self._ask(goal, result)
        if self.unproven and all(test.passed for test in judgement.tests):
            current_tracer().note("As a control, the reviewer is shown the same acts with every text read backwards.")
            if all(test.passed for test in (await self._ask(goal, _reversed(result))).tests):
                raise ServiceError(f"{self.name} passed the opposite reading too, so its pass shows nothing.")
        return judgement

    async def _ask(self, goal: Interpretation, result: PromiseResult) -> Judgement:
        data = {
            "promise": unnamed(goal.wording, result),
            "promised_on": result.promise.date,
            "goal": goal.goal,
            "specific": goal.specific,
            "precondition": goal.precondition,
            "reading": _READINGS[result.reading],
            "evidence": [shown(card) for card in result.evidence],
            "left_open_by_code": {phrasing.TESTS[c.name]: c.note for c in result.checks if c.passed is None},
        }
        answer = await self.model.ask("promise_judge", data, JudgeAnswer)
        cards = {card.item_id: card for card in result.evidence}
        return Judgement(
            tests=tuple(ReviewTest(name=name, **getattr(answer.tests, name).model_dump()) for name in TEST_NAMES),
            counterargument=answer.counterargument,
            critique=answer.critique,
            corrections=tuple(_correction(m, cards[m.item_id]) for m in answer.corrections if m.item_id in cards),
        )


def _correction(misreading: Misreading, card: Card) -> JudgeCorrection:
    quote = as_written(misreading.quote, (card.title, card.passage or "")) or card.quote
    effect = Effect(direction=DIRECTIONS[misreading.movement], confidence=misreading.confidence, quote=quote)
    return JudgeCorrection(item_id=card.item_id, effect=effect)


def _reversed(result: PromiseResult) -> PromiseResult:
    """The result with every counted card reversed, as a control that a sound judge must fail."""
    pairs = {"ADVANCE": "HINDER", "CONSISTENT": "INCONSISTENT", "KEPT": "BROKE"}
    opposite = pairs | {second: first for first, second in pairs.items()}
    cards = tuple(
        card.model_copy(update={"effect": opposite[card.effect], "alignment": opposite[card.alignment]})
        if card.weight
        else card
        for card in result.evidence
    )
    return result.model_copy(update={"reading": opposite[result.reading], "evidence": cards})
