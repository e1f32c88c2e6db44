import pytest
from hypothesis import given
from hypothesis import strategies as st

from receipts_core.matching.proposals import Window
from receipts_core.matching.word_reader.interpretation import interpret
from receipts_core.matching.word_reader.statements import scope_of


@pytest.mark.parametrize(
    ("statement", "kind"),
    [
        ("I’ll cap ferry fares.", "commitment"),
        ("You can count on me to protect the lighthouses", "commitment"),
        ("I WILL CAP FERRY FARES!", "commitment"),
        ("I oppose the harbor toll.", "position"),
        ("No tolls on ferries.", "position"),
        ("Bring back the night train.", "position"),
        ("The harbor toll has to go.", "position"),
        ("I will visit the cannery on Friday.", "schedule"),
        ("I delivered a new pier for our town.", "credit_claim"),
        ("What a beautiful morning in the valley.", "rhetoric"),
    ],
)
def test_scope(statement, kind):
    assert scope_of(statement).kind == kind


@pytest.mark.parametrize(
    ("statement", "window"),
    [
        ("In my first ninety days I will cap ferry fares.", Window(days=90)),
        ("I will cap ferry fares within two weeks.", Window(days=14)),
        ("On day one I will cap ferry fares.", Window(days=1)),
        ("I will cap ferry fares by next year.", Window(years_ahead=1)),
        ("I will cap ferry fares by the end of 2027.", Window(year=2027)),
        ("I will cap ferry fares for 30 days.", None),
    ],
)
def test_a_deadline_is_read_and_needs_a_date_unless_it_names_its_year(statement, window):
    assert interpret(statement).window == window
    assert scope_of(statement).relative_deadline == bool(window and not window.year)


def test_a_condition_is_kept_unless_it_is_only_being_elected():
    assert interpret("If the toll is repealed, I will cap ferry fares.").precondition == "If the toll is repealed"
    assert interpret("If elected, I will cap ferry fares.").precondition is None


def test_several_promises_are_offered_one_by_one():
    goal = interpret("I will cap ferry fares and repeal the harbor toll. I will protect lighthouses.")
    assert goal.wording == "I will cap ferry fares."
    assert goal.other_promises == ("I will repeal the harbor toll.", "I will protect lighthouses.")
    assert interpret("I will protect and expand ferry service.").other_promises == ()


def test_of_two_positions_the_one_on_a_measure_is_checked_before_a_sentiment():
    statement = "Sailors should take pride in their towns, boats and schools. End the toll rule."
    assert interpret(statement).wording == "End the toll rule."


def test_a_pronoun_is_filled_in_only_when_one_law_can_be_meant():
    assert interpret("The ferry toll rule is unfair and I will repeal it.").goal == "Repeal the ferry toll rule."
    assert interpret("The mayor was wrong about the ferry and I will stop it.").goal is None


@pytest.mark.parametrize(
    "statement",
    [
        "I will never stop fighting for our families.",
        "I oppose this reckless overreach.",
        "I'll vote no.",
        "I will repeal that mandate.",
    ],
)
def test_words_that_name_no_subject_have_no_goal(statement):
    assert interpret(statement).goal is None


@pytest.mark.parametrize(
    ("statement", "specific"),
    [
        ("I will repeal the tariff on timber.", True),
        ("I will cut the gas tax.", True),
        ("I will cap fares at $2.", True),
        ("I will cut taxes.", False),
        ("I will defend Medicare.", False),
        ("I will get tough on Valdoria's cartels.", False),
        ("I will lower housing costs.", False),
    ],
)
def test_a_specific_promise_names_a_change_and_a_broad_one_an_end(statement, specific):
    assert interpret(statement).specific is specific


@pytest.mark.parametrize(
    ("statement", "named", "stance", "act"),
    [
        ("I will vote against the Safe Harbors Act of 2025.", "Safe Harbors Act", "against", "vote"),
        ("I will cosponsor S. 114.", "S. 114", "for", "back"),
        ("I will never vote to confirm Ida Marrow.", "Ida Marrow", "against", "vote"),
        ("Ida Marrow has my vote for Secretary of Labor.", "Ida Marrow", "for", "support"),
        ("I will introduce a bill to ban ferry tolls.", None, "against", "introduce"),
        ("I will support Canada.", None, "for", "support"),
    ],
)
def test_what_is_named_and_what_is_promised(statement, named, stance, act):
    goal = interpret(statement)
    assert (goal.named, goal.stance, goal.act) == (named, stance, act)


def test_the_topic_comes_from_the_taxonomy_however_it_is_typed():
    assert interpret("i will protect access to ivf").topic == interpret("I will fund in vitro fertilization.").topic
    assert interpret("i will protect access to ivf").topic


WORDS = "I will not never ban cap the a to from and of tax cuts Act S. 5 if , ; ( ) it this should be oppose $3 No"


@given(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=6), max_size=14).map(" ".join), st.booleans())
def test_any_text_can_be_sorted_and_interpreted(words, promised):
    statement = f"I will {words}" if promised else words
    if interpret(statement).goal:
        assert scope_of(statement).kind in ("commitment", "position")
