"""Parses a question into what it is about, and the result, state or value that it asks for."""

import re
from dataclasses import dataclass
from itertools import dropwhile, takewhile

from receipts_core.english.negation import CANNOT, NOT
from receipts_core.english.number_words import NUMBER, value_of
from receipts_core.english.numbers import find_quantities
from receipts_core.logs.policy.asked_values import Amount, LiteralValue, values_asked
from receipts_core.logs.policy.terms import (
    CATEGORIES,
    FILLER,
    FUNCTION_WORDS,
    GENERIC_WORDS,
    RESULT_WORDS,
    THINGS,
    joined,
    kinds_asked,
    stem,
    terms_of,
)

_REQUEST = re.compile(
    r"^\W*(?:please )?(?:(?:can|could) you )?(?:(?:report|check|confirm|verify|say|tell me|see|show|make sure|ensure"
    r"|determine|find out|state)(?: (?:whether|that|if))? )?",
    re.I,
)
_WHEN = re.compile(r",? (?:after|following|since|once|now that) (?:the|my|our|this|that|your|we|I|\w+ing)\b.*", re.I)
_ADVERBS = re.compile(r" (?:successfully|correctly|properly|fully|as expected|to completion|to the end)\b", re.I)
_NO_ERRORS = re.compile(
    r" (?:without|with no|with zero|with 0)(?: any)? (?:errors?|failures?|problems?|issues)\b", re.I
)
_REST = r"(?: (?:on|in|for|at|as|from|across|by|to|into|with|again|now|yet)\b.*)?$"
_STATES = (
    re.compile(r"\b(?:set to|owned by|points? to) (?!the )(\S+)"),
    re.compile(rf"(?i)(?:\b(?:been|get|be)|^(?:was|were|is|are) .*?) (?<!the )([a-z]{{3,}}ed|built|sent){_REST}"),
    re.compile(rf"(?i)^(?:is|are|was|were) (?:the |all )?\S.*? (\S+?){_REST}"),
    re.compile(
        r"(?i)\b(?:is|are|was|were|be|been|reports?|shows?|returns?|uses|resolves to)"
        rf"(?: (?:now|still|all|in|as|marked|state|status))* (?!(?:the|an?)\b)(\S+){_REST}"
    ),
)
"""Where in a question the state that it asks for stands. The first that matches counts."""
ASKS_FOR_REFUSAL = re.compile(
    rf"\b(?:block(?:s|ed)|reject(?:s|ed)?|refuse[sd]?|den(?:y|ies|ied)|unreachable|{CANNOT}|can no longer"
    r"|(?:not|no longer) (?:\w+ly )?(?:reachable|accessible|allowed))\b",
    re.I,
)
_PLAIN_VERB = re.compile(r"\b(?:is|are|was|were|has|have|holds?|contains?|pass(?:es|ed)?|succe\w+|works?)\b", re.I)
_FOR_FAILURE = re.compile(
    r"^(?:are|is|were|was) there any\b|\b(?:fails?|crash(?:es)?)(?:$| (?:on|in|with\w*|for|before)\b)"
    r"|\b(?:fail(?:ed|ing)|broken)$",
    re.I,
)
_FOR_A_CHECK = re.compile(r"\b(?:checks?|verif\w+|valid\w*|health\w*|probe|pass(?:es|ed|ing)?)\b", re.I)
_TAKES_AN_OBJECT = (
    r"(?i)\b(?:pass(?:es|ed)? |(?:finish|complet)\w* (?=the|its))(?:the |its |their |an? |all )*"
    r"(?!(?:on|in|for|at|with|against)\b)"
)
_HOW_IT_WENT = re.compile(
    r"(?i)\b(?:succe|finish|complet|work|pass|fail|done\b|r[au]ns?\b|through|green)|^(?:did|was|were)\b"
)
_JOB = re.compile(r"\b(?:ci|job|pipeline|workflow|build|builds|run|it|everything|checks)\b", re.I)
_IN_THE_PAST = re.compile(r"^(?:did|has|have)\b|\b(?:was|were|been|got)\b", re.I)
_VALID = terms_of(
    "valid intact match matching conform meet correct consistent verified compliant identical agree balance reconcile"
    " fine good sound compatible"
)
_REACHABLE = terms_of("up reach reachable respond connect available online accessible alive healthy")


