"""A senator's act in the words of a wire story, after the Associated Press's style.

    Sen. Josh Hawley, R-Mo., voted for H.R. 1, the One Big Beautiful Bill Act, which passed 51-50 on July 1, 2025,
    with the vice president breaking the tie.

The functions give clauses with no subject, and `sentence` joins one to a name and punctuates it.
"""

import datetime as dt
import math
import re
from collections.abc import Iterable
from dataclasses import dataclass

from receipts_core.english.months import newspaper_month
from receipts_core.record.senate.acts import Member, Sponsorship, Vote, support
from receipts_core.record.senate.items import Kind
from receipts_core.record.senate.states import PRESS_NAMES, STATES

_PARTIES = {"Democrat": "D", "Republican": "R", "Independent": "I"}
_STATES_IN_FULL = ("AK", "HI", "ID", "IA", "ME", "OH", "TX", "UT")
_STATES_BY_TWO_LETTERS = ("GA", "KY", "LA", "MD", "MO", "PA", "VA", "VT")
_MIDDLE_INITIAL = re.compile(r"(?<=\w\w) [A-Z]\.(?= )")
_SUFFIX = re.compile(r",(?= (?:Jr\.|Sr\.|[IVX]+\b))")

_NAME_OF_A_BILL = re.compile(
    r"(?!(?:An?|To) |(?:Providing|Making) [a-z]).*\b(?:Act|Resolution)(?:,? (?:of|for) .*|, \d{4})?"
)
_SAYS_NOTHING = re.compile(r"to improve the \w+|in the nature of a substitute|of a perfecting nature|no statement.*")
_HOME_AND_TERM = re.compile(
    r", (?:of|in) [^,]+,(?= (?:to be|for) )|,? for (?:a|the) (?:remainder|(?:unexpired )?term).*"
)
_DISAPPROVED_RULE = re.compile(r'disapprov.* rule submitted by (.+?) relating to ["“](.+?)\.?["”]', re.IGNORECASE)
_LONGEST_NAME, _LONGEST_PURPOSE = 90, 220

_FAILED = re.compile(r"rejected|failed|defeated|veto sustained|\bnot (?:sustained|well taken|agreed|guilty)")
_CARRIED = re.compile(r"agreed to|passed|confirmed|well taken|sustained|overridden|adopted")
# What a Yea and a Nay did, where that is not simply "for" and "against".
_PROCEDURE = {
    "cloture": ("to advance", "against advancing"),
    "proceed": ("to take up", "against taking up"),
    "discharge": ("to advance", "against advancing"),
    "waive": ("to waive an objection to", "against waiving an objection to"),
}
_AGAINST_THE_TEXT = {"table": ("to kill", "against killing"), "point_of_order": ("to block", "against blocking")}


def date(day: dt.date) -> str:
    """The date in AP style: "Jan. 24, 2025" or "July 1, 2025"."""
    return f"{newspaper_month(day.month)} {day.day}, {day.year}"


def state(code: str) -> str:
    """The state in AP style: "Mo.", "N.Y." or "Texas". An invented state is returned as it is."""
    if code not in STATES or code in _STATES_IN_FULL:
        return STATES.get(code, code)
    if code in _STATES_BY_TWO_LETTERS:
        return f"{code.capitalize()}."
    return ".".join(PRESS_NAMES[code].split() if code in PRESS_NAMES else code) + "."


def plain_name(senator: Member) -> str:
    """The senator's name with no middle initial, and no comma before "Jr."."""
    return _SUFFIX.sub("", _MIDDLE_INITIAL.sub("", senator.name))


def first_mention(senator: Member) -> str:
    """The senator as a story first names them: "Sen. Josh Hawley, R-Mo."."""
    return f"Sen. {plain_name(senator)}, {_PARTIES.get(senator.party, senator.party)}-{state(senator.state)}"


def later_mention(senator: Member) -> str:
    """The surname or, in a run that was saved without it, the whole name."""
    return senator.last or plain_name(senator)


def item_name(kind: Kind, label: str, title: str, names: Iterable[str] = ()) -> str:
    """The item as a story names it: "H.R. 1, the One Big Beautiful Bill Act". `names` has the best known first."""
    if kind == "nomination":
        if not (label.startswith(("PN", "Nomination")) and title):
            return label
        return f"the nomination of {_SUFFIX.sub('', _HOME_AND_TERM.sub('', title)).removesuffix('.')}"
    if kind == "amendment":
        parent = "".join(label.partition(" to ")[1:])
        purpose = _purpose(title)
        return f"an amendment{parent} {purpose}" if purpose.startswith("“to ") else label.replace("An ", "an ")
    named = (name.removesuffix(".") for name in (*names, title))
    if name := next((n for n in named if len(n) <= _LONGEST_NAME and _NAME_OF_A_BILL.fullmatch(n)), None):
        return f"{label}, the {name.removeprefix('The ')}"
    if rule := _DISAPPROVED_RULE.search(title):
        titled = f" titled “{rule[2]}”" if len(rule[2]) <= _LONGEST_PURPOSE else ""
        return f"{label}, a resolution to overturn a rule from {rule[1]}{titled}"
    opening = re.match(r"An? (?:bill|act|(?:original )?(?:joint |concurrent )?resolution) ", title, re.IGNORECASE)
    noun = "resolution" if "Res." in label else "bill"
    purpose = _purpose(title[opening.end() :] if opening else title)
    return f"{label}, a {noun} {purpose}" if re.match(r"“(to|\w+ing) ", purpose) else label


