"""True claims that the referee must let through, each beside a false neighbour that it must still stop.

The reader here believes everything, so only the rules decide.
"""

import pytest

from receipts_core.briefing.documents import pasted
from receipts_core.briefing.readers.offline import OfflineReader
from receipts_core.english.dictionary import could_be_a_name
from receipts_core.english.sentences import sentences
from tests.briefing.checking import Believes, checked, checked_against, ruled

MARGIN = "Norrick's operating income fell, and the gross margin shrank to 31%."
RISES = "Norrick's sales rose 8% to $2 billion in 2024, and its staff grew by 300 in 2023."
YEAR_END = "Norrick (in millions)\nYear ended June 30,\n| | 2024 | 2025 |\n| Revenue | $1,071 | $1,234 |"
STRIKE = "Ferries will run again on Monday after the union ended its strike."


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        ("Completion of the dam took place in 2021.", "The dam was finished in 2021."),
        ("Cheaper fares began in 2021.", "The ferry cut its fares in 2021."),
        ("The union ended its strike.", STRIKE),
        ("Pupils must be older than 11.", "Pupils must be over 11."),
        ("Norrick cut costs by 12%.", "Norrick made a 12% reduction in costs."),
        ("Norrick's gross margin was 31%.", MARGIN),
        ("Norrick's sales fell by 25% in 2024.", "Norrick's sales fell by a quarter in 2024."),
        ("Tavola built the dam.", "Tavola and Norrick built the dam."),
        ("Norrick's sales rose 8% in 2024.", RISES),
        (
            "Norrick's SG&A expenses were $4 million.",
            "Norrick's selling, general and administrative expenses were $4 million.",
        ),
        (
            "Norrick's selling, general and administrative expenses were $4 million.",
            "Norrick's SG&A expenses were $4 million.",
        ),
        ("Norrick's revenue was $1,234 million in the year ended June 30, 2025.", YEAR_END),
        ("Boots made up 40% of Norrick's sales.", "Boots were 40% of Norrick's sales."),
        ("Ida Marsh chaired the panel.", "Judge Marsh chaired the panel."),
        ("Last year the Company opened a depot.", "We opened a depot last year."),
        ("Revenue was $1,234 in 2025.", "2025 2024\nRevenue $1,234 $1,071 15%"),
        ("Norrick sold 500,000 boots.", "Norrick sold half a million boots."),
        ("Norrick's sales fell by 0.2%.", "Norrick's sales fell by a fifth of a percent."),
        ("Norrick employs 400 people.", "Norrick has 400 staff."),
        ("Harlby signed a goalkeeper.", "Ida Marsh confirmed that the club, Harlby, has signed a goalkeeper."),
        ("Tavola Records released the album.", "The album came out on Tavola."),
    ],
)
def test_a_true_wording_passes(claim, source):
    ruling = ruled(claim, source)
    assert ruling.verdict == "verified", ruling.reason


