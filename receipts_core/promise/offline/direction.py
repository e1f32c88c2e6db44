"""Stage 6, offline: find the promise's object in the text, and compare the two signs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from receipts_core.promise import tuning
from receipts_core.promise.offline.goals import Goal, Term
from receipts_core.promise.offline.legislation import Legislation, Sentence
from receipts_core.promise.offline.matching import coverage
from receipts_core.promise.offline.signs import Word
from receipts_core.promise.offline.tokens import RESTRICTION, Token

Reach = Literal["direct", "whole_rule", "near", "distant", "enquiry"]
"""An operator acts on the object; undoes the very rule; acts on something of the object's; on something else;
or only has the object studied."""

_PASSES_ON = ("for", "from", "to", "of", "under", "")
"""What is done to "grants for A" is in some measure done to A. Not so with "in", "on" or "by"."""


@dataclass(frozen=True)
class Finding:
    """One place where the text does something to the promise's object."""

    sentence: Sentence
    term: Term
    sign: int
    reach: Reach
    narrower: bool = False
    """The text is about one case of what the promise is about."""

    @property
    def advances(self) -> bool:
        return self.sign == self.term.head.sign


def findings(goal: Goal, text: Legislation) -> list[Finding]:
    """What the best way of reading the promise against this text finds, the most telling first."""
    found = [list(reading) for reading in _readings(goal, text)]
    for reaches in (("direct", "whole_rule"), ("near",), ("enquiry",), ("distant",)):
        for reading in found:
            if firmest := [finding for finding in reading if finding.reach in reaches]:
                return firmest
    return []


def _readings(goal: Goal, text: Legislation) -> Iterator[Iterator[Finding]]:
    """The object itself is looked for first, and then whatever else in the promise must go the same way."""
    head = goal.object[-1]
    for term in filter(_is_rule, reversed(goal.object)):
        yield _whole_rule(goal, term, text)
    for term in (head, *_stand_ins(goal)):
        if term.head.sure:
            yield _acted_on(goal, term, text)
    for term in goal.terms:
        if term.head.token.role == "reverser":
            yield _whole_rule(goal, term, text) if _is_rule(term) else _acted_on(goal, term, text)


def _is_rule(term: Term) -> bool:
    return RESTRICTION in term.head.token.keys or term.head.token.has("nouns.instruments")


def _stand_ins(goal: Goal) -> list[Term]:
    """To cut "grants for rail" is to cut rail. To cut "taxes on rail" is not."""
    *modifiers, head = goal.object
    modifiers = [term for term in reversed(modifiers) if term.head.sure]
    if _is_rule(head) or head.head.token.has("nouns.burdens", "nouns.enquiries"):
        # A helmet requirement, though, is more helmets.
        return modifiers if head.head.token.word.startswith(("mandate", "requirement")) else []
    later = [term for term in goal.terms[goal.terms.index(head) + 1 :] if term.head.token.role == "content"]
    same_act = [term for term in later if term.head.verb is head.head.verb and not (term.head.aside or term.head.owner)]
    return modifiers + [term for term in reversed(same_act) if term.head.link in ("for", "of", "from", "")]


def _whole_rule(goal: Goal, rule: Term, text: Legislation) -> Iterator[Finding]:
    """The promise is about a rule as such, and the text undoes a rule that the promise's other words identify."""
    token = rule.head.token
    restriction = RESTRICTION in token.keys and not token.has("nouns.instruments")
    for sentence in text.sentences:
        if sentence.standing != "subject" or not rule.head.sure:
            continue
        mentioned = [word for word in sentence.words if not word.token.keys.isdisjoint(goal.keys)]
        # The rule may itself be a withdrawal or a waiver of what the promise speaks of.
        if mentioned and mentioned[0].sign > 0 and not mentioned[0].token.has("nouns.harms"):
            clear = restriction or any(word.token.word == "rule" for word in sentence.words)
            yield Finding(sentence, rule, 1, "whole_rule" if clear else "distant")
        elif not restriction or _restricts(text):
            yield Finding(sentence, rule, -1, "whole_rule")
        return


