"""Writes every command's help into docs/cli.md: `python -m tests.cli.manual`."""

from pathlib import Path

import click

from app.cli.main import receipts

PAGE = Path(__file__).resolve().parents[2] / "docs" / "cli.md"
MARK = "<!-- From here on, written by `python -m tests.cli.manual`. -->\n"


def contexts(command=receipts, name="receipts", parent=None):
    context = click.Context(command, parent, name, terminal_width=110, **command.context_settings)
    yield context
    if isinstance(command, click.Group):
        for child in command.list_commands(context):
            yield from contexts(command.get_command(context, child), child, context)


def current_page():
    prose = PAGE.read_text(encoding="utf-8").partition(MARK)[0]
    return prose + MARK + "".join(f"\n### {c.command_path}\n\n```\n{c.get_help()}\n```\n" for c in contexts())


if __name__ == "__main__":
    PAGE.write_text(current_page(), encoding="utf-8")
