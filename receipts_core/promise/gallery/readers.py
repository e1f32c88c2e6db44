"""Readers that say what a script tells them to. Code checks their quotes and decides, as with any reader."""

from dataclasses import dataclass

from receipts_core.errors import RateLimitError, ServiceError
from receipts_core.matching.proposals import Effect, Interpretation, Relevance, Scope, Text
from receipts_core.matching.word_reader.reader import OfflineReader
from receipts_core.promise.gallery.scripts import JudgeScript, Script, script_for
from receipts_core.promise.judgement import Judgement, ReviewTest
from receipts_core.promise.question import Question
from receipts_core.promise.readers.roles import Readers
from receipts_core.promise.result import PromiseResult
from receipts_core.promise.rules.review_tests import TEST_NAMES
from receipts_core.trace.tracer import current_tracer

SCRIPTED = "scripted"
UNSCRIPTED = "DEMO_MODE is set, but no script holds this promise for this senator and record, so it is read offline."

_UNRELATED = Relevance(match="unrelated", strength=0, reason="The script does not list it.")
_UNREAD = Effect(direction="NOT_EVALUATED", reason="The script has no reading of it.")


@dataclass(frozen=True)
class ScriptedReader:
    script: Script
    second: bool = False
    """Whether this reader gives the second reading, for the cross-check."""
    name: str = SCRIPTED

    async def scope(self, statement: str) -> Scope:
        if self.script.limit_reached:
            raise RateLimitError(self.script.limit_reached)
        return self.script.scope

    async def interpret(self, statement: str) -> Interpretation:
        return Interpretation.model_validate({"wording": statement, "goal": None} | self.script.interpretation)

    async def relevance(self, goal: Interpretation, text: Text) -> Relevance:
        if self.script.reader_fault:
            raise ServiceError(self.script.reader_fault)
        item = self.script.items.get(text.item_id)
        return item.relevance if item else _UNRELATED

    async def effect(self, goal: Interpretation, text: Text, critique: str | None = None) -> Effect:
        item = self.script.items[text.item_id]
        return (item.second_effect if self.second else item.effect) or _UNREAD


@dataclass(frozen=True)
class ScriptedJudge:
    script: JudgeScript
    name: str = f"a {SCRIPTED} judge"

    async def judge(self, goal: Interpretation, result: PromiseResult) -> Judgement:
        script = self.script
        if script.fault:
            raise ServiceError(script.fault)
        return Judgement(
            tests=tuple(
                ReviewTest(name=name, passed=name not in script.fails, note=script.fails.get(name, ""))
                for name in TEST_NAMES
            ),
            counterargument=script.counterargument,
            critique=" ".join(script.fails.values()),
            corrections=script.corrections,
        )


class _FallbackReader(OfflineReader):
    """The offline reader, with a note in the trace that no script matched."""

    async def scope(self, statement: str) -> Scope:
        current_tracer().note(UNSCRIPTED)
        return await super().scope(statement)


def demo_readers(question: Question | None) -> Readers:
    script = script_for(question) if question else None
    if script is None:
        return Readers(statement=_FallbackReader(), items=OfflineReader())
    cross_checked = any(item.second_effect for item in script.items.values())
    return Readers(
        statement=ScriptedReader(script),
        items=ScriptedReader(script),
        cross_check=ScriptedReader(script, second=True) if cross_checked else None,
        judge=ScriptedJudge(script.judge) if script.judge else None,
    )
