"""Whether a text is about a neighbour of what was promised. Models mistake the two, so code checks the names."""

import re
from functools import cache, lru_cache
from typing import Literal

from receipts_core.matching.candidates import Candidate
from receipts_core.matching.names import TERMS_OF_OFFICE, countries, out_of_office
from receipts_core.matching.naming import is_nearly_named, is_title_or_number
from receipts_core.matching.proposals import Interpretation
from receipts_core.record.senate.states import STATES

Mismatch = Literal["other_place", "other_president", "other_year", "other_bill"]

_ACT_OF_A_PRESIDENT = re.compile(
    rf"\b({'|'.join(TERMS_OF_OFFICE)})\b(?:['’]s|s)?(?:[ -](?!to\b|and\b|will\b)[\w'’-]+){{0,6}}? "
    r"(?:rule|order|regulation|mandate|ban|emergency|tariff|waiver|moratorium|plan|policy|standard)s?\b",
    re.IGNORECASE,
)
_DATED = re.compile(r"\b(?:the|fiscal(?: year)?|FY) ?((?:19|20)\d\d)\b(?! (?:election|campaign))", re.IGNORECASE)
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d\b")
_PUBLISHED = re.compile(r"(?:published|issued|declared) on \w+ \d+, (\d{4})")


def mismatch(goal: Interpretation, candidate: Candidate, named: bool) -> Mismatch | None:
    item, entry = candidate.item, candidate.entry
    if named or item.kind == "nomination":
        return None
    quoted = candidate.passage.paragraph if candidate.passage else ""
    titles = () if candidate.is_provision or candidate.old_title else (item.title, item.official_title or "")
    heading = " ".join((entry.topic, entry.yea) if entry else (*titles, quoted))
    summary = (item.summary or "")[:3000] if candidate.has_the_summary else ""
    everything = " ".join((heading, *titles, quoted, summary, *((*entry.names, *entry.keywords) if entry else ())))
    found: dict[Mismatch, bool] = {
        "other_place": _is_other_place(goal.wording, heading, everything),
        "other_president": _is_other_president(goal.wording, candidate, everything),
        "other_year": _is_other_year(goal.wording, candidate, everything),
        "other_bill": _is_other_bill(goal, candidate),
    }
    return next((kind for kind, applies in found.items() if applies), None)


def _is_other_place(wording: str, heading: str, everything: str) -> bool:
    """The text is about one country or state, the promise about another, and the text never mentions the promise's."""
    return any(
        bool((promised := _places_in(wording, kind)) and _places_in(heading, kind))
        and promised.isdisjoint(_places_in(everything, kind))
        for kind in ("countries", "states")
    )


@lru_cache(maxsize=4096)
def _places_in(text: str, kind: str) -> frozenset[str]:
    pattern, places = _place_names(kind)
    return frozenset(places[found.lower()] for found in pattern.findall(text) if found.lower() in places)


@cache
def _place_names(kind: str) -> tuple[re.Pattern[str], dict[str, str]]:
    """Washington is seldom the state. New Mexico is matched among the countries only so that Mexico is not."""
    states = [name for name in STATES.values() if name != "Washington"]
    spellings = [[name] for name in states] if kind == "states" else countries()
    places = {name.lower(): names[0] for names in spellings for name in names}
    longest_first = sorted({*places, *map(str.lower, states)}, key=len, reverse=True)
    return re.compile(rf"\b({'|'.join(map(re.escape, longest_first))})s?\b", re.IGNORECASE), places


def _is_other_president(wording: str, candidate: Candidate, everything: str) -> bool:
    """Successive presidents make opposite rules under one title."""
    promised = {name.capitalize() for name in _ACT_OF_A_PRESIDENT.findall(wording)}
    if not promised:
        return False
    if candidate.entry and candidate.entry.president:
        return candidate.entry.president.capitalize() not in promised
    if published := _PUBLISHED.search(everything):
        return all(out_of_office(name, int(published[1])) for name in promised)
    # Nothing can be undone before it is done.
    last_vote = max((vote.date.year for vote in candidate.item.rollcalls), default=None)
    return last_vote is not None and all(last_vote < TERMS_OF_OFFICE[name][0][0] for name in promised)


def _is_other_year(wording: str, candidate: Candidate, everything: str) -> bool:
    if not (promised := {int(year) for year in _DATED.findall(wording)}):
        return False
    years = {int(year) for year in _YEAR.findall(everything)}
    if candidate.entry and candidate.entry.kind == "package" and years:
        return promised.isdisjoint(years)
    # A rule is known by the year in which it was announced or took effect, and a vote comes soon after.
    years |= {vote.date.year for vote in candidate.item.rollcalls}
    return bool(years) and not any(abs(said - year) <= 1 for said in promised for year in years)


def _is_other_bill(goal: Interpretation, candidate: Candidate) -> bool:
    """To be for or against a bill by its title or number says nothing of any other bill, however alike."""
    return goal.only_named and is_title_or_number(goal.named) and not is_nearly_named(goal.named, candidate.names)
