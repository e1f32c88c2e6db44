"""Turns a parsed promise into the `Interpretation` that the pipeline takes."""

import re
from typing import Literal

from receipts_core.english.negation import NOT
from receipts_core.matching.amounts import amounts_in
from receipts_core.matching.proposals import Interpretation
from receipts_core.matching.taxonomy import taxonomy
from receipts_core.matching.word_reader.conditions import without_condition, without_deadline
from receipts_core.matching.word_reader.goals import Goal, goal_of, goals_in
from receipts_core.matching.word_reader.statements import tidy
from receipts_core.matching.word_reader.tokens import tokenise
from receipts_core.text.phrases import capitalized

_INTRODUCES = re.compile(r"\b((re)?introduc\w+|file|(write|author|draft) (an?|legislation|the bill)|(?<!co-)sponsor)\b")
_BACKS = re.compile(r"\bco-?sponsor|\b(back|support) (an? |the )?(bill|legislation|constitutional amendment)")


def _is_specific(goal: Goal) -> bool:
    """A specific promise names a bill, a nominee, a rule or a definite change. A broad one names an end."""
    tokens, head, things = tokenise(goal.action), goal.object[-1].head, goal.things
    if goal.named or amounts_in(goal.clause.action) or any(token.has("nouns.means") for token in tokens):
        return True
    # To vote against more for the police is not to defund them.
    if len(things) == 1 and tokens[0].role == "negation" and head.verb and head.verb.has("verbs.sizing"):
        return False
    if head.token.has("nouns.quantities"):
        return sum(len(term.words) for term in things) > 1
    return len(things) > 2 or not (head.token.has("nouns.ends") or (head.verb and head.verb.has("verbs.aspiring")))


def _act(action: str) -> Literal["vote", "introduce", "back", "support"]:
    if re.search(NOT, action):
        return "vote" if "vote" in action else "support"
    if _INTRODUCES.search(action):
        return "introduce"
    return "back" if _BACKS.search(action) else "vote" if re.match(r"(\w+ )?vot(e|ing)\b", action) else "support"


def is_refusal(wording: str) -> bool:
    """Whether it is a promise not to do something."""
    return bool(re.search(r"\b(?:will not|won['’]t|never|refuse to|not one|(?:oppose|against) any)\b", wording, re.I))


def as_typed(statement: str) -> Interpretation:
    """For a statement that takes a side in words that cannot be parsed. Its deadline and condition still can be."""
    rest, window = without_deadline(tidy(statement))
    rest, precondition = without_condition(rest)
    topic = taxonomy().topic_of(rest)
    return Interpretation(
        wording=statement,
        goal=statement,
        subject=rest,
        amounts=amounts_in(rest),
        window=window,
        precondition=precondition,
        area=topic.area if topic else None,
        topic=topic.name if topic else None,
    )


def interpret(statement: str) -> Interpretation:
    if (goal := goal_of(statement)) is None:
        return Interpretation(wording=statement, goal=None)
    clause, subject = goal.clause, " ".join(term.text for term in goal.terms)
    topic = taxonomy().topic_of(subject)
    others = [each.clause.wording for each in goals_in(statement) if each != goal and each.clause.kind == clause.kind]
    return Interpretation(
        wording=clause.wording if others else statement,
        goal=f"{capitalized(goal.action)}.",
        subject=subject,
        stance="for" if goal.object[-1].head.sign > 0 else "against",
        specific=_is_specific(goal),
        act=_act(clause.action),
        named=goal.named,
        only_named=goal.only_named,
        refrains=is_refusal(clause.wording) and not goal.only_named,
        amounts=amounts_in(goal.action),
        window=clause.window,
        precondition=clause.precondition,
        area=topic.area if topic else None,
        topic=topic.name if topic else None,
        other_promises=tuple(others),
    )
