"""Adding the entries of another guide file to the user's own. What is not used is kept as a comment."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from receipts_core.record.guide.entry import Entry
from receipts_core.record.guide.own_file import GuideFile
from receipts_core.text.phrases import counted


class EntryClash(NamedTuple):
    ours: Entry
    theirs: Entry

    def differences(self) -> Iterator[tuple[str, str, str]]:
        """Each field that differs, with our value and theirs."""
        for name in Entry.model_fields:
            ours, theirs = getattr(self.ours, name), getattr(self.theirs, name)
            if ours != theirs:
                yield name, _in_words(ours), _in_words(theirs)


def _in_words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return (", ".join(value) if isinstance(value, tuple) else str(value or "")) or "(none)"


@dataclass
class Merged:
    added: list[Entry] = field(default_factory=list)
    already_here: int = 0
    clashes: list[EntryClash] = field(default_factory=list)
    """The clashes in which the user's own entry was kept."""
    replaced: list[EntryClash] = field(default_factory=list)
    refused: dict[str, str] = field(default_factory=dict)
    """The reason for each refused entry, by its id."""

    @property
    def sentence(self) -> str:
        def entries(count: int) -> str:
            return counted(count, "entry", "entries")

        parts = {
            f"Added {entries(len(self.added))}.": self.added,
            f"Took the other file's side on {entries(len(self.replaced))}.": self.replaced,
            f"You had {entries(self.already_here)} already.": self.already_here,
            f"On {entries(len(self.clashes))} the two files differ, and yours stands.": self.clashes,
            f"{entries(len(self.refused))} did not fit the record.": self.refused,
            "What is not in use is kept in your guide file as a comment.": self.clashes
            or self.replaced
            or self.refused,
        }
        return " ".join(part for part, applies in parts.items() if applies)


def _merge_order(entry: Entry) -> int:
    """The sort key for merging: withdraw provisions, withdraw bills, add bills, then add provisions."""
    is_part = entry.kind == "provision"
    return (0 if is_part else 1) if entry.withdrawn else (3 if is_part else 2)


def merge(
    ours: GuideFile,
    theirs: GuideFile,
    source: str,
    fault_of: Callable[[Entry], str | None] = lambda _: None,
    takes_theirs: Callable[[Entry], bool] = lambda _: False,
) -> Merged:
    """Merge `theirs`, the file named `source`, into `ours`. In a clash ours is kept unless `takes_theirs`."""
    merged = Merged()
    for entry in sorted(theirs.entries.values(), key=_merge_order):
        own = ours.entries.get(entry.id)
        if own and own.model_copy(update={"written_by": entry.written_by}) == entry:
            merged.already_here += 1
        elif own and not takes_theirs(entry):
            merged.clashes.append(EntryClash(own, entry))
            ours.note(theirs, entry.id, f"from {source}; it differs from the entry in use.")
        elif fault := fault_of(entry):
            merged.refused[entry.id] = fault
            ours.note(theirs, entry.id, f"from {source}; {fault}.")
        else:
            if own:
                merged.replaced.append(EntryClash(own, entry))
                ours.remove(entry.id, f"replaced by the entry in {source}.")
            else:
                merged.added.append(entry)
            ours.take(theirs, entry.id)
    return merged
