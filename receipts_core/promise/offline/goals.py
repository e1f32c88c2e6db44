"""Stage 2, offline: what a promise wants more or less of."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Literal

from receipts_core.promise import tuning
from receipts_core.promise.amounts import amounts_in
from receipts_core.promise.naming import BILL_NUMBER
from receipts_core.promise.offline.idioms import plain_promise
from receipts_core.promise.offline.statements import Clause, clauses
from receipts_core.promise.offline.signs import Word, signed
from receipts_core.promise.offline.tokens import tokenise
from receipts_core.promise.proposals import Interpretation
from receipts_core.promise.taxonomy import Concept, taxonomy

# What follows one of these is the reason for the promise, or its exception.
_REASON = re.compile(
    r",? \b(?:so that|so (?!many|much)|because|since|without|unless|until|instead of|rather than|no matter|as they)\b.*"
    r"|(?<=\w\w),? to (?:protect|help|keep|ensure|save|make|give|lower|bring|support|strengthen|create|pay for) .*"
    r"|, which\b.*| ?[—–] ?.*| - .*"
)
_DESCRIPTIVE = re.compile(r"(?:y|ous|ful|less|ive|ish|al|ic|ed|ing|able|ible|ent|ant)$")
_NAME = r"(?:[A-Z][\w.'-]*)(?: (?:[A-Z][\w.'-]*|de|van|von))*"
_OFFICES = (
    r"secretary|attorney general|director|judge|justice|ambassador|administrator|chair|head|nomin|confirm|bench|court"
)
_NOMINEE = re.compile(
    rf"\b(?:confirm(?:ing)?|(?:confirmation|nomination) of|nominee|put(?:ting)?|support|oppose|back|block|reject|make|let|stop)"
    rf" (?:the (?:confirmation|nomination) of )?(?:(?:President )?\w+'s nominee,? )?({_NAME}?)(?:'s (?:nomination|confirmation))?"
    r"(?:,? (?:for|as|to|in charge|at|on|from|lead|run|head|become)\b.*)?$"
)
_BILL = re.compile(
    r"\b((?:[A-Z0-9][\w.'&-]*,? )(?:(?:[A-Z0-9][\w.'&-]*,?|of|for|to|and|in|the|from|on|is|not) )*[Aa]ct)\b"
)


@dataclass(frozen=True)
class Term:
    """One thing that a promise mentions: a name from the taxonomy, or a single word."""

    words: tuple[Word, ...]
    weight: float

    @property
    def head(self) -> Word:
        return self.words[-1]

    @property
    def concept(self) -> Concept | None:
        return self.head.token.concept

    @property
    def text(self) -> str:
        return " ".join(word.token.text for word in self.words)

    @property
    def keys(self) -> frozenset[Hashable]:
        """A text's word that has one of these is this term."""
        own = self.head.token.own_keys if len(self.words) == 1 else frozenset()
        return own | {self.concept} if self.concept else own


@dataclass(frozen=True)
class Goal:
    terms: tuple[Term, ...]
    object: tuple[Term, ...]
    """The phrase that the promise wants more or less of. The other terms only say which."""
    named: str | None = None
    nominee: bool = False

    @property
    def sign(self) -> int:
        return self.object[-1].head.sign

    @property
    def is_enquiry(self) -> bool:
        """What is promised is itself an audit, a report or a disclosure."""
        return any(word.token.has("nouns.enquiries") for term in self.terms for word in term.words)

    @cached_property
    def keys(self) -> frozenset[Hashable]:
        return frozenset(key for term in self.terms for word in term.words for key in word.token.keys)


@lru_cache(maxsize=256)
def goal_of(statement: str) -> tuple[Clause, Goal] | None:
    """The first clause of the statement that has a definite goal."""
    return next(((clause, goal) for clause in clauses(statement) if (goal := _parse(clause.action))), None)


def _core(action: str) -> str:
    """The action in plain operators, without its reasons."""
    plain = plain_promise(action).strip(" .,")
    shorter = _REASON.sub("", plain)
    return shorter if any(token.role == "content" for token in tokenise(shorter)) else plain


def _parse(action: str) -> Goal | None:
    core = _core(action)
    words = [word for word in signed(tokenise(core)) if word.token.concept or not word.token.has("words.vague")]
    named, nominee = _named(core)
    target = _object_phrase(words)
    if target is None:
        return None
    grouped = groupby(enumerate(words), key=lambda pair: (pair[1].token.concept or pair[0], pair[1].phrase))
    head = [word for word in words if word.phrase == target and word.token.role == "content"][-1]
    terms = [_term(tuple(word for _, word in group), head) for _, group in grouped]
    target_terms = [term for term in terms if term.head.phrase == target and term.head.token.role == "content"]
    return Goal(tuple(terms), tuple(target_terms), named, nominee)


