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

Kind = Literal["direct", "whole_rule", "distant", "enquiry"]
"""The object is what an operator acts on; is the very rule that is undone; is further off; or is only studied."""


@dataclass(frozen=True)
class Finding:
    """One place where the text does something to the promise's object."""

    sentence: Sentence
    term: Term
    text_sign: int
    goal_sign: int
    kind: Kind
    narrower: bool = False
    """The text is about one case of what the promise is about."""

    @property
    def advances(self) -> bool:
        return self.text_sign == self.goal_sign


def findings(goal: Goal, text: Legislation) -> list[Finding]:
    """The most telling first. Of the ways to read the promise, the first that finds its object is used."""
    head = goal.object[-1]
    limits = [term for term in goal.terms if term.head.token.role == "reverser"]
    attempts = (
        lambda: _whole_rule(goal, head, text) if _is_rule(head) else [],
        lambda: _acted_on(goal, head, text) if head.head.sure else [],
        lambda: [found for term in _stand_ins(goal) for found in _acted_on(goal, term, text)],
        lambda: _whole_rule(goal, limits[0], text) if limits else [],
    )
    weak: list[Finding] = []
    for attempt in attempts:
        found = attempt()
        if firm := [finding for finding in found if finding.kind in ("direct", "whole_rule")]:
            return firm
        weak += found
    return weak


def _is_rule(term: Term) -> bool:
    token = term.head.token
    return token.has("nouns.instruments", "nouns.restricting") or token.word in ("act", "code", "law", "laws")


def _stand_ins(goal: Goal) -> list[Term]:
    """Other words of the object that go the same way as its head, as "student" does not but "loan" does."""
    *modifiers, head = goal.object
    generic = head.head.token.has("nouns.ends", "nouns.means") or not head.concept
    return [
        term for term in reversed(modifiers) if generic and term.head.sure and (term.concept or len(modifiers) == 1)
    ]


def _whole_rule(goal: Goal, rule: Term, text: Legislation) -> list[Finding]:
    """The promise is about a rule as such, and the text undoes a rule that the promise's other words identify."""
    if not text.disapproves or not rule.head.sure:
        return []
    restriction = RESTRICTION in rule.head.token.keys and rule.head.token.word not in ("regulation", "rules")
    for sentence in (sentence for sentence in text.sentences if sentence.standing == "subject"):
        mentioned = [word for word in sentence.words if not word.token.keys.isdisjoint(goal.keys)]
        # The rule may itself be a withdrawal or a waiver of what the promise speaks of.
        withdraws = bool(mentioned) and mentioned[0].sign > 0 and not mentioned[0].token.has("nouns.harms")
        if withdraws:
            layered = restriction or any(word.token.word == "rule" for word in sentence.words)
            return [Finding(sentence, rule, 1, rule.head.sign, "whole_rule" if layered else "distant")]
        if not restriction or _restricts(text):
            return [Finding(sentence, rule, -1, rule.head.sign, "whole_rule")]
    return []


def _restricts(text: Legislation) -> bool:
    """The rule that is undone set limits or duties, and did not ease them."""
    for sentence in text.sentences:
        if sentence.standing in ("undone", "subject"):
            for word in sentence.words:
                if RESTRICTION in word.token.keys and (word.sure or sentence.standing == "subject"):
                    return word.sign < 0
                if word.verb and word.verb.has("verbs.commanding", "verbs.reversing") and sentence.standing == "undone":
                    return not word.verb.word.startswith(
                        (
                            "rescind",
                            "remov",
                            "nullif",
                            "waiv",
                            "revers",
                            "repeal",
                            "withdr",
                            "suspend",
                            "delay",
                            "eliminat",
                        )
                    )
    return False


def _acted_on(goal: Goal, term: Term, text: Legislation) -> list[Finding]:
    found = []
    headlines = [sentence for sentence in text.sentences if sentence.headline]
    for sentence in text.sentences:
        if sentence.standing not in ("enacts", "undone"):
            continue
        if coverage(goal, [*headlines, sentence], text.disapproves) < tuning.SENTENCE_COVERAGE:
            continue
        if finding := next(_in_sentence(goal, term, sentence, text), None):
            found.append(finding)
    return found


def _in_sentence(goal: Goal, term: Term, sentence: Sentence, text: Legislation) -> Iterator[Finding]:
    words = sentence.words
    for n, word in enumerate(words):
        if not _is_term(term, words, n) or not word.sure or (word.agent and _only_an_agent(word, term)):
            continue
        if _foreign(goal, word.since_clause, only="nouns.enquiries"):
            kind: Kind = "enquiry"
        else:
            rest = [
                w.token for w in words[n + 1 :] if w.phrase == word.phrase and not w.aside and not _same_name(w, word)
            ]
            between = [t for t in _foreign(goal, word.since_operator) if not (text.disapproves and _in_title(t, text))]
            kind = "distant" if _foreign(goal, rest) or between or _inside_other_name(goal, term, word) else "direct"
        yield Finding(sentence, term, word.sign, term.head.sign, kind, _is_narrowed(goal, words, word))


def _is_term(term: Term, words: Sequence[Word], n: int) -> bool:
    if not term.keys.isdisjoint(words[n].token.keys):
        return True
    phrase = [word.token for word in words if word.phrase == words[n].phrase]
    has_parts = all(any(not part.token.own_keys.isdisjoint(token.keys) for token in phrase) for part in term.words)
    return has_parts and not term.head.token.own_keys.isdisjoint(words[n].token.keys)


def _same_name(one: Word, other: Word) -> bool:
    return one.token.concept is not None and one.token.concept is other.token.concept


def _inside_other_name(goal: Goal, term: Term, word: Word) -> bool:
    """ "Security" in "Social Security" is not security."""
    concept = word.token.concept
    return bool(concept) and word.token.proper and concept not in goal.keys and not term.head.token.proper


def _only_an_agent(word: Word, term: Term) -> bool:
    return word.token.proper or not (word.verb and word.verb.has("verbs.reversing", "verbs.permitting"))


def _foreign(goal: Goal, tokens: Sequence[Token], only: str | None = None) -> list[Token]:
    """The words that the promise does not have."""
    keys = goal.keys
    return [t for t in tokens if t.keys.isdisjoint(keys) and t.role == "content" and (only is None or t.has(only))]


def _in_title(token: Token, text: Legislation) -> bool:
    return any(not token.keys.isdisjoint(title.keys) for title in text.titles)


def _is_narrowed(goal: Goal, words: Sequence[Word], found: Word) -> bool:
    """The object is followed by a restriction to some case ("for the town hall") where the promise has none."""
    if len(goal.terms) > len(goal.object):
        return False
    following = [word for word in words if word.phrase > found.phrase and not word.aside]
    phrase = [word for word in following if word.phrase == following[0].phrase]
    restricts = bool(phrase) and phrase[0].link in ("for", "to", "on", "from", "of") and phrase[0].verb is found.verb
    return restricts and len(goal.terms) == 1 and len(_foreign(goal, [word.token for word in phrase])) == len(phrase)
