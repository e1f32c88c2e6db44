"""Putting counts and lists into words."""

from collections.abc import Iterable


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or f'{noun}s'}"


def series(items: Iterable[str], conjunction: str = "and") -> str:
    """Join the items as "a, b and c", without repeats."""
    *rest, last = list(dict.fromkeys(items)) or [""]
    return f"{', '.join(rest)} {conjunction} {last}" if rest else last
