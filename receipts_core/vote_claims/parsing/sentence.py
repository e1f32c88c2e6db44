"""The offline parser, which turns the words of a claim into its fields.

It finds who, which kind, which way, the figure and the period. The subject is passed on in the speaker's words.
"""

import re
from typing import NamedTuple

from receipts_core.english.negation import NEVER
from receipts_core.english.sentences import split_sentences
from receipts_core.record.database import Record
from receipts_core.vote_claims.claim import COUNTED_KINDS, Fields
from receipts_core.vote_claims.parsing import kinds, shares
from receipts_core.vote_claims.parsing.acts import ANY_ACT, VOTE, act_in, search, without
from receipts_core.vote_claims.parsing.denials import has_unread_denial
from receipts_core.vote_claims.parsing.figures import SHARE, times_in
from receipts_core.vote_claims.parsing.obstacles import obstacle_in
from receipts_core.vote_claims.parsing.people import Mention, mentions, with_capitals
from receipts_core.vote_claims.parsing.periods import PERIOD
from receipts_core.vote_claims.parsing.subjects import with_antecedent
from receipts_core.vote_claims.parsing.word_order import senator_first

# A time that Receipts cannot turn into dates. Counting the whole record in its place would judge another claim.
_OTHER_PERIOD = (
    r"\b(?:while|during|since|after|before|recently|lately|(?:this|last) (?:spring|summer|fall|winter|cycle)"
    r"|(?:in|over) (?:(?:his|her|the) (?:first|last|final|past)|(?:one|a single|just \w+) (?:day|week"
    r"|month|year))|in (?:\w+ ){0,2}(?:19|20)\d\d)\b[^,.;:]*"
)
_PAST_THE_CLAIM = re.compile(
    r", (?:which|after|before|even though|although)\b|(?<=[a-z\d%]{3})[.!?] (?=[A-Z]\w+ \w+ \w+ )"
)
_FURTHER_CLAIM = (
    r"(?:,? (?:and|but|then|yet)(?: then| also)?|[;,]) "
    rf"(?=(?:s?he |I )?(?:also |even )?(?:{VOTE} \w|against |has \w+ed|(?:co-?)?sponsored|introduced|missed|skipped))"
)
# What a senator will or might do is a promise or a forecast, and no claim about the record.
_FUTURE = (
    r"^\W*(?:\w+ ){0,2}?(?:will|'ll|won't|would|might|may|should|(?:going|plans?|promise[sd]"
    r"|pledge[sd]|vow(?:s|ed)|intends?) to)\b(?!.*\b(?:but|yet|then)\b)"
)
# An opening phrase whose senators are named only for comparison, and any title of the senator who follows it.
_COMPARISON = re.compile(
    r"(?i:\b(?:unlike|in contrast (?:to|with)|contrary to|as opposed to|compared (?:to|with)|instead of|rather than"
    r"|despite|breaking with))\b.*, (?:[A-Z]\S* )*$"
)
_PLEDGE = r"\b(?:I|we)(?:'ll| will| won't| would| shall| pledge| promise| vow| am going|'m going| intend| plan)\b"
_DONE = (
    r"\b(?:voted|missed|skipped|cast|(?:co-?)?sponsored|introduced|wrote|opposed|backed|blocked|sided|flip-?flopped"
    r"|votes (?:with|against)|was the|did(?:n't| not) (?:vote|show))\b"
)


class Parsed(NamedTuple):
    fields: Fields
    unchecked: str = ""
    """A further claim in the same words."""


def tidied(text: str) -> str:
    """The text with straight quotes, single spaces and no quotation marks around it."""
    plain = text.translate(str.maketrans("‘’“”\u2011", "''\"\"-")).replace("**", "")
    return " ".join(plain.split()).strip(" \"'")


def parse(text: str, record: Record) -> Parsed:
    said = words = _with_usual_case(_without_final_stop(tidied(text)), record)
    periods = list(PERIOD.finditer(said))
    for period in reversed(periods):
        words = without(period, words)
    words = senator_first(words.strip(" ,"), record)
    named = _people_acting(words, record)
    earlier, rest = (words[: named[0].start], words[named[0].end :]) if named else ("", words)
    obstacle, rest = obstacle_in(words, rest)
    fields, further = _first_claim_in(rest, earlier, [each.name for each in named])
    fields = _with_lead_in(fields, earlier)
    if fields.kind and not obstacle and has_unread_denial(earlier, rest, fields):
        obstacle = "denial"
    own, unchecked = _split_claims(said, further, periods)
    # A reversal has a date for each of its votes, and neither is the period to search.
    has_two_dates = fields.kind == "reversed" and (fields.way != "either" or search("[,:]", rest))
    has_subject = fields.kind not in (None, *COUNTED_KINDS) and not (fields.kind == "sponsored" and fields.figure)
    found = {
        "senator": named[0].name if named else "",
        "subject": with_antecedent(fields.subject, earlier) if has_subject else fields.subject,
        "period": "" if has_two_dates else _period_in(own, counted=fields.kind in COUNTED_KINDS),
        "obstacle": "house" if named and named[0].has_house_title else obstacle,
    }
    return Parsed(fields.model_copy(update=found), unchecked)


