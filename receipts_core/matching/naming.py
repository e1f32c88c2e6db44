"""Whether a promise names a particular bill or nominee."""

import datetime as dt
import re
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache

from receipts_core.english.words import stems, unaccented, words
from receipts_core.matching.proposals import Interpretation, Text
from receipts_core.matching.taxonomy import taxonomy
from receipts_core.record.lookup.given_names import forms_of
from receipts_core.record.senate.congresses import congress_on
from receipts_core.record.senate.items import Kind

BILL_NUMBER = re.compile(
    r"(?<![\w.'’])(h\.? ?r|[hs]\.? ?(?:j\.? ?|con\.? ?)?res|s)\.? ?(\d{1,5})\b", flags=re.IGNORECASE
)
_YEAR = re.compile(r",? (of|for fiscal year)? ?(19|20)\d\d\.?$", re.IGNORECASE)
_ADDS_A_BILL = re.compile(r"To (?:append|add|insert|include|enact|incorporate) (the .+ Act(?: of \d{4})?)\.?")
_THE_BILL = re.compile(
    r"\b(?:the|this|that) (?:[\w.'’-]+ ){0,4}?(?:bill|resolution|package|deal|omnibus|stopgap|budget|CR|NDAA)\b"
    r"(?! (?:deficit|cuts?|of|for)\b)",
    re.IGNORECASE,
)
_ABOUT_A_NOMINEE = re.compile(
    r"\b(?:confirm|nomin|vot|secretary|director|judge|bench|attorney|ambassador|chair|run|lead|head|charge|"
    r"(?:no|yes) on|unfit|(?:un)?qualified|pick)",
    re.IGNORECASE,
)
_HONORIFICS = {"jr", "sr", "ii", "iii", "iv", "dr", "mr", "mrs", "ms", "judge", "general", "gov", "governor", "sen"}
_KINDS_OF_OFFICE = {
    "court": re.compile(r"\b(judge(ship)?|bench|court|circuit)\b", re.IGNORECASE),
    "embassy": re.compile(r"\bambassador", re.IGNORECASE),
    "agency": re.compile(r"\b(secretary|attorney|director|administrator|chair|head|lead|run|in charge)", re.IGNORECASE),
}


def is_meant(goal: Interpretation, item_id: str, kind: Kind, titles: Sequence[str]) -> bool:
    """The promise names it. A nominee's name may stand anywhere in the promise."""
    if kind == "nomination" and any(_speaks_of(goal.wording, title) for title in titles):
        return True
    return is_named(goal.named, item_id, kind, titles)


def means_one_bill(goal: Interpretation) -> bool:
    """It speaks of "the" bill of a kind that comes up again and again, and not of one by its title."""
    return bool(_THE_BILL.search(goal.wording)) and (goal.named is None or is_nickname(goal.named))


def mentions(wording: str, name: str) -> bool:
    return f" {_plain(name)} " in f" {_plain(wording)} "


@lru_cache(maxsize=10_000)
def _plain(text: str) -> str:
    return " ".join(words(_YEAR.sub("", text).lower()))


def _speaks_of(wording: str, description: str) -> bool:
    full, typed = _name_parts(nominee(description)), _name_parts(wording)
    if len(full) < 2 or full[-1] not in typed:
        return False
    if is_mentioned(description, [wording]):
        return True
    # A surname alone is often an ordinary word, or somebody else's, so it needs its capital and no other name by it.
    alone = rf"(?<![\w.])(?P<before>[A-Z][a-z]+ )?(?=[A-Z])(?i:{re.escape(full[-1])})\b(?! [A-Z][a-z])"
    said = re.search(alone, unaccented(wording))
    return bool(said and (not said["before"] or said.start() == 0) and _ABOUT_A_NOMINEE.search(wording))


