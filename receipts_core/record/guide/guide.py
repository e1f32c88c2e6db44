"""The vote guide in use: the built-in entries, overridden by the user's own."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path

from receipts_core.bundled import FIXTURES, RESOURCES
from receipts_core.disk.files import fingerprint
from receipts_core.record.guide.entry import Entry, read_entries

_NUMBERED = re.compile(r"[a-z]+\d+-\d+")


class Guide:
    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        """An entry replaces any earlier one with its id."""
        latest = {entry.id: entry for entry in entries}
        self.entries = {key: entry for key, entry in latest.items() if not entry.withdrawn}
        self._by_rollcall: dict[str, list[Entry]] = defaultdict(list)
        for entry in self.entries.values():
            for rollcall in entry.rollcalls:
                self._by_rollcall[rollcall].append(entry)

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint("\n".join(entry.model_dump_json() for entry in self.entries.values()))[:16]

    def on(self, rollcall_id: str) -> list[Entry]:
        return self._by_rollcall.get(rollcall_id, [])


def is_about_item(entry: Entry, item_id: str) -> bool:
    """Whether the entry is about this item, given that it lists one of the item's roll calls.

    Voteview gives amendments no numbers, so it is unless both ids have a number and the two differ.
    """
    ours, theirs = entry.id.partition("#")[0], item_id.partition("@")[0]
    return ours == theirs or not (_NUMBERED.fullmatch(ours) and _NUMBERED.fullmatch(theirs))


@cache
def bundled_entries(sample: bool) -> tuple[Entry, ...]:
    files = [FIXTURES / "sample_guide.toml"] if sample else sorted((RESOURCES / "guide").glob("*.toml"))
    return tuple(entry for file in files for entry in read_entries(file))


@cache
def bundled_guide(sample: bool) -> Guide:
    return Guide(bundled_entries(sample))


def load_guide(own_file: Path, *, sample: bool) -> Guide:
    own = read_entries(own_file) if own_file.is_file() else []
    return Guide([*bundled_entries(sample), *own])
