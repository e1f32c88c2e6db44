"""The words for each thing that a senator can be said to have done, and what follows them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from receipts_core.english.negation import DID_NOT, FAILS_TO
from receipts_core.vote_claims.claim import Role, Way

VOTE = r"vot(?:e|es|ed|ing)"
NEGATED = rf"(?:{DID_NOT}|{FAILS_TO})"
_MISSED = (
    r"miss(?:ed|es|ing)?|skip(?:ped|s|ping)?(?: out on)?|s[ai]t out|duck(?:ed|s)?|dodged|ditched|bl(?:ew|own?|ows) off"
    r"|played hooky|absent|awol|mia|(?:a )?no-show(?:ed)?"
)
NO_SHOW = (
    rf"{NEGATED} (?:even )?(?:(?:be )?bother(?:ed)? (?:to )?)?"
    r"(?:(?:show(?:ed|n|ing)?|turn(?:ed)?) up(?: to vote)?|(?:vote|cast a vote)(?! (?:for|against|to"
    r"|with|in fav|yes|no\b)))"
)
ABSENCE = rf"(?:\b(?:{_MISSED})\b|{NO_SHOW})"
_YES, _NO = r"[\"']?(?:yes|yea|aye)\b[\"',]*", r"[\"']?(?:no|nay)\b[\"',]*"
_VOTED = rf"\b{VOTE}(?: (?:\w+ly|again|yet again|even|last night|today|yesterday))?"
_TO = r"(?= to \w)"

# Where two patterns match at the same place, the earlier one wins. A following "to" is left for the subject.
_VOTES: list[tuple[str, Way]] = [
    (rf"{ABSENCE}(?: for| from| on)?(?: (?:the|an?)\b.{{0,30}}? (?:vote|roll call))?(?: on\b| for\b|{_TO})", "absent"),
    (rf"{ABSENCE}(?: for| from)?(?= the .* vote\b)|\babstained (?:on|from)(?: the vote on| voting on)?", "absent"),
    (rf"\b{VOTE} [\"']?present[\"']?(?: on\b|$)", "present"),
    (rf"{_VOTED} (?:against|down|not{_TO}|to not|in opposition to|{_NO}(?: on| to| for)?)(?!\w)", "against"),
    (rf"(?<!\w){_NO}(?: vote)? on\b|\bsa(?:id|ying) {_NO} to\b|\bthumbs[- ]down (?:to|on)\b", "against"),
    (rf"{_VOTED}(?: (?:for|in (?:favou?r|support)(?: of)?|{_YES}(?: on| to| for)?)(?!\w)|{_TO})", "for"),
    (rf"(?<!\w){_YES}(?: vote)? (?:on|for)\b|\bsa(?:id|ying) {_YES} to\b", "for"),
]
_SPONSORS: list[tuple[str, Role]] = [
    (r"\bco-? ?(?:sponsor(?:ed|s|ing)?|led|authored|wrote|introduced)\b(?: of\b| on\b)?", "cosponsor"),
    (
        r"\b(?:signed? on(?: ?to| as an? co-?sponsor of)|(?:his|her|(?<=')s) name (?:is )?(?:on|to|behind))\b",
        "cosponsor",
    ),
    (r"\b(?:(?:lead|chief|main|prime|primary) sponsor|author|architect) (?:of|on|behind)\b", "author"),
    (r"\bsponsor(?:ed|s|ing)?\b(?: of\b)?", "sponsor"),
]
# These are often figures of speech ("rejected her party"), so they count only if no vote or sponsorship is mentioned.
_INDIRECT: list[tuple[str, Way, Role | None]] = [
    (r"\b(?:(?:re-?)?introduc(?:e|ed|ing)|wrote|written|write|authored|drafted|filed|proposed)\b", "for", "author"),
    (r"\b(?:oppos(?:e|ed|ing)|reject(?:ed|ing)?|(?:stood|came out|was) against|shot down)\b", "against", None),
    (r"\b(?:block(?:ed|ing)|filibuster(?:ed|ing)|killed|sank|tanked|torpedoed)\b", "against", None),
    (r"\b(?:back(?:ed|ing)|(?:(?<=n't )|(?<=not )|(?<=to ))(?:back|support)|support(?:ed|ing)|was for)\b", "for", None),
    (r"\b(?:rubber[- ]?stamped|approved|green-?l\w+|signed off on|confirmed(?= [A-Z]))\b", "for", None),
    (rf"\b(?:(?:tried|helped|moved|fought|refused){_TO}(?! to (?:back|support|oppose))|helped)\b", "for", None),
]
_DIRECT: list[tuple[str, Way, Role | None]] = [
    *((pattern, way, None) for pattern, way in _VOTES),
    *((pattern, "for", role) for pattern, role in _SPONSORS),
]
ANY_ACT = re.compile(
    rf"\b(?:{VOTE}|{_MISSED}|cast|sid(?:e|es|ed|ing) with|agree[sd]?|br(?:oke|eaks)|buck(?:ed|s)|flip\w*|revers\w+"
    rf"|switched|attendance|attended|show(?:ed|s|n)? up|absen\w+|party[- ]line|lock ?step|same side)\b|"
    + "|".join(pattern for pattern, _, _ in [*_DIRECT, *_INDIRECT]),
    re.IGNORECASE,
)
"""Any word that could begin a claim of any kind."""


class ActPhrase(NamedTuple):
    """A phrase such as "voted against", with the words before and after it."""

    way: Way
    role: Role | None
    """Set if the act is sponsorship."""
    before: str
    after: str


def act_in(words: str) -> ActPhrase | None:
    """The first vote or sponsorship that the words speak of."""
    return _first(_DIRECT, words) or _first(_INDIRECT, words)


def _first(forms: Sequence[tuple[str, Way, Role | None]], words: str) -> ActPhrase | None:
    found = [(match, way, role) for pattern, way, role in forms if (match := search(pattern, words))]
    if not found:
        return None
    match, way, role = min(found, key=lambda entry: entry[0].start())
    after = words[match.end() :].strip()
    takes_a_verb = search(r"(?:\bto not|helped)$", match[0]) and not after.startswith("to ")
    way = "against" if match[0].lower() == "refused" else way
    return ActPhrase(way, role, words[: match.start()], f"to {after}" if takes_a_verb else after)


def search(pattern: str, words: str) -> re.Match[str] | None:
    """`re.search`, ignoring case."""
    return re.search(pattern, words, re.IGNORECASE)


def without(found: re.Match[str] | None, words: str) -> str:
    """The words with what was found taken out."""
    return " ".join(f"{words[: found.start()]} {words[found.end() :]}".split()).replace(" ,", ",") if found else words
