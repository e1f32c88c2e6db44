"""The offline reader's proposals, and how sure it is of each."""

from functools import lru_cache

from receipts_core.matching import tuning
from receipts_core.matching.naming import is_mentioned, is_named, is_nearly_named
from receipts_core.matching.proposals import SIDED, Effect, Interpretation, Relevance, Scope, Text
from receipts_core.matching.texts import key_words
from receipts_core.matching.word_reader.direction import Action, actions
from receipts_core.matching.word_reader.goals import Goal, goal_of
from receipts_core.matching.word_reader.interpretation import interpret
from receipts_core.matching.word_reader.legislation import Legislation, legislation
from receipts_core.matching.word_reader.matching import (
    best_coverage,
    coverage,
    is_anothers_rule,
    is_decisive_name,
    is_displaced,
    is_local_law,
    missing,
)
from receipts_core.matching.word_reader.statements import scope_of

_SIDES = {1: "for", -1: "against"}


class OfflineReader:
    name = "offline"

    async def scope(self, statement: str) -> Scope:
        return scope_of(statement)

    async def interpret(self, statement: str) -> Interpretation:
        return interpret(statement)

    async def relevance(self, goal: Interpretation, text: Text) -> Relevance:
        return _reading(goal, text)[0]

    async def effect(self, goal: Interpretation, text: Text, critique: str | None = None) -> Effect:
        return _reading(goal, text)[1]


def _reading(goal: Interpretation, text: Text) -> tuple[Relevance, Effect]:
    """From the official words or, where they give no direction, from the guide's."""
    match, way = read_officially(goal, text)
    if text.entry and not (match.match == "direct" and way.direction in SIDED):
        entry = text.entry
        plain = Text(
            item_id=text.item_id, kind="amendment", label=text.label, title=f"{entry.yea[0].upper()}{entry.yea[1:]}."
        )
        guided_match, guided_way = _read(goal.wording, plain)
        if guided_match.strength > match.strength or (guided_match.match == "direct" and guided_way.direction in SIDED):
            match, way = guided_match, guided_way.model_copy(update={"quote": key_words(text)})
    return match.model_copy(update={"leaning": way.direction if way.direction in SIDED else None}), way


def read_officially(goal: Interpretation, text: Text) -> tuple[Relevance, Effect]:
    """From the official words alone. The titles of a big bill or a shell say nothing of this text."""
    entry = text.entry
    if text.provision or (entry and entry.old_title):
        own = {"title": key_words(text), "official_title": None, "short_titles": (), "passages": ()}
        text = text.model_copy(update=own)
    names = (*text.short_titles, *(entry.names if entry else ()))
    match, way = _read(goal.wording, text.model_copy(update={"short_titles": names, "distance": 0}))
    # A name from the guide may be matched, and never quoted.
    quoted = way.quote is None or any(way.quote in span for span in text.spans)
    return match, way if quoted else way.model_copy(update={"quote": key_words(text)})


@lru_cache(maxsize=1024)
def _read(wording: str, text: Text) -> tuple[Relevance, Effect]:
    if (parsed := goal_of(wording)) is None:
        reason = "The wording of the promise could not be followed."
        return Relevance(match="unrelated", strength=0, reason=reason), _unread(reason)
    return relevance(parsed[1], text), effect(parsed[1], text)


def _names_it(goal: Goal, text: Text) -> bool:
    name = goal.named or (goal.person if text.kind == "nomination" else None)
    return is_named(name, text.item_id, text.kind, (text.title, *text.short_titles))


def _quoted(terms: list[str]) -> str:
    return ", ".join(f"“{term}”" for term in terms)


def relevance(goal: Goal, text: Text) -> Relevance:
    if _names_it(goal, text):
        return Relevance(match="direct", strength=1, main_subject=True, reason="The promise names it.")
    if text.kind == "nomination" and is_mentioned(text.title, [term.text for term in goal.terms]):
        reason = "The promise mentions this nominee, but does not plainly say how the senator would vote."
        return Relevance(match="partial", strength=tuning.RELEVANCE_FLOOR, reason=reason)
    if goal.only_named and text.kind == "measure" and is_nearly_named(goal.named, (text.title, *text.short_titles)):
        reason = "Its title has the words of the name in the promise, but it may be another bill."
        return Relevance(match="partial", strength=tuning.RELEVANCE_FLOOR, reason=reason)
    if text.kind == "nomination" or goal.only_named:
        return Relevance(match="unrelated", strength=0, reason="It is not a bill or nominee that the promise names.")
    parsed = legislation(text)
    strength, absent = best_coverage(goal, parsed), missing(goal, parsed)
    present = [term.text for term in goal.terms if term not in absent]
    reason = f"It mentions {_quoted(present)}" if present else "It has none of the promise's terms"
    reason += f", but not {_quoted([term.text for term in absent])}." if absent and present else "."
    if strength < tuning.UNRELATED_COVERAGE:
        return Relevance(match="unrelated", strength=strength, reason=reason)
    if any(is_decisive_name(term, parsed) for term in absent):
        return Relevance(match="partial", strength=strength, doubt="general_direction", reason=reason)
    if is_anothers_rule(goal, parsed):
        reason += f" It undoes a rule of {parsed.year_of_rule}, which is not the one promised."
        return Relevance(match="partial", strength=strength, reason=reason)
    if strength >= tuning.DIRECT_COVERAGE and any(is_displaced(term, goal, parsed) for term in absent):
        return Relevance(match="partial", strength=strength, reason=f"{reason} It names something else in that place.")
    if strength < tuning.DIRECT_COVERAGE:
        # A person may want to read a text that has the promise's terms at its head, though this reader will not.
        in_headlines = coverage(goal, parsed.headlines, parsed.disapproves)
        at_its_head = goal.object[-1] not in absent and in_headlines >= tuning.RELEVANCE_FLOOR
        return Relevance(
            match="partial", strength=strength, doubt=None if at_its_head else "general_direction", reason=reason
        )
    found = actions(goal, parsed)
    if _in_passing(goal, parsed, found):
        return Relevance(
            match="partial",
            strength=strength,
            doubt="general_direction",
            reason=f"{reason} It does so only in passing.",
        )
    if is_local_law(goal, parsed) or (found and all(action.narrower for action in found)):
        return Relevance(match="partial", strength=strength, reason=f"{reason} It covers only one case of that.")
    main = coverage(goal, parsed.titles, parsed.disapproves) >= tuning.DIRECT_COVERAGE
    return Relevance(match="direct", strength=strength, main_subject=main, reason=reason)


