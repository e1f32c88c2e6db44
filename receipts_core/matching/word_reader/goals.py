"""What a promise wants more or less of, and the terms that say which."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby

from receipts_core.english.words import content_stems
from receipts_core.matching import tuning
from receipts_core.matching.naming import BILL_NUMBER, is_nickname
from receipts_core.matching.taxonomy import Concept, taxonomy
from receipts_core.matching.word_reader.idioms import plain_promise
from receipts_core.matching.word_reader.signs import Word, signed
from receipts_core.matching.word_reader.statements import Clause, clauses, is_schedule
from receipts_core.matching.word_reader.tokens import tokenise

# What follows one of these is the reason for the promise, or its exception.
_REASON = re.compile(
    r" (?:so that|so (?!many|much)|because|since|while|when"
    r"|(?<!people )(?<!those )(?<!anyone )(?<!ants )(?<!ers )without|unless|until|instead of|rather than"
    r"|no matter|as they)\b"
    r"| to (?:protect|help|keep|ensure|save|make|give|lower|bring|support|strengthen|create|pay for) "
    r"| for (?:oppose|going|being|targeting|attacking|trying)\b|, which\b|[—–]| - "
)
# In "require ferries to keep lifeboats", what follows "to" is no reason but the thing required.
_AWAITS_ITS_ACT = re.compile(r"\b(?:requir|allow|forc|permit)\w* (?:(?!to )\S+ ){1,5}to $")
# Words that point at something outside the statement.
_POINTS_AWAY = re.compile(
    r"^(?:[a-z]+ ){0,6}?(?:this|these|those) [a-z]|^(?:\w+ ){0,4}work(?:ing)? with\b| (?:it|them)$"
)
_DESCRIPTIVE = re.compile(r"(?:y|ous|ful|less|ive|ish|al|ic|ed|ing|able|ible|ent|ant)$")
_SENATE_BUSINESS = ("vote", "amendment")
_TAKES_A_SIDE = re.compile(
    r"(?:re)?(?:support|oppos|pass|back|co-?sponsor|sponsor|introduc|block|defeat|filibuster|enact)"
)
_NAME = r"(?:[A-Z][\w.'-]*)(?: (?:[A-Z][\w.'-]*|de|van|von))*"
_OFFICES = (
    r"secretary|attorney general|director|judge|justice|ambassador|administrator|chair|head|nomin|confirm"
    r"|bench|court|in charge|lead|run"
)
_NOMINEE = re.compile(
    r"\b(?:confirm(?:ing)?|(?:confirmation|nomination) of|nominee|put(?:ting)?|support|oppose|back|block"
    r"|reject|make|let|stop)"
    rf" (?:the (?:confirmation|nomination) of )?(?:(?:President )?\w+'s nominee,? )?({_NAME}?)(?:'s "
    r"(?:nomination|confirmation))?"
    r"(?:,? (?:for|as|to|in charge|at|on|from|lead|run|head|become)\b.*)?$"
)
_BILL = re.compile(
    r"\b((?:[A-Z0-9][\w.'&-]*,? )(?:(?:[A-Z0-9][\w.'&-]*,?|of|for|to|and|in|the|from|on|is|not) )*[Aa]ct)\b"
)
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
    def concept(self) -> Concept | None:
        return self.head.token.concept

    @property
    def text(self) -> str:
        typed = " ".join(word.token.text for word in self.words)
        # The small words of a name ("Department of Energy") are not among its content words.
        names = self.concept.names if self.concept and len(self.words) > 1 else ()
        return next(
            (name for name in names if content_stems(name) == content_stems(typed) and len(name) > len(typed)), typed
        )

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
    person: str | None = None
    """Two words that may be a nominee's name, typed without capitals."""
    attributed: tuple[str, ...] = ()
    """The words that say whose policy it means ("the last president's rule")."""
    only_named: bool = False
    """Nothing but the named bill or nominee can bear on it."""

    @property
    def sign(self) -> int:
        return self.object[-1].head.sign

    @property
    def detail(self) -> float:
        return sum(term.weight for term in self.terms)

    @property
    def things(self) -> list[Term]:
        """Its terms, without those such as "ban" and "cuts" that only say what is done."""
        return [term for term in self.terms if term.head.token.role == "content"]

    @property
    def is_bare(self) -> bool:
        """It names one common thing ("taxes", "veterans") that a great many bills touch."""
        head = self.object[-1].head.token
        if head.has("nouns.ills") and self.things == list(self.object):
            # "Violent crime" is as wide as "crime".
            return not any(term.head.token.proper for term in self.things)
        return len(self.things) == 1 and len(self.things[0].words) == 1 and not self.things[0].head.token.proper

    @property
    def is_enquiry(self) -> bool:
        """What is promised is itself an audit, a report or a disclosure."""
        return any(word.token.has("nouns.enquiries") for term in self.terms for word in term.words)

    @cached_property
    def keys(self) -> frozenset[Hashable]:
        return frozenset(key for term in self.terms for word in term.words for key in word.token.keys)


@lru_cache(maxsize=256)
def goal_of(statement: str) -> tuple[Clause, Goal] | None:
    """The promise to check: the first that is undertaken or, failing that, the side that is taken in most detail."""
    found = goals_in(statement)
    undertaken = [pair for pair in found if pair[0].kind == "commitment"]
    return undertaken[0] if undertaken else max(found, key=lambda pair: pair[1].detail, default=None)


def goals_in(statement: str) -> list[tuple[Clause, Goal]]:
    return [(c, goal) for c in clauses(statement) if not is_schedule(c) and (goal := _parse(c.action))]


