"""Claims as analysts write them, against a filing as companies write one."""

import pytest

from receipts_core.briefing.readers.offline import OfflineReader
from tests.briefing.checking import Believes, checked

FILING = """Harlow Instruments, Inc. Annual Report

Harlow Instruments, Inc. (the "Company") was incorporated in Delaware in 1987 and is headquartered in Dayton, Ohio.
As of December 31, 2024, we had approximately 6,300 full-time employees, of whom 1,150 were engaged in
research and development.
Net sales increased 8.4% to $2,315.6 million in fiscal 2024 from $2,136.2 million in fiscal 2023, primarily
due to higher demand for sensors.
Gross margin was 41.2% in 2024, compared with 39.8% in 2023.
Research and development expenses increased by $14.1 million, or 9%, to $171.0 million.
We recorded a net loss of $12.5 million in the fourth quarter of 2024.
On March 4, 2024, the Company completed its acquisition of Veltra Optics for $310 million in cash.
During 2024, we repurchased 1.2 million shares of common stock for $96.0 million.
Our largest customer accounted for 14% of net sales in 2024. No other customer accounted for more than 10% of net sales.
We expect capital expenditures of approximately $120 million in 2025.
We have never paid cash dividends on our common stock.
The Board appointed Mira Okonde as Chief Executive Officer in June 2024.
Cash and cash equivalents were $402.7 million and $377.9 million as of December 31, 2024 and 2023, respectively.
Changes in tariffs could reduce our margins.
We operate nine manufacturing facilities, four of which are located in Mexico.

(in millions)
2024 | 2023
Operating income | $288.4 | $251.0
Total assets | 3,904 | 3,512
"""


@pytest.mark.parametrize(
    "claim",
    [
        "Harlow Instruments was incorporated in 1987.",
        "Harlow is based in Dayton, Ohio.",
        "Harlow had about 6,300 employees at the end of 2024.",
        "Harlow employed more than 6,000 people as of December 31, 2024.",
        "Harlow's net sales grew 8.4% in fiscal 2024.",
        "Harlow reported revenue of $2.3 billion in fiscal 2024.",
        "Net sales were $2,136.2 million in fiscal 2023.",
        "In 2024, Harlow's gross margin was 41.2%.",
        "Gross margin rose from 39.8% in 2023 to 41.2% in 2024.",
        "R&D expenses rose 9% to $171 million.",
        "Harlow posted a net loss of $12.5 million in Q4 2024.",
        "Harlow acquired Veltra Optics for $310 million in March 2024.",
        "The company bought back 1.2 million shares in 2024.",
        "Harlow spent $96 million on share repurchases in 2024.",
        "Harlow's largest customer made up 14% of sales in 2024.",
        "Harlow has never paid a cash dividend.",
        "Mira Okonde became CEO in June 2024.",
        "Cash and cash equivalents stood at $402.7 million as of December 31, 2024.",
        "Harlow runs nine factories.",
        "Operating income was $288.4 million in 2024.",
        "Total assets were $3.5 billion in 2023.",
    ],
)
def test_the_referee_lets_true_claims_through(claim):
    result = checked(claim, FILING, reader=OfflineReader(Believes()))
    assert result.verdict == "verified", result.reason


@pytest.mark.parametrize(
    "claim",
    [
        "Harlow had 1,150 employees as of December 31, 2024.",
        "Harlow's net sales fell 8.4% in fiscal 2024.",
        "Harlow's net income grew 8.4% in fiscal 2024.",
        "Net sales were $2,136.2 million in fiscal 2024.",
        "Net sales were $2,315.6 billion in fiscal 2024.",
        "Net sales increased 8.4% in fiscal 2023.",
        "Net sales increased 8.4% in fiscal 2024, primarily due to higher prices.",
        "Gross margin was 39.8% in 2024.",
        "Gross margin fell from 39.8% in 2023 to 41.2% in 2024.",
        "Operating margin was 41.2% in 2024.",
        "Research and development expenses were $14.1 million.",
        "Marketing expenses increased to $171.0 million.",
        "Harlow posted a net profit of $12.5 million in Q4 2024.",
        "Harlow recorded a net loss of $12.5 million in 2024.",
        "Veltra Optics acquired Harlow for $310 million.",
        "Harlow sold Veltra Optics for $310 million.",
        "Harlow acquired Veltra Optics for $310 million in stock.",
        "Harlow issued 1.2 million shares of common stock in 2024.",
        "Harlow has paid cash dividends on its common stock.",
        "Mira Okonde became Chief Financial Officer in June 2024.",
        "Cash and cash equivalents were $377.9 million as of December 31, 2024.",
        "Changes in tariffs reduced margins.",
        "Harlow operates nine manufacturing facilities in Mexico.",
        "Operating income was $251.0 million in 2024.",
        "Total assets were $288.4 million in 2024.",
        "Veltra's net sales grew 8.4% in fiscal 2024.",
        "Veltra Optics operates nine manufacturing facilities.",
        "Corvane Instruments was incorporated in 1987.",
        "Capital expenditures were $120 million in 2025.",
    ],
)
def test_false_claims_are_not(claim):
    assert checked(claim, FILING).verdict != "verified"


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("Harlow expects capital expenditures of about $120 million in 2025.", "plan"),
        ("Harlow Instruments was incorporated in Delaware in 1991.", "contradicted"),
        ("Gross margin was 44.0% in 2024.", "contradicted"),
        ("Harlow's net sales fell 8.4% in fiscal 2024.", "contradicted"),
        ("Gross margin was 44.0% in 2021.", "needs_check"),
        ("Harlow recorded a net loss of $30 million in 2024.", "needs_check"),
        ("Harlow sponsors a cycling team.", "needs_check"),
    ],
)
def test_the_other_verdicts(claim, verdict):
    result = checked(claim, FILING)
    assert result.verdict == verdict, result.reason
