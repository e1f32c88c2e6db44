"""Looking up the names in a claim's fields and working out its figure and dates, or saying why that cannot be done."""

import datetime as dt
import re
from collections.abc import Sequence

from receipts_core.errors import InputError
from receipts_core.record.database import Record
from receipts_core.record.lookup.senators import AmbiguousSenatorError, UnknownSenatorError, find_senator, senator_label
from receipts_core.record.senate import wire
from receipts_core.record.senate.acts import member_of
from receipts_core.record.senate.congresses import congress_on, first_day
from receipts_core.record.senate.models import Senator
from receipts_core.record.senate.states import STATES
from receipts_core.text.phrases import series
from receipts_core.vote_claims import tuning
from receipts_core.vote_claims.claim import COUNTED_KINDS, WAYS, Claim, Fields, Group, Period
from receipts_core.vote_claims.parsing.figures import parse_figure
from receipts_core.vote_claims.parsing.periods import parse_period
from receipts_core.vote_claims.presidents import PRESIDENT, president_on
from receipts_core.vote_claims.result import EarlyStop
from receipts_core.vote_claims.wording import OBSTACLES

_PARTY_NICKNAMES = {"gop": "republican", "dem": "democrat", "dems": "democrat"}
_WHOLE_SENATE = re.compile(
    r"(?:\b(?:the|u\.?s\.?|senate|senators?|members?|one|ones|person|lawmakers?|in|of|either|any|party"
    r"|chamber|vote)\b\W*)*"
)


class UncheckableError(Exception):
    """The claim cannot be checked against the record. The run ends in "cannot tell", not in an error."""

    def __init__(self, state: EarlyStop, sentence: str, senators: Sequence[Senator] = ()) -> None:
        super().__init__(sentence)
        self.state = state
        self.senators = tuple(map(senator_label, senators))


def resolve(fields: Fields, date: dt.date | None, record: Record, congresses: tuple[int, ...]) -> Claim:
    if fields.obstacle == "house":
        raise UncheckableError("house", "This claim is about the House, and the record holds only the Senate's votes.")
    if fields.kind is None:
        raise UncheckableError("not_a_claim", _no_claim(fields))
    if not fields.senator:
        raise UncheckableError("no_senator", "The claim does not say which senator it is about.")
    today = date or dt.date.today()
    senator = _senator(fields.senator, record, parse_period(fields.period, today))
    period = parse_period(fields.period, today, senator.terms) if fields.period else None
    figure = parse_figure(fields.figure)
    if fields.period and not period:
        raise _unclear(f"“{fields.period}” cannot be read as a period; give a year, a month or two dates.")
    if fields.figure and not figure:
        raise _unclear(f"“{fields.figure}” cannot be read as a figure; give a number or a percentage.")
    if not (fields.subject or fields.kind in COUNTED_KINDS or (fields.kind == "sponsored" and figure)):
        raise _unclear("The claim does not say which bill, nominee or policy it is about.")
    if fields.subject and fields.kind in COUNTED_KINDS:
        raise _unclear(
            f"Receipts counts absences and agreement over all roll calls, and cannot pick out “{fields.subject}”."
        )
    first, last = record.congress_dates(congresses)
    held = Period(start=first, end=last)
    return Claim(
        senator=member_of(senator),
        kind=fields.kind,
        way=fields.way if fields.way in WAYS[fields.kind] else next(iter(WAYS[fields.kind])),
        subject=fields.subject,
        role=fields.role,
        figure=figure,
        group=_group(fields, senator, record, min(period.end, today) if period else today),
        period=period,
        record=held,
        beyond_record=bool(period and _is_partly_outside(period, held, date, senator)),
        date=date,
        obstacle=fields.obstacle,
    )


def _no_claim(fields: Fields) -> str:
    if fields.obstacle:
        return f"{OBSTACLES[fields.obstacle]}."
    return "These words make no claim about a senator's votes or bills that Receipts can recognise."


def _unclear(sentence: str) -> UncheckableError:
    return UncheckableError("unclear", sentence)


