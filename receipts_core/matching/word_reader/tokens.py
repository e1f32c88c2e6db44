"""A sentence as a row of tokens, each with its part in the reader's small grammar."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from receipts_core.english.words import stem
from receipts_core.matching.lexicon import is_noun, is_verb, lexicon
from receipts_core.matching.taxonomy import Concept, Mention, longest, taxonomy

Role = Literal["content", "verb", "reverser", "negation", "link", "filler", "mark"]
Tags = frozenset[str]

RESTRICTION = "«restriction»"
"""The key shared by every word for a restrictive rule, since a promise's "limits" are a rule's "standards"."""

_TOKEN = re.compile(r"(?:(?:[A-Z]\.){2,}|[A-Z]-\d+s?|\d[\d,.]*\d|[^\W_]+)(?:['’]s?(?!\w))?|[,;:()]")
YEAR = re.compile(r"(?:19|20)\d\d")
_ROMAN = re.compile(r"[IVX]{2,6}")
_MARKS = frozenset(",;:()")
_LINKS = {
    f"words.{kind}" for kind in ("prepositions", "topical", "conjunctions", "relatives", "descriptions", "conditions")
}
_FILLERS = {"words.determiners", "words.auxiliaries", "words.transparent", "words.attributions"}
_NAME_ENDINGS = {"Act", "Agency", "Administration", "Bureau", "Commission", "Fund", "Program", "Service", "Office"}
_PARTS_OF_A_LAW = {"Section", "Title"}
_RESTRICTS = frozenset({"nouns.restricting", "nouns.limiting"})
_MONEY = {"funding", "funds", "money", "dollar", "dollars", "appropriations"}
_BEFORE_A_NOUN = {"a", "an", "the", "any", "our", "their", "its", "my", "your", "his", "every", "such", "no", "of"}


@dataclass(frozen=True)
class Token:
    text: str
    role: Role
    tags: Tags
    keys: frozenset[Hashable]
    """Its stem, its group of synonyms, and every concept that it helps to name. Tokens that share one match."""
    own_keys: frozenset[Hashable]
    """The keys of the word taken alone."""
    concept: Concept | None
    """The longest name that it is part of."""
    proper: bool
    possessive: bool

    @property
    def word(self) -> str:
        return self.text.lower()

    def has(self, *tags: str) -> bool:
        return not self.tags.isdisjoint(tags)


@lru_cache(maxsize=2048)
def tokenise(sentence: str) -> tuple[Token, ...]:
    raw = _TOKEN.findall(sentence)
    texts = list(map(_bare, raw))
    lowered = [text.lower() for text in texts]
    mentions = _mentions(texts)
    own_keys, keys = _keys(texts, mentions)
    names = _names(texts, mentions)
    tokens: list[Token] = []
    start = 0
    while start < len(texts):
        length, tags = lexicon().phrase_at(lowered, start)
        if any(n in names for n in range(start, start + length)):
            length, tags = 1, lexicon().tags(lowered[start])
        if start in names:
            role: Role = "filler" if texts[start] in _MARKS or tags & _LINKS or lowered[start] == "the" else "content"
            tags = frozenset(tag for tag in tags if tag.startswith("nouns.") or tag == "words.transparent")
        else:
            role = _role(texts[start], tags, tokens[-1] if tokens else None, lowered[start + length :])
        # "The debt limit" is a name, and not any rule that limits something about debt.
        restricts = "nouns.restricting" in tags if names.get(start) else bool(tags & _RESTRICTS)
        shared = {RESTRICTION} if restricts and role != "verb" else set()
        tokens.append(
            Token(
                text=" ".join(texts[start : start + length]),
                role=role,
                tags=tags,
                keys=frozenset(keys[start] | shared),
                own_keys=frozenset(own_keys[start] | shared),
                concept=names.get(start),
                proper=_is_proper(texts[start], start, names.get(start)),
                possessive=raw[start].endswith(("'", "’", "'s", "’s")),
            )
        )
        start += length
    return tuple(tokens)


def keys_in(sentence: str) -> set[Hashable]:
    """The keys of all its tokens. Most sentences are only searched, and this spares parsing them."""
    texts = list(map(_bare, _TOKEN.findall(sentence)))
    stemmed = list(map(stem, texts))
    keys: set[Hashable] = {*stemmed, *(mention.concept for mention in _mentions(texts))}
    keys.update(f"«{group}»" for _, group in lexicon().synonym_spans(stemmed))
    tags = lexicon().tags
    return keys | {RESTRICTION} if any(tags(text) & _RESTRICTS for text in texts) else keys


def _bare(token: str) -> str:
    """Without a possessive ending, or the full stops of "U.S."."""
    return token if token.isalnum() else re.sub(r"['’]s?$|(?<=[A-Z])\.", "", token)


def _is_proper(text: str, place: int, concept: Concept | None) -> bool:
    """By its capital or, for those who type without any, by the taxonomy's."""
    if concept and all(name[0].isupper() for name in concept.names):
        return True
    return text[0].isupper() and (place > 0 or text.isupper())


