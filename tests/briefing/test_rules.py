"""Each rule, with what it must let through and what it must stop."""

import pytest

from receipts_core.briefing import tuning
from receipts_core.briefing.referee.ruling import RULES, rule_on
from tests.briefing.checking import passage, ruled, supports

OPENED = "Norrick opened 40 stores in 2023."


def failing(claim, source, *quotes):
    return list(ruled(claim, source, *quotes).failed)


def test_every_rule_has_its_own_name_and_sentence():
    assert [rule.id for rule in RULES] == [f"R{number}" for number in range(10)]
    assert len({rule.name for rule in RULES}) == len({rule.holds for rule in RULES}) == 10


@pytest.mark.parametrize("quotes", [(), ("",), (" … ",), (OPENED,) * (tuning.MOST_QUOTES + 1), (OPENED * 100,)])
def test_r0_refuses_a_malformed_proposal(quotes):
    ruling = rule_on(OPENED, supports(*quotes), [passage(OPENED)])
    assert (ruling.verdict, list(ruling.faults)) == ("needs_check", ["R0"])


def test_r1_refuses_a_source_that_was_not_retrieved():
    assert list(rule_on(OPENED, supports(OPENED, source_id="S9"), [passage(OPENED)]).failed) == ["R1"]


def test_r2_refuses_a_real_quote_given_to_another_source():
    passages = [passage(OPENED), passage("Norrick sells boots.", "S2")]
    assert list(rule_on(OPENED, supports(OPENED, source_id="S2"), passages).failed) == ["R2"]


@pytest.mark.parametrize(
    ("source", "quote"),
    [
        ("Norrick opened 40\n  stores in\u00a02023.", OPENED),
        ("Norrick open-\ned 40 stores in 2023.", OPENED),
        ("Norrick opened 40 “stores” in 2023.", 'Norrick opened 40 "stores" in 2023.'),
        ("Norrick opened 40 ﬁne stores in 2023.", "Norrick opened 40 fine stores"),
    ],
)
def test_r2_allows_for_spacing_quotation_marks_and_line_breaks(source, quote):
    ruling = ruled(OPENED, source, quote)
    assert ruling.verdict == "verified"
    assert [sentence.text for sentence in ruling.quoted] == [source]


