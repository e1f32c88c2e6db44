"""Preparing a result for the judge and narrator models, with the senator's name removed."""

import re

from receipts_core.promise.result import Card, PromiseResult
from receipts_core.promise.wording import phrasing
from receipts_core.trace.events import Json

# The prompts speak of a goal, so these do too, whatever the screen calls it.
_EFFECTS = {
    "ADVANCE": "would advance the goal",
    "HINDER": "would hinder the goal",
    "NEUTRAL": "would not move the goal either way",
    "NOT_EVALUATED": "was not evaluated",
}
_ALIGNMENTS = {
    "CONSISTENT": "For the goal",
    "INCONSISTENT": "Against the goal",
    "NEUTRAL": "Neither way",
    "NOT_EVALUATED": "Not evaluated",
}


def unnamed(text: str, result: PromiseResult) -> str:
    if not result.senator:
        return text
    name = result.senator.name
    return re.sub(rf"\b(Sen(\.|ator) )?({re.escape(name)}|{re.escape(name.split()[-1])})\b", "the senator", text)


def shown(card: Card) -> Json:
    about = {
        "item_id": card.item_id,
        "label": card.label,
        "title": card.title,
        "passage": card.passage,
        "quote": card.quote,
        "match": card.relevance.match,
        "text_as_read": _EFFECTS[card.effect],
        "act": card.act,
        "counts": _ALIGNMENTS[card.alignment] if card.weight else "Does not count",
        "set_aside_because": card.gate_reason,
        "flags": [phrasing.FLAGS[flag] for flag in card.flags],
    }
    return {name: value for name, value in about.items() if value}
