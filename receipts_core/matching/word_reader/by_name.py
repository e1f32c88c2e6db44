"""Reads a text against a promise that is for or against one bill or nominee."""

from receipts_core.matching import tuning
from receipts_core.matching.naming import is_mentioned, is_named, is_nearly_named
from receipts_core.matching.proposals import Direction, Effect, Relevance, Text
from receipts_core.matching.word_reader.effect import declined
from receipts_core.matching.word_reader.goals import Goal


def read_by_name(goal: Goal, text: Text) -> tuple[Relevance, Effect] | None:
    """None where no name settles it, so that the words of the two are to be compared."""
    said, titles, head = [term.text for term in goal.terms], (text.title, *text.short_titles), goal.object[-1].head
    name = goal.named or (goal.possible_nominee if text.kind == "nomination" else None)
    if is_named(name, text.item_id, text.kind, titles):
        named = Relevance(match="direct", strength=1, main_subject=True, reason="The promise names it.")
        if not head.certain:
            return named, declined("The promise is to change it, and does not say which way.")
        reason = f"The promise names it, and is {'for' if head.sign > 0 else 'against'} it."
        direction: Direction = "ADVANCE" if head.sign > 0 else "HINDER"
        return named, Effect(direction=direction, confidence=tuning.NAMED_CONFIDENCE, quote=text.title, reason=reason)
    if text.kind != "nomination" and not goal.only_named:
        return None
    reason = "The promise does not plainly name it as something to be voted for or against."
    if text.kind == "nomination" and is_mentioned(text.title, said):
        doubt = "The promise mentions this nominee, but does not plainly say how the senator would vote."
    elif text.kind == "measure" and is_nearly_named(goal.named, titles):
        doubt = "Its title has the words of the name in the promise, but it may be another bill."
    else:
        unnamed = "It is not a bill or nominee that the promise names."
        return Relevance(match="unrelated", strength=0, reason=unnamed), declined(reason)
    return Relevance(match="partial", strength=tuning.RELEVANCE_FLOOR, reason=doubt), declined(reason)