@pytest.mark.parametrize(
    ("claim", "source", "rule"),
    [
        ("Marsh opened the dam in 2021.", "The dam was opened in 2021 by Tom Vell.", "R5"),
        ("Shell cut 300 jobs.", "Norrick cut 300 jobs.", "R5"),
        ("Shell shed 300 jobs.", "Norrick cut 300 jobs.", "R5"),
        ("Marsh's dam opened in 2021.", "The dam opened in 2021.", "R5"),
        ("Ferries ran again on Monday.", STRIKE, "R7"),
        ("The union ended its strike.", "Ferries will run again after the strike is ended by the union.", "R7"),
        ("Pupils must be younger than 11.", "Pupils must be over 11.", "R3"),
        ("Norrick cut costs to 12%.", "Norrick made a 12% reduction in costs.", "R3"),
        ("Norrick's operating income was 31%.", MARGIN, "R3"),
        ("Norrick's sales fell by a third.", "Norrick's sales fell by a fifth.", "R3"),
        ("Norrick's sales were cut by 33%.", "Norrick's sales were cut by a third party.", "R3"),
        ("Norrick's sales rose 8% in 2023.", RISES, "R3"),
        (
            "Norrick's sales rose 8% in 2023.",
            "Norrick's sales in 2024 were $2 billion, up 8%; in 2023 they were flat.",
            "R3",
        ),
        ("Norrick's revenue was $1,234 million in the year ended March 31, 2025.", YEAR_END, "R3"),
        ("Norrick bought Tavola.", "Norrick bought a stake in Tavola.", "R5"),
        ("Norrick opened a depot.", "Tavola, a rival of Norrick, launched a depot.", "R5"),
        ("Norrick built the dam.", "Norrick is a builder. The dam was built by Tavola.", "R5"),
        (
            "Norrick made a loss of $4 million in 2025.",
            "(in millions)\n| | 2024 | 2025 |\n| Norrick net income (loss) | ($2) | $4 |",
            "R3",
        ),
        ("Norrick's sales were $5 million in the third quarter.", "Norrick's sales were $5 million.", "R3"),
        ("Norrick's sales fell by 20%.", "Norrick's sales fell by a fifth of a percent.", "R3"),
        ("Norrick's sales rose by 25%.", "Norrick's sales rose by a quarter of a million dollars.", "R3"),
        ("Norrick's sales rose by $1 million.", "Norrick's sales rose by a quarter of a million dollars.", "R3"),
        ("Revenue was $5 million in 2023.", "Revenue was $5 million; in 2023 it was $4 million.", "R3"),
        ("Norrick sold a million boots.", "Norrick sold half a million boots.", "R3"),
        ("Residents were hurt in the fire.", "Nobody among the residents was hurt in the fire.", "R8"),
        ("Harlby signed a goalkeeper.", "Harlby lost. Calder said that the company signed a goalkeeper.", "R5"),
        ("Vell took a poetry class in 2019.", "Vell never took a poetry class. She read poetry in 2019.", "R8"),
    ],
)
def test_its_false_neighbour_does_not(claim, source, rule):
    assert rule in ruled(claim, source).failed


def test_a_side_quote_that_looks_ahead_is_dropped_and_the_rest_read_again():
    source = "Norrick launched a depot in Leeds. Its owner will soon open talks with the council."
    result = checked("Norrick opened a depot in Leeds.", source, reader=OfflineReader(Believes()))
    assert (result.verdict, [quote.text for quote in result.quotes]) == ("verified", [source.partition(" Its")[0]])


def test_an_excerpt_that_names_someone_else_is_not_taken_to_be_about_the_claims_subject():
    def verdict(excerpt):
        return checked_against("Ida Vell won in 2019.", [pasted(excerpt, "Source")], OfflineReader(Believes())).verdict

    assert verdict("After a recount, she won in 2019.") == "verified"
    assert verdict("Tom Okonje said that he won in 2019.") == "needs_check"


def test_a_headline_is_not_joined_to_the_paragraph_under_it():
    headline = "Ferry line may close its oldest route"
    text = f"{headline}\nNorrick carried 40,000 passengers last year, the company said in a statement on Monday."
    assert sentences(text)[0].of(text) == headline


@pytest.mark.parametrize(("word", "could"), [("Marsh", True), ("Norrick", True), ("Cheaper", False), ("Pupils", False)])
def test_which_opening_words_may_be_names(word, could):
    assert could_be_a_name(word) == could


def test_a_name_that_the_source_gives_is_quoted_though_other_sentences_fill_the_usual_number():
    source = (
        "Norrick sells boots. The boots have steel caps. Its hats are woollen felt. Gloves come in soft leather. "
        "Belts carry brass buckles. The shop is in Leeds."
    )
    claim = "Norrick sells steel-capped boots, woollen felt hats, soft leather gloves and brass-buckled belts in Leeds."
    result = checked(claim, source, reader=OfflineReader(Believes()))
    assert (result.verdict, "The shop is in Leeds." in [quote.text for quote in result.quotes]) == ("verified", True)


def test_the_company_after_a_sentence_about_its_officer_is_still_the_reports_subject():
    source = "Ida Marsh is the chief executive. The company has 40 stores."
    assert (
        checked("Norrick has 40 stores.", source, reader=OfflineReader(Believes()), title="Norrick").verdict
        == "verified"
    )


def test_a_quote_that_stops_short_of_a_denial_is_refused_though_the_claim_uses_other_words():
    source = "Talks on a depot took place, and councillors did not grant consent for the site."
    assert "R8" in ruled("A depot got the go-ahead after talks.", source, "Talks on a depot took place").failed