def _mentions(texts: Sequence[str]) -> list[Mention]:
    """A name may have commas in it."""
    places = [n for n, text in enumerate(texts) if text != ","]
    found = taxonomy().mentions([texts[n] for n in places])
    return [Mention(mention.concept, places[mention.start], places[mention.end - 1] + 1) for mention in found]


def _keys(texts: Sequence[str], mentions: Sequence[Mention]) -> tuple[list[set[Hashable]], list[set[Hashable]]]:
    stemmed = [stem(text) for text in texts]
    own: list[set[Hashable]] = [{word} for word in stemmed]
    for places, group in lexicon().synonym_spans(stemmed):
        for n in places:
            own[n].add(f"«{group}»")
    every = [set(found) for found in own]
    for mention in mentions:
        for n in range(mention.start, mention.end):
            every[n].add(mention.concept)
            if mention.end - mention.start == 1:
                own[n].add(mention.concept)
    return own, every


def _names(texts: Sequence[str], mentions: Sequence[Mention]) -> dict[int, Concept | None]:
    """Where names stand. Their words do nothing: the Inflation Reduction Act reduces nothing by being mentioned."""
    names: dict[int, Concept | None] = {}
    for end, text in enumerate(texts):
        start = end
        while text in _NAME_ENDINGS and start > 1 and texts[start - 1][0].isupper():
            start -= 1
        if start < end:
            names |= dict.fromkeys(range(start, end + 1))
    for mention in longest([mention for mention in mentions if _is_a_name(texts[mention.start : mention.end])]):
        names |= dict.fromkeys(range(mention.start, mention.end), mention.concept)
    return names


def _is_a_name(words: Sequence[str]) -> bool:
    """Not "federal funding", which names no subject, nor "loan forgiveness", which holds an operator."""
    tags = [lexicon().tags(word) for word in words]
    if words[-1].isupper() and words[-1] != "US":
        return True
    if words[-1].islower() and "nouns.reversing" in tags[-1] and "nouns.limiting" not in tags[-1]:
        return False
    if len(words) == 1:
        return not (tags[0] & _FILLERS or is_verb(tags[0]))
    return not (words[-1].lower() in _MONEY and all(found & _FILLERS for found in tags))


def _role(text: str, tags: Tags, before: Token | None, after: Sequence[str]) -> Role:
    if text in _MARKS:
        return "mark"
    if "words.negations" in tags:
        return "negation"
    if tags & _LINKS:
        return "link"
    if is_verb(tags) and not _stands_as_noun(text.lower(), tags, before, after):
        return "verb"
    if "nouns.reversing" in tags:
        return "reverser"
    if text[0].isdigit():
        # "The 2001 authorization" is one law among several, and "Section 230" is known by nothing else.
        names = before is not None and (
            before.text in _PARTS_OF_A_LAW or (before.word == "the" and YEAR.fullmatch(text))
        )
        return "content" if names else "filler"
    if _ROMAN.fullmatch(text) or (text.islower() and text.endswith("ly") and not taxonomy().knows(text)):
        return "filler"
    # "An increase in pay" is about pay, and "the revised code" is a code.
    return (
        "filler"
        if tags & _FILLERS or "verbs.advancing" in tags or (is_verb(tags) and text.endswith("ed"))
        else "content"
    )


def _stands_as_noun(word: str, tags: Tags, before: Token | None, after: Sequence[str]) -> bool:
    """Or as an adjective. Tells "a cap on fees" and "the gun ban" from "cap fees"."""
    if before is None or " " in word:
        return False
    takes_no_object = not after or after[0] in _MARKS or bool(lexicon().tags(after[0]) & _LINKS)
    participle = word.endswith(("ed", "ing")) and not lexicon().is_infinitive(word) and not tags & _FILLERS
    if before.word in _BEFORE_A_NOUN or before.possessive or (before.word == "that" and word.endswith("ing")):
        # "The barred owl" bars nothing, but "a delayed repeal" is a delay and "the lifting of" a lift.
        gerund = before.word == "of" and word.endswith("ing")
        acts = takes_no_object or gerund or "nouns.reversing" in lexicon().tags(after[0])
        return not (participle and acts and after)
    ends_a_phrase = before.role == "content" or before.has("words.transparent")
    if before.role == "content" and {"verbs.altering", "nouns.instruments"} <= tags and lexicon().is_infinitive(word):
        # "Police reform".
        return True
    in_a_list_of_verbs = before.word in ("to", ",", "and", "or") and bool(after) and after[0] in ("and", "or", ",")
    can_be_noun = ends_a_phrase or is_noun(tags) or bool(tags & _FILLERS)
    return takes_no_object and can_be_noun and not participle and not in_a_list_of_verbs
