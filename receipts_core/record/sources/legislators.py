"""The unitedstates/congress-legislators files: who the senators are, with their ids, terms and roles."""

import json
from collections.abc import Iterator
from datetime import date
from typing import Any

from receipts_core.record.senate.models import Role, Senator, Term
from receipts_core.record.sources.markup import parsing_errors

ATTRIBUTION = "Senators: unitedstates/congress-legislators, CC0"
FILES = ("legislators-historical.json", "legislators-current.json")
"""Those who have left move to the historical file."""

# senate.gov's roll calls begin with the 101st Congress.
_EARLIEST = date(1989, 1, 3)


def read_senators(text: str) -> list[Senator]:
    with parsing_errors("congress-legislators file"):
        people = json.loads(text)
        if not isinstance(people, list):
            raise TypeError
        return [senator for person in people if (senator := _senator(person))]


def _senator(person: dict[str, Any]) -> Senator | None:
    served = [term for term in person["terms"] if term["type"] == "sen"]
    if not served or date.fromisoformat(served[-1]["end"]) < _EARLIEST:
        return None
    ids, name = person["id"], person["name"]
    roles = [role for role in person.get("leadership_roles", ()) if role.get("chamber") == "senate"]
    return Senator(
        bioguide=ids["bioguide"],
        lis=ids.get("lis"),
        icpsr=ids.get("icpsr"),
        name=name.get("official_full") or f"{name['first']} {name['last']}",
        first=name["first"],
        last=name["last"],
        nickname=name.get("nickname"),
        state=served[-1]["state"],
        party=served[-1].get("party") or "Unknown",
        terms=tuple(part for term in served for part in _terms(term)),
        leadership=tuple(map(Role.model_validate, roles)),
    )


def _terms(term: dict[str, Any]) -> Iterator[Term]:
    """Yield a term, split into parts if the senator changed party during it."""
    for part in term.get("party_affiliations") or [term]:
        yield Term(start=part["start"], end=part["end"], state=term["state"], party=part.get("party"))
