"""Invented promises against invented legislation, a row for each kind of construction."""

import pytest

from tests.matching.word_reader.texts import amendment, bill, direction, disapproval, effect, relevance

CAP = disapproval("Ferry Pricing", "Under the rule, operators must cap ferry fares at $3.")

ADVANCING = [
    ("I will cut ferry subsidies.", amendment("To reduce ferry subsidies.")),
    ("I will protect ferry subsidies.", amendment("To strike the rescission of ferry subsidies.")),
    ("I won't let them gut ferry subsidies.", amendment("To repeal amendments that terminate ferry subsidies.")),
    ("I will let the ferry subsidies expire.", amendment("To prohibit the use of funds for ferry subsidies.")),
    ("Not one more dime for ferry subsidies.", amendment("To cut bus fares and to eliminate ferry subsidies.")),
    ("I will expand ferry routes.", amendment("To reduce the harbor budget and instead expand ferry routes.")),
    ("I oppose the trawling ban.", amendment("To allow trawling in Gullwing Sound.")),
    ("I will protect Gullwing Sound from trawling.", bill("This bill prohibits trawling in Gullwing Sound.")),
    ("I will keep trawlers out of Gullwing Sound.", bill("This bill bars trawlers from entering Gullwing Sound.")),
    ("I will stop the Harbor Board from selling piers.", amendment("To prohibit the sale of Harbor Board piers.")),
    ("I will require a license to trawl.", amendment("To require skippers to obtain a license before they trawl.")),
    ("I will vote for the Safe Piers Act.", amendment("To append the Safe Piers Act.")),
    ("Smugglers should be detained.", amendment("To require the Coast Guard to detain smugglers.")),
    (
        "I will protect the Harbor Board's funding.",
        amendment("To strike the reduction in the funding cap for the Harbor Board."),
    ),
    (
        "I will stop the sale of lighthouses.",
        amendment("To require the approval of Congress for the sale of lighthouses."),
    ),
    ("I will keep ferry subsidies.", amendment("To delay the repeal of ferry subsidies.")),
    ("I will repeal the cap on ferry fares.", CAP),
    ("I will overturn the ferry pricing rule.", CAP),
    ("I will overturn the ferry pricing rule.", disapproval("Ferry Pricing")),
    ("I will defend lifeboat standards.", disapproval("Withdrawal of Lifeboat Standards")),
    ("I will vote for the Harbor Act.", bill("This bill does many things.", title="Harbor Act of 2025")),
]


@pytest.mark.parametrize(("promise", "text"), ADVANCING)
def test_operators_compose(promise, text):
    read = effect(promise, text)
    assert (read.direction, relevance(promise, text).match != "unrelated") == ("ADVANCE", True)
    assert any(read.quote in span for span in text.spans)


@pytest.mark.parametrize(("promise", "text"), [row for row in ADVANCING if row[0].startswith("I will ")])
def test_the_opposite_promise_gets_the_opposite_direction(promise, text):
    assert direction(promise.replace("I will ", "I will never "), text) == "HINDER"
    assert direction(promise.replace("I will ", "I will oppose any effort to "), text) == "HINDER"


def test_a_disapproval_has_the_reverse_effect_of_its_rule():
    assert direction("I will lower ferry fares.", CAP) == "HINDER"
    assert direction("I will cap ferry fees.", disapproval("Ferry Fees", "The rule caps ferry fees at $3.")) == "HINDER"
    eased = disapproval("Ferry Pricing", "The rule repeals the limits on ferry fares.")
    assert direction("I will lower ferry fares.", eased) == "ADVANCE"


@pytest.mark.parametrize(
    ("promise", "text"),
    [
        pytest.param("I will lower ferry fares.", disapproval("Ferry Fares"), id="a rule's title gives no direction"),
        pytest.param(
            "I will torpedo-proof ferry subsidies.", amendment("To modify ferry subsidies."), id="only altered"
        ),
        pytest.param(
            "I will defenestrate ferry subsidies.", amendment("To expand ferry subsidies."), id="unknown verb"
        ),
        pytest.param(
            "I will protect ferry subsidies.", amendment("To decertify ferry subsidies."), id="unknown in the text"
        ),
        pytest.param(
            "I will protect ferry subsidies.", amendment("To reduce fraud in ferry subsidies."), id="a burden"
        ),
        pytest.param("I will protect Medicaid.", amendment("To reduce Medicaid fraud."), id="another head"),
        pytest.param("I will cut taxes.", amendment("To increase the ferry tax credit."), id="a credit is not a tax"),
        pytest.param(
            "I will fund the Harbor Board.", amendment("To require the Harbor Board to close piers."), id="agent"
        ),
        pytest.param("I will protect ferry subsidies.", bill(title="Protect Ferry Subsidies Act"), id="a slogan"),
        pytest.param(
            "I will protect trawling.", amendment("To ensure that trawling is not unlimited."), id="a predicate"
        ),
        pytest.param(
            "I will protect ferry subsidies.",
            bill("This bill renames a pier.", "Under current law, the Board may cut ferry subsidies."),
            id="background",
        ),
    ],
)
def test_it_declines_when_a_parse_is_unsure(promise, text):
    assert direction(promise, text) == "NOT_EVALUATED"


def test_a_study_moves_nothing_unless_a_study_was_promised():
    assert direction("I will cut ferry subsidies.", amendment("To require a report on ferry subsidies.")) == "NEUTRAL"
    assert (
        direction("I will audit the Harbor Board.", amendment("To require an audit of the Harbor Board.")) == "ADVANCE"
    )


def test_another_country_is_another_subject():
    promise = "I will end the tariffs on Valdoria."
    assert relevance(promise, amendment("To repeal the duties on imports from Valdoria.")).match == "direct"
    assert relevance(promise, amendment("To repeal the duties on imports from Ombrelia.")).doubt == "general_direction"


def test_one_case_of_a_thing_is_a_partial_match():
    promise = "I will ban earmarks."
    assert relevance(promise, amendment("To strike the earmark for the Gullwing Opera House.")).match == "partial"
