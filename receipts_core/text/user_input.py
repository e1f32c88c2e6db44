"""What people type or paste into a field."""

import re

from receipts_core.errors import InputError

LONGEST_PERSON_NAME = 100
# Control characters, the invisible ones that come with pasted text, and halves of characters that cannot be stored.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\u00ad\u200b\u2060\ufeff\ud800-\udfff]")


def check_length(what: str, text: str, longest: int) -> None:
    if len(text) > longest:
        raise InputError(f"The {what} has {len(text):,} characters, and the limit is {longest:,}.")


def optional_text(what: str, text: str, longest: int) -> str:
    """The text trimmed and without control characters. Raises `InputError` if it is too long."""
    check_length(what, text, longest)
    return _UNPRINTABLE.sub("", text).strip()


def required_text(what: str, text: str, longest: int) -> str:
    """Like `optional_text`, but empty text is refused too."""
    if not (words := optional_text(what, text, longest)):
        raise InputError(f"The {what} is empty.")
    return words


def person_name(text: str, why_needed: str) -> str:
    """The name that a person puts to their work, with its spacing tidied. `why_needed` ends the error message."""
    name = " ".join(text.split())
    if not 0 < len(name) <= LONGEST_PERSON_NAME:
        raise InputError(f"Give your name, in up to {LONGEST_PERSON_NAME} characters: {why_needed}.")
    return name
