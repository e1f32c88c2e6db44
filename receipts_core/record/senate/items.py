"""An item is one text that was voted on or sponsored, with all its roll calls."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Literal

from receipts_core.disk.files import fingerprint
from receipts_core.frozen import Frozen
from receipts_core.record.senate.models import Cosponsor, Measure, RollCall
from receipts_core.record.senate.procedure import amendment_number
from receipts_core.record.senate.versions import same_text, versions_of, votes_by_text

Kind = Literal["measure", "amendment", "nomination"]

_TYPES = {
    "s": ("S.", "senate-bill"),
    "hr": ("H.R.", "house-bill"),
    "sres": ("S.Res.", "senate-resolution"),
    "hres": ("H.Res.", "house-resolution"),
    "sjres": ("S.J.Res.", "senate-joint-resolution"),
    "hjres": ("H.J.Res.", "house-joint-resolution"),
    "sconres": ("S.Con.Res.", "senate-concurrent-resolution"),
    "hconres": ("H.Con.Res.", "house-concurrent-resolution"),
}
_MEASURE_ID = re.compile(r"([a-z]+)(\d+)-(\d+)")
_PASSED = re.compile(r"^Passed Senate|\bagreed to in Senate|considered, and agreed to|^Presented to President|^Vetoed")
_IN_THE_HOUSE = re.compile(r"^(?:Held at the desk|Received in the House|Message on Senate)|\bHouse Committee")


class Item(Frozen):
    id: str
    """s5-119, samdt3849-119 or pn11-7-119. A replaced text has its first vote's date: hr815-118@2023-12-06."""
    kind: Kind
    congress: int
    label: str
    """As it is cited: "S. 5", "S.Amdt. 3849 to S. 2296", "PN11-7"."""
    title: str
    """A measure's title, an amendment's own purpose, or a nomination's description."""
    official_title: str | None = None
    short_titles: tuple[str, ...] = ()
    summary: str | None = None
    """The summary of the version that was current at the last roll call, or of the latest if there was no vote."""
    summary_version: str | None = None
    replaced: bool = False
    """Later votes were on another text under the same number, so these may only have been about a shell bill."""
    policy_area: str | None = None
    subjects: tuple[str, ...] = ()
    measure_id: str | None = None
    """The measure itself, or an amendment's parent."""
    en_bloc: bool = False
    sponsor: str | None = None
    introduced: dt.date | None = None
    cosponsors: tuple[Cosponsor, ...] = ()
    rollcalls: tuple[RollCall, ...] = ()
    """In the order that they were held."""
    law: str | None = None
    """Its number as a public law: "119-12"."""
    passed_senate: bool = False
    """Its last action shows that the Senate agreed to it, with a roll call or without."""
    url: str | None = None
    """On congress.gov. The sample record has none."""


def ordinal(number: int) -> str:
    suffix = "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def measure_type(measure_id: str | None) -> str | None:
    parts = _MEASURE_ID.fullmatch(measure_id or "")
    return parts[1] if parts else None


def measure_label(measure_id: str) -> str:
    parts = _MEASURE_ID.fullmatch(measure_id)
    return f"{_TYPES[parts[1]][0]} {parts[2]}" if parts and parts[1] in _TYPES else measure_id


def base_id(item_id: str) -> str:
    """The id of the bill, amendment or nomination itself, without the suffix of one text ("@") or provision ("#")."""
    return item_id.partition("#")[0].partition("@")[0]


def item_id(vote: RollCall) -> str | None:
    """The id of the item that a roll call belongs to. A vote on the Senate's own business may have none."""
    if vote.lacks_detail and (subject := vote.description if vote.nomination else vote.amendment_purpose):
        # Voteview gives no amendment's number, and drops the hyphen that tells PN11-7 from PN117.
        # Unrelated amendments can share a purpose, so each stands alone.
        return f"pn-{fingerprint(subject)[:8]}-{vote.congress}" if vote.nomination else f"samdt-{vote.id}"
    if vote.nomination:
        # Nominations en bloc are one item, named after the first of them.
        suffix = "-bloc" if len(vote.nomination) > 1 else ""
        return f"{min(vote.nomination).lower()}{suffix}-{vote.congress}"
    if number := amendment_number(vote):
        return f"samdt{number}-{vote.congress}"
    if vote.treaty:
        return "treaty" + re.sub(r"[^\d-]", "", vote.treaty)
    return vote.measure_id