def _restricts(text: Legislation) -> bool:
    """The rule that is undone set limits or duties, and did not ease them."""
    words = [
        word for sentence in text.sentences if sentence.standing in ("undone", "subject") for word in sentence.words
    ]
    for word in words:
        if word.verb and word.verb.has("verbs.easing") and word.sign > 0:
            return False
        if RESTRICTION in word.token.keys:
            return word.sign < 0
        if word.verb and word.verb.has("verbs.commanding", "verbs.reversing") and not word.token.proper:
            return True
    return False


def _acted_on(goal: Goal, term: Term, text: Legislation) -> Iterator[Finding]:
    # A rule's title gives its topic and not its direction, unless what the promise names is that legal act.
    is_legal_act = term.head.token.has("nouns.legal_acts") or term.head.token.role == "reverser"
    standings = ("enacts", "undone", "subject") if is_legal_act else ("enacts", "undone")
    for sentence in text.sentences:
        if sentence.standing in standings and _is_on_the_point(goal, sentence, text):
            places = (n for n in range(len(sentence.words)) if _is_term(goal, term, sentence.words, n))
            if (n := next(places, None)) is not None:
                word = sentence.words[n]
                reach = _reach(goal, sentence.words, n, text)
                yield Finding(sentence, term, word.sign, reach, _is_narrowed(goal, sentence.words, word))


def _is_on_the_point(goal: Goal, sentence: Sentence, text: Legislation) -> bool:
    """A disapproval has one subject. In any other text, a sentence may use the same word of something else."""
    return text.disapproves or coverage(goal, [*text.headlines, sentence]) >= tuning.SENTENCE_COVERAGE


def _is_term(goal: Goal, term: Term, words: Sequence[Word], n: int) -> bool:
    word = words[n]
    phrase = [other.token for other in words if other.phrase == word.phrase]
    if not word.sure or (word.token.role == "reverser") != (term.head.token.role == "reverser"):
        return False
    # Whoever is ordered to act is not what is acted on, though "stop A from taking part" does mean less of A.
    if word.agent and (
        word.token.proper
        or _foreign(goal, phrase[-1:])
        or not (word.verb and word.verb.has("verbs.reversing", "verbs.permitting"))
    ):
        return False
    if not term.keys.isdisjoint(word.token.keys):
        return True
    has_parts = all(any(not part.token.own_keys.isdisjoint(token.keys) for token in phrase) for part in term.words)
    return has_parts and not term.head.token.own_keys.isdisjoint(word.token.keys)


def _reach(goal: Goal, words: Sequence[Word], n: int, text: Legislation) -> Reach:
    word = words[n]
    if not goal.is_enquiry and any(token.has("nouns.enquiries") for token in word.since_clause):
        return "enquiry"
    phrase = [other for other in words if other.phrase == word.phrase]
    # In "Medicaid fraud" the fraud is acted on, and in "Social Security" nothing is done to security.
    heads = [other.token for other in phrase[phrase.index(word) + 1 :] if not other.aside]
    name = [
        other.token
        for other in phrase
        if word.token.proper and word.token.concept and other.token.concept is word.token.concept
    ]
    if any(
        not token.has("words.transparent", "nouns.means") or token.has("nouns.burdens")
        for token in _foreign(goal, heads + name)
    ):
        return "distant"
    between = [token for token in _foreign(goal, word.since_operator) if not (text.disapproves and text.titled(token))]
    if not between:
        return "direct"
    hostile = any(token.has("nouns.burdens", "nouns.restricting") for token in between)
    definite = len(goal.terms) > 1 or len(goal.object[-1].words) > 1
    near = definite and word.link in _PASSES_ON and len(between) <= tuning.NEAR_WORDS and not word.aside
    return "near" if near and not hostile else "distant"


def _foreign(goal: Goal, tokens: Sequence[Token]) -> list[Token]:
    """The words that the promise does not have."""
    return [token for token in tokens if token.role == "content" and token.keys.isdisjoint(goal.keys)]


def _is_narrowed(goal: Goal, words: Sequence[Word], found: Word) -> bool:
    """The object is followed by a restriction to some case ("for the town hall") where the promise has none."""
    following = [word for word in words if word.phrase > found.phrase and not word.aside]
    phrase = [word for word in following if word.phrase == following[0].phrase]
    restricts = bool(phrase) and phrase[0].link in ("for", "on", "from", "of") and phrase[0].verb is found.verb
    return restricts and len(goal.terms) == 1 and len(_foreign(goal, [word.token for word in phrase])) == len(phrase)
