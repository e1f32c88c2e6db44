"""The people whom a sentence names. Which senator a name means is left to `find_senator`."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from receipts_core.english.words import unaccented
from receipts_core.errors import InputError
from receipts_core.record.database import Record
from receipts_core.record.lookup.given_names import forms_of
from receipts_core.record.lookup.senators import AmbiguousSenatorError, find_senator
from receipts_core.record.senate.models import Senator

_CAPITALISED = r"[A-ZÀ-Þ](?:[\w'-]*\w)?"
_ABBREVIATED = r"(?:Sens?|Rep|Mr|Mrs|Ms|Dr|Gov|Jr|[A-Z])\."
_CAPITALISED_WORDS = re.compile(rf"(?<![\w'-])(?:{_ABBREVIATED} ?|{_CAPITALISED} )*{_CAPITALISED}")
_PARTY_AND_STATE = re.compile(r",? \(?[DRI][-–.] ?[A-Z][\w.]*(?: [A-Z]\w+)?\)?,?| (?:of|from) [A-Z]\w+(?: [A-Z]\w+)?")
# A capitalised word before a surname is taken for a given name, so that Ron Paul is not Rand Paul, unless it is here.
_NOT_A_GIVEN_NAME = re.compile(
    r"and|but|yet|so|then|now|even|only|also|still|when|while|after|since|though|although|because|that|why|how|did|does"
    r"|neither|has|is|was|no|yes|today|yesterday|meanwhile|however|fact|\w+ly|\w+ing"
    r"|remember|tell|ask|call|meet|stop|fire|thank|take|vote|elect|defeat|send|trust|blame|unlike|like|with|for|if"
    r"|sens?|senators?|mr|mrs|ms|dr|leader|whip|chair\w*|incumbent|opponent|democrat\w*|republican|independent|gop|maga"
    r"|liberal|radical|conservative|extreme|extremist|socialist|moderate|progressive|rino|politician|\w+'s|\w+-\w+",
    re.IGNORECASE,
)
_LONGEST_NAME = 6
_HOUSE_TITLE = re.compile(r"\b(?:Rep\.?|Representative|Congress(?:wo)?man|Speaker) ", re.IGNORECASE)


class Mention(NamedTuple):
    name: str
    start: int
    end: int
    is_senator: bool
    """Whether the name fits at least one senator in the record."""

    @property
    def has_house_title(self) -> bool:
        return bool(_HOUSE_TITLE.search(self.name))


@lru_cache(maxsize=4)
def _name_words(record: Record) -> tuple[frozenset[str], frozenset[str]]:
    """The words of every surname, and of every given name."""
    senators = record.senators.values()
    surnames = {_key(word) for senator in senators for word in senator.last.split()}
    given = {form for senator in senators for form in forms_of(_key(senator.first))}
    return frozenset(surnames), frozenset(given | {_key(senator.nickname or "") for senator in senators})


@lru_cache(maxsize=4096)
def senators_called(record: Record, name: str) -> tuple[Senator, ...]:
    """Everyone whom the name fits. A script says the same few names again and again, and each look-up is slow."""
    try:
        return (find_senator(record, name),)
    except InputError as error:
        return error.candidates if isinstance(error, AmbiguousSenatorError) else ()


def _key(word: str) -> str:
    return unaccented(word).lower().removesuffix("'s")


def with_capitals(text: str, record: Record) -> str:
    """Put capitals on each word of lower-case text that could be part of a senator's name."""
    surnames, given = _name_words(record)
    return re.sub(r"[\w'-]+", lambda word: word[0].title() if _key(word[0]) in surnames | given else word[0], text)


def mentions(text: str, record: Record) -> Iterator[Mention]:
    """The people named: each run of capitalised words, cut down to a senator's name if it holds one."""
    surnames, _ = _name_words(record)
    done = 0
    for run in _CAPITALISED_WORDS.finditer(text):
        if run.start() < done:
            continue
        words = list(re.finditer(r"\S+", run[0]))
        last = max((place for place, word in enumerate(words) if _key(word[0]) in surnames), default=None)
        mention = None if last is None else _senator(text, run.start(), words[: last + 1], record)
        mention = mention or _other_person(run, words)
        if mention:
            done = mention.end
            yield mention


def _senator(text: str, offset: int, words: list[re.Match[str]], record: Record) -> Mention | None:
    end = offset + words[-1].start() + len(words[-1][0].removesuffix("'s"))
    for first, word in list(enumerate(words))[-_LONGEST_NAME:]:
        before = words[first - 1][0].rstrip(".") if first else ""
        if first == len(words) - 1 and before and not _NOT_A_GIVEN_NAME.fullmatch(before):
            return None
        start = offset + word.start()
        name = text[start:end]
        if senators_called(record, name):
            titled = _HOUSE_TITLE.fullmatch(f"{before} ")
            place = _PARTY_AND_STATE.match(text, end)
            if place and senators_called(record, name + place[0]):
                return Mention(name + place[0].rstrip(","), start, place.end(), is_senator=True)
            return Mention(f"{before} {name}" if titled else name, start, end, is_senator=True)
    return None


def _other_person(run: re.Match[str], words: list[re.Match[str]]) -> Mention | None:
    named = [word for word in words if not _NOT_A_GIVEN_NAME.fullmatch(word[0].rstrip("."))]
    if not named or re.fullmatch(r"I|He|She|They|We|You|It|The|An?|My|Our|Your|His|Her|This|In|On|As", run[0]):
        return None
    return Mention(run[0][named[0].start() :], run.start() + named[0].start(), run.end(), is_senator=False)
