"""`receipts guide`."""

import asyncio
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from app.cli.output import json_option, say, say_json
from receipts_core.errors import InputError
from receipts_core.record.guide.entry import Entry, read_entries
from receipts_core.record.lookup import browse
from receipts_core.text.phrases import counted
from receipts_core.workspace.own_guide import own_entries as own
from receipts_core.workspace.workspace import Workspace

F = TypeVar("F", bound=Callable[..., Any])

author_option = click.option("--by", metavar="NAME", help="Your name. The default is the name that you last used.")
file_type = click.Path(path_type=Path)


def _field_options(command: F) -> F:
    options = (
        click.option("--topic", help="The subject, in a few neutral words."),
        click.option("--yea", help="Completes “A vote for the text was for ...”."),
        click.option("--nay", help="The same for a vote against it."),
        click.option("--passage", help="“title”, a section (“Sec. 70101”), or a few of the official words."),
        click.option("--kind", type=click.Choice(["text", "package", "provision"])),
        click.option("--name", "names", multiple=True, help="What the text goes by. Repeat for several."),
        click.option("--keyword", "keywords", multiple=True, help="An everyday word for it. Repeat for several."),
        click.option("--president", metavar="SURNAME", help="Whose rule or order the text is aimed at."),
        click.option("--old-title/--no-old-title", default=None, help="The record's title is of an earlier text."),
        author_option,
    )
    for option in reversed(options):
        command = option(command)
    return command


def _given(fields: dict[str, Any]) -> dict[str, Any]:
    """The options that were passed. An empty string clears the names, the keywords or the president."""
    given = {name: value for name, value in fields.items() if value not in (None, ())}
    lists = {name: tuple(filter(str.strip, given[name])) for name in ("names", "keywords") if name in given}
    return given | lists | ({"president": None} if given.get("president") == "" else {})


def _lines(each: own.ListedEntry) -> Iterator[str]:
    entry = each.entry
    yield f"{entry.id}: {entry.topic} ({each.byline})"
    yield f"    For the text: {entry.yea}."
    yield f"    Against it: {entry.nay}."
    yield f"    “{each.passage.quote}”" if each.passage else f"    The loaded record lacks “{entry.passage}”."
    yield f"    Roll calls: {', '.join(entry.rollcalls)}"


def _print(entries: Sequence[own.ListedEntry], as_json: bool, none: str) -> None:
    if as_json:
        rows = [
            each.entry.model_dump(mode="json") | {"origin": each.origin, "quote": each.passage and each.passage.quote}
            for each in entries
        ]
        say_json({"entries": rows})
    else:
        say("\n\n".join("\n".join(_lines(each)) for each in entries) or none)


def _print_saved(workspace: Workspace, saved: Entry) -> None:
    _print(own.listed(workspace, lambda entry: entry.id == saved.id), False, "")


@click.group()
def guide() -> None:
    """Read, correct and share the vote guide, which says in plain words what each vote was for."""


@guide.command()
@click.argument("what")
@json_option
@click.pass_obj
def show(workspace: Workspace, what: str, as_json: bool) -> None:
    """Show the entries on a bill ("H.R. 1") or a roll call (s119-1-372), or those with this id or topic."""
    cited = browse.find(workspace.record, what) if browse.is_citation(what) else []
    ids = {found.id.partition("@")[0] for found in cited}
    typed = what.strip().lower()

    def is_wanted(entry: Entry) -> bool:
        if ids:
            return not ids.isdisjoint((entry.id.partition("#")[0], *entry.rollcalls))
        return typed == entry.id.lower() or any(typed in words.lower() for words in (entry.topic, *entry.names))

    _print(own.listed(workspace, is_wanted), as_json, f"The vote guide has nothing on “{what}”.")


@guide.command("list")
@json_option
@click.pass_obj
def list_(workspace: Workspace, as_json: bool) -> None:
    """List your own entries."""
    entries = own.listed(workspace, lambda _: True, only_own=True)
    _print(entries, as_json, "You have no entries of your own.")
    say(f"Your guide file is {own.own_path(workspace)}.", err=True)


@guide.command()
@click.argument("rollcalls", nargs=-1, required=True)
@_field_options
@click.pass_obj
def add(workspace: Workspace, /, rollcalls: tuple[str, ...], by: str | None, **fields: Any) -> None:
    """Add an entry on the text of these roll calls. It needs --topic, --yea and --nay."""
    given = _given(fields) | {"rollcalls": rollcalls}
    _print_saved(workspace, own.save_entry(workspace, by or workspace.settings.reviewer, None, given))


