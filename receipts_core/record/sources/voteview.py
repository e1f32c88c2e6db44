"""Voteview's CSV files: the same positions as senate.gov's, with much less about what each vote was on."""

import csv
import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any
from unicodedata import normalize

from receipts_core.errors import InputError
from receipts_core.record.senate.models import Position, RollCall, Senator
from receipts_core.record.sources.markup import UnusableFileError, measure_id, parsing_errors
from receipts_core.record.sources.senate import rollcall_id, vote_page
from receipts_core.text.dates import parse_date

ATTRIBUTION = "Some positions: Voteview (Lewis, Poole, Rosenthal, Boche, Rudkin and Sonnet)"
TABLES = ("rollcalls", "members", "votes")

_COLUMNS = {
    "rollcalls": {"congress", "rollnumber", "date", "session", "clerk_rollnumber", "vote_question", "vote_desc"},
    "members": {"icpsr", "bioguide_id", "bioname", "state_abbrev", "party_code"},
    "votes": {"congress", "rollnumber", "icpsr", "cast_code"},
}
# Voteview's cast codes. 2 to 5 are pairs and announcements by senators who did not vote; 0 is not in office.
_POSITIONS: dict[int, Position] = {1: "Yea", 6: "Nay", 7: "Present", 8: "Present"}
_POSITIONS |= dict.fromkeys((2, 3, 4, 5, 9), "Not Voting")
_PARTIES = {100: "Democrat", 200: "Republican"}


def table_path(congress: int, table: str) -> str:
    return f"{table}/S{congress}_{table}.csv"


def _rows(text: str, table: str) -> Iterator[dict[str, str]]:
    lines = io.StringIO(text, newline=None)
    header = lines.readline().lower()
    # A spreadsheet program may have saved it again, with its own separator.
    separator = max(",;\t", key=header.count)
    names = [name.strip(' "\n') for name in header.split(separator)]
    if missing := (_COLUMNS[table] | {"chamber"}) - set(names):
        raise UnusableFileError(f"is not Voteview's table of {table} (no column “{min(missing)}” in the first line)")
    filled = filter(str.strip, lines)
    try:
        for row in csv.DictReader(filled, names, delimiter=separator, skipinitialspace=True, strict=True):
            chamber = row["chamber"].strip().lower()
            if chamber == "senate":
                yield row
            elif chamber not in ("house", "president", "chamber", ""):
                raise ValueError(chamber)
    except csv.Error as error:
        raise ValueError from error


def _integer(number: str) -> int:
    """Parse an integer, which Voteview sometimes writes as 1.0."""
    return int(float(number))


def _roll(row: dict[str, str]) -> tuple[int, int]:
    return _integer(row["congress"]), _integer(row["rollnumber"])


def read_members(text: str) -> dict[int, Senator]:
    """The senators by ICPSR id. One who changed party has two ids."""
    with parsing_errors("Voteview list of members"):
        return {_integer(row["icpsr"]): _member(row) for row in _rows(text, "members") if row["bioguide_id"]}


def _member(row: dict[str, str]) -> Senator:
    surname, given = normalize("NFC", row["bioname"]).split(",")[:2]
    # As "McCONNELL" or "HYDE-SMITH".
    last = re.sub(r"(Mc)?([^\W\d_]+)", lambda part: (part[1] or "") + part[2].capitalize(), surname)
    nickname = re.search(r"\((.+)\)", row["bioname"])
    return Senator(
        bioguide=row["bioguide_id"],
        icpsr=_integer(row["icpsr"]),
        name=f"{given.split()[0]} {last}",
        first=given.split()[0],
        last=last,
        nickname=nickname[1] if nickname else None,
        state=row["state_abbrev"],
        party=_PARTIES.get(_integer(row["party_code"]), "Independent"),
    )


def read_rollcalls(rollcalls: str, members: dict[int, Senator], votes: str) -> list[RollCall]:
    by_rollcall: dict[tuple[int, int], dict[str, Position]] = defaultdict(dict)
    with parsing_errors("Voteview list of votes"):
        for row in _rows(votes, "votes"):
            # A President's view of a vote is listed too, and a President is not among the members.
            if (code := _integer(row["cast_code"])) and (member := members.get(_integer(row["icpsr"]))):
                by_rollcall[_roll(row)][member.bioguide] = _POSITIONS[code]
    with parsing_errors("Voteview list of roll calls"):
        return [
            _rollcall(row, positions)
            for row in _rows(rollcalls, "rollcalls")
            if row["clerk_rollnumber"] and (positions := by_rollcall.get(_roll(row)))
        ]


def _totals(row: dict[str, str], positions: dict[str, Position]) -> dict[str, int]:
    """Count the positions, using the stated Yeas and Nays if higher, so that missing members show up as a gap."""
    stated = Counter({"Yea": _integer(row.get("yea_count") or "0"), "Nay": _integer(row.get("nay_count") or "0")})
    return dict(Counter(map(str, positions.values())) | stated)


def _rollcall(row: dict[str, str], positions: dict[str, Position]) -> RollCall:
    congress, session, number = (_integer(row[name]) for name in ("congress", "session", "clerk_rollnumber"))
    try:
        day = parse_date(row["date"])
    except InputError as error:
        raise UnusableFileError(f"has a date that is not YYYY-MM-DD (“{row['date'][:30]}”)") from error
    return RollCall(
        id=rollcall_id(congress, session, number),
        congress=congress,
        session=session,
        number=number,
        date=day,
        question=row["vote_question"].strip(),
        result=row.get("vote_result") or None,
        totals=_totals(row, positions),
        positions=positions,
        url=vote_page(congress, session, number),
        lacks_detail=True,
        **_subject(row, congress),
    )


def _subject(row: dict[str, str], congress: int) -> dict[str, Any]:
    cited, described = row.get("bill_number", ""), " ".join(row["vote_desc"].split()) or None
    if cited.startswith("PN"):
        return {"nomination": (cited,), "description": described}
    if cited.startswith("TREATY"):
        return {"treaty": f"Treaty Doc. {cited.removeprefix('TREATYDOC')}", "description": described}
    # Voteview gives no amendment's number, and describes the amendment in place of the bill.
    asked = row["vote_question"].strip().lower()
    may_amend = asked in ("on the motion", "on the motion to table") and not re.match(r"An? |$", described or "")
    if amends := asked.startswith("on the amendment") or may_amend:
        described = described or "No statement of purpose on file."
    return {"measure_id": measure_id(cited, congress), "amendment_purpose" if amends else "description": described}
