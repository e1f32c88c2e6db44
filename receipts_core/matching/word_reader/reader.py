"""The word reader's proposals: whether a text is on a promise's subject, which way it cuts, and how surely."""

from functools import lru_cache

from receipts_core.matching import tuning
from receipts_core.matching.proposals import SIDED, Effect, Interpretation, Relevance, Scope, Text
from receipts_core.matching.texts import key_words
from receipts_core.matching.word_reader.by_name import read_by_name
from receipts_core.matching.word_reader.coverage import coverage_of_text
from receipts_core.matching.word_reader.direction import actions
from receipts_core.matching.word_reader.effect import declined, effect_of
from receipts_core.matching.word_reader.goals import goal_of
from receipts_core.matching.word_reader.interpretation import interpret
from receipts_core.matching.word_reader.legislation import legislation
from receipts_core.matching.word_reader.relevance import relevance_of
from receipts_core.matching.word_reader.statements import scope_of


class OfflineReader:
    """The word reader, behind the protocol that every reader of promises has."""

    name = "offline"

    async def scope(self, statement: str) -> Scope:
        return scope_of(statement)

    async def interpret(self, statement: str) -> Interpretation:
        return interpret(statement)

    async def relevance(self, goal: Interpretation, text: Text) -> Relevance:
        return read(goal.wording, text)[0]

    async def effect(self, goal: Interpretation, text: Text, critique: str | None = None) -> Effect:
        return read(goal.wording, text)[1]


def read(promise: str, text: Text) -> tuple[Relevance, Effect]:
    """Reads the official words or, where they settle nothing, the guide's account of a Yea."""
    relevance, effect = read_official_words(promise, text)
    if text.entry and not _is_settled(relevance, effect):
        guided = _compare(promise, Text(item_id=text.item_id, kind="amendment", label="", title=f"{text.entry.yea}."))
        if guided[0].strength > relevance.strength or _is_settled(*guided):
            relevance, effect = guided[0], guided[1].model_copy(update={"quote": key_words(text)})
    return relevance.model_copy(update={"leaning": effect.direction if effect.direction in SIDED else None}), effect


def _is_settled(relevance: Relevance, effect: Effect) -> bool:
    return relevance.match == "direct" and effect.direction in SIDED


def read_official_words(promise: str, text: Text) -> tuple[Relevance, Effect]:
    """Reads the titles and the summary alone."""
    entry = text.entry
    # The titles of a big bill say nothing of one provision, and nor do those of a bill whose text was replaced.
    if text.provision or (entry and entry.old_title):
        own = {"title": key_words(text), "official_title": None, "short_titles": (), "passages": ()}
        text = text.model_copy(update=own)
    names = (*text.short_titles, *(entry.names if entry else ()))
    relevance, effect = _compare(promise, text.model_copy(update={"short_titles": names, "distance": 0}))
    # A name from the guide may be matched, and never quoted.
    is_official = effect.quote is None or any(effect.quote in span for span in text.spans)
    return relevance, effect if is_official else effect.model_copy(update={"quote": key_words(text)})


@lru_cache(maxsize=1024)
def _compare(promise: str, text: Text) -> tuple[Relevance, Effect]:
    if (goal := goal_of(promise)) is None:
        reason = "The wording of the promise could not be followed."
        return Relevance(match="unrelated", strength=0, reason=reason), declined(reason)
    if by_name := read_by_name(goal, text):
        return by_name
    parsed = legislation(text)
    if (strength := coverage_of_text(goal, parsed)) < tuning.DIRECT_COVERAGE:
        return relevance_of(goal, parsed, strength, []), declined("It covers too little of the promise to tell.")
    found = actions(goal, parsed)
    return relevance_of(goal, parsed, strength, found), effect_of(goal, parsed, found, text)
