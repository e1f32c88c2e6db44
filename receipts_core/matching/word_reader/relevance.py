"""Decides whether a text is on a promise's subject, from the terms that the two share."""

import re

from receipts_core.matching import tuning
from receipts_core.matching.names import out_of_office
from receipts_core.matching.proposals import Relevance
from receipts_core.matching.word_reader.coverage import coverage, presence
from receipts_core.matching.word_reader.direction import Action
from receipts_core.matching.word_reader.goals import Goal, Term
from receipts_core.matching.word_reader.legislation import Legislation


def relevance_of(goal: Goal, text: Legislation, strength: float, found: list[Action]) -> Relevance:
    """`strength` is the share of the promise's terms that the text holds, and `found` is what it does to them."""
    absent = [term for term in goal.terms if presence(term, text.sentences, text.disapproves) < 1]
    present = [term for term in goal.terms if term not in absent]
    reason = f"It mentions {_quoted(present)}" if present else "It has none of the promise's terms"
    reason += f", but not {_quoted(absent)}." if absent and present else "."
    if strength < tuning.UNRELATED_COVERAGE:
        return Relevance(match="unrelated", strength=strength, reason=reason)
    # Funds for one agency are not funds for another, however much else the two have in common.
    lacks_a_name = any(term.token.proper and term.weight >= tuning.NAME_WEIGHT for term in absent)
    in_headlines = coverage(goal, text.headlines, text.disapproves) >= tuning.RELEVANCE_FLOOR
    if strength < tuning.DIRECT_COVERAGE:
        in_passing = goal.object[-1] in absent or not in_headlines
    else:
        in_passing = not (in_headlines or text.disapproves or (found and found[0].target in ("thing", "part")))
    if lacks_a_name or in_passing:
        return Relevance(match="partial", strength=strength, doubt="general_direction", reason=reason)
    if is_of_another_date(goal, text):
        reason += f" It undoes a rule of {text.year_of_rule}, which is not the one promised."
        return Relevance(match="partial", strength=strength, reason=reason)
    if strength < tuning.DIRECT_COVERAGE:
        return Relevance(match="partial", strength=strength, reason=reason)
    if _is_local_law(goal, text) or (found and all(action.other_case for action in found)):
        return Relevance(match="partial", strength=strength, reason=f"{reason} It covers a different or narrower case.")
    main = coverage(goal, text.titles, text.disapproves) >= tuning.DIRECT_COVERAGE
    return Relevance(match="direct", strength=strength, main_subject=main, reason=reason)


def is_of_another_date(goal: Goal, text: Legislation) -> bool:
    """Whether the promise's "Obama's" or "the 2015" does not fit the date of the rule that the text undoes."""
    if (year := text.year_of_rule) is None:
        return False
    years = [int(term.text) for term in goal.object if re.fullmatch(r"(?:19|20)\d\d", term.text)]
    # A rule is often known by the year in which it was announced, or took effect.
    return any(abs(said - year) > 1 for said in years) or any(out_of_office(w, year) for w in goal.partisan_words)


def _is_local_law(goal: Goal, text: Legislation) -> bool:
    """Whether the text undoes one place's law, and the promise names no place."""
    local = text.disapproves and any(re.search(r"\b(Council|legislature)\b", title.quote) for title in text.titles)
    return local and not any(term.token.proper for term in goal.terms)


def _quoted(terms: list[Term]) -> str:
    return ", ".join(f"“{term.text}”" for term in terms)
