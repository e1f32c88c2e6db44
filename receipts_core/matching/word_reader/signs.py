"""Composes the operators of a sentence, to say of each word whether there would be more of it or less.

Operators reach rightwards: in "strike the rescission of funds for rail", two reversals leave more for rail.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from receipts_core.matching.lexicon import lexicon
from receipts_core.matching.taxonomy import taxonomy
from receipts_core.matching.word_reader.tokens import Token

_PEOPLE = re.compile(r"(?:er|or|ist|ian|ee|cant|pant|dent|ient)s?$")
RELATING = ("relating", "related")
_REMEDIES = ("aid", "assist", "fund", "grant", "money", "prevention", "program", "relief")
_COMPLEMENTS = {"of", "on", "to", "in", "against", "from", "for", "relating", "regarding"}


@dataclass(frozen=True)
class Word:
    token: Token
    sign: int
    """1 for more of it, -1 for less."""
    phrase: int
    """Neighbouring content words share a number."""
    sure: bool
    """False after a verb that only alters, inside a condition, or beside a rule that could cut either way."""
    link: str
    """The preposition that leads to its phrase, if one does."""
    since_operator: tuple[Token, ...]
    """The content words between the last operator and its phrase."""
    since_clause: tuple[Token, ...]
    verb: Token | None
    """The last verb before it."""
    agent: bool = False
    """It does the thing ("require the Secretary to..."), and nothing is done to it."""
    owner: bool = False
    """It says whose ("the agency's rule")."""
    aside: bool = False
    """It only describes ("...who were arrested")."""
    remedied: bool = False
    """It is an ill that stands for what is done about it ("flood relief")."""


@dataclass
class _Walk:
    base: int
    sign: int
    sure: bool = True
    aside: bool = False
    verb_is_due: bool = False
    subject_first: bool = False
    in_subject: bool = False
    """After "ensure that", until the verb that says what becomes of the subject."""
    brackets: int = 0
    link: str = ""
    verb: Token | None = None
    phrase: int = 0
    words: list[Word] = field(default_factory=list)
    since_operator: list[Token] = field(default_factory=list)
    since_clause: list[Token] = field(default_factory=list)
    operator: Token | None = None
    clauses: list[tuple[str, int, bool, tuple[Token, ...]]] = field(default_factory=list)
    """For each verb so far, its ending, and the sign, sureness and words that it was met with."""

    def open_phrase(self) -> list[int]:
        return [n for n, word in enumerate(self.words) if word.phrase == self.phrase]

    def close_phrase(self) -> None:
        tokens = [self.words[n].token for n in self.open_phrase() if not (self.words[n].agent or self.aside)]
        self.since_operator += tokens
        self.since_clause += tokens
        self.phrase += 1

    def operate(self, by: int) -> None:
        self.close_phrase()
        self.sign *= by
        self.in_subject = False
        self.since_operator, self.link = [], ""

    def restart(self, sign: int, sure: bool = True, since_clause: Sequence[Token] = ()) -> None:
        self.operate(1)
        self.sign, self.sure, self.aside, self.since_clause = sign, sure, False, list(since_clause)

    def add(self, token: Token) -> None:
        self.words.append(
            Word(
                token,
                self.sign,
                self.phrase,
                self.sure and not self.in_subject,
                self.link,
                tuple(self.since_operator),
                tuple(self.since_clause),
                self.verb,
                aside=self.aside or self.brackets > 0,
            )
        )


def signed(tokens: Sequence[Token], base: int = 1, *, opens_with: Literal["verb", "subject", "name"]) -> list[Word]:
    """The content words of a sentence. `base` is -1 where the sentence describes something that is being undone."""
    walk = _Walk(base, base, verb_is_due=opens_with == "verb", subject_first=opens_with == "subject")
    for n, token in enumerate(tokens):
        before, after = tokens[:n], tokens[n + 1 :]
        if _is_passive(walk, token, before):
            _on_passive(walk, token)
        elif token.role == "mark":
            _on_mark(walk, token)
        elif token.role == "content" and _is_unknown_verb(walk, token, before, after):
            _on_unknown_verb(walk, token)
        elif token.role == "content":
            _on_content(walk, token, after)
        elif token.role == "filler":
            if token.has("words.determiners", "words.auxiliaries") and walk.open_phrase():
                walk.close_phrase()
        elif walk.brackets:
            continue
        elif token.role == "verb":
            _on_verb(walk, token, before)
            # A particle can turn a helpful verb round ("send back", "sell off"), and only some pairs are listed.
            walk.sure &= not (after and after[0].has("words.particles") and not token.has("verbs.reversing"))
        elif token.role == "link":
            walk.in_subject |= token.word == "that" and bool(before) and before[-1].role == "verb"
            _on_link(walk, token, after)
        elif not walk.aside:
            _on_reverser(walk, token, after)
    return walk.words


def phrase_after(word: Word, words: Sequence[Word]) -> list[Word]:
    """The next phrase that does more than describe."""
    later = [other for other in words if other.phrase > word.phrase and not other.aside]
    return [other for other in later if other.phrase == later[0].phrase]


def _is_passive(walk: _Walk, token: Token, before: Sequence[Token]) -> bool:
    """As in "ensure that A is cut". In "A that is cut", A is only described."""
    if len(before) < 2 or before[-1].word not in ("is", "are", "be") or before[-2].role == "link":
        return False
    participle = token.word.endswith("ed") or (token.role == "verb" and not token.word.endswith(("ing", "s")))
    return participle and not (walk.aside or walk.brackets)


def _on_passive(walk: _Walk, verb: Token) -> None:
    """The verb reaches back to the words since the last operator."""
    walk.close_phrase()
    known = verb.role == "verb" and not verb.has("verbs.altering")
    by = -1 if verb.has("verbs.reversing") else 1
    for n in range(max(0, len(walk.words) - len(walk.since_operator)), len(walk.words)):
        word = walk.words[n]
        walk.words[n] = replace(word, sign=word.sign * by, sure=word.sure and known)
    if verb.role == "content":
        walk.add(verb)
    walk.operate(by)
    walk.sure &= known


def _is_unknown_verb(walk: _Walk, token: Token, before: Sequence[Token], after: Sequence[Token]) -> bool:
    if token.proper or token.word.endswith("ly") or not after or after[0].role in ("mark", "reverser"):
        return False
    if token.concept and after[0].concept is token.concept:
        return False
    previous = before[-1] if before else None
    if previous and previous.role == "verb":
        return token.word.endswith("ing") and not taxonomy().knows(token.text) and after[0].role != "link"
    due = walk.verb_is_due or (previous is not None and previous.word in ("must", "shall"))
    return due and not (previous and (previous.word == "no" or previous.has("words.determiners")))


def _on_unknown_verb(walk: _Walk, verb: Token) -> None:
    """It is a thing done ("detain", "audit"), and there is no knowing whether it helps or harms its object."""
    walk.close_phrase()
    walk.add(verb)
    walk.close_phrase()
    walk.sure = walk.verb_is_due = False


def _on_mark(walk: _Walk, mark: Token) -> None:
    if mark.text in "()":
        walk.brackets = max(0, walk.brackets + (1 if mark.text == "(" else -1))
    elif mark.text in ";:":
        walk.restart(walk.base)
    else:
        walk.close_phrase()


def _on_content(walk: _Walk, token: Token, after: Sequence[Token]) -> None:
    walk.verb_is_due &= token.word.endswith("ly")
    restricts = token.has("nouns.restricting") and not walk.brackets
    if restricts:
        # "Emission standards" are against emissions, but "safety standards" are for safety.
        for n in walk.open_phrase():
            word = walk.words[n]
            if word.token.has("nouns.harms"):
                walk.words[n] = replace(word, sign=-word.sign)
            elif not (token.concept and word.token.concept is token.concept):
                walk.words[n] = replace(
                    word, sure=word.sure and token.word.startswith(("mandate", "requirement", "protection"))
                )
    # In "guns fitted with braces" the participle is not part of the guns' name.
    if token.word.endswith("ed") and not token.concept and after and after[0].role == "link":
        walk.close_phrase()
    walk.add(token)
    if token.word.endswith("ed") and not token.concept and lexicon().synonyms(token.word)[1:]:
        # To help "dismissed crews" is not to help dismissals.
        walk.words[-1] = replace(walk.words[-1], sure=False)
    if token.has("nouns.ills") and (walk.link == "for" or _names_a_remedy(after)):
        walk.words[-1] = replace(walk.words[-1], remedied=True)
    if token.possessive:
        for n in walk.open_phrase():
            walk.words[n] = replace(walk.words[n], owner=True)
        walk.phrase += 1
    if restricts and after and after[0].word in ("for", "on", "of") and not token.word.startswith("protection"):
        walk.close_phrase()
        walk.sure = False


def _names_a_remedy(after: Sequence[Token]) -> bool:
    following = next((token for token in after if not token.text.isdigit()), None)
    return following is not None and following.word.startswith(_REMEDIES)


def _ending(verb: Token) -> str:
    word = verb.word.split()[0]
    return "" if lexicon().is_infinitive(word) else next((end for end in ("ing", "s") if word.endswith(end)), "ed")


def _on_verb(walk: _Walk, verb: Token, before: Sequence[Token]) -> None:
    joints = [token.word for token in before if token.role != "filler" or token.has("words.determiners")][-1:]
    # "Buy or modify A" does to A what "buy" does.
    if verb.has("verbs.altering") and joints == ["or"] and len(before) > 1 and before[-2] is walk.verb:
        return
    if joints == ["to"] and (not walk.sure or (verb.has("verbs.purposive") and walk.words and not _has_agent(walk))):
        walk.restart(walk.base)
    elif joints and joints[0] in ("and", "or", ",", "but") and walk.clauses and not _ends_a_list_of_deeds(before):
        # "Repeals rules that cut A and funds B": a verb is a sibling of the last one with its ending.
        siblings = [clause for clause in walk.clauses if clause[0] == _ending(verb)] or walk.clauses
        walk.restart(*siblings[-1][1:])
    if walk.subject_first and not walk.clauses:
        # What comes before a sentence's first verb is who acts.
        walk.words = [replace(word, agent=True) for word in walk.words]
        walk.since_operator, walk.since_clause = [], []
    walk.verb_is_due = False
    if walk.aside:
        return
    walk.close_phrase()
    walk.clauses.append((_ending(verb), walk.sign, walk.sure, tuple(walk.since_clause)))
    # In "the emergency declared over fuel", the emergency still stands between the operator and the fuel.
    describes = verb.has("verbs.advancing") and verb.word.endswith("ed") and before and before[-1].role == "content"
    if not describes:
        walk.operate(-1 if verb.has("verbs.reversing") else 1)
    walk.sure &= not verb.has("verbs.altering")
    walk.verb = walk.operator = verb


def _ends_a_list_of_deeds(before: Sequence[Token]) -> bool:
    """In "funds to arrest, detain or remove A", the last verb stands beside two that the reader does not know."""
    shape = "".join("w" if token.role == "content" else f"<{token.word}>" for token in before)
    return bool(re.search(r"<to>w(<,>w)*(<,>)?<(and|or)>$", shape)) and any(t.has("nouns.deeds") for t in before[-6:])


def _has_agent(walk: _Walk) -> bool:
    return walk.words[-1].agent


def _on_reverser(walk: _Walk, token: Token, after: Sequence[Token]) -> None:
    if token.word.startswith(_REMEDIES) and any(walk.words[n].remedied for n in walk.open_phrase()):
        return
    last, walk.operator = walk.operator, token
    walk.verb_is_due &= token.word in ("not", "never")
    # To lower a cap on A is less of A, just as to lower A is.
    if (
        token.word.removesuffix("s") in ("cap", "limit")
        and last
        and (last.has("verbs.sizing") or last.word == "reduction")
    ):
        return
    modifiers = walk.open_phrase() if token.role == "reverser" else []
    if token.role == "reverser":
        walk.add(token)
    # "A fee waiver" is against fees, but "a ferry waiver" may be for ferries.
    lifted = ("nouns.burdens", "nouns.restricting", "nouns.quantities", "nouns.benefits")
    plain = not token.has("nouns.exempting") or any(walk.words[n].token.has(*lifted) for n in modifiers)
    for n in modifiers:
        walk.words[n] = replace(walk.words[n], sign=-walk.words[n].sign, sure=walk.words[n].sure and plain)
    # In "tax cuts for the rich", the rich are not cut.
    reaches_on = not modifiers or (bool(after) and after[0].word in _COMPLEMENTS - {"for"})
    reaches_on &= not (token.has("nouns.exempting") and after and after[0].word in ("for", "to"))
    walk.operate(-1 if reaches_on else 1)


def _on_link(walk: _Walk, link: Token, after: Sequence[Token]) -> None:
    following = next((token for token in after if token.role != "filler"), None)
    if link.word in ("to", "from") and following and _leads_to_act(walk, link, after[0], following):
        if _requires_a_thing(walk):
            walk.close_phrase()
            walk.sure, walk.aside = False, True
            return
        since = len(walk.since_operator) + len(walk.open_phrase())
        for n in range(max(0, len(walk.words) - since), len(walk.words)):
            walk.words[n] = replace(walk.words[n], agent=True)
        walk.operate(-1 if walk.verb and walk.verb.has("verbs.shielding") else 1)
        walk.aside, walk.verb, walk.verb_is_due = False, None, True
        return
    if (
        link.word in ("from", "against")
        and walk.verb
        and walk.operator is walk.verb
        and walk.verb.has("verbs.shielding")
    ):
        walk.operate(-1)
        walk.verb, walk.link = None, "shielded"
    elif link.word in ("by", "through") and walk.clauses and after and after[0].role in ("verb", "reverser"):
        # "Cut the deficit by ending A" is less of both: the means stands beside the verb, not under it.
        walk.restart(*walk.clauses[-1][1:])
    elif link.word == "other than":
        # "Ban any flag other than A" is for A, and nothing said so far holds of flags as a whole.
        walk.words = [replace(word, sure=False) for word in walk.words]
        walk.close_phrase()
        walk.sure = False
    elif link.has("words.conjunctions") and after and after[0].word == "to":
        walk.restart(walk.base)
    elif link.has("words.conjunctions"):
        # What follows is a second object, no further from the operator than the first.
        walk.phrase += 1
    else:
        walk.close_phrase()
        # The "to" of "relating to" passes nothing on.
        walk.link = walk.link if walk.link in RELATING and link.word == "to" else link.word
        walk.aside |= link.has("words.descriptions")
        walk.sure &= not link.has("words.conditions")


def _requires_a_thing(walk: _Walk) -> bool:
    """ "Require a license to fish" is about the license, where "require anglers to register" is about registering."""
    required = [*walk.since_operator, *(walk.words[n].token for n in walk.open_phrase())]
    if not (required and walk.verb and walk.verb.word.startswith(("requir", "mandat"))):
        return False
    return not any(_can_act(token) for token in required)


def _can_act(token: Token) -> bool:
    is_a_body = token.proper and not (token.concept and token.concept.names[0].islower())
    return is_a_body or token.has("words.bystanders", "words.bodies") or bool(_PEOPLE.search(token.word))


def _leads_to_act(walk: _Walk, link: Token, adjacent: Token, following: Token) -> bool:
    """In "require A to B" and "stop A from B-ing", what matters is B."""
    if walk.verb is None:
        return False
    if link.word == "from":
        return adjacent.word.endswith("ing") and not adjacent.proper and walk.verb.has("verbs.reversing")
    takes_infinitive = walk.verb.has("verbs.commanding", "verbs.permitting") and walk.link not in RELATING
    return takes_infinitive and not adjacent.has("words.determiners") and not following.proper
