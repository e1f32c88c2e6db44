"""Splits a sentence into tokens, and gives each a part of speech."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from receipts_core.english.words import stem
from receipts_core.matching.lexicon import Tags, lexicon
from receipts_core.matching.taxonomy import Concept, Mention, longest, taxonomy

Role = Literal["content", "verb", "reversing_noun", "negation", "link", "filler", "punctuation"]
Keys = frozenset[Hashable]
"""What words are compared by: stems, groups of synonyms and concepts of the taxonomy. One in common is a match."""
RESTRICTION = "«restriction»"
"""The key shared by every word for a restrictive rule, since a promise's "limits" are a rule's "standards"."""

_TOKEN = re.compile(r"(?:(?:[A-Z]\.){2,}|[A-Z]-\d+s?|\d[\d,.]*\d|[^\W_]+)(?:['’]s?(?!\w))?|[,;:()]")
_PUNCTUATION = frozenset(",;:()")
_LINKS = {"grammar.prepositions", "grammar.conjunctions", "grammar.descriptions", "grammar.conditions"}
_FILLERS = {"grammar.determiners", "grammar.auxiliaries", "empty.generic", "empty.partisan"}
_VERBS = {f"verbs.{kind}" for kind in ("reversing", "advancing", "shielding", "commanding", "permitting", "altering")}
_NAME_ENDINGS = {"Act", "Agency", "Administration", "Bureau", "Commission", "Fund", "Program", "Service", "Office"}
_BEFORE_A_NOUN = {"a", "an", "the", "any", "our", "their", "its", "my", "your", "his", "every", "such", "no", "of"}


@dataclass(frozen=True)
class Token:
    """A word, a punctuation mark, or a phrase that the lexicon lists as one ("roll back")."""

    text: str
    role: Role
    tags: Tags
    keys: Keys
    own_keys: Keys
    """Without the concepts that it names only together with its neighbours."""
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
    own_keys = _own_keys(texts, mentions)
    # The words of a name do nothing: the Inflation Reduction Act reduces nothing by being mentioned.
    names = longest(mention for mention in mentions if _is_a_name(texts[mention.start : mention.end]))
    concepts = _titles(texts) | {n: name.concept for name in names for n in range(name.start, name.end)}
    tokens: list[Token] = []
    start = 0
    while start < len(texts):
        end = start + lexicon().phrase_length(lowered[start:])
        end = end if concepts.keys().isdisjoint(range(start, end)) else start + 1
        text, tags, concept = " ".join(texts[start:end]), lexicon().tags(*lowered[start:end]), concepts.get(start)
        if start in concepts:
            role: Role = "filler" if text in (",", "the") or tags & _LINKS else "content"
            tags = frozenset(tag for tag in tags if tag.startswith("nouns.") or tag == "empty.generic")
        else:
            role = _role(text, tags, tokens[-1] if tokens else None, lowered[end] if end < len(texts) else ",")
        # "The debt limit" is a name, and not any rule that limits something about debt.
        own = frozenset(own_keys[start] - {RESTRICTION} if concept and "nouns.limiting" in tags else own_keys[start])
        keys = own | {mention.concept for mention in mentions if mention.start <= start < mention.end}
        # For those who type without capitals, the taxonomy has them.
        always_capitalised = concept is not None and all(name[0].isupper() for name in concept.names)
        proper = always_capitalised or (text[0].isupper() if start else text.isupper())
        tokens.append(Token(text, role, tags, keys, own, concept, proper, bool(re.search("['’]", raw[start]))))
        start = end
    return tuple(tokens)


def keys_in(sentence: str) -> Keys:
    """The keys of all its tokens. Most sentences are only searched, and this spares parsing them."""
    texts = list(map(_bare, _TOKEN.findall(sentence)))
    mentions = _mentions(texts)
    return frozenset(mention.concept for mention in mentions).union(*_own_keys(texts, mentions))


def _bare(token: str) -> str:
    """Without a possessive ending, or the full stops of "U.S."."""
    return token if token.isalnum() else re.sub(r"['’]s?$|(?<=[A-Z])\.", "", token)


def _mentions(texts: Sequence[str]) -> list[Mention]:
    """The names that the taxonomy knows, which may have commas in them."""
    places = [n for n, text in enumerate(texts) if text != ","]
    found = taxonomy().mentions([texts[n] for n in places])
    return [Mention(mention.concept, places[mention.start], places[mention.end - 1] + 1) for mention in found]


def _own_keys(texts: Sequence[str], mentions: Sequence[Mention]) -> list[set[Hashable]]:
    stemmed = tuple(map(stem, texts))
    keys: list[set[Hashable]] = [{word} for word in stemmed]
    for n, group in lexicon().synonym_groups(stemmed):
        keys[n].add(group)
    for mention in mentions:
        if mention.end - mention.start == 1:
            keys[mention.start].add(mention.concept)
    for n, text in enumerate(texts):
        if not lexicon().tags(text.lower()).isdisjoint(("nouns.restricting", "nouns.limiting")):
            keys[n].add(RESTRICTION)
    return keys


def _titles(texts: Sequence[str]) -> dict[int, Concept | None]:
    """The positions of capitalised words that run up to "Act" or "Agency", for names that the taxonomy lacks."""
    places: dict[int, Concept | None] = {}
    for n in range(len(texts) - 2, 0, -1):
        if texts[n][0].isupper() and (n + 1 in places or texts[n + 1] in _NAME_ENDINGS):
            places[n] = places[n + 1] = None
    return places


def _is_a_name(words: Sequence[str]) -> bool:
    """False of "ban" and "federal funding", which name no subject, and of "loan forgiveness", which acts on one."""
    tags = [lexicon().tags(word.lower()) for word in words]
    reverses = words[-1].islower() and "nouns.reversing" in tags[-1] and "nouns.limiting" not in tags[-1]
    is_plain = len(words) == 1 or words[-1] in ("funding", "funds", "money", "dollars")
    return words[-1].isupper() or not (reverses or (is_plain and all(each & (_FILLERS | _VERBS) for each in tags)))


def _role(text: str, tags: Tags, before: Token | None, after: str) -> Role:
    if text in _PUNCTUATION:
        return "punctuation"
    if "grammar.negations" in tags:
        return "negation"
    if tags & _LINKS:
        return "link"
    if tags & _VERBS and not (before and _is_used_as_noun(text.lower(), tags, before, after)):
        return "verb"
    if "nouns.reversing" in tags:
        return "reversing_noun"
    # "The 2001 authorization" is one law among several, and "Section 230" is known by nothing else.
    if before and re.fullmatch(r"(?:Section|Title) \d+|the (?:19|20)\d\d", f"{before.text} {text}"):
        return "content"
    adverb = text.islower() and text.endswith("ly") and not taxonomy().knows(text)
    says_nothing = adverb or re.fullmatch(r"\d.*|[IVX]{2,6}", text)
    # "An increase in pay" is about pay, and "the revised code" is a code.
    only_describes = "verbs.advancing" in tags or (tags & _VERBS and text.endswith("ed"))
    return "filler" if says_nothing or only_describes or tags & _FILLERS else "content"


def _is_used_as_noun(word: str, tags: Tags, before: Token, after: str) -> bool:
    """Tells "a cap on fees" and "the gun ban" from "cap fees"."""
    has_object = after not in _PUNCTUATION and not lexicon().tags(after) & _LINKS
    participle = word.endswith(("ed", "ing")) and not (word in lexicon().infinitives or tags & _FILLERS)
    if before.word in ("is", "are", "be"):
        return False
    if before.word in _BEFORE_A_NOUN or before.possessive:
        # "The barred owl" bars nothing, but "the lifting of" lifts.
        return has_object or not participle
    if before.role == "content" and {"verbs.altering", "nouns.instruments"} <= tags and not participle:
        return True  # "Police reform".
    ends_a_phrase = before.role == "content" or before.has("empty.generic")
    can_be_noun = ends_a_phrase or any(tag.startswith(("nouns.", "empty.generic")) for tag in tags)
    in_a_list_of_verbs = before.word in ("to", ",", "and", "or") and after in ("and", "or")
    return can_be_noun and not (has_object or participle or in_a_list_of_verbs)