def core_of(action: str) -> str:
    """The action in plain operators, without its reasons."""
    plain = plain_promise(action).strip(" .,")
    reasons = (reason for reason in _REASON.finditer(plain) if not _AWAITS_ITS_ACT.search(plain, 0, reason.start() + 4))
    shorter = (plain[: reason.start()] for reason in reasons)
    return next((core for core in shorter if any(token.role == "content" for token in tokenise(core))), plain).strip(
        " ,"
    )


def _parse(action: str) -> Goal | None:
    core = core_of(action)
    words = [
        word
        for word in signed(tokenise(core), opens_with="verb")
        if word.token.concept or not word.token.has("words.vague")
    ]
    target = _object_phrase(words)
    if target is None or _POINTS_AWAY.search(core) or not any(map(_names_a_subject, words)):
        return None
    grouped = groupby(enumerate(words), key=lambda pair: (pair[1].token.concept or pair[0], pair[1].phrase))
    phrase = [word for word in words if word.phrase == target and word.token.role == "content"]
    head = ([word for word in phrase if not word.token.has("words.bystanders")] or phrase)[-1]
    # The object and the two phrases after it say what is meant. Campaign speech goes on to embroider.
    phrases = sorted({word.phrase for word in words if word.phrase >= target and word.token.role == "content"})
    names = [tuple(word for _, word in group) for _, group in grouped]
    # So does the one who is to be shielded: "protect truckers from the rule" is about the rule.
    shielded = {word.phrase for word in words if word.phrase < target and head.link == "shielded"}
    late = shielded.union(phrases[tuning.LEADING_PHRASES :])
    terms = [_term(name, head, late=name[-1].phrase in late) for name in names]
    target_terms = [term for term in terms if term.words[0] in phrase[: phrase.index(head) + 1]]
    bill = _named_bill(core, terms)
    nominee = None if bill else _nominee(core)
    # To be for or against a bill is about that bill alone. To repeal or expand a law is about other bills.
    for_or_against = all(
        _TAKES_A_SIDE.match(token.word) for token in tokenise(core.partition(bill or "\0")[0]) if token.role == "verb"
    ) or is_nickname(bill)
    return Goal(
        terms=tuple(terms),
        object=tuple(target_terms),
        named=bill or nominee,
        person=_uncapitalised_name(core, target_terms),
        attributed=tuple(token.word for token in tokenise(core) if token.has("words.attributions")),
        only_named=bool(nominee or (bill and for_or_against)),
    )


def _names_a_subject(word: Word) -> bool:
    """ "Repeal that mandate" and "vote no" do not say what about."""
    token = word.token
    generic = token.has("nouns.instruments", "nouns.restricting", "nouns.enquiries") or token.word in _SENATE_BUSINESS
    adjective = _DESCRIPTIVE.search(token.word) and not token.word.endswith("ing") and not taxonomy().knows(token.text)
    generic |= token.word.endswith("ed") or bool(adjective)
    return token.role == "content" and (
        token.proper or not generic or bool(token.concept and " " in token.concept.names[0])
    )


def _object_phrase(words: Sequence[Word]) -> int | None:
    candidates = [word for word in words if not (word.agent or word.aside or word.owner)]
    # A ban or a cap is only the object if nothing is said to be banned or capped.
    things = [word for word in candidates if word.token.role == "content"]
    shielded_from = [word for word in things if word.link == "shielded"]
    # "The agency's budget" is the agency, but "the agency's delay" is a delay of who knows what.
    others = (
        [] if words and words[-1].token.role == "reverser" else [word for word in words if word.token.role == "content"]
    )
    first = next(iter(shielded_from or things or others), None)
    return first.phrase if first else None


def _term(words: tuple[Word, ...], object_head: Word, late: bool) -> Term:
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
    incidental = word.aside or word.owner or word.agent or (len(words) == 1 and token.has("words.bystanders"))
    on_the_side = word is not object_head and (incidental or (late and not token.proper))
    if word.owner and token.proper and not token.concept and word is not object_head:
        # A person's name, which a bill seldom repeats.
        return Term(words, tuning.OPERATOR_WEIGHT)
    return Term(words, weight * tuning.SIDE_WEIGHT if on_the_side else weight)


def _named_bill(core: str, terms: Sequence[Term]) -> str | None:
    """The bill or law that is the whole object of the promise, by number, title or nickname."""
    if number := BILL_NUMBER.search(core):
        return number[0]
    titled = _BILL.search(core)
    if titled and not any(token.role == "content" for token in tokenise(core[: titled.start()])):
        return titled[1]
    concept = terms[0].concept
    if len(terms) == 1 and concept and concept.names[0].endswith(" Act"):
        return concept.names[0]
    # To be for "the ferry bill" is not to be for ferries: the bill may ban them.
    nicknamed = _NICKNAME.search(core)
    if nicknamed and not any(token.role == "content" for token in tokenise(core[: nicknamed.start()])):
        return f"{' '.join(term.text for term in terms if term.text != 'deal')} bill"
    return None


def _uncapitalised_name(core: str, target: Sequence[Term]) -> str | None:
    name = " ".join(term.text for term in target)
    takes_a_side = re.match(rf"(?:not |never )?(?:confirm|support|oppose|back|block|reject) {re.escape(name)}\b", core)
    return name if takes_a_side and len(target) == 2 and not any(term.concept for term in target) else None


def _nominee(core: str) -> str | None:
    if not (person := _NOMINEE.search(core)):
        return None
    name = person[1].removesuffix("'s")
    # "Support Ukraine" has the same form, so the name of a thing needs an office beside it and must be initials.
    if any(token.concept for token in tokenise(name)):
        return name if name.split()[0].isupper() and re.search(_OFFICES, core, re.IGNORECASE) else None
    return name
