"""Whether a promise names a particular bill or nominee."""

import re
from collections.abc import Iterable
from functools import lru_cache

from receipts_core.promise.taxonomy import taxonomy
from receipts_core.promise.words import stems, unaccented, words
from receipts_core.record.items import Kind

BILL_NUMBER = re.compile(
    r"(?<![\w.'’])(h\.? ?r|[hs]\.? ?(?:j\.? ?|con\.? ?)?res|s)\.? ?(\d{1,5})\b", flags=re.IGNORECASE
)
_YEAR = re.compile(r",? (of|for fiscal year)? ?(19|20)\d\d\.?$", re.IGNORECASE)
_ADDS_A_BILL = re.compile(r"To (?:append|add|insert|include|enact|incorporate) (the .+ Act(?: of \d{4})?)\.?")
_HONORIFICS = {"jr", "sr", "ii", "iii", "iv", "dr", "mr", "mrs", "ms", "judge", "general", "gov", "governor", "sen"}
# A short form that does not begin as the full name does. Others (Pete, Pam) are matched by their first letters.
_SHORT_FORMS = {"bob": "robert", "bill": "william", "chuck": "charles", "dick": "richard", "ted": "edward"}
_SHORT_FORMS |= {"tony": "anthony", "andy": "andrew", "liz": "elizabeth", "beth": "elizabeth", "bobby": "robert"}


def is_named(named: str | None, item_id: str, kind: Kind, titles: Iterable[str]) -> bool:
    if not named:
        return False
    if kind == "nomination":
        return any(_is_nominee(named, title) for title in titles)
    if kind == "amendment":
        # A whole bill can be offered as an amendment to another.
        titles = [added[1] for title in titles if (added := _ADDS_A_BILL.fullmatch(title))]
    if number := BILL_NUMBER.fullmatch(named.strip()):
        return item_id.partition("-")[0] == re.sub(r"\W", "", number[1]).lower() + number[2]
    return not _names_of(named).isdisjoint(map(_title_key, titles))


# The whole Senate asks of each bill once for every senator who backs it.
@lru_cache(maxsize=50_000)
def _title_key(title: str) -> str:
    return " ".join(words(_YEAR.sub("", title.strip()).lower())).removeprefix("the ").removesuffix(" act")


@lru_cache
def _names_of(named: str) -> frozenset[str]:
    """The name as typed, and the other names that the taxonomy has for it."""
    split = words(re.sub(r"^the ", "", named, flags=re.IGNORECASE))
    whole = [m.concept for m in taxonomy().mentions(split) if (m.start, m.end) == (0, len(split))]
    return frozenset(map(_title_key, (named, *(name for concept in whole for name in concept.names))))


@lru_cache(maxsize=10_000)
def nominee(description: str) -> str:
    return re.split(r",? (?:of|to be|for) ", description, maxsplit=1)[0]


@lru_cache(maxsize=10_000)
def _name_parts(name: str) -> tuple[str, ...]:
    return tuple(word for word in words(unaccented(name).lower()) if word not in _HONORIFICS)


def _is_nominee(named: str, description: str) -> bool:
    typed, full = _name_parts(named), _name_parts(nominee(description))
    if not typed or not full:
        return False
    if len(typed) == 1 and len(full) > 2 and typed[0] == "".join(part[0] for part in full):
        return named.split()[0].isupper()
    if typed[-1] != full[-1]:
        return False
    given = _SHORT_FORMS.get(typed[0], typed[0])
    return len(typed) == 1 or any(part[0] == given[0] for part in full[:-1])


def same_nominee(descriptions: Iterable[str]) -> bool:
    return len({stems(nominee(description)) for description in descriptions}) <= 1
