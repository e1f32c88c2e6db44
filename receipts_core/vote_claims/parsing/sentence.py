"""The offline parser: a claim in someone's words into its fields.

It finds who, which kind, which way, the figure and the period. The subject is passed on in the speaker's words.
"""

import re
from typing import NamedTuple

from receipts_core.english.sentences import sentences
from receipts_core.record.database import Record
from receipts_core.vote_claims.claim import COUNTED_KINDS, Fields, Obstacle
from receipts_core.vote_claims.parsing import kinds, shares
from receipts_core.vote_claims.parsing.acts import ANY_ACT, NEVER, VOTE, act_in, search, without
from receipts_core.vote_claims.parsing.figures import SHARE, times_in
from receipts_core.vote_claims.parsing.people import Mention, mentions, with_capitals
from receipts_core.vote_claims.parsing.periods import PERIOD
from receipts_core.vote_claims.parsing.subjects import with_antecedent

_MOTIVES = (
    r"\b(?:only |just |simply )?because\b(?! of \S+(?: \S+)?'s (?:\S+ )?vote)",
    r"\b(?:(?:only|real|sole|one|the) reason|motiv\w+|secretly|deep down|at the behest"
    r"|under (?:pressure|orders) from)\b",
    r"\bout of (?:\w+ ){0,2}(?:spite|fear|loyalty|greed|cowardice|ambition|calculation|self-interest|conviction)",
    r"\b(?:in (?:exchange|return) for|as (?:a favou?r|payback)|for (?:political|personal|selfish) \w+)",
    r"\b(?:(?:just|simply|purely|solely) (?:to|so|for)|only (?:voted|backed|supported|opposed|co-?sponsored))\b",
    # A purpose that follows the thing voted on. In "voted to protect her voters", it is the thing itself.
    r"(?<!voted)(?<!vote)(?<!voting) (?:in order |in a bid )?to (?:please|appease|repay|curry|spite"
    r"|impress|placate|pander"
    r"|win|get re-?elected|look \w+|score|\w+ (?:\w+ )?(?:his|her|himself|herself|a primary|donors|lobbyists))\b",
    r"\bso (?:that )?s?he (?:could|can|would)\b",
    r"\b(?:(?:s?he|who) (?:\w+ly )?(?:wants|wanted|hates|fears|feared|was (?:afraid|scared))|(?:does"
    r"|did)(?:n't| not) care)\b",
)
_OBSTACLES: dict[Obstacle, str] = {
    "house": r"\b(?:in|of) the (?:u\.?s\.? )?house\b|\b(?:as|was) a (?:congress(?:wo)?man|representative|house member)"
    r"|(?<!white )\bhouse (?:votes?|floor|record|days|years)\b",
    "motive": "|".join(_MOTIVES),
    "other_measure": r"\bin (?:the )?(?:\w+ )?committee\b|\b(?:committee (?:votes?|meetings?)|hearings|briefings)\b"
    r"|\bas (?:governor|mayor|a state \w+)\b|\bin the state (?:senate|legislature)\b|\bvoice vote\b",
}
# A time that Receipts cannot turn into dates. Counting the whole record in its place would judge another claim.
_OTHER_PERIOD = (
    r"\b(?:while|during|since|after|before|recently|lately|(?:this|last) (?:spring|summer|fall|winter|cycle)"
    r"|(?:in|over) (?:(?:his|her|the) (?:first|last|final|past)|(?:one|a single|just \w+) (?:day|week"
    r"|month|year)))\b[^,.;:]*"
)
_FURTHER_CLAIM = (
    r"(?:,? (?:and|but|then|yet)(?: then| also)?|[;,]) "
    rf"(?=(?:s?he )?(?:also |even )?(?:{VOTE} \w|against |has \w+ed|co-?sponsored|missed))"
)
# What a senator will or might do is a promise or a forecast, and no claim about the record.
_FUTURE = (
    r"^\W*(?:\w+ ){0,2}?(?:will|'ll|ll|won't|would|might|may|should|(?:going|plans?|promise[sd]"
    r"|pledge[sd]|vow(?:s|ed)|intends?) to)\b(?!.*\b(?:but|yet|then)\b)"
)
_PLEDGE = r"\b(?:I|we)(?:'ll| will| won't| would| shall| pledge| promise| vow| am going|'m going| intend| plan)\b"
_DONE = (
    r"\b(?:voted|missed|skipped|cast|(?:co-?)?sponsored|introduced|wrote|opposed|backed|blocked|sided|flip-?flopped"
    r"|votes (?:with|against)|was the|did(?:n't| not) (?:vote|show))\b"
)
_NAME = r"(?P<name>[A-Z].+?)"
# Sentences that do not open with the senator, and how each reads when it does.
_TURNS = [
    (r"(.+) (?:was|is|were) ((?:co-?)?sponsored|introduced|written|opposed|backed) by " + _NAME, r"\g<name> \2 \1"),
    (
        r"[Tt]he (.*\bvot.+?)(?:[,?:]| [—–-])?(?: (?:That )?(?:was cast by|came from|belonged to|was|is)"
        rf"|[?:]) {_NAME}",
        r"\g<name> was the \1",
    ),
    (
        rf"(?:Only|Just|Exactly) one ([\w ]+?) (\w+ed .+?)(?:[,.:]| [—–-])(?: and)?(?: (?:it|that) was)? {_NAME}",
        r"\g<name> was the only \1 who \2",
    ),
    (
        r"(?:No|Not one|Not a single|Only one|Just one) (\w+)(?: but| except| other than| besides"
        rf"|,) {_NAME},? (\w+ed .+)",
        r"\g<name> was the only \1 who \3",
    ),
    (rf"(?:Among|Of all)(?: the)? ([\w ]+), only {_NAME} (\w+ed .+)", r"\g<name> was the only \1 who \3"),
    (
        rf"(?:Every|All)(?: the| other| single)* ([\w ]+?) (?:but|except(?: for)?) {_NAME},? (?:voted (?:for"
        r"|to)|backed|supported) (.+)",
        r"\g<name> was the only \1 who voted against \3",
    ),
    (
        r"(?:Every|All)(?: the| other| single)* ([\w ]+?) (?:but"
        rf"|except(?: for)?) {_NAME},? (?:voted against|opposed) (.+)",
        r"\g<name> was the only \1 who voted for \3",
    ),
    (rf"(.+) (?:is|was) {_NAME}'s (?:own )?bill", r"\g<name> wrote \1"),
    (rf"Only {_NAME} (\w+ed .+)", r"\g<name> was the only one who \2"),
    (rf"{_NAME} (voted .+?)[,.;](?: and)? [Nn]o other (\w+) did", r"\g<name> was the only \3 who \2"),
    (rf"No other (\w+) joined {_NAME} in (\w+ing .+)", r"\g<name> was the only \1 \3"),
    (
        rf"Without {_NAME}'s vote, (.+?) (?:would|could)(?:n't| not| never| have failed| have died).*",
        r"\g<name> cast the deciding vote for \2",
    ),
]


