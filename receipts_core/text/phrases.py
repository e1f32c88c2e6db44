"""Putting counts and lists into words, and matching whole words."""

import re
from collections.abc import Iterable


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or f'{noun}s'}"


def series(items: Iterable[str], conjunction: str = "and") -> str:
    """Join the items as "a, b and c", without repeats."""
    *rest, last = list(dict.fromkeys(items)) or [""]
    return f"{', '.join(rest)} {conjunction} {last}" if rest else last


def padded_words(text: str) -> str:
    """The text's words in lower case with a space around each, so that `in` matches whole words only."""
    return " " + " ".join(re.findall(r"[^\W_]+", text.lower())) + " "


def capitalized(text: str) -> str:
    """The text with a capital first letter. Unlike `str.capitalize`, it leaves the other letters as they are."""
    return text[:1].upper() + text[1:]
