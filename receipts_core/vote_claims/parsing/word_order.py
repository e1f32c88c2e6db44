"""Rewording a sentence to begin with the senator, which is the only order that the rest of the parser knows."""

import re

from receipts_core.english.negation import NOT
from receipts_core.record.database import Record
from receipts_core.vote_claims.parsing.acts import ANY_ACT
from receipts_core.vote_claims.parsing.people import mentions

_NAME = r"(?P<name>[A-Z].+?)"
_GROUP = r"(?P<group>[\w ]+?)"
_DID = r"(?P<did>\w+ed .+?)"
_EXCEPT = r"(?: but| except(?: for)?| other than| besides|,)"
_EVERY = rf"(?:Every|All)(?: the| other| single)* {_GROUP}{_EXCEPT} {_NAME},?"
_PAUSE = r"(?:[,.?:]| [—–-])"
_THE_ONLY = r"\g<name> was the only \g<group> who \g<did>"
_PASSIVE = rf"(.+) (?:was|is|were) ((?:co-?)?sponsored|introduced|written|opposed|backed) by {_NAME}"

# Sentences that do not open with the senator, and how each reads when it does.
_REWRITES = {
    _PASSIVE: r"\g<name> \2 \1",
    rf"(.+) (?:is|was) {_NAME}'s (?:own )?bill": r"\g<name> wrote \1",
    rf"[Tt]he (.*\bvot.+?)(?:[?:]|{_PAUSE}? (?:That )?(?:was cast by|came from|belonged to|was|is)) {_NAME}": (
        r"\g<name> was the \1"
    ),
    rf"(?:Only|Just|Exactly) one {_GROUP} {_DID}{_PAUSE}(?: and)?(?: (?:[Ii]t|[Tt]hat) was)? {_NAME}": _THE_ONLY,
    rf"(?:No|Not one|Not a single|Only one|Just one) {_GROUP}{_EXCEPT} {_NAME},? {_DID}": _THE_ONLY,
    rf"(?:Among|Of all)(?: the)? {_GROUP}, only {_NAME} {_DID}": _THE_ONLY,
    rf"{_NAME} {_DID}[,.;](?: and)? [Nn]o other {_GROUP} did": _THE_ONLY,
    rf"Only {_NAME} {_DID}": r"\g<name> was the only one who \g<did>",
    rf"{_EVERY} (?:voted for|voted to|backed|supported) (.+)": r"\g<name> was the only \g<group> who voted against \3",
    rf"{_EVERY} (?:voted against|opposed) (.+)": r"\g<name> was the only \g<group> who voted for \3",
    rf"Without {_NAME}'s vote, (.+?) (?:would|could) ?(?:{NOT}|have failed|have died).*": (
        r"\g<name> cast the deciding vote for \2"
    ),
}


def senator_first(words: str, record: Record) -> str:
    for pattern, rewritten in _REWRITES.items():
        if (found := re.fullmatch(pattern, words)) and _is_a_senator(found["name"], record):
            # In "The only reason Smith voted for it was Jones", the sentence already has its senator.
            before = mentions(words[: found.start("name")], record)
            if pattern == _PASSIVE or not any(each.is_senator for each in before):
                return found.expand(rewritten)
    return words


def _is_a_senator(words: str, record: Record) -> bool:
    first = next(mentions(words, record), None)
    return bool(first and first.is_senator and not ANY_ACT.search(words))
