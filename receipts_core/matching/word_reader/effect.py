"""Decides from what a text does whether it advances a promise, hinders it, or cannot be read surely enough."""

from receipts_core.matching import tuning
from receipts_core.matching.proposals import Direction, Effect, Text
from receipts_core.matching.word_reader.direction import Action
from receipts_core.matching.word_reader.goals import Goal
from receipts_core.matching.word_reader.legislation import Legislation
from receipts_core.matching.word_reader.relevance import is_of_another_date


def declined(reason: str, quote: str | None = None) -> Effect:
    return Effect(direction="NOT_EVALUATED", quote=quote, reason=reason)


def effect_of(goal: Goal, parsed: Legislation, found: list[Action], text: Text) -> Effect:
    if is_of_another_date(goal, parsed):
        return declined("The promise is about a rule of another date.")
    if not found and parsed.disapproves and not parsed.summary:
        return declined("It undoes a rule, and with no summary there is no telling what that rule did.")
    if not found:
        return declined(f"It does not say plainly what it does to “{goal.object[-1].text}”.")
    best = found[0]
    quote, term, headline = best.sentence.quote, f"“{best.term.text}”", best.sentence.headline
    if best.target == "study":
        reason = "It calls for a study, a report or a disclosure, and makes no change itself."
        return Effect(direction="NEUTRAL", confidence=tuning.STUDY_CONFIDENCE, quote=quote, reason=reason)
    if best.target == "other":
        return declined(f"It mentions {term}, but acts on something else.", quote)
    if any(other.advances != best.advances for other in found if other.sentence.headline >= headline):
        return declined(f"Parts of it point both ways on {term}.", quote)
    if best.sign < 0 and any(each.parsed_part.strip().startswith("reauthorize") for each in parsed.headlines):
        return declined(f"It renews a law and also limits {term} under it.", quote)
    if _is_too_general(goal, best, parsed):
        return declined(f"The promise is too general to be tested by one provision on {term}.", quote)
    confidence = tuning.HEADLINE_CONFIDENCE if headline else tuning.DETAIL_CONFIDENCE
    confidence = tuning.PART_CONFIDENCE if best.target == "part" else confidence
    confidence -= tuning.TITLE_ONLY_PENALTY if text.kind == "measure" and not parsed.summary else 0
    how = "It" if best.sentence.role == "enacts" else "By undoing an earlier act, it"
    side, other_side = ("in favor of", "against") if best.sign > 0 else ("against", "in favor")
    promise = "and so is the promise" if best.advances else f"but the promise is {other_side}"
    reason = f"{how} is {side} {term}, {promise}."
    direction: Direction = "ADVANCE" if best.advances else "HINDER"
    return Effect(direction=direction, confidence=round(confidence, 2), quote=quote, reason=reason)


def _is_too_general(goal: Goal, best: Action, text: Legislation) -> bool:
    """Whether the promise names one common thing ("taxes", "violent crime") that the text only touches."""
    things = [word.token for thing in goal.things for word in thing.words]
    is_a_harm = things[-1].has("nouns.harms") and goal.things == list(goal.object)
    if any(token.proper for token in things) or (len(things) > 1 and not is_a_harm):
        return False
    # "The last president's tax cuts" are particular ones, and the text must say that it means those.
    particular = goal.partisan_words and (things[0].has("nouns.burdens") or things[0].word.endswith("s"))
    if particular and not (text.disapproves or any(w in best.sentence.quote.lower() for w in goal.partisan_words)):
        return True
    return not best.sentence.headline or best.target == "part"