def _in_passing(goal: Goal, parsed: Legislation, found: list[Action]) -> bool:
    """The terms are not at its head, nothing is done to them, and it does not come back to them."""
    if parsed.disapproves or coverage(goal, parsed.headlines) >= tuning.RELEVANCE_FLOOR:
        return False
    mentions = sum(coverage(goal, [sentence]) >= tuning.DIRECT_COVERAGE for sentence in parsed.sentences)
    return mentions < tuning.SUSTAINED_MENTIONS and not any(action.reach in ("direct", "near") for action in found)


def _unread(reason: str, quote: str | None = None) -> Effect:
    return Effect(direction="NOT_EVALUATED", quote=quote, reason=reason)


def effect(goal: Goal, text: Text) -> Effect:
    if _names_it(goal, text):
        if not goal.object[-1].head.sure:
            return _unread("The promise is to change it, and does not say which way.")
        return Effect(
            direction="ADVANCE" if goal.sign > 0 else "HINDER",
            confidence=tuning.NAMED_CONFIDENCE,
            quote=text.title,
            reason=f"The promise names it, and is {_SIDES[goal.sign]} it.",
        )
    if text.kind == "nomination" or goal.only_named:
        return _unread("The promise does not plainly name it as something to be voted for or against.")
    parsed = legislation(text)
    if is_anothers_rule(goal, parsed):
        return _unread("The promise is about a rule of another date.")
    if best_coverage(goal, parsed) < tuning.DIRECT_COVERAGE:
        return _unread("It covers too little of the promise to tell.")
    found = actions(goal, parsed)
    if not found:
        if parsed.disapproves and not parsed.summarised:
            return _unread("It undoes a rule, and with no summary there is no telling what that rule did.")
        return _unread(f"It does not say plainly what it does to “{goal.object[-1].text}”.")
    best = found[0]
    if best.reach == "enquiry":
        reason = "It calls for a study, a report or a disclosure, and makes no change itself."
        return Effect(
            direction="NEUTRAL", confidence=tuning.ENQUIRY_CONFIDENCE, quote=best.sentence.quote, reason=reason
        )
    if doubt := _doubt(goal, found, parsed):
        return _unread(doubt, best.sentence.quote)
    return Effect(
        direction="ADVANCE" if best.advances else "HINDER",
        confidence=_confidence(found, parsed, text),
        quote=best.sentence.quote,
        reason=_account(best),
    )


def _doubt(goal: Goal, found: list[Action], parsed: Legislation) -> str | None:
    """Why the best action does not settle which way the text cuts."""
    best = found[0]
    term = f"“{best.term.text}”"
    if best.reach == "distant":
        return f"It mentions {term}, but acts on something else."
    if any(other.advances != best.advances for other in found if other.sentence.headline >= best.sentence.headline):
        return f"Parts of it point both ways on {term}."
    if best.sign < 0 and parsed.renews:
        return f"It renews a law and also limits {term} under it."
    if _too_general(goal, best, parsed):
        return f"The promise is too general to be tested by one provision on {term}."
    return None


def _too_general(goal: Goal, best: Action, parsed: Legislation) -> bool:
    if not goal.is_bare:
        return False
    # "The last president's tax cuts" are particular ones, and the text must say that it means those.
    thing = goal.things[0].head.token
    particular = goal.attributed and (thing.has("nouns.burdens", "nouns.quantities") or thing.word.endswith("s"))
    if particular and not (parsed.disapproves or any(word in best.sentence.quote.lower() for word in goal.attributed)):
        return True
    return not best.sentence.headline or best.reach == "near"


def _confidence(found: list[Action], parsed: Legislation, text: Text) -> float:
    best = found[0]
    confidence = tuning.HEADLINE_CONFIDENCE if best.sentence.headline else tuning.DETAIL_CONFIDENCE
    if best.reach == "near":
        confidence = tuning.NEAR_CONFIDENCE
    if any(action.advances != best.advances for action in found):
        confidence -= tuning.CONTRARY_DETAIL_PENALTY
    if text.kind == "measure" and not parsed.summarised:
        confidence -= tuning.TITLE_ONLY_PENALTY
    return round(confidence, 2)


def _account(action: Action) -> str:
    if action.reach == "whole_rule":
        does = "undoes the rule" if action.sign < 0 else "undoes the withdrawal of the rule"
        return f"It {does}, and the promise is {_SIDES[action.term.head.sign]} the rule."
    how = "By undoing an earlier act, it" if action.sentence.standing == "undone" else "Its wording"
    does = "backs" if action.sign > 0 else "works against"
    promise = "and the promise is on the same side" if action.advances else "but the promise is on the other side"
    return f"{how} {does} “{action.term.text},” {promise}."
