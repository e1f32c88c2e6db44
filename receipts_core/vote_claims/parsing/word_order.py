"""Putting the senator first, so that the rest of the parser meets one order of words."""

import re

from receipts_core.record.database import Record
from receipts_core.vote_claims.parsing.people import mentions

_NAME = r"(?P<name>[A-Z].+?)"
# Sentences that do not open with the senator, and how each reads when it does.
_TURNS = [
    (r"(.+) (?:was|is|were) ((?:co-?)?sponsored|introduced|written|opposed|backed) by " + _NAME, r"\g<name> \2 \1"),
    (
        r"[Tt]he (.*\bvot.+?)(?:[,?:]| [—–-])?(?: (?:That )?(?:was cast by|came from|belonged to|was|is)"
        rf"|[?:]) {_NAME}",
        r"\g<name> was the \1",
    ),
    (
        rf"(?:Only|Just|Exactly) one ([\w ]+?) (\w+ed .+?)(?:[,.:]| [—–-])(?: and)?(?: (?:it|that) was)? {_NAME}",
        r"\g<name> was the only \1 who \2",
    ),
    (
        r"(?:No|Not one|Not a single|Only one|Just one) (\w+)(?: but| except| other than| besides"
        rf"|,) {_NAME},? (\w+ed .+)",
        r"\g<name> was the only \1 who \3",
    ),
    (rf"(?:Among|Of all)(?: the)? ([\w ]+), only {_NAME} (\w+ed .+)", r"\g<name> was the only \1 who \3"),
    (
        rf"(?:Every|All)(?: the| other| single)* ([\w ]+?) (?:but|except(?: for)?) {_NAME},? (?:voted (?:for"
        r"|to)|backed|supported) (.+)",
        r"\g<name> was the only \1 who voted against \3",
    ),
    (
        r"(?:Every|All)(?: the| other| single)* ([\w ]+?) (?:but"
        rf"|except(?: for)?) {_NAME},? (?:voted against|opposed) (.+)",
        r"\g<name> was the only \1 who voted for \3",
    ),
    (rf"(.+) (?:is|was) {_NAME}'s (?:own )?bill", r"\g<name> wrote \1"),
    (rf"Only {_NAME} (\w+ed .+)", r"\g<name> was the only one who \2"),
    (rf"{_NAME} (voted .+?)[,.;](?: and)? [Nn]o other (\w+) did", r"\g<name> was the only \3 who \2"),
    (rf"No other (\w+) joined {_NAME} in (\w+ing .+)", r"\g<name> was the only \1 \3"),
    (
        rf"Without {_NAME}'s vote, (.+?) (?:would|could)(?:n't| not| never| have failed| have died).*",
        r"\g<name> cast the deciding vote for \2",
    ),
]


def senator_first(words: str, record: Record) -> str:
    for pattern, turned in _TURNS:
        found = re.fullmatch(pattern, words)
        name = found and next(mentions(found["name"], record), None)
        # In "The only reason Smith voted for it was Jones", the sentence already has its senator.
        earlier = found and any(each.is_senator for each in mentions(words[: found.start("name")], record))
        if found and name and name.is_senator and (not earlier or " by " in words):
            return found.expand(turned)
    return words
