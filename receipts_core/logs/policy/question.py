"""What a question asks: of what, and by which test or value."""

import re
from dataclasses import dataclass
from itertools import dropwhile, takewhile

from receipts_core.logs.policy.asked_values import Amount, Wanted, values_asked
from receipts_core.logs.policy.terms import is_empty, kinds_asked, stem, terms_of

_LEAD = re.compile(
    r"^\W*(?:please )?(?:(?:can|could) you )?(?:(?:report|check|confirm|verify|say|tell me|see|show|make sure|ensure"
    r"|determine|find out|state)(?: (?:whether|that|if))? )?",
    re.I,
)
_WHEN = re.compile(r",? (?:after|following|since|once|now that) (?:the|my|our|this|that|your|we|I|\w+ing)\b.*", re.I)
_SMALL_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_SPELLED = re.compile(rf"\b(all|than|least|most|exactly|has|have|under|over) ({'|'.join(_SMALL_NUMBERS)})\b")
_PLACE = r"(?: (?:on|in|for|at|as|from|across|by|to|again|now|yet)\b.*)?$"
_STATE = re.compile(
    rf"\b(?:is|are|was|were|be|reports?|shows?|returns?|uses|points to|resolves to)(?: (?:now|still|all|set to|in|as"
    rf"|owned by|marked|state|status))* (?!(?:the|an?)\b)(\S+){_PLACE}",
    re.I,
)
_STATE_LAST = re.compile(rf"^(?:is|are|was|were) (?:the |all )?\S.*? (\S+?){_PLACE}", re.I)
_BARRED = re.compile(
    r"\b(?:block(?:s|ed)|reject(?:s|ed)?|refuse[sd]?|den(?:y|ies|ied)|unreachable|cannot|can['’]t|can no longer"
    r"|(?:not|no longer) (?:\w+ly )?(?:reachable|accessible|allowed))\b",
    re.I,
)
_NEGATED = re.compile(rf"\b(?:not|never|no longer)\b|n['’]t\b|{_BARRED.pattern}", re.I)
_PLAIN_VERB = re.compile(r"\b(?:is|are|was|were|has|have|holds?|contains?|pass(?:es|ed)?|succe\w+|works?)\b", re.I)
_SUCCEEDS = re.compile(r"pass|succe|ok|work|done|finish|complet|clean|fine|good|valid$|fail|broken", re.I)
_FOR_FAILURE = re.compile(
    r"^(?:are|is|were|was) there any\b|\b(?:fails?|crash(?:es)?)(?:$| (?:on|in|with\w*|for|before)\b)"
    r"|\b(?:fail(?:ed|ing)|broken)$",
    re.I,
)
_FOR_A_CHECK = re.compile(r"\b(?:check|verif\w+|valid\w*|match\w*|health\w*|probe)\b", re.I)
_JOB = re.compile(r"\b(?:ci|job|pipeline|workflow|build|builds|run|it|everything|checks)\b", re.I)


@dataclass(frozen=True)
class Question:
    text: str
    terms: frozenset[str]
    """The words that say what it is about."""
    kinds: frozenset[str]
    """The kinds of check that it names: tests, build, lint..."""
    amounts: tuple[Amount, ...]
    wanted: Wanted | None
    state: str | None
    """In "is the unit active", active."""
    verbs: frozenset[str]
    """In "does the solver converge", converge. Empty where the verb is as plain as "is" or "passes"."""
    negated: bool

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
        return bool(self.kinds - {"build"}) or bool(_FOR_A_CHECK.search(self.text))

    @property
    def subject(self) -> frozenset[str]:
        """In "the restore drill of the backup succeeds" it is the drill that must succeed, and not the backup."""
        words = dropwhile(is_empty, self.text.lower().split())
        return terms_of(" ".join(takewhile(lambda word: not is_empty(word), words)))

    @property
    def asks_value(self) -> bool:
        return bool(self.amounts or self.wanted)

    @property
    def about_job(self) -> bool:
        """Whether it asks how a run as a whole came out."""
        plain = self.kinds <= {"build"} and not self.asks_value and not self.state
        return plain and (not self.terms or (bool(_JOB.search(self.text)) and self.verbs <= {"build", "compil"}))


def clauses(asked: str) -> list[str]:
    """Two questions in one, as in "do the tests and the linter pass". Tests that pass were built, so that is one."""
    for joint in re.finditer(r",? and (?:that |whether )?", asked):
        left, right = asked[: joint.start()], asked[joint.end() :]
        ours, theirs = kinds_asked(left) - {"build"}, kinds_asked(right) - {"build"}
        if (ours and theirs and not ours & theirs) or (_PLAIN_VERB.search(left) and _has_own_subject(right)):
            return [left, *clauses(right)]
    return [asked]


def parse_question(asked: str) -> Question:
    text = _WHEN.sub("", _LEAD.sub("", " ".join(asked.split()))).rstrip("?.! ")
    text = _SPELLED.sub(lambda found: f"{found[1]} {_SMALL_NUMBERS.index(found[2]) + 1}", text)
    text = re.sub(r"(?<=is )empty\b|(?<=are )empty\b|(?<!not )(?<= )empty$", "0", text)
    wanted, amounts = values_asked(text)
    about = text.replace(wanted.text, " ") if wanted else text
    for amount in amounts:
        about = re.sub(rf"(?<![\w.-]){re.escape(amount.written)}(?!\w)", " ", about)
    state = None if wanted or amounts else _state(text)
    kinds = kinds_asked(text)
    if state == "green" and (kinds or _JOB.search(text)):
        state = None
    negated = not (wanted or amounts) and bool(_NEGATED.search(text))
    return Question(text, terms_of(about) - {"test", "build"}, kinds, amounts, wanted, state, _verbs(text), negated)


def _has_own_subject(clause: str) -> bool:
    """Unlike "and is valid" or "and it works", which go on about the same thing."""
    verb = _PLAIN_VERB.search(clause)
    return verb is not None and bool(terms_of(clause[: verb.start()]) or (len(terms_of(clause)) > 1 and "?" in clause))


def _verbs(text: str) -> frozenset[str]:
    """A verb comes after its subject's noun, and before a small word, a number or nothing."""
    if _PLAIN_VERB.search(text):
        return frozenset()
    words = text.lower().split()
    found = [
        word
        for before, word, after in zip(words, words[1:], [*words[2:], ""], strict=False)
        if word.isalpha()
        and not is_empty(word)
        and (not is_empty(before) or before in ("can", "still", "now"))
        and not before.isdigit()
        and (not after or is_empty(after) or after[0].isdigit() or after.endswith("ly"))
    ]
    return frozenset(map(stem, [word for word in found if word.endswith(("s", "ed"))] or found))


def _state(text: str) -> str | None:
    found = (
        re.search(r"\b(?:set to|owned by|points? to) (?!the )(\S+)", text)
        or re.search(r"\b(?:is|are) (?:now |still )?([a-z]+ing) [a-z]+s\b", text)
        or _STATE_LAST.match(text)
        or _STATE.search(text)
    )
    return found[1].lower() if found and not _SUCCEEDS.match(found[1]) else None
