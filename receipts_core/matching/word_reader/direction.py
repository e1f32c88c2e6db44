"""Stage 6, offline: find the promise's object in the text, and compare the two signs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from receipts_core.matching import tuning
from receipts_core.matching.word_reader.goals import Goal, Term
from receipts_core.matching.word_reader.legislation import Legislation, Sentence
from receipts_core.matching.word_reader.matching import coverage
from receipts_core.matching.word_reader.reach import Reach, foreign, is_rule, reach_of
from receipts_core.matching.word_reader.signs import RELATING, Word, phrase_after
from receipts_core.matching.word_reader.tokens import RESTRICTION, Token

_LISTING = re.compile(r"\b(?:Endangered|Threatened) (?:Species )?Status\b")


@dataclass(frozen=True)
class Action:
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


def actions(goal: Goal, text: Legislation) -> list[Action]:
    """What the best way of reading the promise against this text finds, the most telling first."""
    found = [list(reading) for reading in _readings(goal, text)]
    for reaches in (("direct", "whole_rule"), ("near",), ("enquiry",), ("distant",)):
        for reading in found:
            firmest = [action for action in reading if action.reach in reaches]
            # A report called for in a detail does not make the whole text a study.
            if firmest and (reaches != ("enquiry",) or firmest[0].sentence.headline or not _in_headline(reading)):
                return firmest
    return []


def _in_headline(found: Sequence[Action]) -> bool:
    return any(action.sentence.headline for action in found)


def _readings(goal: Goal, text: Legislation) -> Iterator[Iterator[Action]]:
    """The object itself is looked for first, and then whatever else in the promise must go the same way."""
    head = goal.object[-1]
    for term in filter(is_rule, reversed(goal.object)):
        yield _whole_rule(goal, term, text)
    yield _listed(goal, text)
    for term in (head, *_stand_ins(goal)):
        if term.head.sure:
            yield _acted_on(goal, term, text)
    for term in goal.terms:
        if term.head.token.role == "reverser":
            yield _whole_rule(goal, term, text) if is_rule(term) else _acted_on(goal, term, text)


def _stand_ins(goal: Goal) -> list[Term]:
    """To cut "grants for rail" is to cut rail. To cut "taxes on rail" is not."""
    *modifiers, head = goal.object
    modifiers = [term for term in reversed(modifiers) if term.head.sure]
    if is_rule(head) or head.head.token.has("nouns.burdens", "nouns.enquiries"):
        # A helmet requirement, though, is more helmets.
        return modifiers if head.head.token.word.startswith(("mandate", "requirement")) else []
    if not (
        head.head.token.has("nouns.means", "nouns.benefits") or head.head.token.proper or head.head.token.text.isdigit()
    ):
        # Nor are "the dismissals of crews" more for crews.
        return modifiers
    later = [term for term in goal.terms[goal.terms.index(head) + 1 :] if term.head.token.role == "content"]
    same_act = [term for term in later if term.head.verb is head.head.verb and not (term.head.aside or term.head.owner)]
    return modifiers + [term for term in reversed(same_act) if term.head.link in ("for", "of", "from", "")]


def _whole_rule(goal: Goal, rule: Term, text: Legislation) -> Iterator[Action]:
    """The promise is about a rule as such, and the text undoes a rule that the promise's other words identify."""
    if goal.attributed and not text.summarised:
        # Successive presidents make opposite rules under one title, and only a summary dates them.
        return
    token = rule.head.token
    restriction = RESTRICTION in token.keys and not token.has("nouns.instruments")
    for sentence in text.sentences:
        if sentence.standing != "subject" or not rule.head.sure:
            continue
        mentioned = [
            word
            for word in sentence.words
            if word.token.role == "content" and not word.token.keys.isdisjoint(goal.keys)
        ]
        mentioned = [word for word in mentioned if not word.token.has("nouns.harms")]
        # The rule may itself be a withdrawal or a waiver of what the promise speaks of.
        if mentioned and mentioned[0].sign > 0:
            clear = restriction or any(word.token.word == "rule" for word in sentence.words)
            withdrawn = [word.token for word in sentence.words if word.phrase == mentioned[0].phrase]
            another = any(token.concept and token.proper for token in foreign(goal, withdrawn))
            yield Action(sentence, rule, 1, "whole_rule" if clear and not another else "distant")
        elif not restriction or _restricts(text):
            yield Action(sentence, rule, -1, "whole_rule")
        return


