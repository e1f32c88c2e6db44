"""Versioned prompts from resources/prompts. Users' and sources' text is never inserted; it is sent apart as JSON."""

import re
from dataclasses import dataclass
from functools import cache

from receipts_core.bundled import RESOURCES
from receipts_core.disk.files import fingerprint

_HEADER = re.compile(r"version: (\d+)\n")


@dataclass(frozen=True)
class Prompt:
    name: str
    version: str
    """The declared version and the start of the text's hash, so that an edit shows even if nobody declared it."""
    text: str


def _read(name: str) -> tuple[str, str]:
    text = (RESOURCES / "prompts" / f"{name}.md").read_text(encoding="utf-8")
    header = _HEADER.match(text)
    if not header:
        raise ValueError(f"The prompt {name} must start with a line such as “version: 1”.")
    return header[1], text[header.end() :].strip()


@cache
def load_prompt(name: str) -> Prompt:
    number, instructions = _read(name)
    text = f"{instructions}\n\n{_read('data_rule')[1]}"
    return Prompt(name, f"{name}/{number}+{fingerprint(text)[:8]}", text)
