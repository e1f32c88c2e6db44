"""Editing a user's guide file an entry at a time. Comments are preserved, and removed entries become comments."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

import tomlkit
from filelock import FileLock

from receipts_core.disk.files import replacing
from receipts_core.disk.sqlite import storage_errors
from receipts_core.record.guide.entry import FORMAT, Entry, guide_text, read_entries

_OPENING = f"# Entries for the vote guide of Receipts. Each replaces any built-in entry with its id.\nformat = {FORMAT}"
_HEADER = re.compile(r"\s*\[\[\s*[\"']?entries[\"']?\s*\]\]")


def _commented(text: str) -> str:
    return "\n".join(line if line.startswith("#") else f"# {line}".rstrip() for line in text.split("\n"))


def _block_of(entry: Entry, earlier: str | None = None) -> str:
    """The entry as TOML. Given its `earlier` block, only the fields that differ are rewritten."""
    document = tomlkit.parse(earlier + "\n" if earlier else "[[entries]]\n")
    table = document.item("entries")[0]  # type: ignore[index]
    fields = entry.model_dump(mode="json", exclude_defaults=True)
    for name in set(table) - set(fields):
        if comment := table.item(name).trivia.comment:
            table.add(tomlkit.comment(comment.lstrip("# ")))
        del table[name]
    for name, value in fields.items():
        if table.get(name) != value:
            table[name] = value
    return tomlkit.dumps(document).strip()


def _split(text: str) -> list[str]:
    """Split the file into its preamble and one block for each entry, with the comments right above it."""
    lines, starts = text.split("\n"), [0]
    for number, line in enumerate(lines):
        if _HEADER.match(line):
            start = number
            while start and lines[start - 1].lstrip().startswith("#"):
                start -= 1
            starts.append(start)
    return ["\n".join(lines[start:end]).strip() for start, end in pairwise([*starts, len(lines)])]


class GuideFile:
    def __init__(self, path: Path) -> None:
        """Load the file, or start empty if it does not exist. An invalid file raises `InputError`."""
        self.entries = {entry.id: entry for entry in read_entries(path)} if path.exists() else {}
        text = guide_text(path) if path.exists() else _OPENING
        self._opening, *blocks = _split(text)
        if len(blocks) != len(self.entries) or (not blocks and re.search(r"^\s*entries\s*=", text, re.MULTILINE)):
            # TOML has other ways to write a list of tables, and they cannot be changed an entry at a time.
            self._opening = f"{_OPENING}\n\n{_commented(text)}"
            blocks = [_block_of(entry) for entry in self.entries.values()]
        self._blocks = dict(zip(self.entries, blocks, strict=True))
        self._notes: list[str] = []

    @property
    def text(self) -> str:
        return "\n\n".join(filter(None, (self._opening, *self._blocks.values(), *self._notes))) + "\n"

    def put(self, entry: Entry, comment: str = "") -> None:
        block = _block_of(entry, self._blocks.get(entry.id))
        self.entries[entry.id] = entry
        self._blocks[entry.id] = f"{_commented(comment)}\n{block}" if comment else block

    def take(self, other: "GuideFile", entry_id: str) -> None:
        """Add another file's entry, with its comments."""
        self.entries[entry_id], self._blocks[entry_id] = other.entries[entry_id], other._blocks[entry_id]

    def remove(self, entry_id: str, why: str) -> None:
        del self.entries[entry_id]
        self._keep_as_comment(self._blocks.pop(entry_id), why)

    def note(self, other: "GuideFile", entry_id: str, why: str) -> None:
        """Copy another file's entry into this one as a comment."""
        self._keep_as_comment(other._blocks[entry_id], why)

    def _keep_as_comment(self, block: str, why: str) -> None:
        if _commented(block) not in self.text:
            self._notes.append(_commented(f"Not in use: {why}\n{block}"))


@contextmanager
def editing(path: Path) -> Iterator[GuideFile]:
    """Yield the file for editing under a lock, then save it. If the block raises, nothing is written."""
    with storage_errors(path), FileLock(path.with_suffix(".lock")):
        file = GuideFile(path)
        before = file.text
        yield file
        if file.text != before:
            with replacing(path) as scratch:
                scratch.write_text(file.text, encoding="utf-8")
                # A file that could not be read back would stop every check.
                read_entries(scratch)
