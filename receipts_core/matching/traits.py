"""What plain code can tell about a text by itself: a vehicle, non-binding, or at odds with its own title."""

import re
from functools import lru_cache

from receipts_core.english.words import content_stems
from receipts_core.frozen import Frozen
from receipts_core.matching import tuning
from receipts_core.matching.candidates import Candidate
from receipts_core.matching.naming import is_meant
from receipts_core.matching.proposals import Interpretation
from receipts_core.matching.subject import Mismatch, mismatch
from receipts_core.record.senate.items import Item, measure_type
from receipts_core.record.senate.procedure import classify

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
_HEADING = re.compile(r"(?!This |The (?:bill|act) )[^\n]{0,250}\bAct\b[^\n]{0,250}\n")
_NON_BINDING = re.compile(r"reserve fund|sense of (the )?(senate|congress)|create a point of order", re.IGNORECASE)
# These act on their own authority, though they never go to the President.
_BINDING_RESOLUTION = re.compile(r"war powers|requesting information|\bwithholding\b|standing rules", re.IGNORECASE)
TITLE_FILLER = content_stems("act bill joint resolution amend title united states code other purposes certain provide")


class Traits(Frozen):
    """What code can tell of a text without reading it against the goal."""

    vehicle: str | None = None
    """What makes it span unrelated subjects ("a continuing resolution"), if it does."""
    at_odds: bool = False
    """Its titles and its summary describe different things."""
    non_binding: bool = False
    title_only: bool = False
    named: bool = False
    """The promise names it."""
    mismatch: Mismatch | None = None
    """How its subject differs from the promise's, whatever a reader may say."""


def traits_of(candidate: Candidate, goal: Interpretation) -> Traits:
    item = candidate.item
    named = not item.en_bloc and is_meant(
        goal, item.id if not candidate.is_provision else "", item.kind, candidate.names
    )
    return Traits(
        vehicle=vehicle_of(candidate),
        # An entry says which text its roll calls were on.
        at_odds=not (candidate.entry or candidate.bill) and _at_odds(item, named),
        non_binding=is_non_binding(item),
        title_only=item.kind == "measure" and not item.summary,
        named=named,
        mismatch=mismatch(goal, candidate, named),
    )


def vehicle_of(candidate: Candidate) -> str | None:
    if candidate.entry and candidate.entry.kind == "text":
        return None
    in_parts = candidate.entry or candidate.is_provision
    return _vehicle(candidate.item) or ("a bill on several subjects" if in_parts else None)


@lru_cache(maxsize=4096)
def vehicle_kind(title: str) -> str | None:
    return next((kind for pattern, kind in _VEHICLE_KINDS.items() if re.search(pattern, title.lower())), None)


def _vehicle(item: Item) -> str | None:
    if item.en_bloc:
        return "a group of nominations"
    if item.kind != "measure":
        return None
    if kind := vehicle_kind(item.title) or vehicle_kind(item.official_title or ""):
        return kind
    if len(item.summary or "") > tuning.SPRAWLING_SUMMARY:
        return "a very long bill with provisions on many subjects"
    return "a bill with divisions on several subjects" if len(_DIVISION.findall(item.summary or "")) > 1 else None


def is_non_binding(item: Item) -> bool:
    """Simple and concurrent resolutions, budgets among them, make no law; nor do amendments to them."""
    resolution = measure_type(item.measure_id) in ("sres", "hres", "sconres", "hconres")
    return bool(_NON_BINDING.search(item.title)) or (resolution and not _BINDING_RESOLUTION.search(item.title))


@lru_cache(maxsize=256)
def _disagrees(title: str, summary: str) -> bool:
    own = {word for word in content_stems(title) - TITLE_FILLER if not word.isdigit()}
    return bool(own) and len(own & content_stems(summary)) < tuning.TITLE_AGREEMENT * len(own)


def _at_odds(item: Item, named: bool) -> bool:
    """A bill that is emptied and refilled on the floor keeps a title or a summary from its former life."""
    if item.replaced and not any(classify(vote).substance for vote in item.rollcalls):
        # It was taken up only as a shell for the text that came after.
        return True
    if not (item.summary and item.rollcalls):
        return False
    heading = _HEADING.match(item.summary)
    body = item.summary[heading.end() if heading else 0 : tuning.WHOLE_SUMMARY]
    # A short title is often a slogan, so it is held only against the name that the summary itself gives the bill.
    if heading and _disagrees(item.title, heading[0] + body.partition("\n")[0]):
        return True
    # A promise that names the bill means the bill as it is now, whatever its long title used to say.
    return not named and _disagrees(item.official_title or "", body)
