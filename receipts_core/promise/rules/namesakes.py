"""Whether a text is the very bill or nominee that was promised, or only one like it."""

from receipts_core.english.words import content_stems
from receipts_core.matching.naming import could_be_meant, means_one_bill, referent
from receipts_core.matching.proposals import Text
from receipts_core.matching.traits import TITLE_FILLER
from receipts_core.promise.case import Case, Exhibit


def may_be_a_namesake(exhibit: Exhibit, case: Case) -> bool:
    """Whether the item has the name or number in the promise, but another bill or person could be the one meant."""
    if not exhibit.traits.named or exhibit.read_by or is_one_of_a_series(exhibit, case):
        return False
    goal = case.interpretation
    named = [other.text for other in case.exhibits if other.traits.named]
    if guided := [text for text in named if text.entry and not text.provision]:
        if exhibit.text.entry is None:
            return not any(_share_a_subject(exhibit.text, text, goal.named or "") for text in guided)
        named = guided
    meant = {referent(text, goal) for text in named if could_be_meant(text, goal, case.promise.date)}
    return meant != {referent(exhibit.text, goal)}


def _share_a_subject(bill: Text, guided: Text, name: str) -> bool:
    """Whether a bill's long title shares any subject word with the guided text, apart from their common name."""
    entry = guided.entry
    subject = content_stems(f"{entry.topic} {entry.yea} {' '.join(entry.keywords)}") if entry else set()
    return bool(content_stems(bill.official_title or bill.title) & subject - content_stems(name) - TITLE_FILLER)


def is_one_of_a_series(exhibit: Exhibit, case: Case) -> bool:
    """Whether the promise is about "the" budget or stopgap bill, and this is one of those yearly bills."""
    return means_one_bill(case.interpretation) and bool(exhibit.traits.vehicle) and not exhibit.text.provision


def is_a_later_bill(exhibit: Exhibit, case: Case) -> bool:
    """Whether a dated promise about "the" bill meant an earlier bill, finished before the first vote on this one."""
    said = case.promise.date
    if not (said and exhibit.votes and means_one_bill(case.interpretation)) or exhibit.read_by:
        return False
    rivals = (other for other in _voted_matches(case) if other.measure_id != exhibit.measure_id)
    ended = (other.votes[-1].date for other in rivals if other.group != exhibit.group)
    return any(said <= day < exhibit.votes[0].date for day in ended)


def could_be_any_of_several(exhibit: Exhibit, case: Case) -> bool:
    """Whether an undated promise about "the" yearly bill could mean another year's bill as well as this one."""
    if case.promise.date or exhibit.read_by or not is_one_of_a_series(exhibit, case):
        return False
    return any(other.measure_id != exhibit.measure_id and other.traits.vehicle for other in _voted_matches(case))


def _voted_matches(case: Case) -> list[Exhibit]:
    whole_bills = (each for each in case.exhibits if each.votes and each.text.kind == "measure")
    return [
        each
        for each in whole_bills
        if each.relevance and each.relevance.match == "direct" and not (each.traits.mismatch or each.text.provision)
    ]
