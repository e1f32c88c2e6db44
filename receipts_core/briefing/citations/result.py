"""What a check of references reads, looks up and concludes. Stored runs hold these as JSON."""

from collections import Counter
from typing import Literal, Self
from urllib.parse import quote

from receipts_core.briefing.citations import tuning
from receipts_core.frozen import Frozen
from receipts_core.providers.catalogues.works import Work
from receipts_core.trace.result import Result

Outcome = Literal["matches", "wrong_details", "not_found", "could_not_look_up"]
FieldName = Literal["title", "authors", "year", "doi", "venue"]
Agreement = Literal["agrees", "differs", "unconfirmed"]

OUTCOMES: dict[Outcome, str] = {
    "matches": "Matches",
    "wrong_details": "Wrong details",
    "not_found": "Not found",
    "could_not_look_up": "Could not look up",
}
FIELDS: dict[FieldName, str] = {"title": "title", "authors": "authors", "year": "year", "doi": "DOI", "venue": "venue"}


def ref_of(number: int) -> str:
    """How the steps of a trace name a reference."""
    return f"reference-{number}"


def link_to(work: Work) -> str | None:
    return f"https://doi.org/{quote(work.doi)}" if work.doi else None


def author_list(work: Work) -> str:
    more = work.more_authors or len(work.authors) > tuning.AUTHORS_SHOWN
    return ", ".join(map(str, work.authors[: tuning.AUTHORS_SHOWN])) + (" et al." if more else "")


def in_one_line(work: Work) -> str:
    year = f"({work.years[0]})" if work.years else ""
    parts = [f"{author_list(work)} {year}".strip(), work.title, work.venue, work.doi and f"doi:{work.doi}"]
    return " ".join(part if part.endswith((".", "?", "!")) else f"{part}." for part in parts if part)


class Reference(Frozen):
    """One entry of the list, and the reader's proposal of what it says."""

    text: str
    work: Work = Work()
    typed: bool = False
    """The fields were read from running text, not given one by one."""
    fault: str = ""
    """A sentence on why the entry could not be read."""
    ruled_out: tuple[Work, ...] = ()
    """Records that a person has said are not the work cited."""

    @classmethod
    def of(cls, work: Work) -> Self:
        return cls(text=in_one_line(work) or "(an empty entry)", work=work)


class Lookup(Frozen):
    """One question put to one catalogue, and its answer."""

    catalogue: str
    by: Literal["doi", "search"]
    works: tuple[Work, ...] = ()
    failure: str = ""


class FieldCheck(Frozen):
    field: FieldName
    agreement: Agreement
    cited: str
    recorded: str
    note: str = ""


class CheckedReference(Frozen):
    number: int
    """Its place in the list, from 1."""
    text: str
    outcome: Outcome
    reason: str
    wrong: tuple[FieldName, ...] = ()
    fields: tuple[FieldCheck, ...] = ()
    record: Work | None = None
    """The receipt: the catalogue's entry for this work."""
    catalogue: str = ""
    warnings: tuple[str, ...] = ()

    @property
    def ref(self) -> str:
        return ref_of(self.number)


class CitationsResult(Result):
    coverage: str = ""
    references: tuple[CheckedReference, ...] = ()

    @property
    def counts(self) -> Counter[Outcome]:
        return Counter(finding.outcome for finding in self.references)

    @property
    def outcome(self) -> str:
        return "Error" if self.error else f"{self.counts['matches']} of {len(self.references)} match"
