"""Stages 4 and 5: which items are close enough, and which acts on them may be counted."""

import datetime as dt
import re

from receipts_core.matching.amounts import lacking
from receipts_core.matching.proposals import Interpretation
from receipts_core.matching.tuning import CONFIDENCE_FLOOR, RELEVANCE_FLOOR
from receipts_core.promise import tuning
from receipts_core.promise.case import Case, Exhibit
from receipts_core.promise.result import Gate
from receipts_core.promise.rules.namesakes import could_be_any_of_several, is_a_later_bill, may_be_a_namesake
from receipts_core.record.senate.acts import Sponsorship, Vote, governing_vote, is_split, support
from receipts_core.record.senate.procedure import CONCUR

_LEADS_THE_SENATE = re.compile(
    r"(?:the )?(\w+?)s?(?: party)? (?:still )?(?:(?:control|hold|lead|run|win|take|keep|have)s?(?: back)?|"
    r"(?:are|is) in)"
    r" (?:the|a) (?:senate(?: majority)?|majority(?: in the senate)?)"
)
# When none of an item's acts counts, the first of these reasons that applies is reported.
_GATES_BY_PRIORITY: tuple[Gate, ...] = (
    "leader_switch",
    "before_promise",
    "after_window",
    "precondition",
    "absent",
    "not_in_office",
    "no_position",
)


def drop_reason(exhibit: Exhibit) -> str | None:
    """Why an exhibit is not relevant enough to be evidence, or None. A dropped one may still be a lead."""
    relevance = exhibit.relevance
    if relevance is None or relevance.match == "unrelated":
        return "unrelated"
    if exhibit.traits.mismatch and not exhibit.read_by:
        return exhibit.traits.mismatch
    if relevance.strength < RELEVANCE_FLOOR:
        return "below_floor"
    return relevance.doubt if relevance.match == "partial" else None


def amount_differs(exhibit: Exhibit, goal: Interpretation) -> bool:
    """Whether the promise has a figure that the text lacks. Not if the bill is named, or a person has read it."""
    text = exhibit.text
    words = (*text.spans, text.entry.yea) if text.entry else text.spans
    return not exhibit.read_by and not exhibit.traits.named and bool(lacking(goal.amounts, words))


def closest_match(case: Case) -> float:
    """The strength of the best direct match that had a vote which could count."""
    rivals = (
        other.relevance for other in case.exhibits if other.votes and not (text_gate(other) or drop_reason(other))
    )
    return max((rival.strength for rival in rivals if rival and rival.match == "direct"), default=0)


def is_partial(exhibit: Exhibit, closest: float) -> bool:
    """Whether the match is partial: the reader said so, or the Senate voted on a text that is clearly closer."""
    if exhibit.relevance is None or exhibit.relevance.match != "direct":
        return True
    return not exhibit.read_by and round(closest - exhibit.relevance.strength, 9) >= tuning.CLEARLY_CLOSER


def text_gate(exhibit: Exhibit) -> Gate | None:
    """Why no vote on this text can be read as a position on the goal."""
    if exhibit.provision or exhibit.text.provision:
        return None
    traits = exhibit.traits
    if traits.vehicle and not (traits.named or (exhibit.relevance and exhibit.relevance.main_subject)):
        return "vehicle"
    return "title_at_odds" if traits.at_odds else None


def provision_gate(exhibit: Exhibit, case: Case) -> Gate | None:
    """ "vehicle" if the senator did not vote for the big bill that holds this provision, or else None.

    A vote for a bill enacts each part of it, but a vote against says nothing of any one part. The exception is a
    promise not to do what the provision does, which a vote against does keep.
    """
    vote = governing_vote(counted_votes(exhibit, case))
    if not exhibit.text.provision or exhibit.provision or (vote and support(vote) > 0):
        return None
    effect = exhibit.effect
    harmful = effect and effect.direction == "HINDER" and (effect.confidence or 0) >= CONFIDENCE_FLOOR
    return None if case.interpretation.refrains and vote and harmful else "vehicle"


def _name_gate(exhibit: Exhibit, case: Case) -> Gate | None:
    if may_be_a_namesake(exhibit, case) or could_be_any_of_several(exhibit, case):
        return "namesake"
    return "later_bill" if is_a_later_bill(exhibit, case) else None


def text_may_have_changed(exhibit: Exhibit, votes: list[Vote]) -> bool:
    """Whether the senator changed sides when the bill came back from the House, with no guide entry to say why."""
    passages = [vote for vote in votes if vote.motion.form == "passage"]
    changed_sides = is_split(passages) and passages[-1].motion.words == CONCUR.words
    return changed_sides and not (exhibit.text.entry or exhibit.read_by)


def last_day(case: Case) -> dt.date | None:
    window, pledged = case.interpretation.window, case.promise.date
    if window and window.year is not None:
        return dt.date(window.year, 12, 31)
    if window and pledged and window.years_ahead is not None:
        return dt.date(pledged.year + window.years_ahead, 12, 31)
    if window and pledged and window.days is not None:
        return pledged + dt.timedelta(days=window.days)
    return None


def required_majority(case: Case) -> str | None:
    """The party that must control the Senate, if that is the whole precondition. No other kind can be checked."""
    condition = re.sub(r"^(if|as long as|so long as) ", "", (case.interpretation.precondition or "").lower())
    if not (said := _LEADS_THE_SENATE.fullmatch(condition.strip(" .,"))):
        return None
    parties = {party for exhibit in case.exhibits for vote in exhibit.votes for party in vote.tally}
    return next((party for party in sorted(parties) if said[1].startswith(party.lower())), None)


def precondition_unknown(case: Case) -> bool:
    return bool(case.interpretation.precondition) and required_majority(case) is None


def _date_gate(day: dt.date | None, case: Case) -> Gate | None:
    # An act of unknown date cannot be placed after the promise.
    if case.promise.date and (day is None or day < case.promise.date):
        return "before_promise"
    end = last_day(case)
    return "after_window" if end and day and day > end else None


def vote_gate(vote: Vote, case: Case) -> Gate | None:
    if vote.motion.yea == 0:
        return "no_position"
    if vote.position not in ("Yea", "Nay"):
        return "absent" if vote.position else "not_in_office"
    if gate := _date_gate(vote.date, case):
        return gate
    if required_majority(case) not in (None, vote.majority):
        return "precondition"
    return "leader_switch" if vote.switch else None


def counted_votes(exhibit: Exhibit, case: Case) -> list[Vote]:
    return [vote for vote in exhibit.votes if vote_gate(vote, case) is None]


def counted_sponsorship(exhibit: Exhibit, case: Case) -> Sponsorship | None:
    sponsorship = exhibit.sponsorship
    return sponsorship if sponsorship and _date_gate(sponsorship.date, case) is None else None


def gate_of(exhibit: Exhibit, case: Case) -> Gate | None:
    if counted_votes(exhibit, case) or counted_sponsorship(exhibit, case):
        return text_gate(exhibit) or provision_gate(exhibit, case) or _name_gate(exhibit, case)
    reasons = {vote_gate(vote, case) for vote in exhibit.votes}
    if exhibit.sponsorship:
        reasons.add(_date_gate(exhibit.sponsorship.date, case))
    return next((gate for gate in _GATES_BY_PRIORITY if gate in reasons), "no_position")
