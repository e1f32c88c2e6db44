"""Whether two names are names of one journal or conference."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from receipts_core.briefing.citations.spelling import folded, words

Likeness = Literal["same", "unclear", "other"]

# A work in one of these is usually also published under another name, which is the one that people cite.
_NOT_A_VENUE = re.compile(
    r"rxiv|\b(?:corr|preprints?|ssrn|research square|zenodo|figshare|openreview|repository|pubmed|ebooks?"
    r"|working papers?|series|lecture notes|lncs|pmlr|proceedings of machine learning research"
    r"|communications in computer and|university press|springer|wiley|elsevier|routledge"
    r"|in press|forthcoming|retrieved|available|edited by)\b"
)
_SMALL_WORDS = re.compile(r"the|of|and|for|in|on|an?|de|der|und|fur|et|la|vol|no|pp|\d+(?:st|nd|rd|th)?")
_KIND_OF_VENUE = re.compile(r"proc|proceedings|annual|conf|conference|meeting|symposium|advances|ieee|acm|cvf")
# Short names that the long name's letters do not spell.
_NICKNAMES = {"www": "web", "siggraph": "transactions graphics", "jama": "journal american medical association"}
_LONGEST_NAME = 30


def likeness(cited: str, recorded: str) -> Likeness:
    ours, theirs = _name(cited), _name(recorded)
    if ours == theirs:
        return "same"
    if not (ours and theirs) or _NOT_A_VENUE.search(folded(f"{cited} {recorded}")):
        return "unclear"
    short, long = sorted((ours, theirs), key=lambda name: len("".join(name)))
    if _spells("".join(short), long) or any(map(_is_acronym_of, (cited, recorded), (theirs, ours))):
        return "same"
    # "Lancet" may be "Lancet (London, England)", or a slip for "Lancet Oncology". A person can tell.
    return "unclear" if _within(short, long) or _within(long, short) else "other"


def _name(venue: str) -> tuple[str, ...]:
    spelt_out = " ".join(_NICKNAMES.get(word, word) for word in words(venue)[:_LONGEST_NAME])
    return tuple(word for word in spelt_out.split() if not _SMALL_WORDS.fullmatch(word))


def _is_acronym_of(venue: str, name: tuple[str, ...]) -> bool:
    """ "Proc. CVPR" for a long name that has "Computer Vision and Pattern Recognition", or "(CVPR)", in it."""
    acronyms = (acronym.lower() for acronym in re.findall(r"\b[A-Z][a-z]{0,4}[A-Z]{2,8}\b", venue))
    return any(
        _spells(acronym, name[start:end])
        for acronym in acronyms
        if not _KIND_OF_VENUE.fullmatch(acronym)
        for start in range(len(name))
        for end in range(start + 1, len(name) + 1)
    )


@lru_cache(maxsize=10_000)
def _spells(letters: str, name: tuple[str, ...]) -> bool:
    """Whether the letters are the name's words, each cut short: "NeurIPS", "Proc Natl Acad Sci"."""
    if not name:
        return not letters
    word, rest = name[0], name[1:]
    if _KIND_OF_VENUE.fullmatch(word) and _spells(letters, rest):
        return True
    cuts = range(1, min(len(word), len(letters)) + 1)
    return any(_shortens(letters[:cut], word) and _spells(letters[cut:], rest) for cut in cuts)


def _shortens(short: str, word: str) -> bool:
    return word.startswith(short) or (len(short) > 2 and word.startswith(short[:-1]) and short[-1] == word[-1])


def _within(part: Sequence[str], whole: Sequence[str]) -> bool:
    remaining = iter(whole)
    telling = (word for word in part if not _KIND_OF_VENUE.fullmatch(word))
    return all(any(_shortens(word, full) or _shortens(full, word) for full in remaining) for word in telling)
