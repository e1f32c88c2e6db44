"""The scripts in fixtures/gallery.toml. A script holds what readers would propose, and never an answer."""

import datetime as dt
import tomllib
from functools import cache

from pydantic import ConfigDict

from receipts_core.bundled import FIXTURES
from receipts_core.english.words import words
from receipts_core.frozen import Frozen
from receipts_core.matching.proposals import Effect, Relevance, Scope
from receipts_core.promise.judgement import JudgeCorrection, TestName
from receipts_core.promise.question import Question
from receipts_core.trace.events import Json


class _StrictModel(Frozen):
    """Rejects unknown keys, so that a misspelling does not silently drop a line of the script."""

    model_config = ConfigDict(extra="forbid")


class ItemScript(_StrictModel):
    relevance: Relevance
    effect: Effect | None = None
    second_effect: Effect | None = None


class JudgeScript(_StrictModel):
    fails: dict[TestName, str] = {}
    """Each test that it fails, with the reason. It passes the others."""
    counterargument: str = ""
    corrections: tuple[JudgeCorrection, ...] = ()
    fault: str | None = None
    """Why it cannot run, if it cannot."""


class Script(_StrictModel):
    name: str
    group: str
    """The heading that it stands under in the gallery."""
    title: str
    point: str
    """What a presenter can say about it."""
    senator: str
    promise: str
    date: dt.date | None = None
    said_at: str | None = None
    scope: Scope = Scope(kind="commitment", reason="it undertakes to do something.")
    interpretation: Json = {}
    """The fields of an `Interpretation`, except `wording`."""
    items: dict[str, ItemScript] = {}
    judge: JudgeScript | None = None
    limit_reached: str | None = None
    """The first reader refuses with this sentence, as one does at the limit on paid checks."""
    reader_fault: str | None = None
    """The reader of items fails with this sentence."""


@cache
def scripts() -> dict[str, Script]:
    written = tomllib.loads((FIXTURES / "gallery.toml").read_text(encoding="utf-8"))
    return {name: Script.model_validate({"name": name, **fields}) for name, fields in written.items()}


def script_for(question: Question) -> Script | None:
    """The script for this promise and senator. None on the real record, whose bills share the sample's numbers."""
    asked = _key(question.promise.text, question.asked_for)
    found = (script for script in scripts().values() if _key(script.promise, script.senator) == asked)
    return next(found, None) if question.sample else None


def _key(promise: str, senator: str) -> tuple[list[str], str]:
    return list(words(promise.lower())), senator