def is_named(named: str | None, item_id: str, kind: Kind, titles: Iterable[str]) -> bool:
    if not named:
        return False
    if kind == "nomination":
        return any(_is_nominee(named, title) for title in titles)
    if kind == "amendment":
        # A whole bill can be offered as an amendment to another.
        titles = [added[1] for title in titles if (added := _ADDS_A_BILL.fullmatch(title))]
    if number := bill_number(named):
        return item_id.partition("-")[0] == number
    if is_nickname(named):
        return any(_is_short_title(title) and _has_words(title, named.removesuffix(" bill")) for title in titles)
    return not _names_of(named).isdisjoint(map(_title_key, titles))


def bill_number(typed: str | None) -> str | None:
    """As its id begins: "hjres12" for "H.J. Res. 12". None if the words are anything but a number."""
    number = BILL_NUMBER.fullmatch((typed or "").strip())
    return re.sub(r"\W", "", number[1]).lower() + number[2] if number else None


def is_title_or_number(named: str | None) -> bool:
    return bool(named and (named.lower().endswith(" act") or bill_number(named)))


def is_nickname(named: str | None) -> bool:
    """As "ferry bill", which is any bill with those words in its short title."""
    return bool(named and named.endswith(" bill"))


def is_nearly_named(named: str | None, titles: Iterable[str]) -> bool:
    """A title has all the words of the name, and more."""
    return bool(named) and any(_has_words(title, _title_key(named or "").removesuffix(" bill")) for title in titles)


def _is_short_title(title: str) -> bool:
    return _YEAR.sub("", title).endswith(" Act") and not title.startswith(("A ", "An ", "To "))


def _has_words(title: str, name: str) -> bool:
    return set(stems(name)) <= set(stems(title))


# The whole Senate asks of each bill once for every senator who backs it.
@lru_cache(maxsize=50_000)
def _title_key(title: str) -> str:
    return " ".join(words(_YEAR.sub("", title.strip()).lower())).removeprefix("the ").removesuffix(" act")


@lru_cache
def _names_of(named: str) -> frozenset[str]:
    """The name as typed, and the other names that the taxonomy has for it."""
    return frozenset(map(_title_key, taxonomy().names_of(re.sub(r"^the ", "", named, flags=re.IGNORECASE))))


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
    return len(typed) == 1 or any(_is_given_name(typed[0], part) for part in full[:-1])


def is_mentioned(description: str, said: Sequence[str]) -> bool:
    """The nominee's given name and surname are both among these words."""
    full, typed = _name_parts(nominee(description)), _name_parts(" ".join(said))
    return len(full) > 1 and full[-1] in typed and any(_is_given_name(word, full[0]) for word in typed if word[1:])


def _is_given_name(typed: str, official: str) -> bool:
    """Phil is Philippa and Mike is Michael, but Mike is not Micah."""
    return official.startswith(typed) or official in forms_of(typed)


def could_be_meant(text: Text, goal: Interpretation, said_on: dt.date | None) -> bool:
    """Of an item that has the name: it is for the kind of office that was promised, or of the promise's Congress."""
    if text.kind == "nomination":
        # In "Judge Ida Quill for Attorney General", the office is what follows the name.
        promised = _kind_of_office(goal.wording.partition(goal.named or nominee(text.title).split()[-1])[2])
        return promised is None or _kind_of_office(text.title) in (promised, None)
    return not (said_on and bill_number(goal.named)) or _congress_of(text) == congress_on(said_on)


def referent(text: Text, goal: Interpretation) -> Hashable:
    """Whom or what the name picks out. A title names one bill in every Congress, but numbers start again in each."""
    if text.kind == "nomination":
        parts = _name_parts(nominee(text.title))
        return parts[:1] + parts[-1:]
    if is_nickname(goal.named):
        return _title_key(text.title)
    return _congress_of(text) if bill_number(goal.named) else None


def _kind_of_office(words: str) -> str | None:
    return next((kind for kind, pattern in _KINDS_OF_OFFICE.items() if pattern.search(words)), None)


def _congress_of(text: Text) -> int | None:
    numbered = re.search(r"-(\d+)", text.item_id)
    return int(numbered[1]) if numbered else None