@dataclass(frozen=True)
class Question:
    text: str
    subject: str
    """The question without the value that it asks for."""
    terms: frozenset[str]
    """The stems that say what it is about."""
    kinds: frozenset[str]
    """The kinds of check that it names: tests, build, lint..."""
    amounts: tuple[Amount, ...]
    literal: LiteralValue | None
    state: str | None
    """In "is the unit active", active."""
    verbs: frozenset[str]
    """In "does the solver converge", converge. Empty where the verb is as plain as "is" or "passes"."""
    noun_phrase: tuple[str, ...]
    """The stems of the phrase that must succeed: "restore drill" in "did the restore drill of the backup succeed"."""
    negated: bool

    @property
    def key_terms(self) -> frozenset[str]:
        """The word that evidence must name: the state or the verb asked about, or else the noun phrase's last word."""
        if self.state:
            return frozenset({stem(self.state)})
        plain = [word for word in self.noun_phrase if word.isalpha()]
        specific = [word for word in plain if word not in THINGS]
        return self.verbs or frozenset(specific[-1:] or plain[-1:] or self.noun_phrase)

    @property
    def identifiers(self) -> frozenset[str]:
        """The words that say which one is meant: "payroll" in "did the nightly payroll backup finish"."""
        key_term_fits_any = self.state or (self.asks_about_an_event and not self.asks_value)
        return self.terms - CATEGORIES - _VALID - (self.key_terms if key_term_fits_any else set())

    @property
    def asks_for_failure(self) -> bool:
        """Whether it is like "did the tests fail?", to which both "done" and "failed" could be taken either way."""
        return not (self.asks_value or self.negated) and bool(_FOR_FAILURE.search(self.text))

    @property
    def asks_for_a_check(self) -> bool:
        return bool(self.kinds - {"build"}) or self.asks_if_valid or bool(_FOR_A_CHECK.search(self.text))

    @property
    def asks_if_valid(self) -> bool:
        """Whether it asks that a thing be valid, intact or the like, which any check of that thing can show."""
        said = self.key_terms | terms_of(self.text.rpartition(" ")[2])
        return bool(said & _VALID) or bool(re.search(r"\b(?:matching|the same|clean|OK|ok)\b", self.text))

    @property
    def asks_if_reachable(self) -> bool:
        return bool(self.key_terms & _REACHABLE)

    @property
    def asks_about_an_event(self) -> bool:
        """Whether it asks what happened, and not how things stand now."""
        if self.state:
            return bool(_IN_THE_PAST.search(self.text)) and self.state.endswith(("ed", "en", "nt", "lt", "up", "run"))
        if self.verbs or self.asks_value:
            return bool(self.verbs and _IN_THE_PAST.search(self.text))
        return not self.asks_if_valid and bool(_HOW_IT_WENT.search(self.text))

    @property
    def asks_about_all(self) -> bool:
        """Whether one bad line anywhere would change the answer, so that all of the output must be seen."""
        if self.amounts:
            return not any(amount.value for amount in self.amounts)
        return self.negated or bool(re.search(r"(?i)\b(?:all|every|each|both)\b|^(?:are|were)\b", self.text))

    @property
    def asks_value(self) -> bool:
        return bool(self.amounts or self.literal)

    @property
    def asks_about_whole_job(self) -> bool:
        """Whether it asks how a run as a whole came out."""
        plain = self.kinds <= {"build"} and not self.asks_value and not self.state
        return plain and (not self.terms or (bool(_JOB.search(self.text)) and self.verbs <= {"build"}))


def clauses(asked: str) -> list[str]:
    """The parts of a question such as "do the tests and the linter pass". "Build and test" is one part."""
    if both := re.fullmatch(r"(.* )(\w+ed|built|sent|up) and (\w+ed|built|sent|\w+ing|healthy)\b(.*)", asked):
        return [both[1] + both[2] + both[4], both[1] + both[3] + both[4]]
    for conjunction in re.finditer(r",? and (?:that |whether )?", asked):
        left, right = asked[: conjunction.start()], asked[conjunction.end() :]
        ours, theirs = kinds_asked(left) - {"build"}, kinds_asked(right) - {"build"}
        if (ours and theirs and not ours & theirs) or (_PLAIN_VERB.search(left) and _has_own_subject(right)):
            return [left, *clauses(right)]
    return [asked]


