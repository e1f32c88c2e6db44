"""A promise put as a question, or reported: "Did Hawley keep his promise not to cut Medicaid?"."""

import re
from typing import NamedTuple

_WHO = r"(?P<who>[^\W\d_][\w.,'’() -]{1,60}?)"
# Outside a question, only capitals tell a name from the opening of a sentence.
_NAME = r"(?P<who>(?-i:(?!(?:I|We|He|She|They|America|Congress|Washington)\b)[A-Z][\w.'’-]+(?: [A-Z][\w.'’-]*){0,3}?))"
_PROMISE = r"(?:campaign |\d{4} )*(?:promise|pledge|vow|word|commitment)"
_KEEPS = (
    r"(?:ever |really |actually )?(?:keep|kept|break|broken?|honou?r(?:ed)?|fulfill?(?:ed)?|live[d]? up to"
    r"|(?:follow(?:ed)? through|deliver(?:ed)?|ma[dk]e good|go(?:ne)? back|reneged?) on)"
)
_WHAT = r"(?:(?P<not>not |never )?to (?P<act>.+?)|that (?:he|she|they)(?: would| will|['’]d) (?P<would>.+?))"
_FORMS = [
    re.compile(rf"(?:did|has|is|will) {_WHO} {_KEEPS} (?:his|her|their|the|a) {_PROMISE} {_WHAT}[?. ]*", re.IGNORECASE),
    re.compile(rf"{_NAME}['’]s? {_PROMISE} {_WHAT}[?. ]*", re.IGNORECASE),
    re.compile(
        rf"{_NAME} (?:promised|pledged|vowed|swore) {_WHAT}(?:[.,;] (?:did|has) (?:he|she|they)\b[\w ]*)?[?. ]*",
        re.IGNORECASE,
    ),
]
_NOBODY = {"i", "we", "he", "she", "they", "the senator", "my senator", "our senator"}


class ReportedPromise(NamedTuple):
    senator: str | None
    """The name as typed, or None if no name is given."""
    statement: str
    """The promise as its maker would put it."""


def parse_reported(text: str) -> ReportedPromise:
    """Split a reported promise into the senator and a first-person statement. Other text is returned unchanged."""
    plain = " ".join(text.split())
    for form in _FORMS:
        if said := form.fullmatch(plain):
            who = None if said["who"].lower() in _NOBODY else said["who"]
            return ReportedPromise(who, f"I will {said['not'] or ''}{said['act'] or said['would']}.")
    return ReportedPromise(None, text)
