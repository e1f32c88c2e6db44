"""What a question asks: of what, and by which test or value."""

import re
from dataclasses import dataclass
from itertools import dropwhile, takewhile

from receipts_core.english.cues import cues
from receipts_core.english.numbers import find_quantities
from receipts_core.logs.policy.asked_values import Amount, Wanted, values_asked
from receipts_core.logs.policy.terms import (
    CATEGORIES,
    GENERAL,
    SMALL,
    SUCCEEDS,
    THINGS,
    is_filler,
    kinds_asked,
    stem,
    terms_of,
)

_LEAD = re.compile(
    r"^\W*(?:please )?(?:(?:can|could) you )?(?:(?:report|check|confirm|verify|say|tell me|see|show|make sure|ensure"
    r"|determine|find out|state)(?: (?:whether|that|if))? )?",
    re.I,
)
_WHEN = re.compile(r",? (?:after|following|since|once|now that) (?:the|my|our|this|that|your|we|I|\w+ing)\b.*", re.I)
_WELL = re.compile(r" (?:successfully|correctly|properly|fully|as expected|to completion|to the end)\b", re.I)
_NO_ERRORS = re.compile(
    r" (?:without|with no|with zero|with 0)(?: any)? (?:errors?|failures?|problems?|issues)\b", re.I
)
_PLACE = r"(?: (?:on|in|for|at|as|from|across|by|to|into|with|again|now|yet)\b.*)?$"
_STATE = re.compile(
    rf"\b(?:is|are|was|were|be|been|reports?|shows?|returns?|uses|points to|resolves to)(?: (?:now|still|all|set to|in"
    rf"|as|owned by|marked|state|status))* (?!(?:the|an?)\b)(\S+){_PLACE}",
    re.I,
)
_STATE_LAST = re.compile(rf"^(?:is|are|was|were) (?:the |all )?\S.*? (\S+?){_PLACE}", re.I)
_BARRED = re.compile(
    r"\b(?:block(?:s|ed)|reject(?:s|ed)?|refuse[sd]?|den(?:y|ies|ied)|unreachable|cannot|can['’]t|can no longer"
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
_SOUND = terms_of(
    "valid intact match matching conform meet correct consistent verified compliant identical agree balance reconcile"
    " fine good sound compatible"
)
_ALIVE = terms_of("up reach reachable respond connect available online accessible alive healthy")


@dataclass(frozen=True)
class Question:
    text: str
    about: str
    """The text less the value that it asks for."""
    terms: frozenset[str]
    """The stems that say what it is about."""
    kinds: frozenset[str]
    """The kinds of check that it names: tests, build, lint..."""
    amounts: tuple[Amount, ...]
    wanted: Wanted | None
    state: str | None
    """In "is the unit active", active."""
    verbs: frozenset[str]
    """In "does the solver converge", converge. Empty where the verb is as plain as "is" or "passes"."""
    topic: tuple[str, ...]
    """The stems of the phrase that must succeed: "restore drill" in "did the restore drill of the backup succeed"."""
    negated: bool

    @property
    def focus(self) -> frozenset[str]:
        """The word that evidence must name: the state or the verb asked about, or else the topic's last word."""
        if self.state:
            return frozenset({stem(self.state)})
        plain = [word for word in self.topic if word.isalpha()]
        return self.verbs or frozenset([word for word in plain if word not in THINGS][-1:] or plain[-1:] or self.topic)

    @property
    def names(self) -> frozenset[str]:
        """The words that say which one is meant: "payroll" in "did the nightly payroll backup finish"."""
        said_of_any = self.focus if self.state or (self.asks_about_an_event and not self.asks_value) else frozenset()
        return self.terms - CATEGORIES - said_of_any - _SOUND

    @property
    def barred(self) -> bool:
        """Whether it asks that something be refused."""
        return self.negated and bool(_BARRED.search(self.text))

    @property
    def asks_for_failure(self) -> bool:
        """To "did the tests fail?", both "done" and "failed" could be taken either way."""
        return not (self.asks_value or self.negated) and bool(_FOR_FAILURE.search(self.text))

    @property
    def asks_for_a_check(self) -> bool:
        return bool(self.kinds - {"build"}) or self.asks_if_sound or bool(_FOR_A_CHECK.search(self.text))

    @property
    def asks_if_sound(self) -> bool:
        """Whether it asks that a thing be valid, intact or the like, which any check of that thing can show."""
        said = self.focus | terms_of(self.text.rpartition(" ")[2])
        return bool(said & _SOUND) or bool(re.search(r"\b(?:matching|the same|clean|OK|ok)\b", self.text))

    @property
    def asks_if_alive(self) -> bool:
        return bool(self.focus & _ALIVE)

    @property
    def asks_about_an_event(self) -> bool:
        """Whether it asks what happened, and not how things stand now."""
        if self.state:
            return bool(_IN_THE_PAST.search(self.text)) and self.state.endswith(("ed", "en", "nt", "lt", "up", "run"))
        if self.verbs or self.asks_value:
            return bool(self.verbs and _IN_THE_PAST.search(self.text))
        return not self.asks_if_sound and bool(_HOW_IT_WENT.search(self.text))

    @property
    def asks_about_all(self) -> bool:
        """Whether one bad line anywhere would change the answer, so that all of the output must be seen."""
        none = any(amount.value == 0 for amount in self.amounts)
        return none or self.negated or bool(re.search(r"(?i)\b(?:all|every|each|both)\b|^(?:are|were)\b", self.text))

    @property
    def asks_value(self) -> bool:
        return bool(self.amounts or self.wanted)

    @property
    def about_job(self) -> bool:
        """Whether it asks how a run as a whole came out."""
        plain = self.kinds <= {"build"} and not self.asks_value and not self.state
        return plain and (not self.terms or (bool(_JOB.search(self.text)) and self.verbs <= {"build"}))


def clauses(asked: str) -> list[str]:
    """Two questions in one, as in "do the tests and the linter pass". Tests that pass were built, so that is one."""
    if both := re.fullmatch(r"(.* )(\w+ed|built|sent|up) and (\w+ed|built|sent|\w+ing|healthy)\b(.*)", asked):
        return [both[1] + both[2] + both[4], both[1] + both[3] + both[4]]
    for joint in re.finditer(r",? and (?:that |whether )?", asked):
        left, right = asked[: joint.start()], asked[joint.end() :]
        ours, theirs = kinds_asked(left) - {"build"}, kinds_asked(right) - {"build"}
        if (ours and theirs and not ours & theirs) or (_PLAIN_VERB.search(left) and _has_own_subject(right)):
            return [left, *clauses(right)]
    return [asked]


def parse_question(asked: str) -> Question:
    text = _WHEN.sub("", _LEAD.sub("", " ".join(asked.split()))).rstrip("?.! ")
    text = _in_digits(_NO_ERRORS.sub("", _WELL.sub("", text)))
    text = re.sub(r"\b(?:finds?|found) no (?:errors|problems|issues)\b", "pass", text)
    text = re.sub(r"(?<=is )empty\b|(?<=are )empty\b|(?<!not )(?<= )empty$", "0", text)
    text = re.sub(r"\b(back|roll)ed (up|out|back)\b", r"\1\2ed", text).replace("backuped", "backupped")
    wanted, amounts = values_asked(text)
    about = text.replace(wanted.text, " ") if wanted else text
    for amount in amounts:
        about = re.sub(rf"(?<![\w.-]){re.escape(amount.written)}(?!\w)", " ", about)
    kinds = kinds_asked(text)
    of_each = len(amounts) == 1 and f"all {amounts[0].written} " in text and re.search(r"(?i)\b(?:are|were)\b", text)
    state = _state(text) if of_each or not (wanted or amounts) else None
    if state == "green" and (kinds or _JOB.search(text)):
        state = None
    denied = any(cue.kind == "denial" and cue.words.lower().startswith(("n", "is", "do")) for cue in cues(text))
    negated = not (wanted or amounts) and (denied or bool(_BARRED.search(text)))
    terms = terms_of(about) - (terms_of("test build") if kinds else frozenset())
    verbs = frozenset() if state else _verbs(text)
    return Question(text, about, terms, kinds, amounts, wanted, state, verbs, _topic(about, state), negated)


def _in_digits(text: str) -> str:
    for quantity in reversed(find_quantities(text)):
        start, end = quantity.span
        if text[start:end].isalpha() and quantity.unit != "place":
            text = f"{text[:start]}{quantity.value:f}{text[end:]}"
    return text


def _has_own_subject(clause: str) -> bool:
    """Unlike "and is valid" or "and it works", which go on about the same thing."""
    verb = _PLAIN_VERB.search(clause)
    return verb is not None and bool(terms_of(clause[: verb.start()]) or (len(terms_of(clause)) > 1 and "?" in clause))


def _topic(text: str, state: str | None) -> tuple[str, ...]:
    """The first noun phrase. In "the board passes the design rule check" it is the one after the verb."""
    passed = re.search(_TAKES_AN_OBJECT, text)
    if passed and not re.match(r"[\d ]|now|again|clean", text[passed.end() :]):
        text = text[passed.end() :]
    words = dropwhile(lambda word: word in SMALL, re.sub(r"['’]s\b", "", text.lower()).split())
    phrase = takewhile(lambda word: word not in SMALL | SUCCEEDS and word != state, words)
    # A name such as nightly-0402 says which one, and is never the kind of thing.
    names = [word for word in phrase if word not in GENERAL]
    if "tests" in kinds_asked(text):
        names = [word for word in names if word not in ("test", "tests")]
    return tuple(stem(word) if word.isalpha() else word for word in names)


def _verbs(text: str) -> frozenset[str]:
    """A verb comes after its subject's noun, and before a small word, a number or nothing."""
    words = text.lower().split()
    if passive := re.search(rf"(?i)^(?:was|were) .* (?<!the )([a-z]{{3,}}ed|sent|written){_PLACE}", text):
        return terms_of(passive[1])
    if _PLAIN_VERB.search(text.partition(" ")[2] if words[:1] in (["has"], ["have"]) else text) or SUCCEEDS & {*words}:
        return frozenset()
    found = [
        (word, after)
        for before, word, after in zip(words, words[1:], [*words[2:], ""], strict=False)
        if word.isalpha()
        and word not in SMALL
        and (before not in SMALL or before in ("can", "still", "now", "it", "we", "get"))
        and (not after or after in SMALL or after[0].isdigit() or after.endswith("ly"))
    ]
    with_object = [word for word, after in found if after in ("the", "all", "a", "an", "its", "every")]
    inflected = [word for word, _ in found if word.endswith(("s", "ed")) and words[0] not in ("did", "does", "do")]
    before_a_phrase = [word for word, after in found if after not in ("of", "for", "on", "in")]
    chosen = with_object or inflected or before_a_phrase or [word for word, _ in found][-1:]
    return frozenset(stem(word) for word in chosen[:1] if not is_filler(word))


def _state(text: str) -> str | None:
    found = (
        re.search(r"\b(?:set to|owned by|points? to) (?!the )(\S+)", text)
        or re.search(r"\b(?:is|are) (?:now |still )?([a-z]+ing) [a-z]+s\b", text)
        or re.search(rf"\b(?:been|get|be) ([a-z]+ed|built|sent){_PLACE}", text)
        or re.search(rf"(?i)^(?:was|were|is|are) .*? (?<!the )([a-z]{{3,}}ed|built|sent){_PLACE}", text)
        or _STATE_LAST.match(text)
        or _STATE.search(text)
    )
    word = found[1].lower() if found else None
    return None if word in (SUCCEEDS | {"working", "broken", "run"}) - {"green"} else word
