"""The model reads for meaning. The word reader supplies names, deadlines and conditions, and is a second opinion."""

import asyncio
import re
from dataclasses import dataclass, field
from typing import Literal

from receipts_core.matching import tuning
from receipts_core.matching.local_reader import inputs
from receipts_core.matching.local_reader.model import KINDS, Model, Odds
from receipts_core.matching.naming import is_title_or_number
from receipts_core.matching.proposals import SIDED, Direction, Effect, Interpretation, Relevance, Scope, Text
from receipts_core.matching.texts import key_words
from receipts_core.matching.word_reader.interpretation import as_typed
from receipts_core.matching.word_reader.reader import OfflineReader, read_official_words

_DISAPPROVES_A_RULE = re.compile(r"disapprov.* rule submitted", re.IGNORECASE)
_A_RULE = re.compile(r"\b(?:rule|regulation|mandate|standard|guidance|waiver|listing)s?\b", re.IGNORECASE)
_NOT_POLICY: dict[str, tuple[Literal["schedule", "credit_claim", "rhetoric"], str]] = {
    "schedule": ("schedule", "it says where the speaker will be."),
    "credit_claim": ("credit_claim", "it speaks of something already done."),
    "rhetoric": ("rhetoric", "it takes no side on a policy."),
}
_JUDGED = "That is a model's judgment, so check it against the official words."


@dataclass(frozen=True)
class LocalReader:
    model: Model
    words: OfflineReader = field(default_factory=OfflineReader)
    name: str = "offline"
    _asked: list[tuple[str, str]] = field(default_factory=list, init=False, compare=False, repr=False)

    @property
    def version(self) -> str:
        return f"local model {self.model.version}"

    async def scope(self, statement: str) -> Scope:
        parsed, goal = await self.words.scope(statement), await self.words.interpret(statement)
        odds = await asyncio.to_thread(self.model.sort, statement)
        promises = parsed.kind in ("commitment", "position")
        has_topic = as_typed(statement).topic is not None
        if promises and goal.goal and (has_topic or odds["policy"] >= tuning.POLICY_IF_PARSED):
            return parsed
        if odds["policy"] < (tuning.POLICY_IF_PARSED if has_topic and parsed.kind == "rhetoric" else tuning.POLICY):
            kind, reason = _NOT_POLICY[max(KINDS[1:], key=odds.__getitem__)]
            return Scope(kind=kind, reason=reason)
        if not (has_topic or goal.goal) and odds["specific"] < tuning.SPECIFIC_IF_PARSED:
            return Scope(kind="rhetoric", reason="it is a slogan with no subject.")
        return parsed if promises else Scope(kind="position", reason="it takes a side.")

    async def interpret(self, statement: str) -> Interpretation:
        goal = await self.words.interpret(statement)
        goal = goal if goal.goal else as_typed(statement)
        odds = await asyncio.to_thread(self.model.sort, goal.wording)
        one_bill = goal.only_named and is_title_or_number(goal.named)
        specific = one_bill or odds["specific"] >= (tuning.SPECIFIC_IF_PARSED if goal.specific else tuning.SPECIFIC)
        refrains = not one_bill and odds["refrain"] > odds["act"]
        return goal.model_copy(update={"specific": specific, "refrains": refrains})

    async def relevance(self, goal: Interpretation, text: Text) -> Relevance:
        odds = await self._odds(goal, text)
        # A text that is read one way is as strong as that reading. One that could cut either way is still on the point.
        strength = round(max(odds.advances, odds.hinders) if _leaning(odds) else 1 - odds.other, 2)
        if strength < tuning.RELEVANCE_FLOOR:
            near = strength >= tuning.NEAR
            reason = "It is on a related subject." if near else "It is on another subject."
            match: Literal["partial", "unrelated"] = "partial" if near else "unrelated"
            return Relevance(match=match, strength=strength, reason=reason, leaning=_leaning(odds))
        if strength < tuning.CONFIDENCE_FLOOR and text.distance > tuning.AS_CLOSE:
            reason = "It may be only on a related subject."
            return Relevance(
                match="partial", strength=strength, doubt="ambiguous", reason=reason, leaning=_leaning(odds)
            )
        return Relevance(
            match="direct",
            strength=strength,
            # A package is put to the model as a whole, so a match is with the whole of it.
            main_subject=not text.provision
            and (text.entry is not None or read_official_words(goal.wording, text)[0].main_subject),
            reason="It is on the subject of the promise.",
            leaning=_leaning(odds),
        )

    async def effect(self, goal: Interpretation, text: Text, critique: str | None = None) -> Effect:
        if _undoes_an_unknown_rule(goal, text):
            reason = "It undoes a rule, and with no summary there is no telling what that rule did."
            return Effect(direction="NOT_EVALUATED", quote=key_words(text), reason=reason)
        odds = await self._odds(goal, text)
        if (direction := _leaning(odds)) is None:
            return Effect(direction="NOT_EVALUATED", quote=key_words(text), reason="It could be read either way.")
        confidence = round(max(odds.advances, odds.hinders), 2)
        return Effect(direction=direction, confidence=confidence, quote=key_words(text), reason=_JUDGED)

    async def _odds(self, goal: Interpretation, text: Text) -> Odds:
        odds = await self._compare(inputs.side_of(text, goal.wording), goal.wording)
        # Many texts bear on a broad promise, so the closest sets no standard for the rest.
        distance = text.distance if goal.specific else min(text.distance, tuning.OWN_BILL_DISTANCE)
        return weighed(odds, distance, (await self.words.effect(goal, text)).direction)

    async def _compare(self, side: str, wording: str) -> Odds:
        """Texts that are asked about at once go to the model together, which saves a fifth of its time."""
        self._asked.append((side, wording))
        try:
            await asyncio.sleep(0)
            sides = [side, *(other for other, promise in self._asked if promise == wording)]
            return (await asyncio.to_thread(self.model.compare, sides, wording))[0]
        finally:
            self._asked.remove((side, wording))


def _undoes_an_unknown_rule(goal: Interpretation, text: Text) -> bool:
    """A rule's title gives its subject and not its side. That is enough only for a promise about the rule itself."""
    titles = f"{text.title} {text.official_title}"
    bare = text.entry.effect_unknown if text.entry else not text.passages and _DISAPPROVES_A_RULE.search(titles)
    return (
        bool(bare)
        and not _A_RULE.search(goal.wording)
        and read_official_words(goal.wording, text)[1].direction not in SIDED
    )


def weighed(odds: Odds, distance: float, second_opinion: Direction) -> Odds:
    """The model's weakness is telling a subject from its neighbour, so two other witnesses are heard on that."""
    other = odds.other * 2 ** (distance / tuning.DOUBLING_DISTANCE)
    if second_opinion in SIDED:
        other *= 1 / tuning.SECOND_OPINION if second_opinion == _leaning(odds) else tuning.SECOND_OPINION
    whole = odds.hinders + odds.advances + other
    return Odds(odds.hinders / whole, odds.advances / whole, other / whole)


def _leaning(odds: Odds) -> Direction | None:
    if max(odds.advances, odds.hinders) < tuning.LEANING * (odds.advances + odds.hinders):
        return None
    return "ADVANCE" if odds.advances > odds.hinders else "HINDER"
