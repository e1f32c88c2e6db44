"""Labelled claims against folders of invented filings: tables, segments, restatements, guidance and periods."""

from functools import cache
from pathlib import Path

import pytest

from receipts_core.briefing.sources import gather
from tests.briefing.checking import checked_against

ALLOWED = {
    "true": {"verified"},
    "hard": {"verified", "needs_check"},
    "plan": {"plan"},
    "false": {"needs_check", "contradicted", "plan"},
}
CLAIMS = [
    pytest.param(path.parent, *line.split(": ", 1), id=line)
    for path in sorted(Path(__file__).with_name("filings").glob("*/claims.txt"))
    for line in path.read_text(encoding="utf-8").splitlines()
    if not line.startswith("#")
]


@cache
def sources(folder):
    return gather([folder / "sources"])


@pytest.mark.parametrize(("folder", "label", "claim"), CLAIMS)
def test_the_verdict_fits_the_label(folder, label, claim):
    result = checked_against(claim, sources(folder))
    assert result.verdict in ALLOWED[label], result.reason