@pytest.mark.parametrize(
    "quote", ["Norrick opened 140 shops", "norrick opened", "40 stores in 2023", "Norrick opened … in 2023"]
)
def test_r2_allows_for_nothing_else(quote):
    assert failing(OPENED, "Norrick opened 140 stores in 2023.", quote) == ["R2"]


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        ("Revenue was $1.2bn.", "Revenue was $1,200 million."),
        ("Revenue was $1.2 billion.", "Revenue was $1,234 million."),
        ("Revenue was 5 million euros.", "Revenue was €5m."),
        ("Norrick has more than 30 stores.", "Norrick has 34 stores."),
        ("Norrick has fewer than 50 stores.", "Norrick has thirty-four stores."),
        ("Norrick has about 400 stores.", "Norrick has 412 retail stores."),
        ("Norrick has nearly 400 shops.", "Norrick has 394 stores."),
        ("Norrick has 400 employees.", "Norrick has 400 staff."),
        ("The margin rose 0.5 percentage points.", "The margin rose 50 basis points."),
        ("Diluted EPS was $0.47.", "Diluted earnings per share were 47 cents."),
        ("Revenue fell 6%.", "Revenue was $8 million, down 6%, as prices eased."),
        ("Sales grew 12 per cent.", "Sales grew by 12%."),
        ("Half of the stores lost money.", "50% of the stores lost money."),
        ("The deal cost $5 million to $7 million.", "The deal cost $5 to $7 million."),
        ("Profit was $2 million.", "Revenue was $5 million and profit was $2 million."),
        ("Revenue was $4 million in 2022.", "Revenue was $5 million in 2023, up from $4 million in 2022."),
        ("Revenue was $4m in 2022.", "Revenue was $5m and $4m in 2023 and 2022, respectively."),
    ],
)
def test_r3_passes(claim, source):
    assert ruled(claim, source).verdict == "verified"


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        ("Norrick has 400 staff.", "Norrick has 400 stores and many staff."),
        ("Norrick added 400 new staff.", "Norrick added 400 new stores and staff."),
        ("Revenue was $1.2 million.", "Revenue was $1.2 billion."),
        ("Revenue was $1 billion.", "Revenue was $1.4 billion."),
        ("Revenue was $5 million.", "Revenue was €5 million."),
        ("Revenue was $5 million.", "Revenue was C$5 million."),
        ("The margin rose 2%.", "The margin rose 2 percentage points."),
        ("The margin was 4%.", "The margin was -4%."),
        ("The pipeline runs 40 miles.", "The pipeline runs 40 km."),
        ("Norrick has more than 30 stores.", "Norrick has 30 stores."),
        ("Norrick has fewer than 50 stores.", "Norrick has more than 30 stores."),
        ("Norrick has 400 stores.", "Norrick has up to 400 stores."),
        ("Norrick has roughly 403 stores.", "Norrick has 400 stores."),
        ("The rate rose to 5%.", "The rate rose by 5%."),
        ("Sales rose from 10 to 20 million.", "Sales rose from 20 to 10 million."),
        ("Revenue was $4 million.", "Revenue rose to $5 million from $4 million."),
        ("Norrick's profit was $5 million.", "Norrick's revenue was $5 million and its profit was $2 million."),
        ("Revenue was $4 million in 2023.", "Revenue was $5 million in 2023 and $4 million in 2022."),
        ("Revenue was $4m in 2023.", "Revenue was $5m and $4m in 2023 and 2022, respectively."),
        ("Sales in Asia were $5m.", "Sales in Europe were $5m, while sales in Asia were $3m."),
        ("Annual revenue was $5m.", "Quarterly revenue was $5m, more than a year ago."),
        ("Net profit was $5 million.", "Gross profit was $5 million."),
        ("Debt was $4 million.", "Debt was $9 million, of\nwhich $4 million is due soon."),
        ("Revenue was $5m in 2023.", "Revenue was $5m, compared with $4m in 2023."),
    ],
)
def test_r3_fails(claim, source):
    assert "R3" in failing(claim, source)


@pytest.mark.parametrize(
    ("claimed", "stated", "agree"),
    [
        ("on 3 May 2021", "on May 3rd, 2021", True),
        ("in May 2021", "on 2021-05-03", True),
        ("in 2021", "on May 3, 2021", True),
        ("in Q3 2021", "in the third quarter of 2021", True),
        ("before 2022", "in 2021", True),
        ("in the 1990s", "in 1994", True),
        ("on 25 May 2021", "on 25/05/2021", True),
        ("on 4 May 2021", "on May 3, 2021", False),
        ("on 3 May 2021", "in May 2021", False),
        ("in June 2021", "in May 2021", False),
        ("in Q2 2021", "in Q3 2021", False),
        ("after 2021", "in 2021", False),
        ("in 2021", "before 2021", False),
        ("in 1990", "in the 1990s", False),
        ("on 3 May 2021", "on 03/05/2021", False),
    ],
)
def test_r4(claimed, stated, agree):
    assert failing(f"The plant opened {claimed}.", f"The plant opened {stated}.") == ([] if agree else ["R4"])


def test_r4_keeps_each_date_with_its_event():
    assert failing("Norrick was sold in 1990.", "Norrick was founded in 1990 and sold in 2005.") == ["R4"]


