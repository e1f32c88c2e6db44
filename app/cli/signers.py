"""`receipts signers`."""

from pathlib import Path

import click

from app.cli.output import json_option, say, say_json
from receipts_core.errors import InputError
from receipts_core.review.receipt import read_receipt
from receipts_core.store.known_signers import KnownSigners
from receipts_core.trace.signature import key_fingerprint
from receipts_core.workspace.workspace import Workspace

fingerprint_argument = click.argument("fingerprint", nargs=-1, required=True)


def _is_fingerprint_of(key: str, typed: tuple[str, ...]) -> bool:
    return "".join(filter(str.isalnum, "".join(typed))).upper() == key_fingerprint(key).replace(" ", "")


@click.group()
def signers() -> None:
    """The keys that you know colleagues by. Yours is made when you first sign."""


@signers.command("list")
@json_option
@click.pass_obj
def list_(workspace: Workspace, as_json: bool) -> None:
    """List the known keys, your own among them."""
    known = [(name, key_fingerprint(key)) for name, key in KnownSigners(workspace.database).all()]
    if as_json:
        say_json({"signers": [{"name": name, "fingerprint": fingerprint} for name, fingerprint in known]})
    else:
        say("\n".join(f"{fingerprint}  {name}" for name, fingerprint in known) or "No key is known yet.")


@signers.command()
@click.argument("file", type=click.Path(path_type=Path))
@fingerprint_argument
@click.pass_obj
def add(workspace: Workspace, file: Path, fingerprint: tuple[str, ...]) -> None:
    """Mark a key that signed this .receipt as known. Get its fingerprint from the signer, not from the file."""
    signatures = (trace.signature for trace in read_receipt(file))
    names = {each.name: each.key for each in signatures if each and _is_fingerprint_of(each.key, fingerprint)}
    if not names:
        raise InputError(f"Nothing in {file.name} is signed by the key with that fingerprint; nothing was changed.")
    for name, key in names.items():
        KnownSigners(workspace.database).add(name, key)
        say(f"You now know {name} by key {key_fingerprint(key)}.")


@signers.command()
@fingerprint_argument
@click.pass_obj
def forget(workspace: Workspace, fingerprint: tuple[str, ...]) -> None:
    """Stop treating a key as known."""
    known = KnownSigners(workspace.database)
    key = next((each.key for each in known.all() if _is_fingerprint_of(each.key, fingerprint)), None)
    if key is None:
        raise InputError("No known key has that fingerprint; “receipts signers list” shows them.")
    known.forget(key)
    say(f"Key {key_fingerprint(key)} is no longer known.")
