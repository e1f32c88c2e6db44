"""Claims about senators many at a time, and the sheets that they are read from and saved to."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from receipts_core.disk.outputs import Written, write_output
from receipts_core.errors import InputError
from receipts_core.review.revision import answer_of
from receipts_core.sheets.statements import Layout, has_header, read_statements
from receipts_core.sheets.tables import SUFFIXES
from receipts_core.sheets.writing import write_sheet
from receipts_core.text.dates import parse_date
from receipts_core.trace.log_sheet import SAMPLE
from receipts_core.trace.tracer import final
from receipts_core.vote_claims.case_trace import case_of
from receipts_core.vote_claims.listing import RollCallRow, rollcall_rows
from receipts_core.vote_claims.parsing.script import claims_in
from receipts_core.vote_claims.result import Total, VoteClaimResult
from receipts_core.vote_claims.rows import ClaimRow, Outcome
from receipts_core.workspace.checks.vote_claims import check_vote_claim
from receipts_core.workspace.workspace import Workspace

_CLAIMS = Layout(
    noun="claim",
    headings={
        "senator": ("senator", "senator name", "name of senator", "bioguide", "bioguide id", "about"),
        "text": ("claim", "claim text", "vote claim"),
        "speaker": ("speaker", "said by", "claimant", "made by", "who said it"),
    },
    needs_senator=False,
)
_WITH_PROMISES = Layout(
    "promise", {"text": ("promise", "promise text", "campaign promise", "pledge")}, needs_senator=False
)


def is_sheet_of_claims(path: Path) -> bool:
    """Whether the sheet has a column of claims and no column of promises."""
    return has_header(path, _CLAIMS) and not has_header(path, _WITH_PROMISES)


def read_claims(path: Path, *, day_first: bool | None = None) -> list[ClaimRow]:
    return [
        ClaimRow(row.place, row.text, row.senator, row.date, row.speaker, row.said_at, row.id, fault=row.fault)
        for row in read_statements(path, _CLAIMS, day_first=day_first)
    ]


def claims_in_script(workspace: Workspace, script: str, date: str = "", said_at: str = "") -> list[ClaimRow]:
    if not script.strip():
        raise InputError("The script is empty.")
    day = parse_date(date).isoformat() if date.strip() else ""
    return [replace(row, date=day, said_at=said_at) for row in claims_in(workspace.keys.hide(script), workspace.record)]


def claims_in_file(workspace: Workspace, path: Path, date: str = "", said_at: str = "") -> list[ClaimRow]:
    """A sheet's rows, or the claims found in any other document."""
    if path.suffix.lower() in SUFFIXES:
        return [replace(row, date=row.date or date, said_at=row.said_at or said_at) for row in read_claims(path)]
    from receipts_core.briefing.documents import read_document

    return claims_in_script(workspace, read_document(path).text, date, said_at)


async def check_row(workspace: Workspace, row: ClaimRow, *, offline: bool = False) -> Outcome:
    """Check one row. An unusable row is returned with its fault, and nothing is raised."""
    if not Outcome(row).waiting:
        return Outcome(row)
    try:
        events = check_vote_claim(
            workspace, row.text, row.senator, row.date, row.said_at, speaker=row.speaker, offline=offline
        )
    except InputError as error:
        return Outcome(replace(row, fault=str(error)))
    return Outcome(row, VoteClaimResult.model_validate((await final(events)).result))


def save_outcomes(workspace: Workspace, path: Path, outcomes: Iterable[Outcome]) -> Written:
    rows = [outcome.cells() for outcome in outcomes]
    return write_output(workspace.home, path, lambda to: write_sheet(to, rows))


def rollcalls_behind(workspace: Workspace, run_id: str, total: Total) -> list[RollCallRow]:
    case = case_of(workspace.runs.trace(run_id))
    return rollcall_rows(total, case, workspace.record) if case else []


def save_rollcalls(workspace: Workspace, run_id: str, path: Path, totals: Sequence[Total] = ()) -> Written:
    """Save a sheet of the roll calls behind these totals or, by default, behind all the run's totals."""
    result = VoteClaimResult.model_validate(answer_of(workspace.runs.trace(run_id)).result)
    resting = Total(label="The finding rests on", rollcalls=[vote.id for vote in result.rollcalls])
    about = {"Senator": result.senator.name if result.senator else ""}
    rows = [
        about | {"Figure": total.label} | row.cells() | ({"Note": SAMPLE} if result.sample else {})
        for total in totals or result.totals or [resting]
        for row in rollcalls_behind(workspace, run_id, total)
    ]
    if not rows:
        raise InputError("This answer rests on no roll call, so there is nothing to save.")
    return write_output(workspace.home, path, lambda to: write_sheet(to, rows))
