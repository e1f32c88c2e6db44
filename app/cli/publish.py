"""`receipts record publish`."""

import asyncio

import click

from app.cli.output import progress_lines, say
from receipts_core.workspace.workspace import Workspace


@click.command()
@click.pass_obj
def publish(workspace: Workspace) -> None:
    """Embed the record with OpenAI into the newsroom's Pinecone index. Run it again to resume or update."""
    from receipts_core.workspace.readers.shared_index import publish_record

    label, embedded, removed = asyncio.run(publish_record(workspace, progress_lines()))
    say(f"The shared index holds {label.passages:,} passages ({embedded:,} embedded now, {removed:,} removed).")
    say(f"Its version is {label.version}.")
