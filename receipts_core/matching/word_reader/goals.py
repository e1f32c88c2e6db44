"""Parses a promise into its terms, and the thing that it wants more or less of."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby

from receipts_core.english.words import content_stems
from receipts_core.matching import tuning
from receipts_core.matching.naming import BILL_NUMBER, is_nickname
from receipts_core.matching.taxonomy import taxonomy
from receipts_core.matching.word_reader.idioms import rewritten
from receipts_core.matching.word_reader.signs import Word, signed
from receipts_core.matching.word_reader.statements import Clause, clauses
from receipts_core.matching.word_reader.tokens import Keys, Token, tokenise

# What follows one of these is the reason for the promise, or its exception.
_REASON = re.compile(
    r" (?:so that|so (?!many|much)|because|since|while|when|unless|until|instead of|rather than|no matter|as they"
    r"|(?<!people )(?<!those )(?<!anyone )(?<!ants )(?<!ers )without)\b|, which\b|[—–]| - "
    r"| to (?:protect|help|keep|ensure|save|make|give|lower|bring|support|strengthen|create|pay for) "
)
# In "require ferries to keep lifeboats", what follows "to" is no reason but the thing required.
_REQUIRES_TO = re.compile(r"\b(?:requir|allow|forc|permit)\w* (?:(?!to )\S+ ){1,5}to $")
# "Repeal this rule" and "stop it" do not say which.
_REFERS_TO_UNSAID = re.compile(r"^(?:[a-z]+ ){0,6}?(?:this|these|those) [a-z]|\bwork(?:ing)? with\b| (?:it|them)$")
_ADJECTIVE = re.compile(r"(?:y|ous|ful|less|ive|ish|al|ic|ed|ing|able|ible|ent|ant)$")
_TAKES_A_SIDE = re.compile(r"(?:re)?(?:support|oppos|pass|back|(?:co-?)?sponsor|introduc|block|defeat|filibust|enact)")
_NOMINEE = re.compile(
    r"\b(?:confirm(?:ing)?|(?:confirmation|nomination) of|nominee|put(?:ting)?|support|oppose|back|block|reject|make"
    r"|let|stop) (?:the (?:confirmation|nomination) of )?(?:(?:President )?\w+'s nominee,? )?"
    r"([A-Z][\w.'-]*(?: (?:[A-Z][\w.'-]*|de|van|von))*?)(?:'s (?:nomination|confirmation))?"
    r"(?:,? (?:for|as|to|in charge|at|on|from|lead|run|head|become)\b.*)?$"
)
_OFFICE = re.compile(r"secretary|attorney general|director|judge|justice|ambassador|chair|nomin|confirm", re.IGNORECASE)
_TITLE = re.compile(r"\b[A-Z0-9][\w.'&-]*,? (?:(?:[A-Z0-9][\w.'&-]*,?|of|for|to|and|in|the|from|on|is|not) )*[Aa]ct\b")
_NICKNAME = re.compile(r"(?:\bthe|'s) (?:(?!of |for |on |in |to )[\w.'-]+ ){1,4}(?:bill|deal|package|legislation)$")


@dataclass(frozen=True)
class Term:
    """One thing that a promise mentions: a name from the taxonomy, or a single word."""

    words: tuple[Word, ...]
    weight: float

    @property
    def head(self) -> Word:
        return self.words[-1]

    @property
    def token(self) -> Token:
        return self.words[-1].token

    @property
    def text(self) -> str:
        """As typed, with the small words of a name ("Department of Energy") put back."""
        typed = " ".join(word.token.text for word in self.words)
        names = self.token.concept.names if self.token.concept and len(self.words) > 1 else ()
        return next((n for n in names if content_stems(n) == content_stems(typed) and len(n) > len(typed)), typed)

    @cached_property
    def keys(self) -> Keys:
        """A text's word that has one of these is this term."""
        return self.token.own_keys if len(self.words) == 1 else frozenset([self.token.concept])


@dataclass(frozen=True)
class Goal:
    """One promise, parsed."""

    clause: Clause
    action: str
    """The clause's action in plain verbs, without its reasons."""
    terms: tuple[Term, ...]
    object: tuple[Term, ...]
    """The phrase that the promise wants more or less of. The other terms only narrow it."""
    named: str | None
    """The bill, law or nominee that is its whole object."""
    only_named: bool
    """Nothing but that bill or nominee can bear on it."""

    @property
    def things(self) -> list[Term]:
        """Its terms, without those such as "ban" and "cuts" that only say what is done."""
        return [term for term in self.terms if term.token.role == "content"]

    @property
    def partisan_words(self) -> list[str]:
        """The words that say whose policy it means, such as a president's name."""
        return [token.word for token in tokenise(self.action) if token.has("empty.partisan")]

    @property
    def possible_nominee(self) -> str | None:
        """Two words after "confirm" or "oppose" that may be a person's name, typed without capitals."""
        name = " ".join(term.text for term in self.object)
        opening = rf"(?:not |never )?(?:confirm|support|oppose|back|block|reject) {re.escape(name)}\b"
        return name if len(self.object) == 2 and re.match(opening, self.action) else None

    @cached_property
    def keys(self) -> Keys:
        return frozenset(key for term in self.terms for word in term.words for key in word.token.keys)

    def lacks(self, tokens: Sequence[Token]) -> list[Token]:
        """Those of a text's content words that the promise does not have."""
        return [token for token in tokens if token.role == "content" and token.keys.isdisjoint(self.keys)]


@lru_cache(maxsize=256)
def goals_in(statement: str) -> tuple[Goal, ...]:
    return tuple(goal for clause in clauses(statement) if clause.kind != "schedule" and (goal := _parse(clause)))


