"""The `receipts` command."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from app.cli.output import say
from receipts_core.errors import InputError, ReceiptsError, StorageError
from receipts_core.workspace.workspace import Workspace

# Each command is imported only when it is asked for, so that none pays for another's libraries.
COMMANDS = {
    "promise": "app.cli.promise:promise",
    "batch": "app.cli.batch:batch",
    "trace": "app.cli.trace:trace",
    "doctor": "app.cli.doctor:doctor",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, name = COMMANDS[cmd_name].split(":")
        command: click.Command = getattr(import_module(module), name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ReceiptsError as error:
            say(str(error), err=True)
            ctx.exit(2 if isinstance(error, InputError | StorageError) else 1)


@click.group(cls=Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="receipts")
@click.pass_context
def receipts(ctx: click.Context) -> None:
    """Check promises, reports and logs against the record. With no command, opens the window."""
    ctx.obj = ctx.with_resource(Workspace())
    if ctx.invoked_subcommand is None:
        # By name, so that no other command can come to depend on Qt.
        ctx.exit(import_module("app.ui.launch").open_window(ctx.obj))


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A Windows pipe defaults to a code page that cannot hold users' text.
            stream.reconfigure(encoding="utf-8", errors="replace")
    receipts(prog_name="receipts")
