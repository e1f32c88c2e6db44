"""The user's own entries for the vote guide: correcting, adding, withdrawing and sharing them."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from receipts_core.disk.files import printable
from receipts_core.disk.outputs import Written, write_output
from receipts_core.errors import InputError
from receipts_core.frozen import first_fault
from receipts_core.record.guide import validation
from receipts_core.record.guide.entry import Entry, read_entries
from receipts_core.record.guide.guide import Guide, bundled_entries
from receipts_core.record.guide.merging import Merged, merge
from receipts_core.record.guide.own_file import GuideFile, editing
from receipts_core.record.guide.passage import Passage
from receipts_core.record.senate.items import Item
from receipts_core.text.phrases import series
from receipts_core.text.user_input import person_name
from receipts_core.workspace.workspace import Workspace

Origin = Literal["built_in", "corrected", "added", "withdrawn"]
_NEEDED = {"rollcalls": "a roll call", "topic": "a topic", "yea": "what a Yea was for", "nay": "what a Nay was for"}
_DONE = {"corrected": "corrected", "withdrawn": "withdrawn"}


@dataclass(frozen=True)
class ListedEntry:
    entry: Entry
    origin: Origin
    """Whether it is built in, or was corrected, added or withdrawn by the user."""
    passage: Passage | None
    """None if the loaded record lacks the words that it points to."""

    @property
    def byline(self) -> str:
        writer = self.entry.written_by or "a model"
        return f"{_DONE.get(self.origin, 'written')} by {writer}"


def own_path(workspace: Workspace) -> Path:
    return workspace.home.guide(sample=workspace.record.manifest.sample)


def editing_own(workspace: Workspace) -> AbstractContextManager[GuideFile]:
    workspace.home.prepare()
    return editing(own_path(workspace))


def _built_in(workspace: Workspace) -> dict[str, Entry]:
    return {entry.id: entry for entry in bundled_entries(workspace.record.manifest.sample)}


def all_entries(workspace: Workspace, own: GuideFile | None = None) -> dict[str, Entry]:
    """The built-in entries and the user's own by id, including withdrawn ones."""
    return _built_in(workspace) | (own or GuideFile(own_path(workspace))).entries


def listed(workspace: Workspace, wanted: Callable[[Entry], bool], *, only_own: bool = False) -> list[ListedEntry]:
    built_in, own = _built_in(workspace), GuideFile(own_path(workspace)).entries
    items: dict[tuple[str, ...], Item | None] = {}

    def describe(entry: Entry) -> ListedEntry:
        if entry.rollcalls not in items:
            items[entry.rollcalls] = validation.item_of(workspace.record, entry.rollcalls)
        item = items[entry.rollcalls]
        changed: Origin = "withdrawn" if entry.withdrawn else "corrected" if entry.id in built_in else "added"
        passage = validation.exact_passage(entry, item) if item else None
        return ListedEntry(entry, changed if entry.id in own else "built_in", passage)

    return [describe(entry) for entry in (own if only_own else built_in | own).values() if wanted(entry)]


def entry_with_id(workspace: Workspace, entry_id: str, own: GuideFile | None = None) -> Entry:
    if entry := all_entries(workspace, own).get(entry_id):
        return entry
    raise InputError(f"The vote guide has no entry {entry_id}.")


def save_entry(workspace: Workspace, author: str, entry_id: str | None, fields: Mapping[str, object]) -> Entry:
    """Change these fields of an entry, or create one if there is no id. It is validated against the record."""
    name = person_name(workspace.keys.hide(author), "an entry says who wrote it")
    with editing_own(workspace) as own:
        earlier = entry_with_id(workspace, entry_id, own).model_dump() if entry_id else {"id": "new"}
        entry = _validated(workspace, earlier | {"withdrawn": False, **fields, "written_by": name})
        known = all_entries(workspace, own)
        if not entry_id and (item := validation.item_of(workspace.record, entry.rollcalls)):
            entry = entry.model_copy(update={"id": validation.new_id(item, entry.topic, entry.kind, known)})
        if fault := validation.fault_of(entry, workspace.record, Guide(known.values())):
            raise InputError(f"This entry cannot be {'withdrawn' if entry.withdrawn else 'saved'}: {fault}.")
        own.put(entry)
    workspace.remember_reviewer(name)
    return entry


def _validated(workspace: Workspace, fields: Mapping[str, object]) -> Entry:
    def tidy(value: object) -> object:
        if isinstance(value, list | tuple):
            return [tidy(part) for part in value]
        return " ".join(workspace.keys.hide(printable(value)).split()) if isinstance(value, str) else value

    if missing := [words for name, words in _NEEDED.items() if not tidy(fields.get(name))]:
        raise InputError(f"An entry needs {series(missing)}.")
    try:
        entry = Entry.model_validate({name: tidy(value) for name, value in fields.items()})
    except ValidationError as error:
        raise InputError(f"This entry cannot be saved: {first_fault(error)}.") from error
    # Each completes a sentence that has its own full stop.
    return entry.model_copy(update={side: getattr(entry, side).rstrip(". ") or "." for side in ("yea", "nay")})


def withdraw_entry(workspace: Workspace, author: str, entry_id: str) -> Entry:
    return save_entry(workspace, author, entry_id, {"withdrawn": True})


def revert_entry(workspace: Workspace, entry_id: str) -> None:
    """Remove the user's version of an entry, so that any built-in one is used again."""
    with editing_own(workspace) as own:
        if not (entry := own.entries.get(entry_id)):
            raise InputError(f"You have no entry {entry_id} of your own.")
        after = _built_in(workspace).get(entry_id) or entry.model_copy(update={"withdrawn": True})
        if fault := validation.conflict_of(after, Guide(all_entries(workspace, own).values())):
            raise InputError(f"This change cannot be taken back: {fault}.")
        own.remove(entry_id, "taken back.")


def faults_in(workspace: Workspace, entries: Iterable[Entry]) -> dict[str, str]:
    """Why each of these entries does not fit the loaded record, by its id, if they all joined the built-in ones."""
    entries, record = list(entries), workspace.record
    guide = Guide([*_built_in(workspace).values(), *entries])
    faults = {
        entry.id: validation.fault_of(entry, record, guide)
        for entry in entries
        if not validation.is_outside_record(entry, record)
    }
    return {key: fault for key, fault in faults.items() if fault}


def export_guide(workspace: Workspace, path: Path) -> Written:
    own = GuideFile(own_path(workspace))
    if not own.entries:
        raise InputError("You have no entries of your own to share yet.")
    return write_output(workspace.home, path, lambda to: to.write_text(own.text, encoding="utf-8"))


def import_guide(workspace: Workspace, path: Path, takes_theirs: Callable[[Entry], bool] = lambda _: False) -> Merged:
    """Merge another guide file into the user's. Entries on votes that the record lacks are kept for later."""
    record = workspace.record
    if not read_entries(path):
        raise InputError(f"{path.name} has no entries for the vote guide.")
    with editing_own(workspace) as own:

        def fault_of(entry: Entry) -> str | None:
            guide = Guide(all_entries(workspace, own).values())
            return None if validation.is_outside_record(entry, record) else validation.fault_of(entry, record, guide)

        merged = merge(own, theirs := GuideFile(path), path.name, fault_of, takes_theirs)
        if len(merged.refused) == len(theirs.entries):
            key, fault = next(iter(merged.refused.items()))
            advice = " If it is for the real record, load that first." if record.manifest.sample else ""
            raise InputError(f"No entry in {path.name} fits the loaded record. In {key}, {fault}.{advice}")
    return merged
