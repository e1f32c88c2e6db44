"""`receipts doctor`."""

from collections.abc import Iterator

import click

from app.cli.output import json_option, say, say_json
from receipts_core.workspace.diagnosis import Diagnosis, diagnose
from receipts_core.workspace.workspace import Workspace


@click.command()
@json_option
@click.pass_obj
def doctor(workspace: Workspace, as_json: bool) -> None:
    """Show the modes, the record and which keys are present. It sends nothing, and never shows a key."""
    found = diagnose(workspace)
    if as_json:
        say_json(found.model_dump(mode="json"))
    else:
        say("\n".join(f"{heading:<13}{line}" for heading, line in _lines(found)))


def _lines(found: Diagnosis) -> Iterator[tuple[str, str]]:
    yield "Receipts", found.version
    yield "Home", found.home
    yield "Record", found.modes.record + (f": {found.record.name}" if found.record else "")
    if record := found.record:
        yield from (("", line) for line in (record.contents, *record.warnings))
        if found.shared_index:
            yield "", "Search is by keyword and in the shared Pinecone index."
        if found.congresses and found.congresses != record.congresses:
            yield "", f"COVERAGE_CONGRESSES narrows checks to {', '.join(map(str, found.congresses))}."
        yield from (("" if n else "Downloads", f"{part.name}: {part.words}") for n, part in enumerate(record.parts))
    yield "Reading", f"{found.modes.reader}: {found.reader}"
    yield from (("", f"{role.replace('_', '-')}: {model}") for role, model in found.roles.items())
    yield "Network", "forbidden" if found.modes.network_forbidden else "used only when you ask for it"
    for number, name in enumerate(found.keys):
        source = found.key_sources.get(name)
        yield "" if number else "Keys", f"{name}: {f'present ({source})' if source else 'absent'}"
    if found.paid_checks:
        yield "Paid checks", "; ".join(f"{paid.used} of {paid.limit} {paid.period}" for paid in found.paid_checks)
    yield from (("Problem", problem) for problem in found.problems)
