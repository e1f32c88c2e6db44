"""`receipts log`."""

from collections.abc import Iterator
from pathlib import Path

import click

from app.cli.options import again_option, offline_option
from app.cli.output import answer, json_option, say, say_json
from receipts_core.logs.result import LogResult
from receipts_core.logs.self_test import self_test
from receipts_core.trace.events import Json
from receipts_core.workspace.checks.logs import check_log, read_log, record_of
from receipts_core.workspace.workspace import Workspace


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--question", required=True, metavar="TEXT", help="What should be so, such as “Do the tests pass?”")
@click.option("--strict", is_flag=True, help="Exit 1 unless the answer is done.")
@click.option("--self-test", "plant", is_flag=True, help="Plant faults in a passing record; exit 1 if one goes unseen.")
@offline_option
@again_option
@json_option
@click.pass_obj
def log(
    workspace: Workspace,
    file: Path,
    question: str,
    strict: bool,
    plant: bool,
    offline: bool,
    again: bool,
    as_json: bool,
) -> None:
    """Say whether a log or a transcript shows the job done, failed or neither, and by which line."""
    data = read_log(file)
    if plant:
        plants = self_test(record_of(workspace, data, file.name), question)
        if as_json:
            say_json({"plants": [planted.model_dump() for planted in plants]})
        else:
            say("\n".join(planted.sentence for planted in plants))
        holds = all(planted.moved for planted in plants)
    else:
        ending = answer(check_log(workspace, data, file.name, question, offline=offline, fresh=again), as_json, _show)
        holds = not strict or ending.result["status"] == "done"
    if not holds:
        raise click.exceptions.Exit(1)


def _show(fields: Json) -> None:
    say("\n".join(_lines(LogResult.model_validate(fields))))


def _lines(result: LogResult) -> Iterator[str]:
    yield from ("", f"{result.outcome.upper()}: {result.headline}")
    if result.line:
        yield from (f"Step {result.step}: {result.command}", f"Line {result.line}: {result.quote}")
    if result.cause and result.cause_row != result.row:
        yield f"Likely cause, line {result.cause_line}: {result.cause}"
    yield from (f"Claimed at line {claim.line}, which decides nothing: “{claim.text}”" for claim in result.claims)
    yield from filter(None, (result.disagreement, result.coverage))
    yield from (f"SHA-256 {result.fingerprint}", f"Run {result.run_id}")