def _purpose(words: str) -> str:
    """Official words as a quotation inside a sentence. Empty if they are too long for one, or say nothing."""
    words = words.strip().removesuffix(".")
    if not words or len(words) > _LONGEST_PURPOSE or _SAYS_NOTHING.fullmatch(words.lower()):
        return ""
    inner = re.sub(r'["“]([^"”]*)["”]', r"‘\1’", words)
    return f"“{inner[0].lower()}{inner[1:]}”"


@dataclass(frozen=True)
class VoteOutcome:
    yeas: int
    nays: int
    """Both count the vice president's vote, where there was one."""
    carried: bool | None
    """None where the record does not say."""
    tie_broken: bool = False
    needed: str | None = None
    """As "the 60 votes", where a motion with more Yeas than Nays fell short."""

    @property
    def tally(self) -> str:
        return f"{self.yeas}-{self.nays}"


def outcome_of(vote: Vote) -> VoteOutcome:
    result = (vote.result or "").lower()
    yeas, nays = (sum(party.get(side, 0) for party in vote.tally.values()) for side in ("Yea", "Nay"))
    carried = False if _FAILED.search(result) else True if _CARRIED.search(result) else None
    # A tie fails unless the vice president votes for it. Only a ruling of the chair stands on one.
    tie_broken = "vice president" in result or bool(carried and yeas == nays > 0 and vote.motion.form != "chair")
    if tie_broken and yeas == nays:
        yeas, nays = (yeas + 1, nays) if carried else (yeas, nays + 1)
    sworn = sum(count for party in vote.tally.values() for count in party.values())
    majorities = {"3/5": f"the {math.ceil(sworn * 3 / 5)} votes", "2/3": "the two-thirds majority"}
    needed = next((words for share, words in majorities.items() if share in result), None)
    return VoteOutcome(yeas, nays, carried, tie_broken, needed if carried is False and yeas > nays else None)


def voted(vote: Vote, name: str) -> str:
    """What the senator did, with no outcome: "voted against advancing S. 5, the Laken Riley Act"."""
    motion = vote.motion
    if vote.position not in ("Yea", "Nay"):
        did = {"Present": "voted present", "Not Voting": "did not vote", None: "was not in office for the vote"}
        return f"{did[vote.position]} on {name}"
    if motion.yea == 0:
        return f"voted {'yes' if vote.position == 'Yea' else 'no'} on a motion concerning {name}"
    if "veto" in motion.words:
        ways = ("to override the veto of", "against overriding the veto of")
    elif motion.substance:
        ways = ("for", "against")
    elif motion.yea < 0:
        ways = _AGAINST_THE_TEXT[motion.form]
    else:
        ways = _PROCEDURE.get(motion.form, _PROCEDURE["cloture"])
    clause = f"voted {ways[support(vote) != motion.yea]} {name}"
    return clause.replace(" up it", " it up") if name == "it" else clause


def voted_in_full(vote: Vote, name: str) -> str:
    """The clause from `voted`, followed by the outcome, the tally, the date and any tie that was broken."""
    outcome, motion = outcome_of(vote), vote.motion
    won, lost = {"confirmation": ("was confirmed", "was rejected"), "amendment": ("was adopted", "failed")}.get(
        motion.form, ("passed", "failed")
    )
    fate = {True: won, False: lost, None: "went"}[outcome.carried]
    if motion.yea < 0:
        # "A vote that passed" would leave it unclear whether the text or the move against it won.
        lead = f"{voted(vote, name)}; that motion {fate}"
    elif not motion.substance:
        lead = f"{_with_closing_comma(voted(vote, name))} in a procedural vote that {fate}"
    elif "veto" in motion.words:
        lead = f"{_with_closing_comma(voted(vote, name))} in a vote that {fate}"
    else:
        lead = f"{voted(vote, name)}, which {fate}"
    ending = ", with the vice president breaking the tie" if outcome.tie_broken else ""
    ending += f", short of {outcome.needed} needed" if outcome.needed else ""
    return f"{lead} {outcome.tally} on {date(vote.date)}{ending}"


def sponsored(sponsorship: Sponsorship, name: str) -> str:
    return f"{'introduced' if sponsorship.role == 'sponsor' else 'cosponsored'} {name}"


def sponsored_in_full(sponsorship: Sponsorship, name: str) -> str:
    """A clause such as "introduced S. 2279, the Protect Medicaid and Rural Hospitals Act, on July 15, 2025"."""
    if sponsorship.date is None:
        return sponsored(sponsorship, name)
    when = f"{'on or about' if sponsorship.date_proxied else 'on'} {date(sponsorship.date)}"
    return f"{_with_closing_comma(sponsored(sponsorship, name))} {when}"


def sentence(who: str, clause: str) -> str:
    """Join a name and a clause into a sentence, with commas and the full stop inside quotation marks."""
    joined = f"{_with_closing_comma(who)} {clause}" + ("" if clause.endswith(".") else ".")
    return re.sub(r"(’?”)([,.])", r"\2\1", joined)


def _with_closing_comma(words: str) -> str:
    """Close an apposition ("H.R. 1, the ... Act") with the comma that it needs when the sentence goes on."""
    return f"{words}," if re.search(r"\d, (the|a) |^Sen\. .*, ", words) else words
