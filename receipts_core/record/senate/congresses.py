"""Congresses by number: when they sat, and how people name them."""

import re
from collections.abc import Collection, Sequence
from datetime import date, timedelta

from receipts_core.errors import InputError
from receipts_core.record import tuning
from receipts_core.record.senate.items import ordinal
from receipts_core.record.senate.models import Manifest
from receipts_core.text.phrases import series

_ONE = r"(\d{2,3})(?:st|nd|rd|th)?"
_SPAN = re.compile(rf"{_ONE}(?:-{_ONE})?")
_EARLIEST = 101


def congress_on(day: date) -> int:
    """The Congress that was sitting on a day. Each begins on January 3 of an odd year."""
    return ((day - timedelta(days=2)).year - 1787) // 2


def first_day(congress: int) -> date:
    return date(1787 + 2 * congress, 1, 3)


def session_is_new(congress: int, session: int, today: date) -> bool:
    """Whether the session began so recently that it may not have voted yet."""
    began = first_day(congress).replace(year=first_day(congress).year + session - 1)
    return (today - began).days <= tuning.NEW_SESSION_DAYS


def congresses_in_words(congresses: Sequence[int]) -> str:
    return series(map(ordinal, congresses)) + (" Congresses" if len(congresses) > 1 else " Congress")


def parse_congresses(typed: str, setting: str) -> tuple[int, ...]:
    """Read "118,119", "118th and 119th" or "117-119". `setting` names where it was typed."""
    parts = re.findall(r"[^\s,;\[\]\"']+", re.sub(r"\s*[-–]\s*", "-", typed.lower().replace(" and ", ",")))
    spans = [span for part in parts if (span := _SPAN.fullmatch(part)) and int(span[1]) <= int(span[2] or span[1])]
    if not parts or len(spans) < len(parts):
        raise InputError(f"{setting} must list Congresses by number, as in 118,119; it says “{typed[:40]}”.")
    return tuple(sorted({number for span in spans for number in range(int(span[1]), int(span[2] or span[1]) + 1)}))


def covered_congresses(typed: str, manifest: Manifest) -> tuple[int, ...]:
    if not typed.strip():
        return manifest.congresses
    wanted = parse_congresses(typed, "COVERAGE_CONGRESSES")
    if covered := tuple(congress for congress in wanted if congress in manifest.congresses):
        return covered
    raise InputError(
        f"COVERAGE_CONGRESSES asks for the {congresses_in_words(wanted)}, "
        f"but the record holds only the {congresses_in_words(manifest.congresses)}."
    )


def congresses_to_sync(chosen: Sequence[int], in_guide: Collection[int], today: date) -> tuple[int, ...]:
    """The Congresses to download: those chosen, or by default the vote guide's and every later one."""
    current = congress_on(today)
    if any(not _EARLIEST <= congress <= current for congress in chosen):
        raise InputError(f"senate.gov has roll calls from the {ordinal(_EARLIEST)} Congress to the {ordinal(current)}.")
    return tuple(sorted(set(chosen))) or tuple(range(min(in_guide), max(current, *in_guide) + 1))
