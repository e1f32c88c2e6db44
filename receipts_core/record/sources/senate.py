"""senate.gov: a menu for each session, and a file for each roll call."""

import re
from collections import Counter
from datetime import date
from typing import Any
from xml.etree.ElementTree import Element

from receipts_core.disk.files import fingerprint
from receipts_core.english.months import month_number
from receipts_core.frozen import Frozen
from receipts_core.record.senate.models import Position, RollCall
from receipts_core.record.sources.markup import measure_id, parsing_errors, root_of, text_of

ATTRIBUTION = "Roll calls: United States Senate"
_SITE = "https://www.senate.gov/legislative/LIS"
_POSITIONS: dict[str, Position] = {
    "Yea": "Yea",
    "Guilty": "Yea",
    "Nay": "Nay",
    "Not Guilty": "Nay",
    "Present": "Present",
    "Present, Giving Live Pair": "Present",
    "Not Voting": "Not Voting",
}


class Menu(Frozen):
    congress: int
    session: int
    entries: dict[int, str]
    """A fingerprint of each roll call's entry, which changes when its tally or title is corrected."""


class Ballot(Frozen):
    lis: str
    surname: str
    state: str
    position: Position


class SenateVote(Frozen):
    """A parsed roll call. Its ballots use LIS ids, so `rollcall.positions` is empty until they are matched."""

    rollcall: RollCall
    ballots: tuple[Ballot, ...]


def rollcall_id(congress: int, session: int, number: int) -> str:
    return f"s{congress}-{session}-{number}"


def menu_path(congress: int, session: int) -> str:
    return f"roll_call_lists/vote_menu_{congress}_{session}.xml"


def vote_path(congress: int, session: int, number: int, suffix: str = "xml") -> str:
    return f"roll_call_votes/vote{congress}{session}/vote_{congress}_{session}_{number:05}.{suffix}"


def vote_page(congress: int, session: int, number: int) -> str:
    return f"{_SITE}/{vote_path(congress, session, number, 'htm')}"


def _number(element: Element, path: str) -> int:
    number = int(element.findtext(path, ""))
    if not 0 < number < 10_000:
        raise ValueError(number)
    return number


def read_menu(data: bytes) -> Menu:
    with parsing_errors("list of Senate votes"):
        root = root_of(data, "vote_summary")
        entries = {
            _number(vote, "vote_number"): fingerprint(" ".join("".join(vote.itertext()).split()))[:16]
            for vote in root.iterfind("votes/vote")
        }
        return Menu(congress=_number(root, "congress"), session=_number(root, "session"), entries=entries)


def read_vote(data: bytes) -> SenateVote:
    with parsing_errors("Senate roll call"):
        root = root_of(data, "roll_call_vote")
        congress, session, number = (_number(root, path) for path in ("congress", "session", "vote_number"))
        ballots = tuple(_ballot(member) for member in root.iterfind("members/member"))
        totals: dict[str, int] = dict(Counter(ballot.position for ballot in ballots))
        _check_count(root, totals)
        month, day, year = re.findall(r"\w+", root.findtext("vote_date", ""))[:3]
        rollcall = RollCall(
            id=rollcall_id(congress, session, number),
            congress=congress,
            session=session,
            number=number,
            date=date(int(year), month_number(month), int(day)),
            question=text_of(root, "question", "vote_question_text") or "",
            question_text=text_of(root, "vote_question_text"),
            title=text_of(root, "vote_title"),
            description=text_of(root, "vote_document_text"),
            result=text_of(root, "vote_result"),
            result_text=text_of(root, "vote_result_text"),
            majority_requirement=text_of(root, "majority_requirement"),
            tie_breaker=text_of(root, "tie_breaker/tie_breaker_vote"),
            totals=totals,
            url=vote_page(congress, session, number),
            **_subject(root, congress),
        )
        return SenateVote(rollcall=rollcall, ballots=ballots)


def _ballot(member: Element) -> Ballot:
    return Ballot(
        lis=text_of(member, "lis_member_id") or "",
        surname=text_of(member, "last_name") or "",
        state=text_of(member, "state") or "",
        position=_POSITIONS[text_of(member, "vote_cast") or ""],
    )


def _check_count(root: Element, totals: dict[str, int]) -> None:
    for position, path in {"Yea": "count/yeas", "Nay": "count/nays"}.items():
        if not totals or ((stated := text_of(root, path)) and int(stated) != totals.get(position, 0)):
            raise ValueError("the members do not add up to the count")


def _subject(root: Element, congress: int) -> dict[str, Any]:
    """What the vote was on. A vote en bloc has a document for each nomination."""
    documents = [
        (text_of(d, "document_type") or "", text_of(d, "document_number") or "") for d in root.findall("document")
    ]
    # On an amendment the document is empty, and the parent is cited with the amendment.
    parent = text_of(root, "amendment/amendment_to_document_number") or ""
    citations = [f"{kind} {number}" for kind, number in documents if number] + [parent]
    amendment = re.search(r"\d{1,6}", text_of(root, "amendment/amendment_number") or "")
    purpose = text_of(root, "amendment/amendment_purpose") or ""
    return {
        "measure_id": next(filter(None, (measure_id(citation, congress) for citation in citations)), None),
        "nomination": tuple(f"PN{number}" for kind, number in documents if kind == "PN" and number) or None,
        "treaty": next((citation for citation in citations if citation.startswith("Treaty")), None),
        "amendment_number": int(amendment[0]) if amendment else None,
        "amendment_purpose": None if purpose.startswith("No Statement of Purpose") else purpose or None,
    }