def parse_question(asked: str) -> Question:
    """Drops the words that change nothing ("please check whether", "successfully"), and takes the rest apart."""
    text = _WHEN.sub("", _REQUEST.sub("", " ".join(asked.split()))).rstrip("?.! ")
    text = joined(_in_digits(_NO_ERRORS.sub("", _ADVERBS.sub("", text))))
    text = re.sub(r"\b(?:finds?|found) no (?:errors|problems|issues)\b", "pass", text)
    text = re.sub(r"(?<=is )empty\b|(?<=are )empty\b|(?<!not )(?<= )empty$", "0", text)
    literal, amounts = values_asked(text)
    subject = text.replace(literal.written, " ") if literal else text
    for amount in amounts:
        subject = re.sub(rf"(?<![\w.-]){re.escape(amount.written)}(?!\w)", " ", subject)
    kinds = kinds_asked(text)
    of_each = len(amounts) == 1 and f"all {amounts[0].written} " in text and re.search(r"(?i)\b(?:are|were)\b", text)
    state = _state(text) if of_each or not (literal or amounts) else None
    denied = re.search(rf"(?i){NOT}|\b(?:no|none|neither|nor)\b(?!-|\.? ?\d)", text) or ASKS_FOR_REFUSAL.search(text)
    negated = bool(denied) and not (literal or amounts)
    terms = terms_of(subject) - (terms_of("test build") if kinds else frozenset())
    verbs = frozenset() if state else _verbs(text)
    return Question(text, subject, terms, kinds, amounts, literal, state, verbs, _noun_phrase(subject, state), negated)


def _in_digits(text: str) -> str:
    """The text with "five" as "5", except between quotation marks."""
    for found in reversed(list(re.finditer(rf"\b(?=[a-z]+ (?:a )?(?:dozen|hundred|thousand)){NUMBER}", text))):
        if not _is_quoted(text, found.start()):
            text = f"{text[: found.start()]}{int(value_of(found[0]))}{text[found.end() :]}"
    for quantity in reversed(find_quantities(text)):
        start, end = quantity.span
        if text[start:end].isalpha() and quantity.unit != "place" and not _is_quoted(text, start):
            text = f"{text[:start]}{quantity.value:f}{text[end:]}"
    return text


def _is_quoted(text: str, place: int) -> bool:
    return len(re.findall(r'["“”`]', text[:place])) % 2 == 1


def _has_own_subject(clause: str) -> bool:
    """Whether a clause after "and" is a question of its own. "And is valid" goes on about the same thing."""
    verb = _PLAIN_VERB.search(clause)
    return verb is not None and bool(terms_of(clause[: verb.start()]) or (len(terms_of(clause)) > 1 and "?" in clause))


def _noun_phrase(text: str, state: str | None) -> tuple[str, ...]:
    """The first noun phrase. In "the board passes the design rule check" it is the one after the verb."""
    passed = re.search(_TAKES_AN_OBJECT, text)
    if passed and not re.match(r"[\d ]|now|again|clean", text[passed.end() :]):
        text = text[passed.end() :]
    words = dropwhile(lambda word: word in FUNCTION_WORDS, re.sub(r"['’]s\b", "", text.lower()).split())
    phrase = takewhile(lambda word: word not in FUNCTION_WORDS | RESULT_WORDS and word != state, words)
    left_out = GENERIC_WORDS | ({"test", "tests"} if "tests" in kinds_asked(text) else set())
    # A name such as nightly-0402 has no stem.
    return tuple(stem(word) if word.isalpha() else word for word in phrase if word not in left_out)


def _verbs(text: str) -> frozenset[str]:
    """The stem of the main verb, if any: the word after the subject's noun and before a function word or a number."""
    words = text.lower().split()
    if passive := re.search(rf"(?i)^(?:was|were) .* (?<!the )([a-z]{{3,}}ed|sent|written){_REST}", text):
        return terms_of(passive[1])
    if _PLAIN_VERB.search(re.sub(r"(?i)^ha(?:s|ve) ", "", text)) or RESULT_WORDS.intersection(words):
        return frozenset()
    found = [
        (word, after)
        for before, word, after in zip(words, words[1:], [*words[2:], ""], strict=False)
        if word.isalpha()
        and word not in FUNCTION_WORDS
        and (before not in FUNCTION_WORDS or before in ("can", "still", "now", "it", "we", "get"))
        and (not after or after in FUNCTION_WORDS or after[0].isdigit() or after.endswith("ly"))
    ]
    # "Of", "for", "on" and "in" follow a noun as often as a verb.
    chosen = [word for word, after in found if after not in ("of", "for", "on", "in")]
    inflected = [word for word, _ in found if word.endswith(("s", "ed")) and words[0] not in ("did", "does", "do")]
    chosen = inflected or chosen or [word for word, _ in found][-1:]
    return frozenset(stem(word) for word in chosen[:1] if word not in FILLER)


def _state(text: str) -> str | None:
    found = next(filter(None, (pattern.search(text) for pattern in _STATES)), None)
    word = found[1].lower() if found else None
    is_a_colour = word == "green" and not (kinds_asked(text) or _JOB.search(text))
    return None if word in RESULT_WORDS | {"working", "broken", "run"} and not is_a_colour else word
