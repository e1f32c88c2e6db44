"""The bill or nominee that a claim names, by its number, its titles, or the names that the vote guide has for it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile

from receipts_core.english.words import unaccented, words
from receipts_core.matching.candidates import Candidate
from receipts_core.matching.library import Library
from receipts_core.matching.naming import BILL_NUMBER, bill_number
from receipts_core.record.database import Record
from receipts_core.record.guide.entry import Entry
from receipts_core.record.guide.search import GuideSearch
from receipts_core.record.search import Pool
from receipts_core.record.senate.items import Item
from receipts_core.vote_claims.search.nominees import find_nominee
from receipts_core.vote_claims.search.phrase import Phrase, opens_with_a_verb, phrase_of
from receipts_core.vote_claims.search.texts import Hit, SearchResult

# A name after one of these is not the thing voted on: "an amendment to the X Act".
_LINKING_WORD = re.compile(r"to|of|in|on|from|for|into|by|with|that|amendments?|and|under")
# A name may end before one of these: "the X Act over her objections".
_AFTER_A_NAME = re.compile(r"to|as|for|that|in|at|over|through|into|nomination|confirmation|vote|bill|law|legislation")
_TEXT_NOUN = re.compile(r"\b(?:act|bill|resolution|repeal)(?: of \d{4}| on \w+)?$", re.IGNORECASE)
_LOOKS_NAMED = re.compile(r"(?:[A-Z][\w'.-]*,? (?:(?:of|and|for|the|to|on|in|from) )*)+(?:Act|Law)\b")
_YEAR = r"(?:19|20)\d\d"
_LONGEST_NAME, _MOST_DESCRIBING = 24, 6


def _words(name: str) -> list[str]:
    return words(unaccented(name).lower().replace("&", " and "))


def _key(name: str) -> tuple[str, ...]:
    parts = _words(name)
    return tuple(parts[1:] if parts[:1] == ["the"] else parts)


def _keys(name: str) -> set[tuple[str, ...]]:
    """The forms in which a title may be typed: with or without its year, and with "bill" in place of "Act"."""
    undated = _key(re.sub(rf",? (?:of |for fiscal year )?{_YEAR}\.?$", "", name, flags=re.IGNORECASE))
    bare = [undated[:-1]] if len(undated) > 2 and undated[-1] == "act" else []
    return {_key(name), undated, *((*each, "bill") for each in bare), *(each for each in bare if each[-1] == "bill")}


@lru_cache(maxsize=4)
def _titles(record: Record, pool: Pool) -> dict[tuple[str, ...], list[str]]:
    index = defaultdict(list)
    for key, kind, title, others in record.titles(pool):
        short = {name for name in (title, *others) if kind == "measure" and not re.match("(An?|To) ", name)}
        for name in {name for title in short for name in _keys(title)}:
            index[name].append(key)
    return dict(index)


@lru_cache(maxsize=4)
def _guide_names(guide: GuideSearch) -> dict[tuple[str, ...], list[tuple[Entry, str]]]:
    index = defaultdict(list)
    for entry in guide.entries:
        for key, known_as in {key: name for name in entry.names for key in _keys(name)}.items():
            index[key].append((entry, known_as))
    return dict(index)


def _possible_names(phrase: str) -> Iterator[tuple[str, ...]]:
    """The runs of words that could be the name, longest first. In "an amendment to the X Act", X is not one."""
    said = _words(phrase)
    described = (
        []
        if opens_with_a_verb(phrase)
        else list(takewhile(lambda word: not _LINKING_WORD.fullmatch(word), said[:_MOST_DESCRIBING]))
    )
    ends = [len(said), *(place for place, word in enumerate(said) if _ends_a_name(word))]
    ends += [len(_words(phrase[: comma.start()])) for comma in re.finditer(",", phrase)]
    spans = {(start, end) for start in range(len(described) + 1) for end in ends if 0 < end - start <= _LONGEST_NAME}
    return (tuple(said[start:end]) for start, end in sorted(spans, key=lambda span: (span[0] - span[1], span[0])))


def _ends_a_name(word: str) -> bool:
    return bool(_AFTER_A_NAME.fullmatch(word) or re.fullmatch(_YEAR, word))


def find_named(subject: str, library: Library, *, unvoted: bool) -> SearchResult | None:
    """The texts that the subject names, or None if it is no name. `unvoted` includes bills that had no vote."""
    for phrase in dict.fromkeys([Phrase(subject), phrase_of(subject)]):
        if found := _by_number(phrase, library) or _by_name(phrase, library, unvoted=unvoted):
            return SearchResult(_of_year(found, phrase.words))
    if phrase.about_a_rule:
        return None
    if nominees := find_nominee(phrase, library):
        return nominees
    if not unvoted and (bills := _by_name(phrase, library, unvoted=True)):
        return SearchResult(bills)
    name = _LOOKS_NAMED.search(phrase.words) or BILL_NUMBER.search(phrase.words)
    if name and _key(name[0]) in set(_possible_names(phrase.words)):
        return SearchResult(
            gap=f"The record has no bill called “{name[0]}”; it may be from another Congress, or from the House."
        )
    return None


def _whole_bill(item: Item, library: Library) -> Candidate:
    """The bill with all its roll calls, described by the guide's entry for the last version voted on."""
    last = item.rollcalls[-1] if item.rollcalls else None
    entries = library.guide.of(item.id) if library.guide and last else []
    texts = (entry for entry in entries if entry.kind != "provision" and last and last.id in entry.rollcalls)
    return Candidate(item.id, item, next(texts, None))