def goal_of(statement: str) -> Goal | None:
    """The promise to check: the first commitment or, if there is none, the most definite position."""
    found = goals_in(statement)
    commitments = (goal for goal in found if goal.clause.kind == "commitment")
    return next(commitments, max(found, key=_definiteness, default=None))


def _definiteness(goal: Goal) -> tuple[bool, float]:
    """A position on a bill or a rule ranks above a general sentiment, however many words that has."""
    names_a_measure = bool(goal.named) or any(token.has("nouns.instruments") for token in tokenise(goal.action))
    return names_a_measure, sum(term.weight for term in goal.terms)


def _has_content(words: str) -> bool:
    return any(token.role == "content" for token in tokenise(words))


def _parse(clause: Clause) -> Goal | None:
    plain = rewritten(clause.action, "promises").strip(" .,")
    reasons = (why.start() for why in _REASON.finditer(plain) if not _REQUIRES_TO.search(plain, 0, why.start() + 4))
    action = next(filter(_has_content, (plain[:start] for start in reasons)), plain).strip(" ,")
    words = [word for word in signed(tokenise(action)) if word.token.concept or not word.token.has("empty.vague")]
    things = [word for word in words if word.token.role == "content"]
    if _REFERS_TO_UNSAID.search(action) or not any(_names_a_subject(word.token) for word in things):
        return None
    acted_on = [word for word in things if not (word.agent or word.descriptive or word.owner)]
    # "The agency's budget" is the agency, but "the agency's delay" is a delay of who knows what.
    if not acted_on and words[-1].token.role == "reversing_noun":
        return None
    # "Protect truckers from the rule" is about the rule.
    first = ([word for word in acted_on if word.link == "shielded"] or acted_on or things)[0]
    phrase = [word for word in things if word.phrase == first.phrase]
    head = ([word for word in phrase if not word.token.has("nouns.affected")] or phrase)[-1]
    # The object and the phrases just after it say what is meant. Campaign speech goes on to embroider.
    minor = sorted({word.phrase for word in things if word.phrase >= head.phrase})[tuning.LEADING_PHRASES :]
    minor += [word.phrase for word in words if word.phrase < head.phrase and head.link == "shielded"]
    names = [tuple(name) for _, name in groupby(words, key=lambda word: (word.token.concept or id(word), word.phrase))]
    terms = tuple(Term(name, _weight(name, head, minor=name[-1].phrase in minor)) for name in names)
    objects = tuple(term for term in terms if term.words[0] in phrase[: phrase.index(head) + 1])
    if bill := _named_bill(action, terms):
        # To be for or against a bill is about that bill alone. To repeal or expand a law is about other bills.
        verbs = [token.word for token in tokenise(action.partition(bill)[0]) if token.role == "verb"]
        only_named = is_nickname(bill) or all(map(_TAKES_A_SIDE.match, verbs))
        return Goal(clause, action, terms, objects, bill, only_named)
    nominee = _nominee(action)
    return Goal(clause, action, terms, objects, nominee, bool(nominee))


def _names_a_subject(token: Token) -> bool:
    """False of the words of "repeal that reckless mandate" and "vote no", which do not say what about."""
    generic = token.has("nouns.instruments", "nouns.restricting", "nouns.studies") or token.word == "vote"
    return token.proper or bool(token.concept) or not (generic or (_is_adjective(token) and token.word[-3:] != "ing"))


def _is_adjective(token: Token) -> bool:
    return bool(_ADJECTIVE.search(token.word)) and not taxonomy().knows(token.text)


def _weight(name: tuple[Word, ...], object_head: Word, minor: bool) -> float:
    """How much it matters that a text has this term."""
    word, token = name[-1], name[-1].token
    if word is object_head:
        is_any_rule = len(name) == 1 and token.has("nouns.restricting", "nouns.instruments")
        return tuning.WORD_WEIGHT if is_any_rule else tuning.NAME_WEIGHT
    if token.role == "reversing_noun":
        return tuning.SLIGHT_WEIGHT
    if token.proper or len(name) > 1:
        weight = tuning.NAME_WEIGHT
    elif taxonomy().knows(token.text):
        weight = tuning.POLICY_WORD_WEIGHT
    else:
        weight = tuning.SLIGHT_WEIGHT if _is_adjective(token) else tuning.WORD_WEIGHT
    incidental = word.descriptive or word.owner or word.agent or token.has("nouns.affected")
    return weight * tuning.INCIDENTAL_SHARE if incidental or (minor and not token.proper) else weight


def _named_bill(action: str, terms: Sequence[Term]) -> str | None:
    """The bill or law that is the whole object of the promise, by number, title or nickname."""
    if number := BILL_NUMBER.search(action):
        return number[0]
    if (title := _TITLE.search(action)) and not _has_content(action[: title.start()]):
        return title[0]
    if len(terms) == 1 and (concept := terms[0].token.concept) and concept.names[0].endswith(" Act"):
        return concept.names[0]
    # To be for "the ferry bill" is not to be for ferries: the bill may ban them.
    if (nickname := _NICKNAME.search(action)) and not _has_content(action[: nickname.start()]):
        return f"{' '.join(term.text for term in terms if term.text != 'deal')} bill"
    return None


def _nominee(action: str) -> str | None:
    if not (found := _NOMINEE.search(action)):
        return None
    name = found[1].removesuffix("'s")
    # "Support Ukraine" has the same form, so a name that the taxonomy knows must be initials, and have an office.
    is_a_person = name.split()[0].isupper() and _OFFICE.search(action)
    return name if is_a_person or not any(token.concept for token in tokenise(name)) else None