def _senator(name: str, record: Record, period: Period | None = None) -> Senator:
    try:
        return find_senator(record, name)
    except AmbiguousSenatorError as error:
        serving = [each for each in error.candidates if period and _served_in(period, each, record)]
        if len(serving) == 1:
            return serving[0]
        names = series(map(senator_label, error.candidates[: tuning.NAMES_LISTED]), "or")
        sentence = f"“{name}” fits {len(error.candidates)} senators, so say which: {names}."
        raise UncheckableError("ambiguous_senator", sentence, error.candidates) from error
    except UnknownSenatorError as error:
        raise UncheckableError("unknown_senator", str(error), error.suggestions) from error
    except InputError as error:
        raise UncheckableError("no_senator", str(error)) from error


def _served_in(period: Period, senator: Senator, record: Record) -> bool:
    service = record.service(senator.bioguide)
    return bool(service and service[0] <= period.end and period.start <= service[1])


def _is_partly_outside(period: Period, held: Period, date: dt.date | None, senator: Senator) -> bool:
    """Whether some of the period is missing from the record. Raises `UncheckableError` if all of it is."""
    # A Congress is covered from its New Year, though its first roll call comes some days later.
    opens = first_day(congress_on(held.start)).replace(day=1)
    if period.end < held.start or period.start > held.end:
        when = "before" if period.end < held.start else "after"
        span = f"{wire.date(held.start)} to {wire.date(held.end)}"
        raise UncheckableError(
            "outside_record", f"The claim is about a time {when} the record, which runs from {span}."
        )
    served_earlier = any(term.start < opens for term in senator.terms)
    stale = date is not None and (min(period.end, date) - held.end).days > tuning.STALE_DAYS
    return (period.start < opens and served_earlier) or stale


def _group(fields: Fields, senator: Senator, record: Record, day: dt.date) -> Group:
    words = fields.group.lower()
    if fields.kind not in ("agreement", "only"):
        return Group()
    if fields.kind == "only" and _WHOLE_SENATE.fullmatch(words):
        return Group()
    if re.search(r"\b(?:his|her|their|the|own)(?: own)? (?:party|caucus)(?:'s majority)?$", words):
        if senator.party == "Independent":
            raise _unclear(f"{senator.last} is an independent, so say which party the claim means.")
        return Group(party=senator.party)
    said = [_PARTY_NICKNAMES.get(word, word) for word in re.findall(r"\w+", words)]
    parties = {each.party for each in record.senators.values()}
    party = next((party for party in sorted(parties) if any(word.startswith(party.lower()) for word in said)), None)
    if fields.kind == "only":
        states = {STATES.get(each.state, each.state): each.state for each in record.senators.values()}
        state = max(
            (name for name in states if re.search(rf"\b{re.escape(name.lower())}\b", words)), key=len, default=""
        )
        rest = re.sub(rf"\b(?:{party or 'gop'}|gop|dem|{state or 'from'}|from)\S*", "", words, flags=re.IGNORECASE)
        if (party or state) and _WHOLE_SENATE.fullmatch(rest.strip()):
            return Group(party=party, state=states.get(state))
        raise _unclear(
            f"The record knows senators by party and state, so it cannot tell who counts as “{fields.group}”."
        )
    if president := re.search(rf"\b({PRESIDENT})\b|\bpresident\b|\bwhite house\b", words, re.IGNORECASE):
        return Group(president=(president[1] or president_on(day) or "the president").title())
    if party and (
        said[-1].startswith(party.lower()) or said[-1] in ("party", "caucus", "colleagues", "majority", "senate")
    ):
        return Group(party=party)
    if not words:
        raise _unclear("The claim does not say whom the senator votes with.")
    name = re.sub(r"^.*\b(?:socialist|liberal|radical|conservative|colleague|leader) ", "", fields.group, flags=re.I)
    try:
        colleague = _senator(name, record)
    except UncheckableError as error:
        # The senator is known, so offering these names in the senator's place would change the claim.
        raise UncheckableError(error.state, str(error)) from error
    if colleague == senator:
        raise _unclear("The claim compares a senator with the same senator.")
    return Group(colleague=member_of(colleague))