def test_r4_takes_a_missing_year_from_a_dateline_but_never_a_different_one():
    assert not failing("The plant opened on 3 May 2021.", "Published 4 May 2021.\nThe plant opened on 3 May.")
    assert failing("The plant opened in 2021.", "Published 4 May 2021.\nThe plant opened in 2019.") == ["R4"]


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        ("Norrick bought Tavola.", "Tavola was acquired by Norrick."),
        ("Norrick bought Tavola.", "Norrick, a maker of boots, purchased Tavola."),
        ("Sales increased.", "Sales rose while profit fell."),
        ("Ida Marsh married Tom Vell.", "Tom Vell married Ida Marsh."),
        ("Norrick opened a plant in the U.S.", "Norrick opened a factory in the United States."),
        ("Norrick opened 40 stores.", "Norrick had a good year. It opened 40 stores."),
    ],
)
def test_r5_passes(claim, source):
    assert ruled(claim, source).verdict == "verified"


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        ("Sales rose in 2023.", "Sales fell in 2023."),
        ("Profit rose.", "Sales rose while profit fell."),
        ("Norrick bought Tavola.", "Tavola bought Norrick."),
        ("Norrick bought Tavola.", "Norrick was bought by Tavola."),
        ("Norrick bought Tavola.", "Norrick, which Tavola bought, makes boots."),
        ("Norrick is larger than Tavola.", "Tavola is larger than Norrick."),
        ("Norrick opened 40 stores.", "Tavola opened 40 stores. Norrick watched."),
        ("Norrick opened 40 stores.", "Tavola, a rival of Norrick, opened 40 stores."),
        ("Norrick opened 40 stores.", "Norrick's rival Tavola opened 40 stores."),
        ("Norrick opened 40 stores.", "Norrick stood still. Tavola had a good year. It opened 40 stores."),
        ("Norrick fined the regulator $5m.", "The regulator fined Norrick $5m."),
        ("Norrick bought boots from Tavola Holdings.", "Norrick bought boots, and its Holdings arm sold them."),
        ("Ida Marsh leads Norrick.", "Tom Marsh leads Norrick."),
    ],
)
def test_r5_fails(claim, source):
    assert "R5" in failing(claim, source)


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        ("Norrick grew its network by setting up 40 outlets in 2023.", OPENED),
        ("Shoppers at Norrick waited nine days.", "Orders at Norrick took nine days."),
        ("The survey ran over six weeks.", "The survey ran for six weeks."),
        ("The poll had 900 respondents.", "Interviewers rang 900 adults."),
        ("Tavola bought the mill for $4 million.", "We sold the mill to Tavola for $4 million."),
        ("Norrick cut 200 jobs.", "Norrick laid off 200 workers."),
        ("Norrick gained 6%.", "Norrick closed 6% higher."),
        ("The F-16 crashed.", "An F-16 jet came down."),
    ],
)
def test_wording_is_left_to_the_reader(claim, source):
    assert not failing(claim, source)


def test_a_row_is_read_with_its_heads_though_the_reader_leaves_them_out():
    table = "Outlook (in millions):\n\n2026 | 2025\n\nRevenue | $9 | $7"
    ruling = ruled("Revenue was $9 million in 2026.", table, "Revenue | $9 | $7")
    assert (ruling.verdict, len(ruling.quoted)) == ("plan", 3)


def test_r5_says_so_when_an_untitled_excerpt_names_no_subject():
    claim, text = "Norrick opened 40 stores.", "The company opened 40 stores."
    assert "if this excerpt is about Norrick" in rule_on(claim, supports(text), [passage(text, title="Excerpt")]).reason
    assert list(rule_on(claim, supports(text), [passage(text, title="Tavola report")]).failed) == ["R5"]


@pytest.mark.parametrize(
    "source",
    [
        "Norrick may have bought Tavola.",
        "Norrick reportedly bought Tavola.",
        "Norrick bought Tavola, according to people familiar with the matter.",
        "Rumours that Norrick, which makes boots, bought Tavola lifted the shares.",
        "If Norrick bought Tavola, prices climb.",
        "Has Norrick bought Tavola?",
    ],
)
def test_r6_fails(source):
    assert failing("Norrick bought Tavola.", source) == ["R6"]


@pytest.mark.parametrize(
    "source", ["In May, Norrick bought Tavola.", "Norrick bought Tavola, but prices may climb as a result."]
)
def test_r6_passes(source):
    assert not failing("Norrick bought Tavola.", source)


@pytest.mark.parametrize(
    "source",
    [
        "Norrick plans to open 40 stores.",
        "Norrick will open 40 stores.",
        "Norrick is expected to open 40 stores.",
        "Norrick had planned to open 40 stores.",
        "Norrick opened 10 stores and aims to open 40 stores.",
    ],
)
def test_r7_labels_a_plan(source):
    ruling = ruled("Norrick opened 40 stores.", source)
    assert (ruling.verdict, list(ruling.failed)) == ("plan", ["R7"])


