"""Takes the user's keys out of a record before anything reads it, so that shortening a line cannot leave half a key."""

import re
from collections.abc import Callable

from receipts_core.disk.files import MEGABYTE

Hide = Callable[[str], str]

_SPACE = re.compile(rb"[ \n]")
# `grep` colours the part of a key that it matched. A transcript holds the same codes as JSON spells them.
_COLOUR = re.compile(r"\x1b\[[0-9;]*[mK]"), re.compile(r"\\u001[bB]\[[0-9;]*[mK]")


def without_keys(data: bytes, hide: Hide) -> bytes:
    """The log with keys hidden and line numbers unchanged. It goes in pieces that end at a space, as no key has one."""
    pieces: list[bytes | memoryview] = []
    view, start, changed = memoryview(data), 0, False
    while start < len(data):
        space = _SPACE.search(data, start + MEGABYTE)
        end = space.end() if space else len(data)
        # Keys are ASCII, and Latin-1 gives every other byte back as it was.
        plain = str(view[start:end], "latin-1")
        for colour in _COLOUR:
            plain = colour.sub("", plain)
        hidden = hide(plain)
        changed |= hidden != plain
        pieces.append(view[start:end] if hidden == plain else hidden.encode("latin-1"))
        start = end
    return b"".join(pieces) if changed else data
