"""What a person needs in front of them to correct a guide entry, or to write a new one."""

from dataclasses import dataclass

from receipts_core.errors import InputError
from receipts_core.matching.candidates import Candidate
from receipts_core.matching.traits import vehicle_of
from receipts_core.record.guide.entry import Entry
from receipts_core.record.guide.guide import Guide
from receipts_core.record.guide.passage import paragraphs_of
from receipts_core.record.guide.validation import item_of
from receipts_core.record.senate.items import Item
from receipts_core.record.senate.models import RollCall
from receipts_core.record.senate.procedure import classify
from receipts_core.workspace.own_guide.own_entries import ListedEntry, all_entries, entry_with_id, listed
from receipts_core.workspace.workspace import Workspace


@dataclass(frozen=True)
class EntryForm:
    entry: Entry
    """The entry to edit. A new one has no id or words yet."""
    item: Item
    votes: tuple[RollCall, ...]
    """The roll calls that the entry could cover."""
    saved: ListedEntry | None = None

    @property
    def official_words(self) -> str:
        item = self.item
        of_votes = (words for vote in item.rollcalls for words in (vote.description, vote.title))
        parts = (item.title, item.official_title, *of_votes, *paragraphs_of(item.summary or ""))
        return "\n\n".join(filter(None, dict.fromkeys(parts)))


def _item(workspace: Workspace, rollcalls: tuple[str, ...]) -> Item:
    if item := item_of(workspace.record, rollcalls):
        return item
    raise InputError(f"The loaded record has no bill, amendment or nomination for roll call {rollcalls[0]}.")


def _votes(workspace: Workspace, item: Item) -> tuple[RollCall, ...]:
    held = (vote for text in workspace.record.texts(item.id) for vote in text.rollcalls)
    return tuple(vote for vote in held if classify(vote).yea or vote in item.rollcalls)


def form_to_correct(workspace: Workspace, entry_id: str) -> EntryForm:
    entry = entry_with_id(workspace, entry_id)
    item = _item(workspace, entry.rollcalls)
    return EntryForm(entry, item, _votes(workspace, item), listed(workspace, entry.__eq__)[0])


def form_to_add(workspace: Workspace, rollcall_id: str, section: str | None = None) -> EntryForm:
    """A form for a new entry: on a further part if this vote already has one, or else on the whole text."""
    item, guide = _item(workspace, (rollcall_id,)), Guide(all_entries(workspace).values())
    if others := guide.on(rollcall_id):
        kind = "text" if all(other.kind == "text" for other in others) else "provision"
        rollcalls = [rollcall_id]
    else:
        same_text = (vote for vote in workspace.record.item(item.id).rollcalls if not guide.on(vote.id))
        rollcalls = [vote.id for vote in same_text if classify(vote).yea or vote.id == rollcall_id]
        kind = "package" if vehicle_of(Candidate(item.id, item)) else "text"
    blank = Entry.model_construct(id="", rollcalls=tuple(rollcalls), topic="", yea="", nay="")
    entry = blank.model_copy(update={"kind": kind, "passage": section or "title"})
    return EntryForm(entry, _item(workspace, entry.rollcalls), _votes(workspace, item))
