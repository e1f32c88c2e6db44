"""Finds where a text acts on the thing that a promise is about, and whether it goes the same way."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from receipts_core.matching import tuning
from receipts_core.matching.word_reader.coverage import coverage, is_rule, presence
from receipts_core.matching.word_reader.goals import Goal, Term
from receipts_core.matching.word_reader.legislation import Legislation, Sentence
from receipts_core.matching.word_reader.signs import Word
from receipts_core.matching.word_reader.tokens import RESTRICTION, Token

Target = Literal["thing", "part", "study", "other"]
"""What a text acts on: the thing itself, something of its ("grants for rail"), a study of it, or something else."""
_TARGETS: tuple[Target, ...] = ("thing", "part", "study", "other")
# What is done to "grants for A" is in some measure done to A. Not so with "in", "on" or "by".
_PASSES_ON = ("for", "from", "to", "of", "under", "")
_LISTING = re.compile(r"\b(?:Endangered|Threatened) (?:Species )?Status\b")


@dataclass(frozen=True)
class Action:
    """One place where the text does something to a term of the promise."""

    sentence: Sentence
    term: Term
    sign: int
    target: Target
    other_case: bool = False
    """It is about "beef imports" where the promise has "poultry imports", or one earmark where that has all."""

    @property
    def advances(self) -> bool:
        return self.sign == self.term.head.sign


def actions(goal: Goal, text: Legislation) -> list[Action]:
    """What the text does to the first term that it acts on most directly, in the order of its sentences."""
    found = [_rule_undone(goal, term, text) for term in reversed(goal.object) if is_rule(term)]
    found.append(list(_listing_undone(goal.object[-1], text)))
    found += [list(_actions_on(goal, term, text)) for term in _terms_to_find(goal) if term.head.certain]
    for term in goal.terms:
        if term.token.role == "reversing_noun":
            found.append(_rule_undone(goal, term, text) if is_rule(term) else list(_actions_on(goal, term, text)))
    found = list(map(_without_minor_studies, found))
    closest = ([action for action in each if action.target == target] for target in _TARGETS for each in found)
    return next(filter(None, closest), [])


def _without_minor_studies(found: list[Action]) -> list[Action]:
    """A report called for in a detail does not make a study of a text whose headline mentions the same thing."""
    in_headline = any(action.sentence.headline for action in found)
    return [action for action in found if action.target != "study" or action.sentence.headline or not in_headline]


def _terms_to_find(goal: Goal) -> list[Term]:
    """The object, and then the terms that must go the same way: to cut "grants for rail" is to cut rail."""
    head, *modifiers = reversed(goal.object)
    # To cut "taxes on rail" is not to cut rail, though a helmet requirement is more helmets.
    if is_rule(head) or head.token.has("nouns.burdens", "nouns.studies"):
        return [head, *modifiers] if head.token.word.startswith(("mandate", "requirement")) else [head]
    later = goal.things[goal.things.index(head) + 1 :] if head.token.has("nouns.means") or head.token.proper else []
    passed_on = [term for term in later if term.head.verb is head.head.verb and term.head.link in _PASSES_ON]
    return [head, *modifiers, *reversed(passed_on)]


def _rule_undone(goal: Goal, rule: Term, text: Legislation) -> list[Action]:
    """For a promise that is for or against a rule as such: whether the text undoes that rule or brings it back."""
    title = next((sentence for sentence in text.sentences if sentence.role == "rule_title"), None)
    # Successive presidents make opposite rules under one title, and only a summary dates them.
    if title is None or (goal.partisan_words and not text.summary):
        return []
    mentioned = next((w for w in title.words if w.token.role == "content" and not goal.lacks([w.token])), None)
    is_any_rule = rule.token.has("nouns.instruments") or RESTRICTION not in rule.token.keys
    if mentioned and mentioned.sign > 0:
        is_rule_named = not is_any_rule or any(word.token.word == "rule" for word in title.words)
        # The rule was itself a withdrawal or a waiver, of the promise's rule or of another.
        another = any(w.token.concept for w in title.words if w.phrase == mentioned.phrase and goal.lacks([w.token]))
        return [Action(title, rule, 1, "other" if another or not is_rule_named else "thing")]
    return [Action(title, rule, -1, "thing")] if is_any_rule or _rule_restricted(text) else []


def _rule_restricted(text: Legislation) -> bool:
    """Whether the rule that the text undoes set limits or duties, and did not ease them."""
    for word in (w for each in text.sentences if each.role in ("undone_rule", "rule_title") for w in each.words):
        if RESTRICTION in word.token.keys:
            return word.sign < 0
    return False


def _listing_undone(term: Term, text: Legislation) -> Iterator[Action]:
    """Reads a rule that lists a species as endangered as protecting it, though the rule never uses the word."""
    head = term.head
    protects = head.token.word.startswith("protection") or (head.verb and head.verb.has("verbs.shielding"))
    for sentence in text.sentences if protects and head.certain and head.link != "shielded" else ():
        if sentence.role == "rule_title" and _LISTING.search(sentence.parsed_part):
            yield from (Action(sentence, term, w.sign, "thing") for w in sentence.words if w.token.word == "status")


def _actions_on(goal: Goal, term: Term, text: Legislation) -> Iterator[Action]:
    """What each sentence does to the term."""
    # A rule titled "Ferry Fees" may cap them or raise them, but to undo a plan of that name is to undo the plan.
    is_the_act = term.token.has("nouns.legal_acts") or term.token.role == "reversing_noun"
    for sentence in text.sentences:
        # A rule may be titled after the statute that it carries out, and to undo it leaves the statute standing.
        is_the_statute = term.token.has("nouns.statutes") and " rule " not in sentence.quote
        if sentence.role == "background" or (sentence.role == "rule_title" and not (is_the_act or is_the_statute)):
            continue
        # A disapproval has one subject. In any other text, a sentence may use the same word of something else.
        if text.disapproves or coverage(goal, [*text.headlines, sentence]) >= tuning.SENTENCE_COVERAGE:
            places = [word for word in sentence.words if _is_term(term, word, sentence.words)]
            # Of two places in a sentence, the one with more of the promise's words is the one meant.
            places.sort(key=lambda word: -_object_terms_beside(goal, word, sentence))
            found = [
                Action(sentence, term, w.sign, _target(goal, term, w, sentence), _is_other_case(goal, w, sentence))
                for w in places
            ]
            yield from ([action for action in found if action.target == "thing"] or found)[:1]


def _object_terms_beside(goal: Goal, word: Word, sentence: Sentence) -> int:
    keys = {key for other in sentence.words if other.phrase == word.phrase for key in other.token.keys}
    return sum(not term.keys.isdisjoint(keys) for term in goal.object)


def _is_term(term: Term, word: Word, words: Sequence[Word]) -> bool:
    """Whether this word of the text names the term, in a place where it is plainly acted on."""
    # Whoever is ordered to act is not what is acted on, though "stop A from taking part" does mean less of A.
    is_let_or_stopped = word.verb and word.verb.has("verbs.reversing", "verbs.permitting")
    only_acts = word.agent and (word.token.proper or not is_let_or_stopped)
    if only_acts or not word.certain or word.token.role != term.token.role:
        return False
    if not term.keys.isdisjoint(word.token.keys):
        return True
    # "A fee on methane" is a methane fee.
    keys = {key for other in words if other.phrase >= word.phrase and other.link != "about" for key in other.token.keys}
    has_every_word = all(not part.token.own_keys.isdisjoint(keys) for part in term.words)
    return has_every_word and not term.token.own_keys.isdisjoint(word.token.keys)


def _target(goal: Goal, term: Term, word: Word, sentence: Sentence) -> Target:
    if word.only_studied and not any(each.token.has("nouns.studies") for each in goal.terms):
        return "study"
    # In "Medicaid fraud" the fraud is acted on. "Farm credit" is more for farms, but "tax credit" is less tax.
    after = sentence.words[sentence.words.index(word) + 1 :]
    modified = goal.lacks([other.token for other in after if other.phrase == word.phrase + word.owner])
    harmless = all(token.has("empty.generic", "nouns.affected", "nouns.means") for token in modified)
    if not harmless or (_is_burden(word.token) and (modified or word.descriptive)) or word.remedy != term.head.remedy:
        return "other"
    between = goal.lacks(word.between)
    if any(map(_is_burden, between)) or (_is_burden(word.token) and _falls_on_its_owner(goal, sentence)):
        return "other"
    if not between:
        return "thing"
    is_definite = (len(goal.terms) > 1 or len(term.words) > 1) and term not in goal.object[:-1]
    passes_on = word.link in _PASSES_ON and len(between) <= tuning.NEAR_WORDS and not word.descriptive
    return "part" if is_definite and passes_on else "other"


def _is_burden(token: Token) -> bool:
    return token.has("nouns.burdens", "nouns.restricting")


def _falls_on_its_owner(goal: Goal, sentence: Sentence) -> bool:
    """Whether the promise has "Valdoria's tariffs" and the text has tariffs on Valdoria, which are not the same."""
    owners = {term.token.concept for term in goal.terms if term.head.owner and term.token.concept}
    return any(word.token.concept in owners and word.link in ("on", "from", "against") for word in sentence.words)


def _is_other_case(goal: Goal, word: Word, sentence: Sentence) -> bool:
    """Whether the text narrows the thing with words of its own, where the promise has different ones or none."""
    place = sentence.words.index(word)
    later = [other for other in sentence.words[place:] if other.phrase > word.phrase and other.verb is word.verb]
    following = [other.token for other in later if other.phrase == later[0].phrase]
    link = later[0].link if later else ""
    narrows = link in ("for", "on", "from", "of") or (link == "to" and following[0].proper)
    qualifiers = following if narrows and goal.lacks(following) == following else []
    if any(not presence(modifier, [sentence]) for modifier in goal.object[:-1]):
        qualifiers += [other.token for other in sentence.words[:place] if other.phrase == word.phrase]
    elif len(goal.things) > 1:
        return False
    return bool(goal.lacks(qualifiers)) or f"certain {word.token.text}" in sentence.parsed_part
