"""Whether two names are names of one journal or conference."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from receipts_core.briefing.citations.spelling import folded, words
from receipts_core.providers.catalogues.works import Work

_PREPRINT_SERVER = r"rxiv|\b(?:corr|preprints?|ssrn|research square)\b"
_ARXIV_DOI = "10.48550/"
# A work in one of these is usually also published under another name, which is the one that people cite.
_NOT_A_VENUE = re.compile(
    rf"{_PREPRINT_SERVER}|\b(?:zenodo|figshare|openreview|repository|pubmed|ebooks?"
    r"|working papers?|series|lecture notes|lncs|pmlr|proceedings of machine learning research"
    r"|communications in computer and|university press|springer|wiley|elsevier|routledge"
    r"|in press|forthcoming|retrieved|available|edited by|technical report|manuscript|unpublished)\b"
)
_SMALL_WORDS = re.compile(r"the|of|and|for|in|on|an?|de|der|und|fur|et|la|vol|no|pp|\d+(?:st|nd|rd|th)?")
_KIND_OF_VENUE = re.compile(r"proc|proceedings|annual|conf|conference|meeting|symposium|advances|ieee|acm|cvf")
# Short names that the long name's letters do not spell.
_NICKNAMES = {"www": "web", "siggraph": "transactions graphics", "jama": "journal american medical association"}
_LONGEST_NAME = 30


def compare_venues(cited: str, recorded: str) -> Literal["same", "unclear", "other"]:
    ours, theirs = _name(cited), _name(recorded)
    if ours == theirs:
        return "same"
    if not (ours and theirs) or _NOT_A_VENUE.search(folded(f"{cited} {recorded}")):
        return "unclear"
    short, long = sorted((ours, theirs), key=lambda name: len("".join(name)))
    if _abbreviates("".join(short), long) or any(map(_is_acronym_of, (cited, recorded), (theirs, ours))):
        return "same"
    # "Lancet" may be "Lancet (London, England)", or a slip for "Lancet Oncology". A person can tell.
    return "unclear" if _is_part_of(short, long) or _is_part_of(long, short) else "other"


def is_preprint(work: Work) -> bool:
    return bool(re.search(_PREPRINT_SERVER, folded(work.venue))) if work.venue else work.doi.startswith(_ARXIV_DOI)


def is_journal_or_conference(venue: str) -> bool:
    return bool(_name(venue)) and not _NOT_A_VENUE.search(folded(venue))


def _name(venue: str) -> tuple[str, ...]:
    """The words of a venue's name that tell it from others."""
    spelt_out = " ".join(_NICKNAMES.get(word, word) for word in words(venue)[:_LONGEST_NAME])
    return tuple(word for word in spelt_out.split() if not _SMALL_WORDS.fullmatch(word))


def _is_acronym_of(venue: str, name: tuple[str, ...]) -> bool:
    """Whether `venue` holds an acronym of some of the name's words, as "Proc. CVPR" does of its conference's."""
    acronyms = (acronym.lower() for acronym in re.findall(r"\b[A-Z][a-z]{0,4}[A-Z]{2,8}\b", venue))
    return any(
        _abbreviates(acronym, name[start:end])
        for acronym in acronyms
        if not _KIND_OF_VENUE.fullmatch(acronym)
        for start in range(len(name))
        for end in range(start + 1, len(name) + 1)
    )


@lru_cache(maxsize=10_000)
def _abbreviates(letters: str, name: tuple[str, ...]) -> bool:
    """Whether the letters are the name's words, each cut short: "NeurIPS", "Proc Natl Acad Sci"."""
    if not name:
        return not letters
    word, rest = name[0], name[1:]
    if _KIND_OF_VENUE.fullmatch(word) and _abbreviates(letters, rest):
        return True
    cuts = range(1, min(len(word), len(letters)) + 1)
    return any(_shortens(letters[:cut], word) and _abbreviates(letters[cut:], rest) for cut in cuts)


def _shortens(short: str, word: str) -> bool:
    """True of "proc" for "proceedings", and of "natl" for "national"."""
    return word.startswith(short) or (len(short) > 2 and word.startswith(short[:-1]) and short[-1] == word[-1])


def _is_part_of(part: Sequence[str], whole: Sequence[str]) -> bool:
    """Whether the words of `part` come in `whole` in the same order, shortened or not."""
    remaining = iter(whole)
    distinctive = (word for word in part if not _KIND_OF_VENUE.fullmatch(word))
    return all(any(_shortens(word, full) or _shortens(full, word) for full in remaining) for word in distinctive)