def _split_claims(said: str, further: str, periods: list[re.Match[str]]) -> tuple[str, str]:
    """Split the original sentence where its `further` claim begins, so that each claim keeps its own period."""
    opening = r"\b.{0,40}?\b".join(map(re.escape, further.split()[:3]))
    starts = [found.start() for found in re.finditer(rf"(?={opening})", said)] if further else []
    if not starts:
        return said, further
    tail, first_act = said[starts[-1] :], ANY_ACT.search(said)
    # In "Last year Smith voted for it and missed nine votes", the period belongs to both.
    shared = periods and first_act and periods[0].start() < first_act.start() and not PERIOD.search(tail)
    return said[: starts[-1]], f"{tail} {periods[0]['words'].lower()}" if shared else tail


def _period_in(said: str, *, counted: bool) -> str:
    """The words for the claim's period. A date in an aside or a later sentence is the date of something else."""
    act = ANY_ACT.search(said)
    end = _PAST_THE_CLAIM.search(said, act.end()) if act else None
    own = said[: end.start()] if end else said
    if period := PERIOD.search(own):
        return period["words"]
    unreadable = search(_OTHER_PERIOD, own) if counted else None
    return unreadable[0].strip() if unreadable else ""


def _with_lead_in(fields: Fields, earlier: str) -> Fields:
    """Apply words that come before the senator's name, as in "Not once has Smith…" and "Nine times, Smith…"."""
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
    """Whether the text says what was done. "Vote no on the farm bill" and "I oppose it" parse too, but are promises."""
    return fields.kind is not None and not search(_PLEDGE, text) and (names_a_senator or bool(search(_DONE, text)))


def _without_final_stop(words: str) -> str:
    return re.sub(r"(?<!\bJr)[.!?\"' ]+$", "", words)


def _with_usual_case(words: str, record: Record) -> str:
    """Recase text typed all in capitals, or with none, so that only the senator's name has them."""
    if not (words.isupper() or (words[1:].islower() and not any(each.is_senator for each in mentions(words, record)))):
        return words
    act = ANY_ACT.search(words := words.lower())
    cut = act.start() if act else len(words)
    return with_capitals(words[:cut], record) + words[cut:]


def _people_acting(words: str, record: Record) -> list[Mention]:
    """The senators who are named before the act, or else whoever is."""
    people = list(mentions(words, record))
    senator = next((each for each in people if each.is_senator), None)
    acts = [act.start() for act in ANY_ACT.finditer(words)]
    # Words of acting may come first, as in "After backing the bill, Smith voted no".
    cut = ([start for start in acts if senator and start >= senator.end] or acts or [len(words)])[0]
    before = [each for each in people if each.end <= cut]
    senators = [each for each in before if each.is_senator]
    if senators and _COMPARISON.search(f"{words[: senators[0].start]}, ") and "," not in words[: senators[0].start]:
        # "Unlike Jones, Smith voted for it" is about Smith, and "Unlike Jones, she voted for it" is not about Jones.
        starts = [place for place, each in enumerate(senators) if _COMPARISON.search(words[: each.start])]
        return senators[starts[-1] :] if starts else []
    return senators or (before[-1:] if acts else [])


def _first_claim_in(rest: str, earlier: str, named: list[str]) -> tuple[Fields, str]:
    """The fields of the first claim in the words after the senator's name, and the words of any further claims."""
    parts = list(map(_without_final_stop, split_sentences(rest)))
    if search(_FUTURE, rest):
        return Fields(), ""
    if whole := kinds.reversal(", ".join(parts)):
        return whole, ""
    for place, part in enumerate(parts):
        words, further = _split_at_further_claim(part)
        # In "She voted against it. Twice.", the figure is a sentence of its own.
        apart = [each for each in parts[place + 1 :] if times_in(each) and not ANY_ACT.search(each)]
        words = " ".join([words, *apart[:1]])
        fields = (
            kinds.deciding_vote(words)
            or kinds.only_one(words, len(named))
            or shares.absences(words)
            or shares.agreement(words, named)
            or kinds.vote_or_sponsorship(words)
        )
        if fields:
            later = [further, *(each for each in parts[place + 1 :] if act_in(each) or shares.absences(each))]
            if fields.kind in COUNTED_KINDS and not fields.figure and (share := search(SHARE, f"{earlier} {rest}")):
                fields = fields.model_copy(update={"figure": share[0]})
            return fields, ". ".join(filter(None, later))
    return Fields(), ""


def _split_at_further_claim(words: str) -> tuple[str, str]:
    first = ANY_ACT.search(words)
    further = re.compile(_FURTHER_CLAIM, re.IGNORECASE).search(words, first.end()) if first else None
    head = words[: further.start()] if further else ""
    # "Broke with his party and voted for the bill" is one claim, and so is "backed the bill, but voted against it".
    if further and (
        search(rf"\b{VOTE} (?!with)|sponsor|introduced", head) or shares.absences(head) or search(SHARE, head)
    ):
        return head, words[further.end() :]
    return words, ""
