"""Finding a senator from what a person typed.

Every typed word must be accounted for, so that "Ron Paul" is never taken for Rand Paul.
"""

import re
from collections.abc import Iterator, Sequence

from anyascii import anyascii
from rapidfuzz.distance import OSA

from receipts_core.errors import InputError
from receipts_core.record import tuning
from receipts_core.record.database import Record
from receipts_core.record.lookup.given_names import forms_of
from receipts_core.record.senate.models import Senator
from receipts_core.record.senate.states import PRESS_NAMES, STATES, state_name

_LONGEST = 120
_TITLES = {"sen", "senator", "senators", "the", "hon", "honorable", "mr", "mrs", "ms", "dr", "former", "from", "of"}
_TITLES |= {"jr", "sr", "ii", "iii", "iv", "leader", "majority", "minority", "us"}
# Used alone, these mean one person in American politics, whoever else shares the name.
_KNOWN_BY_ONE_NAME = {"bernie": "S000033"}


class AmbiguousSenatorError(InputError):
    def __init__(self, typed: str, candidates: Sequence[Senator]) -> None:
        self.candidates = tuple(candidates)
        names = "; ".join(f"{senator_label(senator)}, {senator.bioguide}" for senator in candidates)
        super().__init__(f"“{typed}” fits {len(candidates)} senators, so say which: {names}.")


class UnknownSenatorError(InputError):
    def __init__(self, typed: str, suggestions: Sequence[Senator], *, sample: bool) -> None:
        self.typed = typed
        self.suggestions = tuple(suggestions)
        where = "the sample record, whose senators are invented" if sample else "the loaded record"
        hint = f"; did you mean {' or '.join(map(senator_label, suggestions))}?" if suggestions else "."
        super().__init__(f"There is no senator “{typed}” in {where}{hint}")


def senator_label(senator: Senator) -> str:
    """The name as "Ada Quill (D-ZA)", a form that `find_senator` accepts."""
    return f"{senator.name} ({senator.party[:1]}-{senator.state})"


def find_senator(record: Record, typed: str) -> Senator:
    typed = " ".join(typed.split())
    if senator := record.senators.get(typed.upper()):
        return senator
    if not typed or len(typed) > _LONGEST:
        raise InputError("Give a senator's name, state or bioguide id.")
    words = _words(typed)
    if senator := record.senators.get(_KNOWN_BY_ONE_NAME.get(" ".join(words), "")):
        return senator
    everyone = _by_surname(record)
    fits = [senator for senator in everyone if _unexplained_words(senator, words) == []] if words else []
    # "Paul" is a surname before it is anybody's given name.
    fits = [senator for senator in fits if set(words) & set(_words(senator.last))] or fits
    near = [] if fits else [senator for senator in everyone if _has_one_typo(senator, words)]
    if len(near) == 1 and len(words) == 1 and not _is_long_surname(near[0], words[0]):
        raise UnknownSenatorError(typed, near, sample=record.manifest.sample)
    match fits or near:
        case [senator]:
            return senator
        case []:
            alike = [s for s in everyone if any(OSA.distance("".join(_words(s.last)), word) < 2 for word in words)]
            raise UnknownSenatorError(typed, alike[:3], sample=record.manifest.sample)
        case several:
            raise AmbiguousSenatorError(typed, several)


def is_known(record: Record, typed: str) -> bool:
    """Whether the text fits at least one senator."""
    try:
        find_senator(record, typed)
    except InputError as error:
        return isinstance(error, AmbiguousSenatorError)
    return True


def can_be_the_same(record: Record, one: str, other: str) -> bool:
    """Whether some senator fits both texts, each of which fits at least one."""

    def fitting(typed: str) -> set[str]:
        try:
            return {find_senator(record, typed).bioguide}
        except AmbiguousSenatorError as error:
            return {senator.bioguide for senator in error.candidates}

    return not fitting(one).isdisjoint(fitting(other))


def matching_senators(record: Record, typed: str) -> list[Senator]:
    """The senators whom partly typed text could mean, surname matches first. With no text, everyone."""
    words = _words(typed[:_LONGEST])
    everyone = _by_surname(record)
    begun = [senator for senator in everyone if all(_begins(word, _all_words(senator)) for word in words)]
    found = begun or [s for s in everyone if _unexplained_words(s, words) == [] or _has_one_typo(s, words)]
    return sorted(found, key=lambda senator: not any(_begins(word, _words(senator.last)) for word in words))


def _by_surname(record: Record) -> list[Senator]:
    return sorted(record.senators.values(), key=lambda senator: (anyascii(senator.last), senator.first))


def _words(text: str) -> list[str]:
    words = re.findall(r"[a-z0-9]+", re.sub(r"'s\b|'|^u\.s\.", "", anyascii(text).lower()))
    # After a name or a party, "MS" is Mississippi.
    return [
        word for place, word in enumerate(words) if word not in _TITLES or (word == "ms" and (place or len(words) == 1))
    ]


def _begins(word: str, names: Sequence[str] | set[str]) -> bool:
    return any(name.startswith(word) for name in names)


def _names(senator: Senator) -> set[str]:
    given = set(_words(f"{senator.first} {senator.nickname or ''} {senator.name}")) - set(_words(senator.last))
    familiar = {form for name in _words(senator.first) for form in forms_of(name)}
    initials = "".join(_words(senator.name.partition(" ")[0]))
    return given | familiar | {initials, *_words(senator.last), "".join(_words(senator.last))}


def _all_words(senator: Senator) -> set[str]:
    return _names(senator) | set(
        _words(f"{senator.state} {state_name(senator.state)} {senator.party} {senator.bioguide}")
    )


def _places(senator: Senator) -> Iterator[str]:
    yield " ".join(_words(state_name(senator.state)))
    yield PRESS_NAMES.get(senator.state, senator.state).lower()
    yield senator.state.lower()
    if senator.state in STATES:
        yield " ".join(senator.state.lower())


def _unexplained_words(senator: Senator, words: list[str]) -> list[str]:
    """The words that are not this senator's name, state or party."""
    text = f" {' '.join(words)} "
    place = next((place for place in _places(senator) if f" {place} " in text), None)
    rest = text.replace(f" {place} ", " ", 1).split() if place else words
    known = _names(senator) | {senator.bioguide.lower()}
    if not place and not any(len(word) > 1 and word in known for word in rest):
        return words
    for party in {senator.party.lower(), *(term.party.lower() for term in senator.terms if term.party)}:
        known |= {party, party[:1], party[:3], f"{party}ic"}
    if set(rest) & set(_words(senator.last)) and not place:
        known.add(senator.first[:1].lower())
    return [word for word in rest if word not in known]


def _has_one_typo(senator: Senator, words: list[str]) -> bool:
    match _unexplained_words(senator, words):
        case [word] if len(word) > 3:
            # One letter turns a short given name into another (Tess, Jess).
            names = {name for name in _names(senator) if len(name) > 5} | set(_words(senator.last))
            return any(len(name) > 3 and OSA.distance(word, name) == 1 for name in names)
        case _:
            return False


def _is_long_surname(senator: Senator, word: str) -> bool:
    return any(len(name) >= tuning.SAFE_TYPO_LETTERS and OSA.distance(word, name) == 1 for name in _words(senator.last))