class Parsed(NamedTuple):
    fields: Fields
    unchecked: str = ""
    """A further claim in the same words."""


def tidied(text: str) -> str:
    plain = text.translate(str.maketrans("‘’“”\u2011", "''\"\"-")).replace("**", "")
    return " ".join(plain.split()).strip(" \"'")


def parse(text: str, record: Record) -> Parsed:
    words = _recased(_unstopped(tidied(text)), record)
    periods = list(PERIOD.finditer(words))
    for period in reversed(periods):
        words = without(period, words)
    words = _senator_first(words.strip(" ,"), record)
    named = _who(words, record)
    earlier, rest = (words[: named[0].start], words[named[0].end :]) if named else ("", words)
    obstacle, rest = _obstacle(words, rest)
    fields, unchecked = _what(rest, earlier, [each.name for each in named])
    fields = _with_lead_in(fields, earlier)
    unreadable = search(_OTHER_PERIOD, words) if fields.kind in COUNTED_KINDS else None
    # A reversal has a date for each of its votes, and neither is the period to search.
    dated = periods and (fields.kind != "reversed" or (fields.way == "either" and not search("[,:]", rest)))
    found = {
        "senator": named[0].name if named else "",
        "subject": fields.subject
        if fields.kind in (None, *COUNTED_KINDS)
        else with_antecedent(fields.subject, earlier),
        "period": periods[0]["words"] if dated else unreadable[0].strip() if unreadable else "",
        "obstacle": "house" if named and named[0].has_house_title else obstacle,
    }
    if fields.kind == "sponsored" and fields.figure:
        found["subject"] = ""
    return Parsed(fields.model_copy(update=found), unchecked)


