"""One entry of the vote guide, and the text file that holds entries."""

import re
import tomllib
from collections import Counter
from pathlib import Path
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, StringConstraints, ValidationError

from receipts_core.disk.files import MEGABYTE, read_text
from receipts_core.errors import InputError
from receipts_core.frozen import Frozen, first_fault

FORMAT = 1
LARGEST_FILE = 10 * MEGABYTE
"""The whole guide to two Congresses takes under one."""

Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=300)]
RollCallId = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True, pattern=r"^\s*[sS]\d+-\d-\d+\s*$")]


class Entry(Frozen):
    """What one text does. `yea` and `nay` are for and against the text, so a Yea to table it is on the `nay` side."""

    id: Words
    """The item's id, then "#" and a word or two if the item has several entries."""
    rollcalls: tuple[RollCallId, ...] = Field(min_length=1)
    """The votes that were on this text. A bill number can carry different texts at different votes."""
    topic: Words
    yea: Words
    """Completes "A Yea was for ..."."""
    nay: Words
    names: tuple[Words, ...] = ()
    """The names that this text is known by, the best known first."""
    keywords: tuple[Words, ...] = ()
    """Everyday words for the subject, and the places, people and agencies concerned."""
    president: Words | None = None
    """The surname of the president whose rule, order or action the text is aimed at."""
    passage: Words = "title"
    """Points to the official words: "title", a section's number, or a few words of the sentence."""
    kind: Literal["text", "package", "provision"] = "text"
    """A package spans unrelated subjects, and a provision is one thing inside it."""
    old_title: bool = False
    """The record's title or summary is of an earlier text under the same number."""
    effect_unknown: bool = False
    """It undoes a rule, and the record does not say which way that rule cut."""
    written_by: Words | None = None
    """The person who wrote or last corrected it. None means that a model did."""
    withdrawn: bool = False
    """In a user's file: the entry with this id is not to be used."""


class _EntryInFile(Entry):
    # A misspelt field would otherwise be dropped without a word. A stored run may hold fields of a later release.
    model_config = ConfigDict(extra="forbid")


def guide_text(path: Path) -> str:
    """The file's text with line ends and no-break spaces normalised. TOML refuses pasted no-break spaces."""
    return re.sub(r"\r\n?", "\n", read_text(path, LARGEST_FILE)).replace("\xa0", " ")


def read_entries(path: Path) -> list[Entry]:
    """Every entry of a guide file. Raises `InputError`, saying what is wrong, if it is invalid."""

    def unusable(fault: str) -> InputError:
        return InputError(f"The vote guide file {path} cannot be used: {fault.rstrip('.')}.")

    try:
        content = tomllib.loads(guide_text(path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise unusable(str(error)) from error
    if (version := str(content.pop("format", FORMAT))) != str(FORMAT):
        raise unusable("it was made by a newer Receipts" if version.isdigit() else f"its format must be {FORMAT}")
    rows = content.pop("entries", [])
    if content or not isinstance(rows, list):
        raise unusable("each entry must stand under a line that says [[entries]]")
    entries = []
    for number, row in enumerate(rows, start=1):
        try:
            entries.append(Entry.model_construct(**vars(_EntryInFile.model_validate(row))))
        except ValidationError as error:
            raise unusable(f"in entry {number}, {first_fault(error)}") from error
    if twice := [key for key, count in Counter(entry.id for entry in entries).items() if count > 1]:
        raise unusable(f"it has two entries with the id {twice[0]}")
    return entries