def test_r7_labels_a_claim_that_is_itself_a_plan():
    assert ruled("Norrick plans to open 40 stores.", "Norrick will open 40 stores.").verdict == "plan"


def test_r7_leaves_a_fact_that_stands_beside_a_plan():
    assert not failing("Norrick opened 40 stores.", "Norrick opened 40 stores and plans to open 10 more.")


@pytest.mark.parametrize(
    ("source", "quote"),
    [
        ("It is not true that Norrick bought Tavola.", "Norrick bought Tavola."),
        ("Reports that Norrick bought Tavola are not true.", "Norrick bought Tavola"),
        ("Norrick denied that it bought Tavola.", None),
        ("Norrick hasn't bought Tavola.", None),
        ("Norrick never bought Tavola.", None),
        ("Norrick failed to buy Tavola.", None),
        ("Some say Norrick bought Tavola, but it did not.", None),
        ("Norrick bought Tavola boots, not the whole of the company behind them.", "Norrick bought Tavola"),
        ("Norrick bought Tavola, a blog wrote. That is false.", "Norrick bought Tavola"),
    ],
)
def test_r8_fails(source, quote):
    assert "R8" in failing("Norrick bought Tavola.", source, quote or source)


def test_r8_needs_a_negative_claim_to_be_negative_in_the_source():
    assert failing("Norrick did not buy Tavola.", "Norrick bought Tavola.") == ["R8"]
    assert not failing("Norrick did not buy Tavola.", "Norrick never bought Tavola.")
    assert not failing("Norrick had no deaths.", "Norrick had 0 deaths.")


def test_r8_leaves_a_negation_of_something_else():
    assert not failing("Norrick bought Tavola.", "Norrick bought Tavola, but did not disclose the terms of payment.")


@pytest.mark.parametrize(
    ("other", "conflicts"),
    [
        ("Norrick opened 25 stores in 2023.", True),
        ("Norrick did not open 40 stores in 2023.", True),
        ("Norrick opened 25 stores in 2022.", False),
        ("Norrick opened 25 stores in Spain in 2023.", False),
        ("Norrick opened more than 25 stores in 2023.", False),
        ("Norrick planned to open 25 stores in 2023.", False),
        ("Tavola opened 25 stores in 2023.", False),
        ("Norrick closed 25 stores in 2023.", False),
    ],
)
def test_r9(other, conflicts):
    ruling = rule_on(OPENED, supports(OPENED), [passage(OPENED), passage(other, "S2")])
    assert list(ruling.failed) == ["R9"] * conflicts
    assert ruling.verdict == ("needs_check" if conflicts else "verified")


def test_the_referee_never_raises_a_proposal():
    for stance in ("not_found", "contradicts"):
        assert rule_on(OPENED, supports(OPENED, stance=stance), [passage(OPENED)]).verdict == "needs_check"


def test_a_contradiction_does_not_stand_while_another_source_bears_the_claim_out():
    other = "Norrick opened 25 stores in 2023."
    ruling = rule_on(OPENED, supports(other, stance="contradicts"), [passage(other), passage(OPENED, "S2")])
    assert (ruling.verdict, ruling.opposing.text) == ("needs_check", OPENED)


def test_r9_hears_a_conflict_that_the_reader_quotes_too():
    other = "Norrick opened 25 stores in 2023."
    assert failing(OPENED, f"{OPENED} {other}", OPENED, other) == ["R9"]


@pytest.mark.parametrize(("heading", "verdict"), [("Boots", "needs_check"), ("Financial results", "contradicted")])
def test_a_figure_under_a_divisions_heading_accuses_nobody(heading, verdict):
    quote = "Revenue was $3m in 2023."
    proposal = supports(quote, stance="contradicts")
    assert rule_on("Revenue was $9m in 2023.", proposal, [passage(f"# {heading}\n\n{quote}")]).verdict == verdict
