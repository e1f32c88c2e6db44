"""The `receipts` command."""

import io
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from app.cli.output import say
from receipts_core.disk.files import path_fault
from receipts_core.errors import InputError, ReceiptsError, StorageError
from receipts_core.workspace.workspace import Workspace

# Each command is imported only when it is asked for, so that none pays for another's libraries.
COMMANDS = {
    "promise": "app.cli.promise:promise",
    "vote-claim": "app.cli.vote_claim:vote_claim",
    "claim": "app.cli.briefing:claim",
    "briefing": "app.cli.briefing:briefing",
    "citations": "app.cli.citations:citations",
    "log": "app.cli.log:log",
    "eval": "app.cli.evaluate:evaluate",
    "senate": "app.cli.senate:senate",
    "batch": "app.cli.batch:batch",
    "tracker": "app.cli.tracker:tracker",
    "record": "app.cli.record:record",
    "guide": "app.cli.guide:guide",
    "trace": "app.cli.trace:trace",
    "ask": "app.cli.ask:ask",
    "rate": "app.cli.story:rate",
    "attach": "app.cli.story:attach",
    "request": "app.cli.story:request",
    "export": "app.cli.receipt:export",
    "import": "app.cli.receipt:import_",
    "verify": "app.cli.receipt:verify",
    "signers": "app.cli.signers:signers",
    "backup": "app.cli.backup:backup",
    "restore": "app.cli.backup:restore",
    "doctor": "app.cli.doctor:doctor",
}


@click.command()
@click.argument("files", nargs=-1, type=Path)
@click.pass_context
def window(ctx: click.Context, files: tuple[Path, ...]) -> None:
    """Open the window, with these files in it."""
    # By name, so that no other command can come to depend on Qt.
    ctx.exit(import_module("app.ui.launch").open_window(ctx.obj, files))


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, name = COMMANDS[cmd_name].split(":")
        command: click.Command = getattr(import_module(module), name)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        # A double-clicked file arrives where a command would.
        is_file = os.path.isfile(args[0])  # noqa: PTH113  Path.is_file raises at a name that is too long.
        if args[0] not in COMMANDS and (is_file or args[0].lower().endswith(".receipt")):
            return window.name, window, args
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ReceiptsError as error:
            say(str(error), err=True)
            ctx.exit(2 if isinstance(error, InputError | StorageError) else 1)
        except OSError as error:
            if not (fault := path_fault(error)):
                raise
            say(fault, err=True)
            ctx.exit(2)


@click.group(cls=Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="receipts")
@click.pass_context
def receipts(ctx: click.Context) -> None:
    """Check promises, reports and logs against the record. With no command, or with a file, opens the window."""
    ctx.obj = ctx.with_resource(Workspace())
    if ctx.invoked_subcommand is None:
        ctx.invoke(window, files=())


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A Windows pipe defaults to a code page that cannot hold users' text.
            stream.reconfigure(encoding="utf-8", errors="replace")
    receipts(prog_name="receipts")
