"""A sentence as a row of tokens, each with its part in the reader's small grammar."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from receipts_core.promise.offline.lexicon import lexicon
from receipts_core.promise.taxonomy import Concept, taxonomy
from receipts_core.promise.words import stem

Role = Literal["content", "verb", "reverser", "negation", "link", "filler", "mark"]

RESTRICTION = "«restriction»"
"""The key shared by every word for a restrictive rule, since a promise's "limits" are a rule's "standards"."""

_TOKEN = re.compile(r"(?:[A-Z]\.){2,}|\d[\d,.]*\d|[^\W_]+(?:['’]s?(?!\w))?|[,;:()]")
_LINKS = {"prepositions", "topical", "conjunctions", "relatives", "descriptions", "conditions"}
_NAME_ENDINGS = {"Act", "Agency", "Administration", "Bureau", "Commission", "Fund", "Program", "Service", "Office"}


@dataclass(frozen=True)
class Token:
    text: str
    role: Role
    tags: frozenset[str]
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


@lru_cache(maxsize=4096)
def tokenise(sentence: str) -> tuple[Token, ...]:
    raw = _TOKEN.findall(sentence)
    texts = [re.sub(r"['’]s?$|(?<=[A-Z])\.", "", token) for token in raw]
    lowered = [text.lower() for text in texts]
    own_keys, keys = _keys(texts)
    concepts = {n: m.concept for m in taxonomy().longest_mentions(texts) for n in range(m.start, m.end)}
    named = _inside_names(texts, concepts)
    tokens: list[Token] = []
    start = 0
    while start < len(texts):
        length, tags = lexicon().phrase_at(lowered, start)
        if not named.isdisjoint(range(start, start + length)):
            length, tags = 1, lexicon().tags(lowered[start]) if start not in named else _as_name(lowered[start])
        after = lexicon().tags(lowered[start + length]) if start + length < len(texts) else None
        following = lowered[start + length] if after is not None else ""
        role = _role(texts[start], tags, tokens[-1] if tokens else None, following, after)
        restricts = tags & {"nouns.restricting", "nouns.limiting"} and role != "verb"
        shared = {RESTRICTION} if restricts else set()
        tokens.append(
            Token(
                text=" ".join(texts[start : start + length]),
                role=role,
                tags=tags,
                keys=frozenset(keys[start] | shared),
                own_keys=frozenset(own_keys[start] | shared),
                concept=concepts.get(start) if start in named else None,
                proper=texts[start][0].isupper() and (start > 0 or texts[start].isupper()),
                possessive=bool(re.search(r"['’]s?$", raw[start])),
            )
        )
        start += length
    return tuple(tokens)


def _keys(texts: Sequence[str]) -> tuple[list[set[Hashable]], list[set[Hashable]]]:
    stemmed = [stem(text) for text in texts]
    own: list[set[Hashable]] = [{word} for word in stemmed]
    for places, group in lexicon().synonym_spans(stemmed):
        for n in places:
            own[n].add(f"«{group}»")
    every = [set(found) for found in own]
    for mention in taxonomy().mentions(texts):
        for n in range(mention.start, mention.end):
            every[n].add(mention.concept)
            if mention.end - mention.start == 1:
                own[n].add(mention.concept)
    return own, every


def _inside_names(texts: Sequence[str], concepts: dict[int, Concept]) -> set[int]:
    """The words of a name do nothing: the Inflation Reduction Act reduces nothing in a sentence that mentions it."""
    named = set(concepts)
    for n, concept in concepts.items():
        # "Student loan forgiveness" is still the forgiving of loans, even if the taxonomy lists it.
        ends_name = concepts.get(n + 1) is not concept
        tags = lexicon().tags(texts[n])
        alone = ends_name and concepts.get(n - 1) is not concept
        if texts[n].islower() and ((ends_name and "nouns.reversing" in tags) or (alone and _is_operator(tags))):
            named.discard(n)
    for end, text in enumerate(texts):
        start = end
        while text in _NAME_ENDINGS and start > 1 and texts[start - 1][0].isupper():
            start -= 1
        if start < end:
            named.update(range(start, end))
    return named


def _is_operator(tags: frozenset[str]) -> bool:
    return any(tag.startswith("verbs.") or tag == "words.transparent" for tag in tags)


def _as_name(word: str) -> frozenset[str]:
    return frozenset(tag for tag in lexicon().tags(word) if tag.startswith("nouns.") and tag != "nouns.reversing")


def _role(text: str, tags: frozenset[str], before: Token | None, following: str, after: frozenset[str] | None) -> Role:
    if text in ",;:()":
        return "mark"
    if "words.negations" in tags:
        return "negation"
    if any(f"words.{kind}" in tags for kind in _LINKS):
        return "link"
    is_verb = any(tag.startswith("verbs.") for tag in tags)
    if is_verb and not _stands_as_noun(tags, before, following, after):
        return "verb"
    if "nouns.reversing" in tags:
        return "reverser"
    if (
        tags & {"words.determiners", "words.auxiliaries", "words.transparent", "words.attributions"}
        or text[0].isdigit()
    ):
        return "filler"
    return "content" if not is_verb or any(tag.startswith("nouns.") for tag in tags) else "filler"


def _stands_as_noun(tags: frozenset[str], before: Token | None, following: str, after: frozenset[str] | None) -> bool:
    """Tells "a cap on fees" and "the gun ban" from "cap fees"."""
    if before is None or not any(tag.startswith("nouns.") or tag == "words.transparent" for tag in tags):
        return False
    if before.word in ("a", "an", "the", "any") or before.possessive:
        return True
    takes_no_object = after is None or following in ",;:()" or any(f"words.{kind}" in after for kind in _LINKS)
    return takes_no_object and not (before.word == "to" and following in ("and", "or", ","))
