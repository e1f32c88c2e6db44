"""Printing shared by all commands: text, JSON, progress and a running check."""

import asyncio
import json
import re
from collections.abc import Callable
from contextlib import aclosing

import click

from receipts_core.disk.files import printable
from receipts_core.progress import Progress
from receipts_core.trace.events import Json, RunFinished, SourceKept
from receipts_core.trace.log_sheet import indented
from receipts_core.trace.tracer import Events

# Text from users and sources must not be able to drive the terminal.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON alone on standard output.")


def say(text: str = "", *, err: bool = False) -> None:
    click.echo(_CONTROLS.sub("", printable(text)), err=err)


def say_json(value: object) -> None:
    click.echo(json.dumps(value))


def progress_lines() -> Progress:
    """Progress on standard error: a line for each new task and for each further tenth of it."""
    shown: set[tuple[str, int]] = set()

    def report(doing: str, done: int, total: int) -> None:
        tenth = (doing, 10 * done // total if total else 0)
        if tenth not in shown:
            shown.add(tenth)
            say(f"{doing}: {done:,} of {total:,}" if total else f"{doing}…", err=True)

    return report


def run_with_progress(events: Events) -> RunFinished:
    """Run to the end, with the reasoning on standard error."""

    async def follow() -> RunFinished:
        async with aclosing(events):
            async for event in events:
                if isinstance(event, RunFinished):
                    ending = event
                elif not isinstance(event, SourceKept):
                    say(indented(event), err=True)
        return ending

    return asyncio.run(follow())


def answer(events: Events, as_json: bool, show: Callable[[Json], None]) -> RunFinished:
    """Run a check and print its result, in JSON or through `show`. A run that ends in error exits 1."""
    ending = run_with_progress(events)
    (say_json if as_json else show)(ending.result)
    if ending.state == "error":
        raise click.exceptions.Exit(1)
    return ending