def _object_phrase(words: Sequence[Word]) -> int | None:
    candidates = [word for word in words if not (word.agent or word.aside or word.owner)]
    # A ban or a cap is only the object if nothing is said to be banned or capped.
    things = [word for word in candidates if word.token.role == "content"]
    shielded_from = [word for word in things if word.link == "shielded"]
    first = next(iter(shielded_from or things or [word for word in words if word.token.role == "content"]), None)
    return first.phrase if first else None


def _term(words: tuple[Word, ...], object_head: Word) -> Term:
    word = words[-1]
    token = word.token
    if token.role == "reverser":
        return Term(words, tuning.OPERATOR_WEIGHT)
    generic = token.has("nouns.restricting", "nouns.instruments") and len(words) == 1
    if not generic and (token.proper or len(words) > 1 or word is object_head):
        weight = tuning.NAME_WEIGHT
    elif token.has("nouns.means", "nouns.restricting", "nouns.instruments", "nouns.quantities"):
        weight = tuning.WORD_WEIGHT
    elif token.concept or taxonomy().knows(token.text):
        weight = tuning.POLICY_WORD_WEIGHT
    else:
        weight = tuning.OPERATOR_WEIGHT if _DESCRIPTIVE.search(token.word) else tuning.WORD_WEIGHT
    on_the_side = word is not object_head and (word.aside or word.owner or word.agent)
    return Term(words, weight * tuning.SIDE_WEIGHT if on_the_side else weight)


def _named(core: str) -> tuple[str | None, bool]:
    """The bill or nominee that is the whole object of the promise, and whether it is a nominee."""
    if number := BILL_NUMBER.search(core):
        return number[0], False
    if (bill := _BILL.search(core)) and not any(t.role == "content" for t in tokenise(core[: bill.start()])):
        if not re.search(
            r"\b(expand|extend|amend|strengthen|weaken|reauthoriz|enforc|fund|under)", core[: bill.start()]
        ):
            return bill[1], False
    person = _NOMINEE.search(core)
    if not person:
        return None, False
    name = person[1].removesuffix("'s")
    is_a_thing = any(token.concept for token in tokenise(name))
    if re.search(_OFFICES, core, re.IGNORECASE) or re.search(r"in charge|\b(lead|run)\b", core) or not is_a_thing:
        return (name, True) if not is_a_thing or name.split()[0].isupper() else (None, False)
    return None, False


def _is_specific(goal: Goal, action: str) -> bool:
    """A specific promise names a bill, a nominee, a rule or a definite change. A broad one names an end."""
    tokens = tokenise(_core(action))
    if goal.named or amounts_in(action) or any(token.has("nouns.means") for token in tokens):
        return True
    head = goal.object[-1].head
    things = [term for term in goal.terms if term.head.token.role == "content"]
    if head.token.has("nouns.quantities"):
        return sum(len(term.words) for term in things) > 1
    wishes_well = head.verb is not None and head.verb.has("verbs.aspiring") and head.link != "shielded"
    return len(things) > 2 or not (wishes_well or head.token.has("nouns.ends"))


def _act(action: str) -> Literal["vote", "introduce", "back", "support"]:
    if re.search(r"\b(not|never|won't)\b", action):
        return "vote" if "vote" in action else "support"
    if re.search(r"\b((re)?introduc\w+|file|write|author|draft|(?<!co-)sponsor)\b", action):
        return "introduce"
    if re.search(r"\bco-?sponsor|\b(back|support) (an? |the )?(bill|legislation|constitutional amendment)", action):
        return "back"
    return "vote" if re.match(r"(\w+ )?vot(e|ing)\b", action) else "support"


def interpret(statement: str) -> Interpretation:
    parsed = goal_of(statement)
    if parsed is None:
        return Interpretation(wording=statement, goal=None)
    clause, goal = parsed
    subject = " ".join(term.text for term in goal.terms)
    topic = taxonomy().topic_of(subject)
    others = [c.wording for c in clauses(statement) if c != clause and _parse(c.action)]
    core = _core(clause.action)
    return Interpretation(
        wording=f"I will {clause.action}." if others else statement,
        goal=f"{core[0].upper()}{core[1:]}.",
        subject=subject,
        stance="for" if goal.sign > 0 else "against",
        specific=_is_specific(goal, clause.action),
        act=_act(clause.action),
        named=goal.named,
        amounts=amounts_in(core),
        window=clause.window,
        precondition=clause.precondition,
        area=topic.area if topic else None,
        topic=topic.name if topic else None,
        other_promises=tuple(others),
    )