def _by_number(phrase: Phrase, library: Library) -> list[Hit]:
    amendment = re.search(
        r"\b(?:s\.? ?amdt\.?|amendment(?: no\.?| number)?) ?#?(\d{1,5})\b", phrase.words, re.IGNORECASE
    )
    cited = amendment or BILL_NUMBER.search(phrase.words)
    if (
        phrase.about_a_rule
        or opens_with_a_verb(phrase.words)
        or not cited
        or any(map(_LINKING_WORD.fullmatch, _words(phrase.words[: cited.start()])))
    ):
        return []
    key, record = f"samdt{amendment[1]}" if amendment else bill_number(cited[0]), library.record
    congresses = library.congresses or record.manifest.congresses
    items = [texts[-1] for congress in congresses if (texts := record.texts(f"{key}-{congress}"))]
    # Numbers start again in each Congress, and a claim about a vote means a bill that had one.
    items = [item for item in items if item.rollcalls] or items
    return [Hit(_whole_bill(item, library), phrase.match("The claim gives its number.")) for item in items]


def _by_name(phrase: Phrase, library: Library, *, unvoted: bool) -> list[Hit]:
    record, congresses = library.record, library.congresses
    pools = [Pool(congresses=congresses), *([Pool(congresses=congresses, any_sponsor=True)] if unvoted else [])]
    for name in _possible_names(phrase.words):
        found = [
            each
            for each in _in_guide(name, phrase, library)
            if not congresses or each.candidate.item.congress in congresses
        ]
        titled = [] if phrase.about_a_rule else [key for pool in pools for key in _titles(record, pool).get(name, ())]
        # Senators put their names to a bill under its title, whatever text it carried by the time of a vote.
        guided = {each.candidate.item.id for each in found if not unvoted}
        wholes = [_whole_bill(item, library) for item in record.items(key for key in titled if key not in guided)]
        found += [Hit(each, phrase.match("The claim names it.")) for each in wholes if unvoted or not each.old_title]
        if found:
            return found
    return []


def _in_guide(name: tuple[str, ...], phrase: Phrase, library: Library) -> Iterator[Hit]:
    guide = library.guide
    for entry, known_as in _guide_names(guide).get(name, ()) if guide else ():
        for candidate in library.candidates(guide.item_of[entry.id]) if guide else ():
            item = candidate.item
            # A resolution of disapproval goes by the name of the rule that it would undo.
            is_a_rule = "disapprov" in f"{item.title} {item.official_title}".lower() and not _TEXT_NOUN.search(known_as)
            if candidate.entry == entry and (is_a_rule or not phrase.about_a_rule):
                yield Hit(candidate, phrase.match(f"The vote guide knows it as “{known_as}”.", flip=is_a_rule))


def _of_year(found: list[Hit], phrase: str) -> list[Hit]:
    """Of several texts with one name, those named for a year that the claim gives, or else voted on in it."""
    years = re.findall(rf"\b{_YEAR}\b", phrase)
    named_for = [each for each in found if any(year in name for year in years for name in each.candidate.names)]
    voted_in = [each for each in found if any(str(vote.date.year) in years for vote in each.candidate.item.rollcalls)]
    return named_for or voted_in or found
