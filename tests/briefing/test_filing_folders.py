"""Labelled claims against folders of invented filings: tables, segments, restatements, guidance and periods."""

from functools import cache
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from receipts_core.briefing.readers.offline import OfflineReader
from receipts_core.briefing.sources import gather
from tests.briefing.checking import Believes, checked, checked_against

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
def test_with_no_model_no_claim_gets_a_wrong_verdict(folder, label, claim):
    result = checked_against(claim, sources(folder))
    allowed = {"plan": {"plan"}, "false": {"needs_check", "contradicted", "plan"}}.get(
        label, {"verified", "needs_check"}
    )
    assert result.verdict in allowed, result.reason


@pytest.mark.parametrize(("folder", "label", "claim"), [row for row in CLAIMS if row.values[1] == "true"])
def test_the_referee_lets_a_true_claim_through(folder, label, claim):
    result = checked_against(claim, sources(folder), OfflineReader(Believes()))
    assert result.verdict == "verified", result.reason


PIECES = (
    "Revenue|Total|net loss|(loss)|Norrick|rose|of which|2024|2023|Q3|June 30,|three months ended|$5|(4.2)|12%|0|7-9|"
    "first|(in millions)|£m|Outlook:|not|between|and|respectively|.|:|#|\n|\n\n|\f"
)
JUMBLE = st.lists(st.sampled_from([*PIECES.split("|"), "|"]), max_size=40).map(" ".join)


@given(JUMBLE, JUMBLE)
def test_any_jumble_of_a_filing_gets_a_verdict_with_real_quotes(claim, source):
    result = checked(f"Revenue {claim}", source)
    assert all(source.startswith(quote.text, quote.start) for quote in result.quotes)