def _with_lead_in(fields: Fields, earlier: str) -> Fields:
    """Words before the senator's name can change the claim: "Not once has Smith voted…", "Nine times, Smith voted…"."""
    if fields.kind != "voted":
        return fields
    if search(rf"{NEVER}(?: \w+){{0,2}},? (?:has|did|have) $", earlier):
        return fields.model_copy(update={"kind": "never"})
    if search(r"\b(?:but|except(?: for)?|other than|besides|unlike) $", earlier) and search(r"\w+ \w+ $", earlier):
        # The sentence is about everyone else, and says nothing certain of this senator's vote.
        return fields if search(r"[,;.] but $", earlier) else Fields()
    times = times_in(earlier)
    return fields.model_copy(update={"kind": "times", "figure": times}) if times else fields


def is_claim(text: str, fields: Fields, *, names_a_senator: bool) -> bool:
    """A claim says what was done. "Vote no on the farm bill" and "I oppose it" parse alike, and are promises."""
    return fields.kind is not None and not search(_PLEDGE, text) and (names_a_senator or bool(search(_DONE, text)))


def _unstopped(words: str) -> str:
    return re.sub(r"(?<!\bJr)[.!?\"' ]+$", "", words)


def _recased(words: str, record: Record) -> str:
    """An ad in capitals, or a note typed without any, with capitals on the senator's name alone."""
    if not (words.isupper() or (words[1:].islower() and not any(each.is_senator for each in mentions(words, record)))):
        return words
    act = ANY_ACT.search(words := words.lower())
    cut = act.start() if act else len(words)
    return with_capitals(words[:cut], record) + words[cut:]


def _senator_first(words: str, record: Record) -> str:
    for pattern, turned in _TURNS:
        found = re.fullmatch(pattern, words)
        name = found and next(mentions(found["name"], record), None)
        # In "The only reason Smith voted for it was Jones", the sentence already has its senator.
        earlier = found and any(each.is_senator for each in mentions(words[: found.start("name")], record))
        if found and name and name.is_senator and (not earlier or " by " in words):
            return found.expand(turned)
    return words


def _who(words: str, record: Record) -> list[Mention]:
    """The senators who are named before the act, or else whoever is."""
    people = list(mentions(words, record))
    senator = next((each for each in people if each.is_senator), None)
    acts = [act.start() for act in ANY_ACT.finditer(words)]
    # Words of acting may come first, as in "After backing the bill, Smith voted no".
    cut = ([start for start in acts if senator and start >= senator.end] or acts or [len(words)])[0]
    before = [each for each in people if each.end <= cut]
    return [each for each in before if each.is_senator] or (before[-1:] if acts else [])


def _obstacle(words: str, rest: str) -> tuple[Obstacle | None, str]:
    for obstacle, pattern in _OBSTACLES.items():
        if search(pattern, words):
            found = search(pattern, rest)
            shorter = rest[: found.start()] if found and obstacle == "motive" else without(found, rest)
            return obstacle, shorter if ANY_ACT.search(shorter) else rest
    return None, rest


def _what(rest: str, earlier: str, named: list[str]) -> tuple[Fields, str]:
    """Of several sentences, the first that makes a claim is checked."""
    parts = [_unstopped(rest[span.start : span.end]) for span in sentences(rest)]
    if search(_FUTURE, rest):
        return Fields(), ""
    if whole := kinds.reversal(", ".join(parts)):
        return whole, ""
    for place, part in enumerate(parts):
        words, further = _first_claim(part)
        # "Nine times. That is how often…" and "She voted against it. Twice." give the figure apart.
        apart = [each for each in parts[place + 1 :] if times_in(each) and not ANY_ACT.search(each)]
        words = " ".join([words, *apart[:1]])
        fields = (
            kinds.deciding_vote(words)
            or kinds.only_one(words, len(named))
            or shares.absences(words)
            or shares.agreement(words, named)
            or kinds.plain(words)
        )
        if fields:
            later = [further, *(each for each in parts[place + 1 :] if act_in(each) or shares.absences(each))]
            if fields.kind in COUNTED_KINDS and not fields.figure and (share := search(SHARE, f"{earlier} {rest}")):
                fields = fields.model_copy(update={"figure": share[0]})
            return fields, ". ".join(filter(None, later))
    return Fields(), ""


def _first_claim(words: str) -> tuple[str, str]:
    first = ANY_ACT.search(words)
    further = re.compile(_FURTHER_CLAIM, re.IGNORECASE).search(words, first.end()) if first else None
    head = words[: further.start()] if further else ""
    # "Broke with his party and voted for the bill" is one claim, and so is "backed the bill, but voted against it".
    if further and (search(rf"\b{VOTE} (?!with)|sponsor", head) or shares.absences(head) or search(SHARE, head)):
        return head, words[further.end() :]
    return words, ""
