import pytest

from receipts_core.follow_up.glossary import glossary
from receipts_core.text.wording_guard import objection, overreach

QUOTED = ["I will end the 25 percent toll and fix our broken bridges", "A bill to disclose donors to ferry boards."]
FACTS = "S. 12 supports the position. Voted Nay on passage on May 2, 2024. Against the position"


@pytest.mark.parametrize(
    ("sentence", "why"),
    [
        ("The senator wanted to please lobbyists.", "motive"),
        ("She clearly believes otherwise.", "motive"),
        ("He was up for re-election.", "motive"),
        ("The bill failed 48-52.", "statistic"),
        ("The reading is 90% sure.", "statistic"),
        ("The senator didn’t break anything.", "innocence"),
        ("There is no evidence of wrongdoing.", "innocence"),
        ("It would name the boards' donors.", None),
        ("It ends a 25 percent toll.", None),
        ("The nomination is PN12-1, on roll call s119-1-14.", None),
    ],
)
def test_the_guard_objects_to_the_writers_words_and_not_to_the_sources(sentence, why):
    said = objection(sentence, first_level=True, withheld=True, quoted=QUOTED)
    assert why in said if why else said is None


@pytest.mark.parametrize(
    ("sentence", "verdicts", "why"),
    [
        ("The senator voted against S. 12, which would advance the goal.", [], None),
        ("It would mend broken bridges, and the senator voted Nay.", [], None),
        ("The senator broke the promise.", ["broke"], None),
        ("The senator broke the promise.", ["acted against"], "verdict"),
        ("The senator went back on her word.", [], "verdict"),
        ("The promise was not kept.", ["kept"], "verdict"),
        ("The senator failed to keep the promise.", ["kept"], "verdict"),
        ("So the claim is true.", ["contradicted"], "verdict"),
        ("The job was really done.", ["failed"], "verdict"),
        ("The job is not done.", ["done"], "verdict"),
        ("The senator voted for it.", [], "act"),
        ("The senator never voted against it.", [], "act"),
        ("The senator cosponsored it.", [], "act"),
        ("It would hinder the goal.", [], "act"),
        ("It runs counter to the position.", [], "act"),
        ("That counts for the position.", [], "act"),
        ("That counts against the position.", [], None),
        ("That is consistent with the promise.", [], "act"),
        ("It says “all ferries are free”.", [], "quotes"),
        ("It is meant “to disclose donors”.", [], None),
        ("S. 13 is like it.", [], "number"),
    ],
)
def test_a_sentence_may_say_no_more_than_its_facts(sentence, verdicts, why):
    said = overreach(sentence, facts=FACTS, verdicts=verdicts, quoted=QUOTED)
    assert why in said if why else said is None


def test_the_glossary_passes_the_guard_and_no_name_has_two_meanings():
    assert [term.names[0] for term in glossary() if objection(term.means, withheld=True)] == []
    names = [name.lower() for term in glossary() for name in term.names]
    assert len(names) == len(set(names))
