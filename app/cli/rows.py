"""Shared by the commands that check many rows: asking before a paid run, and printing each answer."""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

import click

from app.cli.output import progress_lines, say, say_json
from receipts_core.errors import InputError
from receipts_core.trace.events import Json
from receipts_core.workspace.readers.hosted_models import cost_warning
from receipts_core.workspace.workspace import Workspace

R = TypeVar("R")


def confirm_cost(workspace: Workspace, rows: int) -> None:
    if rows and (warning := cost_warning(workspace, rows)):
        say(f"{warning} Go on? [y/N]", err=True)
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            raise InputError("Nothing was checked. Pass --yes to use the paid models, or --offline.")


def answer_all(rows: Sequence[R], answer: Callable[[R], Awaitable[Json]], as_json: bool) -> None:
    progress = progress_lines()

    async def answer_each() -> int:
        errors = 0
        for done, row in enumerate(rows, start=1):
            result = await answer(row)
            errors += result["state"] == "error"
            if as_json:
                say_json(result)
            else:
                sample = "  (sample data)" if result.get("sample") else ""
                say(f"{result['id']}  {result.get('finding') or result['state']}  {result['headline']}{sample}")
            progress("Checking rows", done, len(rows))
        return errors

    if asyncio.run(answer_each()):
        raise click.exceptions.Exit(1)
