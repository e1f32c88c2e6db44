"""The types that a judge (a reviewing model or person) and a narrator return."""

from typing import Literal, get_args

from receipts_core.frozen import Frozen
from receipts_core.matching.proposals import Effect

TestName = Literal[
    "in_scope", "same_subject", "direction", "procedure", "vehicle", "contrary_evidence", "counterargument"
]


class ReviewTest(Frozen):
    name: TestName
    passed: bool | None
    """None if the test was left open."""
    note: str = ""


class JudgeCorrection(Frozen):
    item_id: str
    effect: Effect


class Judgement(Frozen):
    """A judge's review of a result, whether the judge is a model or a person."""

    tests: tuple[ReviewTest, ...]
    counterargument: str = ""
    """The senator's strongest case. A pass on an accusation is invalid without it."""
    critique: str = ""
    corrections: tuple[JudgeCorrection, ...] = ()
    """How the judge would read items that it thinks were misread."""

    @property
    def failed_tests(self) -> list[ReviewTest]:
        return [test for test in self.tests if test.passed is False]

    @property
    def not_yet_passed(self) -> set[TestName]:
        """The names of the seven tests that were failed, left open or not answered."""
        return set(get_args(TestName)) - {test.name for test in self.tests if test.passed}


class Sentence(Frozen):
    text: str
    item_ids: tuple[str, ...] = ()
    """The items that it speaks of, so that it can link to them."""