def _listed(goal: Goal, text: Legislation) -> Iterator[Action]:
    """To list a species as endangered is to protect it, though the rule never uses the word."""
    term = goal.object[-1]
    head = term.head
    protects = head.token.word.startswith("protection") or (head.verb and head.verb.has("verbs.shielding"))
    if not (protects and head.sure and head.link != "shielded"):
        return
    for sentence in text.sentences:
        if sentence.standing == "subject" and _LISTING.search(sentence.operative):
            statuses = (word for word in sentence.words if word.token.word == "status")
            yield from (Action(sentence, term, status.sign, "direct") for status in statuses)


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


def _acted_on(goal: Goal, term: Term, text: Legislation) -> Iterator[Action]:
    for sentence in text.sentences:
        if _gives_direction(sentence, term.head.token) and _is_on_the_point(goal, sentence, text):
            words = sentence.words
            places = [n for n in range(len(words)) if _is_term(goal, term, words, n)]
            found = []
            for n in sorted(places, key=lambda n: -_object_words(goal, words, words[n])):
                reach, narrower = reach_of(goal, term, words, n, text), _is_narrowed(goal, sentence, words[n])
                found.append(Action(sentence, term, words[n].sign, reach, narrower))
            yield from [action for action in found if action.reach == "direct"][:1] or found[:1]


def _object_words(goal: Goal, words: Sequence[Word], word: Word) -> int:
    """How much of the promise's object is in this word's phrase. Of two places, the fuller is the one meant."""
    keys = {key for other in words if other.phrase == word.phrase for key in other.token.keys}
    return sum(not term.keys.isdisjoint(keys) for term in goal.object)


def _gives_direction(sentence: Sentence, thing: Token) -> bool:
    """A rule's title gives its topic and not its direction: a rule titled "Ferry Fees" may cap them or raise them.

    The exception is where what the promise names is that very legal act.
    """
    if sentence.standing != "subject":
        return sentence.standing != "background"
    is_the_statute = thing.has("nouns.statutes") and " rule " not in sentence.quote
    return is_the_statute or thing.has("nouns.legal_acts") or thing.role == "reverser"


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
        or foreign(goal, phrase[-1:])
        or not (word.verb and word.verb.has("verbs.reversing", "verbs.permitting"))
    ):
        return False
    if not term.keys.isdisjoint(word.token.keys):
        return True
    # "A fee on methane" is a methane fee.
    clause = [
        other.token
        for other in words
        if other.verb is word.verb and other.phrase >= word.phrase and other.link not in RELATING
    ]
    has_parts = all(any(not part.token.own_keys.isdisjoint(token.keys) for token in clause) for part in term.words)
    return has_parts and not term.head.token.own_keys.isdisjoint(word.token.keys)


def _is_narrowed(goal: Goal, sentence: Sentence, found: Word) -> bool:
    """The text keeps to some case of the object ("certain grants", "for the town hall") where the promise has none."""
    if len(goal.things) > 1:
        return False
    if re.search(rf"\bcertain {re.escape(found.token.text)}", sentence.operative):
        return True
    phrase = phrase_after(found, sentence.words)
    if not phrase or phrase[0].verb is not found.verb:
        return False
    restricts = phrase[0].link in ("for", "on", "from", "of") or (phrase[0].link == "to" and phrase[0].token.proper)
    return restricts and len(foreign(goal, [word.token for word in phrase])) == len(phrase)