@guide.command()
@click.argument("entry_id", metavar="ID")
@click.option("--rollcall", "rollcalls", multiple=True, help="A vote that was on this text. Repeat for several.")
@_field_options
@click.pass_obj
def correct(workspace: Workspace, /, entry_id: str, by: str | None, **fields: Any) -> None:
    """Correct an entry. What you leave out stays as it was."""
    if not (given := _given(fields)):
        raise InputError("Say what to change: --yea, --nay or --passage, for example.")
    _print_saved(workspace, own.save_entry(workspace, by or workspace.settings.reviewer, entry_id, given))


@guide.command()
@click.argument("entry_id", metavar="ID")
@author_option
@click.pass_obj
def withdraw(workspace: Workspace, entry_id: str, by: str | None) -> None:
    """Stop using an entry."""
    own.withdraw_entry(workspace, by or workspace.settings.reviewer, entry_id)
    say(f"{entry_id} is withdrawn. “receipts guide revert” brings back one that comes with Receipts.")


@guide.command()
@click.argument("entry_id", metavar="ID")
@click.pass_obj
def revert(workspace: Workspace, entry_id: str) -> None:
    """Take back your correction, addition or withdrawal. It stays in your file as a comment."""
    own.revert_entry(workspace, entry_id)
    say(f"Your version of {entry_id} is no longer in use.")


@guide.command()
@click.argument("file", type=file_type, required=False)
@click.pass_obj
def check(workspace: Workspace, file: Path | None) -> None:
    """Check a guide file, or your own, against the loaded record. Exits 1 if an entry does not fit."""
    path = file or own.own_path(workspace)
    entries = read_entries(path) if file or path.exists() else []
    faults = own.faults_in(workspace, entries)
    for entry_id, fault in faults.items():
        say(f"{entry_id}: {fault}.")
    say(f"{counted(len(entries), 'entry', 'entries')} read, and {len(faults) or 'none'} found at fault.")
    if faults:
        raise click.exceptions.Exit(1)


@guide.command()
@click.argument("file", type=file_type)
@click.pass_obj
def export(workspace: Workspace, file: Path) -> None:
    """Write your own entries, with your comments, to a file for a colleague."""
    say(own.export_guide(workspace, file).sentence)


@guide.command("import")
@click.argument("file", type=file_type)
@click.option("--theirs", is_flag=True, help="Where the two files differ, use this one's entry.")
@click.pass_obj
def import_(workspace: Workspace, file: Path, theirs: bool) -> None:
    """Add a colleague's entries to yours. Where the two differ yours stands, and nothing is lost."""
    merged = own.import_guide(workspace, file, lambda _: theirs)
    for clash in (*merged.clashes, *merged.replaced):
        say(f"{clash.ours.id} differs:")
        for name, ours, other in clash.differences():
            say(f"    {name}, yours:  {ours}\n    {name}, theirs: {other}")
    for entry_id, fault in merged.refused.items():
        say(f"{entry_id} does not fit: {fault}.")
    say(merged.sentence + " Pass --theirs to use theirs." * bool(merged.clashes))


@guide.command()
@click.option("--most", type=click.IntRange(min=1), metavar="N", help="Draft only the N newest.")
@click.option("--list", "only_list", is_flag=True, help="List the votes that have no entry, and ask no model.")
@click.option("--yes", is_flag=True, help="Do not ask before using paid models.")
@click.pass_obj
def draft(workspace: Workspace, most: int | None, only_list: bool, yes: bool) -> None:
    """Have a model draft entries for the votes that have none, the newest first."""
    from receipts_core.workspace.own_guide import drafts as guide_drafts
    from receipts_core.workspace.readers.hosted_models import cost_warning

    texts = guide_drafts.without_entries(workspace)[:most]
    if only_list or not texts:
        lines = (f"{' '.join(vote.id for vote in text.item.rollcalls)}  {text.name}" for text in texts)
        say("\n".join(lines) or "Every voted text has an entry.")
        return
    models = guide_drafts.drafters(workspace)
    if not yes and (warning := cost_warning(workspace, len(texts))):
        say(f"{warning} Go on? [y/N]", err=True)
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            raise InputError("Nothing was drafted. Pass --yes to use the paid models.")
    drafted: list[Entry] = []

    async def draft_all() -> None:
        async for text, outcome in guide_drafts.draft_entries(workspace, texts, models):
            if isinstance(outcome, Entry):
                drafted.append(outcome)
                say(f"{outcome.id}: for {outcome.yea}.")
            else:
                say(f"No entry for {text.name}: {outcome.reason}.")

    try:
        asyncio.run(draft_all())
    finally:
        saved = f" They are marked as model-written, in {own.own_path(workspace)}." * bool(drafted)
        say(f"Drafted entries for {len(drafted)} of {counted(len(texts), 'text')}.{saved}")
