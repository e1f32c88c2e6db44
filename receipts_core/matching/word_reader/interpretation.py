"""Stage 2, offline: a parsed promise as the proposal that the pipeline takes."""

import re
from typing import Literal

from receipts_core.matching.amounts import amounts_in
from receipts_core.matching.proposals import Interpretation
from receipts_core.matching.taxonomy import taxonomy
from receipts_core.matching.word_reader.conditions import without_condition, without_deadline
from receipts_core.matching.word_reader.goals import Goal, core_of, goal_of, goals_in
from receipts_core.matching.word_reader.statements import tidy
from receipts_core.matching.word_reader.tokens import tokenise


def _is_specific(goal: Goal, action: str) -> bool:
    """A specific promise names a bill, a nominee, a rule or a definite change. A broad one names an end."""
    tokens = tokenise(core_of(action))
    if goal.named or amounts_in(action) or any(token.has("nouns.means") for token in tokens):
        return True
    head = goal.object[-1].head
    things = goal.things
    # To vote against more for the police is not to defund them.
    resizes = head.verb is not None and (head.verb.has("verbs.sizing") or head.verb.word == "defund")
    if len(things) == 1 and resizes and tokens[0].role == "negation":
        return False
    if head.token.has("nouns.quantities"):
        return sum(len(term.words) for term in things) > 1
    wishes_well = head.verb is not None and head.verb.has("verbs.aspiring") and head.link != "shielded"
    return len(things) > 2 or not (wishes_well or head.token.has("nouns.ends"))


def _act(action: str) -> Literal["vote", "introduce", "back", "support"]:
    if re.search(r"\b(not|never|won't)\b", action):
        return "vote" if "vote" in action else "support"
    if re.search(
        r"\b((re)?introduc\w+|file|(?:write|author|draft)(?= an? | legislation| the bill)|(?<!co-)sponsor)\b", action
    ):
        return "introduce"
    if re.search(r"\bco-?sponsor|\b(back|support) (an? |the )?(bill|legislation|constitutional amendment)", action):
        return "back"
    return "vote" if re.match(r"(\w+ )?vot(e|ing)\b", action) else "support"


def is_refusal(wording: str) -> bool:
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
    parsed = goal_of(statement)
    if parsed is None:
        return Interpretation(wording=statement, goal=None)
    clause, goal = parsed
    subject = " ".join(term.text for term in goal.terms)
    topic = taxonomy().topic_of(subject)
    others = [other.wording for other, _ in goals_in(statement) if other != clause and other.kind == clause.kind]
    core = core_of(clause.action)
    return Interpretation(
        wording=clause.wording if others else statement,
        goal=f"{core[0].upper()}{core[1:]}.",
        subject=subject,
        stance="for" if goal.sign > 0 else "against",
        specific=_is_specific(goal, clause.action),
        act=_act(clause.action),
        named=goal.named,
        only_named=goal.only_named,
        refrains=is_refusal(clause.wording) and not goal.only_named,
        amounts=amounts_in(core),
        window=clause.window,
        precondition=clause.precondition,
        area=topic.area if topic else None,
        topic=topic.name if topic else None,
        other_promises=tuple(others),
    )
