"""The colours and sizes of the whole product."""

from dataclasses import dataclass
from typing import Literal

Tone = Literal["neutral", "good", "bad", "caution", "accent"]
"""What a colour means. None is a party's colour, and each is always shown with words or an icon."""


@dataclass(frozen=True)
class Colours:
    page: str
    sidebar: str
    surface: str
    hover: str
    line: str
    """Between things."""
    edge: str
    """Around things that can be pressed or typed in."""
    ink: str
    muted: str
    faint: str
    """Placeholders and what is disabled: never for text that must be read."""
    fill: str
    """The accent as a background under white."""
    fill_hover: str
    selection: str
    marker: str
    """Behind quoted words."""
    accent: str
    accent_wash: str
    neutral: str
    neutral_wash: str
    good: str
    good_wash: str
    bad: str
    bad_wash: str
    caution: str
    caution_wash: str


LIGHT = Colours(
    page="#faf9f7",
    sidebar="#f2f0ec",
    surface="#ffffff",
    hover="#eae7e2",
    line="#e5e2dc",
    edge="#cfcbc3",
    ink="#1f1d24",
    muted="#625e68",
    faint="#8d8992",
    fill="#5a48b8",
    fill_hover="#4b3aa3",
    selection="#d6cff7",
    marker="#ffec9e",
    accent="#5341b0",
    accent_wash="#e9e5fa",
    neutral="#504c57",
    neutral_wash="#efede9",
    good="#0f6b52",
    good_wash="#dff2ea",
    bad="#a3420b",
    bad_wash="#fce8da",
    caution="#725800",
    caution_wash="#faf1d2",
)

DARK = Colours(
    page="#1b1a1f",
    sidebar="#151418",
    surface="#232228",
    hover="#2e2d35",
    line="#323139",
    edge="#48464f",
    ink="#eceaf0",
    muted="#aaa6b3",
    faint="#7e7a87",
    fill="#6c59d1",
    fill_hover="#5f4cc4",
    selection="#483e85",
    marker="#5c4c12",
    accent="#b3a6fa",
    accent_wash="#2e294d",
    neutral="#c3bfcb",
    neutral_wash="#2e2d35",
    good="#6fd3b0",
    good_wash="#17352d",
    bad="#f7a672",
    bad_wash="#412819",
    caution="#e6cb72",
    caution_wash="#332d18",
)

# In pixels, before the scale factor.
TYPE = {"small": 12, "note": 13, "body": 14, "quote": 16, "heading": 16, "headline": 22, "title": 26}

# The first that is installed is used. Text falls back to the system's own interface font.
SANS = ("Inter",)
SERIF = ("Charter", "Iowan Old Style", "Georgia", "Noto Serif", "Bitstream Charter", "P052", "DejaVu Serif")
MONO = ("SF Mono", "Menlo", "Cascadia Mono", "Consolas", "DejaVu Sans Mono")

TIGHT, GAP, ROOM, MARGIN = 4, 10, 18, 32
"""Spacing: within a thing, between things, between groups, and around a page."""
