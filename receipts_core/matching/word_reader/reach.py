"""How closely an operator in a text bears on the promise's object, once the object's word has been found."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Literal

from receipts_core.matching import tuning
from receipts_core.matching.lexicon import lexicon
from receipts_core.matching.word_reader.goals import Goal, Term
from receipts_core.matching.word_reader.legislation import Legislation
from receipts_core.matching.word_reader.signs import Word
from receipts_core.matching.word_reader.tokens import RESTRICTION, Token

Reach = Literal["direct", "whole_rule", "near", "distant", "enquiry"]
"""An operator acts on the object; undoes the very rule; acts on something of the object's; on something else;
or only has the object studied."""

_PASSES_ON = ("for", "from", "to", "of", "under", "")
"""What is done to "grants for A" is in some measure done to A. Not so with "in", "on" or "by"."""


def reach_of(goal: Goal, term: Term, words: Sequence[Word], n: int, text: Legislation) -> Reach:
    word = words[n]
    if not goal.is_enquiry and any(token.has("nouns.enquiries") for token in word.since_clause):
        return "enquiry"
    # A burden that only describes someone ("workers who pay no tax") is not acted on.
    if (word.aside and _is_hostile(word.token)) or _is_another_thing(goal, term, words, n):
        return "distant"
    further = foreign(goal, _what_it_modifies(goal, words, n))
    harmless = all(
        token.has("words.transparent", "words.bystanders", "nouns.means") and not _is_hostile(token)
        for token in further
    )
    # A farm credit is more for farms, but a tax credit is less tax.
    if not harmless or (further and _is_hostile(word.token)):
        return "distant"
    between = foreign(goal, word.since_operator)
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
    modifiers = foreign(goal, [other.token for other in words[:n] if other.phrase == word.phrase])
    named_otherwise = is_rule(term) and any(token.concept and token.proper for token in modifiers)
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


def is_rule(term: Term) -> bool:
    return RESTRICTION in term.head.token.keys or _is_instrument(term)


def _is_instrument(term: Term) -> bool:
    """A number may follow the word, as in "Bulletin 12"."""
    names = term.concept.names if term.concept and term.head.token.text.isdigit() else ()
    words = (word for name in names for word in name.split())
    return term.head.token.has("nouns.instruments") or any(
        "nouns.instruments" in lexicon().tags(word) for word in words
    )


def foreign(goal: Goal, tokens: Sequence[Token]) -> list[Token]:
    """The words that the promise does not have."""
    return [token for token in tokens if token.role == "content" and token.keys.isdisjoint(goal.keys)]