def build_items(measures: Iterable[Measure], rollcalls: Iterable[RollCall], *, sample: bool) -> Iterator[Item]:
    votes: dict[str, list[RollCall]] = defaultdict(list)
    for vote in sorted(rollcalls, key=lambda vote: (vote.congress, vote.session, vote.number)):
        if key := item_id(vote):
            votes[key].append(vote)
    for measure in measures:
        yield from _each_text(measure, _from_measure(measure, votes.pop(measure.id, []), sample))
    for key, held in votes.items():
        yield _from_votes(key, held, sample)


def _each_text(measure: Measure, whole: Item) -> Iterator[Item]:
    """Split a measure into one item for each distinct text that was voted on."""
    versions = versions_of(measure)
    if len(versions) < 2 or not whole.rollcalls:
        yield whole
        return
    for version, held in votes_by_text(versions, whole.rollcalls):
        changes: dict[str, object] = {
            "summary": version.text,
            "summary_version": version.version,
            "rollcalls": tuple(held),
        }
        if held[-1] is not whole.rollcalls[-1]:
            changes |= {"id": f"{whole.id}@{held[0].date}", "replaced": True}
        if not same_text(versions[0], version):
            # The sponsors backed the text that was introduced, not the one that replaced it.
            changes |= {"sponsor": None, "cosponsors": ()}
        yield whole.model_copy(update=changes)


def _link(section: str, congress: int, rest: str, sample: bool) -> str | None:
    return None if sample else f"https://www.congress.gov/{section}/{ordinal(congress)}-congress/{rest}"


def _passed_senate(measure: Measure) -> bool:
    action = (measure.latest_action.text or "") if measure.latest_action else ""
    left_the_senate = measure.type.startswith("s") and bool(_IN_THE_HOUSE.search(action))
    return bool(measure.law) or left_the_senate or bool(_PASSED.search(action))


def _from_measure(measure: Measure, votes: list[RollCall], sample: bool) -> Item:
    described = next((vote.description for vote in votes if vote.description), None)
    known_type = _TYPES.get(measure.type)
    return Item(
        id=measure.id,
        kind="measure",
        congress=measure.congress,
        label=measure_label(measure.id),
        title=measure.title or measure.official_title or described or "",
        official_title=measure.official_title or described,
        short_titles=measure.short_titles or (),
        summary=measure.summary,
        summary_version=measure.summary_version,
        policy_area=measure.policy_area,
        subjects=measure.subjects or (),
        measure_id=measure.id,
        sponsor=measure.sponsor,
        introduced=measure.introduced,
        cosponsors=measure.cosponsors or (),
        rollcalls=tuple(votes),
        law=measure.law,
        passed_senate=_passed_senate(measure),
        url=_link("bill", measure.congress, f"{known_type[1]}/{measure.number}", sample) if known_type else None,
    )


def _from_votes(key: str, votes: list[RollCall], sample: bool) -> Item:
    """An item that the record knows only from its roll calls."""
    first = votes[0]
    title = next((vote.description for vote in reversed(votes) if vote.description), "")
    item = Item(id=key, kind="measure", congress=first.congress, label=key, title=title, rollcalls=tuple(votes))
    changes: dict[str, object]
    if first.nomination and len(first.nomination) > 1:
        changes = {"kind": "nomination", "label": f"{len(first.nomination)} nominations en bloc", "en_bloc": True}
    elif first.nomination and first.lacks_detail:
        changes = {"kind": "nomination", "label": "Nomination"}
    elif first.amendment_purpose and first.lacks_detail:
        label = "An amendment" + (f" to {measure_label(first.measure_id)}" if first.measure_id else "")
        changes = {
            "kind": "amendment",
            "label": label,
            "title": first.amendment_purpose,
            "measure_id": first.measure_id,
        }
    elif first.nomination:
        url = _link("nomination", first.congress, first.nomination[0].removeprefix("PN").replace("-", "/"), sample)
        changes = {"kind": "nomination", "label": first.nomination[0], "url": url}
    elif number := amendment_number(first):
        changes = {
            "kind": "amendment",
            "label": f"S.Amdt. {number}" + (f" to {measure_label(first.measure_id)}" if first.measure_id else ""),
            # An amendment is read by its own purpose, never by the bill's.
            "title": next((vote.amendment_purpose for vote in votes if vote.amendment_purpose), ""),
            "measure_id": first.measure_id,
            "url": _link("amendment", first.congress, f"senate-amendment/{number}", sample),
        }
    else:
        changes = {"label": first.treaty or measure_label(key), "measure_id": first.measure_id}
    return item.model_copy(update=changes)
