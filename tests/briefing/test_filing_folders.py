"""Labelled claims against folders of invented filings: tables, segments, restatements, guidance and periods."""

from functools import cache
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from receipts_core.briefing.sources import gather
from tests.briefing.checking import checked, checked_against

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


PIECES = (
    "Revenue|Total|net loss|(loss)|Norrick|rose|of which|2024|2023|Q3|June 30,|three months ended|$5|(4.2)|12%|0|7-9|"
    "first|(in millions)|£m|Outlook:|not|between|and|respectively|.|:|#|\n|\n\n|\f"
)
JUMBLE = st.lists(st.sampled_from([*PIECES.split("|"), "|"]), max_size=40).map(" ".join)


@given(JUMBLE, JUMBLE)
def test_any_jumble_of_a_filing_gets_a_verdict_with_real_quotes(claim, source):
    result = checked(f"Revenue {claim}", source)
    assert all(source.startswith(quote.text, quote.start) for quote in result.quotes)
