"""Small invented cases for the rules."""

from datetime import date

from receipts_core.matching.proposals import Effect, Interpretation, Relevance, Text
from receipts_core.matching.traits import Traits
from receipts_core.promise.case import Case, Exhibit, Promise, Review
from receipts_core.promise.judgement import Judgement, ReviewTest
from receipts_core.promise.rules.review_tests import TEST_NAMES
from receipts_core.record.senate.acts import Member, Sponsorship, Vote
from receipts_core.record.senate.procedure import PASSAGE

DAY = date(2025, 3, 4)
SENATOR = Member(bioguide="X9", name="Ada Quill", party="Harbor", state="Norhaven")
PURPOSE = "To fund island ferries at $20 a seat."


def vote(position="Yea", motion=PASSAGE, **fields):
    return Vote(**{"id": f"{motion.form}-{position}", "position": position, "date": DAY, "motion": motion} | fields)


def sponsor(role="sponsor", day=DAY):
    return Sponsorship(role=role, date=day)


def exhibit(*votes, key="s1", effect="ADVANCE", confidence=0.9, match="direct", strength=1, main=False, **fields):
    traits = Traits(**{name: fields.pop(name) for name in list(fields) if name in Traits.model_fields})
    title = fields.pop("title", PURPOSE)
    text = Text(item_id=key, kind=fields.pop("kind", "measure"), label=key.upper(), title=title)
    return Exhibit(
        text=text,
        votes=votes,
        traits=traits,
        relevance=Relevance(match=match, strength=strength, main_subject=main, doubt=fields.pop("doubt", None)),
        effect=effect and Effect(direction=effect, confidence=confidence, quote=fields.pop("quote", "fund island")),
        **{"group": key} | fields,
    )


def case(*exhibits, said_on=None, said_at=None, review=None, **goal):
    return Case(
        run_id="run",
        promise=Promise(text="I will fund the ferries.", date=said_on, said_at=said_at),
        senator=SENATOR,
        sample=True,
        coverage="An invented record.",
        interpretation=Interpretation(**{"wording": "", "goal": "Fund the ferries.", "specific": True} | goal),
        exhibits=exhibits,
        review=review,
    )


def review(by="model", fails=(), counterargument="The bill also raised fares."):
    tests = tuple(ReviewTest(name=name, passed=name not in fails) for name in TEST_NAMES)
    return Review(reviewer="Judge", by=by, judgement=Judgement(tests=tests, counterargument=counterargument))
