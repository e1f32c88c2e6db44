"""Stage 6, offline: find the promise's object in the text, and compare the two signs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Literal

from receipts_core.promise import tuning
from receipts_core.promise.offline.goals import Goal, Term
from receipts_core.promise.offline.legislation import Legislation, Sentence
from receipts_core.promise.offline.lexicon import lexicon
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
            firmest = [finding for finding in reading if finding.reach in reaches]
            # A report called for in a detail does not make the whole text a study.
            if firmest and (reaches != ("enquiry",) or firmest[0].sentence.headline or not _in_headline(reading)):
                return firmest
    return []


def _in_headline(found: Sequence[Finding]) -> bool:
    return any(finding.sentence.headline for finding in found)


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
    return RESTRICTION in term.head.token.keys or _is_instrument(term)


def _is_instrument(term: Term) -> bool:
    """A number may follow the word, as in "Bulletin 12"."""
    names = term.concept.names if term.concept and term.head.token.text.isdigit() else ()
    words = (word for name in names for word in name.split())
    return term.head.token.has("nouns.instruments") or any(
        "nouns.instruments" in lexicon().tags(word) for word in words
    )


def _stand_ins(goal: Goal) -> list[Term]:
    """To cut "grants for rail" is to cut rail. To cut "taxes on rail" is not."""
    *modifiers, head = goal.object
    modifiers = [term for term in reversed(modifiers) if term.head.sure]
    if _is_rule(head) or head.head.token.has("nouns.burdens", "nouns.enquiries"):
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


def _whole_rule(goal: Goal, rule: Term, text: Legislation) -> Iterator[Finding]:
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
            another = any(token.concept and token.proper for token in _foreign(goal, withdrawn))
            yield Finding(sentence, rule, 1, "whole_rule" if clear and not another else "distant")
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
    for sentence in text.sentences:
        if _gives_direction(sentence, term.head.token) and _is_on_the_point(goal, sentence, text):
            words = sentence.words
            found = [
                Finding(
                    sentence, term, word.sign, _reach(goal, term, words, n, text), _is_narrowed(goal, sentence, word)
                )
                for n, word in enumerate(words)
                if _is_term(goal, term, words, n)
            ]
            yield from [finding for finding in found if finding.reach == "direct"][:1] or found[:1]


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
        or _foreign(goal, phrase[-1:])
        or not (word.verb and word.verb.has("verbs.reversing", "verbs.permitting"))
    ):
        return False
    if not term.keys.isdisjoint(word.token.keys):
        return True
    # "A fee on methane" is a methane fee.
    clause = [other.token for other in words if other.verb is word.verb and other.phrase >= word.phrase]
    has_parts = all(any(not part.token.own_keys.isdisjoint(token.keys) for token in clause) for part in term.words)
    return has_parts and not term.head.token.own_keys.isdisjoint(word.token.keys)


def _reach(goal: Goal, term: Term, words: Sequence[Word], n: int, text: Legislation) -> Reach:
    word = words[n]
    if not goal.is_enquiry and any(token.has("nouns.enquiries") for token in word.since_clause):
        return "enquiry"
    if _is_another_thing(goal, term, words, n):
        return "distant"
    further = _foreign(goal, _what_it_modifies(goal, words, n))
    harmless = all(
        token.has("words.transparent", "words.bystanders", "nouns.means") and not _is_hostile(token)
        for token in further
    )
    # A farm credit is more for farms, but a tax credit is less tax.
    if not harmless or (further and _is_hostile(word.token)):
        return "distant"
    between = _foreign(goal, word.since_operator)
    if any(_is_hostile(token) and not token.proper for token in between):
        return "distant"
    if all(text.disapproves and (token.proper or text.titled(token)) for token in between):
        return "direct"
    definite = len(goal.terms) > 1 or len(term.words) > 1
    passes_on = word.link in _PASSES_ON and len(between) <= tuning.NEAR_WORDS and not word.aside
    # A bill that renews a law and restricts something under it is not against the law.
    the_object = frozenset(key for part in goal.object for key in part.keys)
    contrary = any(other.sign != word.sign and not other.token.keys.isdisjoint(the_object) for other in words[:n])
    return "near" if definite and passes_on and not contrary and term not in goal.object[:-1] else "distant"


def _is_another_thing(goal: Goal, term: Term, words: Sequence[Word], n: int) -> bool:
    """The text has the promise's word, in another sense."""
    word = words[n]
    if term.head.token.has("nouns.credentials"):
        handed_out = term.head.verb and term.head.verb.word.startswith(
            ("provid", "giv", "get", "offer", "issu", "free")
        )
        return bool(handed_out) and _commands(words) and not _commands([each.head for each in goal.terms])
    # "Valdoria's tariffs" are not the tariffs on Valdoria.
    owners = {each.concept for each in goal.terms if each.head.owner and each.concept}
    if _is_hostile(word.token) and any(
        o.token.concept in owners and o.link in ("on", "from", "against") for o in words
    ):
        return True
    # "The Clean Harbors requirements" for ferries are not the ferry mandate.
    modifiers = _foreign(goal, [other.token for other in words[:n] if other.phrase == word.phrase])
    named_otherwise = _is_rule(term) and any(token.concept and token.proper for token in modifiers)
    return named_otherwise or (word.token.has("nouns.ills") and word.remedied != term.words[0].remedied)


def _commands(words: Sequence[Word]) -> bool:
    return any(word.verb and word.verb.has("verbs.commanding") for word in words)


def _what_it_modifies(goal: Goal, words: Sequence[Word], n: int) -> list[Token]:
    """In "Medicaid fraud" the fraud is acted on, and in "Social Security" nothing is done to security."""
    word = words[n]
    # "Makes A optional" and "removes A's exemption" turn on whatever comes after A.
    if word.owner or (word.verb and word.verb.word in ("make", "makes", "making") and word.link == ""):
        rest = takewhile(lambda other: word.owner or other.link != "to", words[n + 1 :])
        return [other.token for other in rest if other.verb is word.verb]
    heads = [other.token for other in words[n + 1 :] if other.phrase == word.phrase and not other.aside]
    in_a_name = word.token.proper and word.token.concept and len(goal.terms) == 1
    return heads + [other.token for other in words[:n] if in_a_name and other.token.concept is word.token.concept]


def _is_hostile(token: Token) -> bool:
    return token.has("nouns.burdens", "nouns.restricting")


def _foreign(goal: Goal, tokens: Sequence[Token]) -> list[Token]:
    """The words that the promise does not have."""
    return [token for token in tokens if token.role == "content" and token.keys.isdisjoint(goal.keys)]


def _is_narrowed(goal: Goal, sentence: Sentence, found: Word) -> bool:
    """The text keeps to some case of the object ("certain grants", "for the town hall") where the promise has none."""
    if len(goal.things) > 1:
        return False
    if re.search(rf"\bcertain {re.escape(found.token.text)}", sentence.operative):
        return True
    following = [word for word in sentence.words if word.phrase > found.phrase and not word.aside]
    phrase = [word for word in following if word.phrase == following[0].phrase]
    if not phrase or phrase[0].verb is not found.verb:
        return False
    restricts = phrase[0].link in ("for", "on", "from", "of") or (phrase[0].link == "to" and phrase[0].token.proper)
    return restricts and len(_foreign(goal, [word.token for word in phrase])) == len(phrase)
