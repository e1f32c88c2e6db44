"""Numbers, units, and the values that only look like numbers."""

import operator
import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any

NUMBER = r"[-−]?(?:\d{1,3}(?:,\d{3}){1,6}(?!\d)|\d{1,20})(?:\.\d{1,20})?(?:e[-+]?\d{1,2}\b)?"
SHAPES = {
    "address": re.compile(r"(?<![\w.])\d{1,3}(?:\.\d{1,3}){3}(?!\w|\.\d)"),
    "version": re.compile(
        r"(?<![\d.])(?:\d+\.\d+\.\d+|(?:(?<=\bv)|(?<=version ))\d+\.\d+)(?:-(?:rc|alpha|beta|dev)[.\d]*)?(?!\d|\.\d)"
    ),
    "date": re.compile(r"(?<!\d)\d{4}-\d\d-\d\d(?!\d)"),
    "hash": re.compile(r"\b(?=\d*[a-f])(?=[a-f]*\d)[0-9a-f]{7,64}\b"),
    "size": re.compile(r"\b\d{2,5}x\d{2,5}\b"),
}
COMPARE: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}

_SCALES: dict[str, dict[str, float]] = {
    "time": {
        "ns": 1e-9,
        "us µs μs microsecond microseconds": 1e-6,
        "ms msec millisecond milliseconds": 1e-3,
        "s sec secs second seconds": 1,
        "min mins minute minutes": 60,
        "h hr hrs hour hours": 3600,
        "d day days": 86400,
    },
    "bytes": {
        "b byte bytes": 1,
        "kb kilobytes": 1e3,
        "mb megabytes": 1e6,
        "gb gigabytes": 1e9,
        "tb terabytes": 1e12,
        "k ki kib": 2**10,
        "m mi mib": 2**20,
        "g gi gib": 2**30,
        "t ti tib": 2**40,
    },
    "multiple": {"x": 1},
    "share": {"% percent": 1},
    "rate": {"kbps kbit/s kb/s kbits/sec": 1e3, "mbps mbit/s mbits/sec": 1e6, "gbps gbit/s gbits/sec": 1e9},
    "frequency": {"hz": 1, "khz": 1e3, "mhz": 1e6, "ghz": 1e9},
    "length": {"mm": 1e-3, "cm": 1e-2, "km": 1e3},
    "mass": {"mg": 1e-3, "grams": 1, "kg": 1e3},
    "voltage": {"mv": 1e-3, "v volts": 1},
    "current": {"ua µa": 1e-6, "ma": 1e-3},
    "temperature": {"°c c": 1},
}
UNITS = {
    name: (dimension, Decimal(str(scale)))
    for dimension, scales in _SCALES.items()
    for names, scale in scales.items()
    for name in names.split()
}
# Only ASCII case is ignored: Unicode would take "ſ" for "s", which is no key of the table.
UNIT = "(?ai:" + "|".join(map(re.escape, sorted(UNITS, key=len, reverse=True))) + ")(?![A-Za-z])"


def number(written: str) -> Decimal:
    return Decimal(written.replace(",", "").replace("−", "-"))


def converted(value: Decimal, unit: str, into: str) -> Decimal | None:
    """The value in another unit, or None if the two units measure different things."""
    (dimension, scale), (target, target_scale) = UNITS[unit.lower()], UNITS[into.lower()]
    return value * scale / target_scale if dimension == target else None
