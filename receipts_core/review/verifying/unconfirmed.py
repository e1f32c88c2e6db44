"""Finding and marking the sentences in an imported run that Receipts would not have written."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace

from receipts_core.trace.chain import Trace
from receipts_core.trace.events import Narrated, RunFinished

MARK = "[unconfirmed]"

_ID_OR_LINK = re.compile(r"[\w.:/#@?=&%-]*", re.ASCII)
_CODE = re.compile(r"[a-z_]*")
# Under the first keys any value is wording. Under the second it may instead be a code, such as "no_check".
_ALWAYS_WORDS = ("headline", "outcome", "next_step", "caveats", "text", "act", "gate_reason")
_WORDS_OR_CODE = ("label", "reason", "note", "goal")


def _is_sentence(key: str, value: object) -> bool:
    if not (isinstance(value, str) and value.strip()):
        return False
    return key in _ALWAYS_WORDS or not (_CODE if key in _WORDS_OR_CODE else _ID_OR_LINK).fullmatch(value)


def differing_sentences(
    stored: object, today: object, skip: Collection[str] = (), key: str = ""
) -> Iterator[tuple[str, str]]:
    """Each sentence of a stored result that today's does not have in the same place, with its key."""
    if stored == today or key in skip:
        return
    if isinstance(stored, dict):
        for name, part in stored.items():
            yield from differing_sentences(part, today.get(name) if isinstance(today, dict) else None, skip, name)
    elif isinstance(stored, list):
        others = today if isinstance(today, list) else []
        for place, part in enumerate(stored):
            if others[place : place + 1] != [part] and part not in others:
                yield from differing_sentences(part, _counterpart(part, place, others), skip, key)
    elif _is_sentence(key, stored):
        yield key, str(stored)


def _counterpart(part: object, place: int, others: list[object]) -> object:
    """The element of `others` to compare with `part`. Cards are matched by id, since their order can differ."""
    if isinstance(part, dict) and "item_id" in part:
        return next(
            (each for each in others if isinstance(each, dict) and each.get("item_id") == part["item_id"]), None
        )
    return others[place] if place < len(others) else None


def all_sentences(stored: object, skip: Collection[str] = ()) -> Iterator[tuple[str, str]]:
    return differing_sentences(stored, None, skip)


def mark_unconfirmed(trace: Trace, sentences: Collection[str]) -> Trace:
    """A copy of the trace with these sentences marked. It is for display only, since its hashes no longer match."""

    def mark(value: object, key: str = "") -> object:
        if isinstance(value, dict):
            return {name: mark(part, name) for name, part in value.items()}
        if isinstance(value, list):
            return [mark(part, key) for part in value]
        return f"{value} {MARK}" if _is_sentence(key, value) and value in wanted else value

    wanted = set(sentences)
    return Trace(
        [
            replace(step, payload={name: mark(part, name) for name, part in step.payload.items()})
            if wanted and isinstance(step.event, Narrated | RunFinished)
            else step
            for step in trace.steps
        ]
    )
