"""What plain code can tell about a text by itself: a vehicle, non-binding, or at odds with its own title."""

import re

from receipts_core.promise import tuning
from receipts_core.promise.case import Traits
from receipts_core.promise.naming import is_named
from receipts_core.promise.words import content_stems
from receipts_core.record.items import Item, measure_type

_VEHICLE_KINDS = {
    r"provide for reconciliation": "a reconciliation bill",
    r"congressional budget for": "a budget resolution",
    r"national defense authorization|appropriations for fiscal year \d+ for military activities": "the defense bill",
    r"^(?!.*\bautomatic).*\bcontinuing appropriations (act|for|and)": "a continuing resolution",
    r"\bomnibus (\w+ )?(act|bill)|appropriations act,? \d{4}|making [\w ,]*appropriations": "a spending package",
    r"\brescissions act\b": "a package of spending cuts",
    r"\ben bloc\b": "a group of nominations",
}
_DIVISION = re.compile(r"^DIVISION [A-Z]+\b", re.MULTILINE)
_NON_BINDING = re.compile(r"reserve fund|sense of (the )?(senate|congress)|create a point of order", re.IGNORECASE)
# These act on their own authority, though they never go to the President.
_BINDING_RESOLUTION = re.compile(r"war powers|requesting information|\bwithholding\b|standing rules", re.IGNORECASE)
_TITLE_FILLER = content_stems("act bill joint resolution amend title united states code other purposes certain provide")


def traits_of(item: Item, named: str | None) -> Traits:
    return Traits(
        vehicle=_vehicle(item),
        at_odds=_at_odds(item),
        non_binding=_non_binding(item),
        title_only=item.kind == "measure" and not item.summary,
        named=not item.en_bloc and is_named(named, item.id, item.kind, (item.title, *item.short_titles)),
    )


def _vehicle(item: Item) -> str | None:
    if item.en_bloc:
        return "a group of nominations"
    if item.kind != "measure":
        return None
    for pattern, kind in _VEHICLE_KINDS.items():
        if any(re.search(pattern, title.lower()) for title in (item.title, item.official_title or "")):
            return kind
    return "a bill with divisions on several subjects" if len(_DIVISION.findall(item.summary or "")) > 1 else None


def _non_binding(item: Item) -> bool:
    """Simple and concurrent resolutions, budgets among them, make no law; nor do amendments to them."""
    resolution = measure_type(item.measure_id) in ("sres", "hres", "sconres", "hconres")
    return bool(_NON_BINDING.search(item.title)) or (resolution and not _BINDING_RESOLUTION.search(item.title))


def _at_odds(item: Item) -> bool:
    """A bill that is emptied and refilled on the floor keeps a title or a summary from its former life."""
    if not (item.summary and item.rollcalls):
        return False
    opening = item.summary[: tuning.WHOLE_SUMMARY]
    heading = opening.partition("\n")[0]
    summarised = content_stems(opening)

    def disagrees(title: str) -> bool:
        own = {word for word in content_stems(title) - _TITLE_FILLER if not word.isdigit()}
        return bool(own) and len(own & summarised) < tuning.TITLE_AGREEMENT * len(own)

    # A short title is often a slogan, so it is held only against the name that the summary itself gives the bill.
    renamed = bool(re.search(r"\bAct\b(?!.*\.$)", heading)) and disagrees(item.title)
    return renamed or disagrees(item.official_title or "")
