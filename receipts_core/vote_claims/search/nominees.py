"""The nominee that a claim names, or a whole group of them: "Trump's cabinet", "Biden's judges"."""

import re
from collections.abc import Iterator, Sequence

from receipts_core.english.words import content_stems
from receipts_core.matching.candidates import Candidate
from receipts_core.matching.library import Library
from receipts_core.matching.naming import is_named, nominee
from receipts_core.record.database import Record, Titles
from receipts_core.record.search import Pool
from receipts_core.record.senate.procedure import classify
from receipts_core.text.phrases import series
from receipts_core.vote_claims.claim import Claim, Period
from receipts_core.vote_claims.evidence import Match
from receipts_core.vote_claims.presidents import PRESIDENT, term_of
from receipts_core.vote_claims.search.phrase import Phrase, opens_with_a_verb, phrase_of
from receipts_core.vote_claims.search.texts import Hit, SearchResult

_GROUP = re.compile(
    rf"(?:(?:an?|any|one|single|of|the|president|donald|joe) )*(?:(?P<president>{PRESIDENT})(?:'s)? |president's )?"
    r"(?:(?P<cabinet>cabinet)(?: (?:nominees?|picks?|members?|secretar(?:y|ies)))?"
    r"|(?P<judges>(?:federal )?judges?|judicial (?:nominees?|picks?))|nominees?|picks?)",
    re.IGNORECASE,
)
_JUDGE = re.compile(r"to be .*\b(?:Judge|Justice of)\b")
_DEPARTMENT_HEAD = re.compile(r"to be (?:Secretary of (?!the (?:Army|Navy|Air Force))|Attorney General)")
# Presidents differ on whether these sit in the cabinet.
_CABINET_RANK = re.compile(
    r"to be (?:Director of (?:National Intelligence|the Central Intelligence|the Office of Management)"
    r"|Administrator of the (?:Environmental|Small Business)|United States Trade Representative"
    r"|(?:the )?Representative of the United States of America to the United Nations,)"
)
_AFTER_A_NAME = re.compile(r"'s (?:nomination|confirmation|bid)\b|,? (?:as|for|to|on|in|at|over)\b|, (?!Jr)")
_OFFICE = re.compile(
    r"the|an?|our|secretary|director|general|judge|administrator|ambassador|chair|attorney|head", re.IGNORECASE
)
_LONGEST_NAME = 4


def find_nominee(phrase: Phrase, library: Library) -> SearchResult | None:
    record, congresses = library.record, library.congresses
    if opens_with_a_verb(phrase.words):
        return None
    said = re.sub(r"^.*\b(?:nomination|confirmation) of |^.*\b(?:nominee|pick|choice)\b[^,]*, ", "", phrase.words)
    parts = _AFTER_A_NAME.split(said, maxsplit=1)[0].split()[: 3 * _LONGEST_NAME]
    nominations = [
        each
        for each in record.titles(Pool(congresses=congresses))
        if each.kind == "nomination" and ";" not in each.title
    ]
    for name in _possible_names(parts):
        if fits := [each for each in nominations if is_named(name, each.item_id, "nomination", [each.title])]:
            return _one_nominee(name, _for_the_office(fits, phrase.words), phrase, record)
    return None


def _possible_names(parts: Sequence[str]) -> Iterator[str]:
    """The runs of words that could be a person's name, longest first, as in "make Ida Quill ambassador"."""
    for length in range(_LONGEST_NAME, 0, -1):
        for start in range(len(parts) - length + 1):
            before, name, after = parts[start - 1 : start], parts[start : start + length], parts[start + length :]
            # A surname alone must not follow somebody else's given name, nor be an ordinary word.
            alone = not start or _OFFICE.fullmatch(before[0]) or before[0].islower() or before[0].endswith("'s")
            is_a_name = length > 1 or (alone and (name[0][0].isupper() or len(parts) == 1))
            if is_a_name and not name[-1].endswith("'s") and (not after or any(map(_OFFICE.fullmatch, after[:2]))):
                yield " ".join(name)


def _for_the_office(fits: Sequence[Titles], said: str) -> list[Titles]:
    shared = {each: len(content_stems(said) & content_stems(each.title)) for each in fits}
    return [each for each in fits if shared[each] == max(shared.values())]


def _one_nominee(name: str, fits: Sequence[Titles], phrase: Phrase, record: Record) -> SearchResult:
    # One person may be entered with a middle name in one Congress and without it in the next.
    people = {nominee(each.title).split()[0]: nominee(each.title) for each in fits}
    if len(people) > 1:
        return SearchResult(gap=f"“{name}” fits more than one nominee, so say which: {series(people.values(), 'or')}.")
    match = phrase.match("The claim names this nominee.")
    return SearchResult([Hit(Candidate(item.id, item), match) for item in record.items(each.item_id for each in fits)])


def find_nominee_group(claim: Claim, library: Library) -> SearchResult | None:
    """Each confirmation vote in a group of nominees, or None if the subject is not one such as "Biden's judges"."""
    phrase, record, congresses = phrase_of(claim.subject), library.record, library.congresses
    if not (said := _GROUP.fullmatch(phrase.words)):
        return None
    term = term_of(said["president"], claim.searched.end) if said["president"] else Period()
    sure = _DEPARTMENT_HEAD if said["cabinet"] else _JUDGE if said["judges"] else re.compile("")
    matches = {
        key: Match(side=phrase.side, certainty="named", stage="final", reason="It is one of the nominations named.")
        if sure.search(title)
        else Match(side=phrase.side, certainty="possible", reason="The post has cabinet rank under some presidents.")
        for key, kind, title, _ in record.titles(Pool(congresses=congresses))
        if kind == "nomination" and (sure.search(title) or (said["cabinet"] and _CABINET_RANK.search(title)))
    }
    found = []
    for item in record.items(matches):
        votes = tuple(vote for vote in item.rollcalls if classify(vote).substance and vote.date in term)
        found += (
            [Hit(Candidate(item.id, item.model_copy(update={"rollcalls": votes})), matches[item.id])] if votes else []
        )
    return SearchResult(found)
