"""Assembling parsed official files into a record pack, with a list of its gaps."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import date

from anyascii import anyascii

from receipts_core.record.database import Record
from receipts_core.record.pack import FORMAT, Pack
from receipts_core.record.senate.congresses import congresses_in_words
from receipts_core.record.senate.items import ordinal
from receipts_core.record.senate.models import Manifest, Measure, RollCall, Senator
from receipts_core.record.sources import billstatus, legislators, senate, voteview
from receipts_core.record.sources.cache import SourceCache
from receipts_core.record.sources.senate import Ballot, Menu, SenateVote
from receipts_core.text.phrases import counted

_MOST_RANGES = 6


def assemble(
    cache: SourceCache, congresses: Sequence[int], shortfalls: Mapping[int, Sequence[str]], old: Record | None = None
) -> Pack:
    """The record of these Congresses, merged over the old record so that a partial download loses nothing.

    `shortfalls` may also name Congresses that gave no vote. Their earlier gaps are replaced too.
    """
    senators = {senator.bioguide: senator for senator in cache.voteview_senators.rows()}
    senators |= old.senators if old else {}
    senators |= {senator.bioguide: senator for senator in cache.senators.rows()}
    votes = _votes(cache, congresses, senators, old)
    seated = sorted({bioguide for vote in votes for bioguide in vote.positions} & senators.keys())
    measure_ids, measures_through = set(), None
    for measure in _measures(cache, congresses, old):
        measure_ids.add(measure.id)
        measures_through = max(filter(None, [measures_through, _last_action_date(measure)]), default=None)

    asked = sorted({*congresses, *shortfalls})
    gaps = [gap for gap in old.manifest.gaps if not gap.startswith(tuple(map(_gap_prefix, asked)))] if old else []
    for congress in asked:
        lacks = list(shortfalls.get(congress, ()))
        if congress in congresses:
            held = [vote for vote in votes if vote.congress == congress]
            lacks += _gaps_in(held, list(cache.menus.rows([congress])), measure_ids)
        gaps += [f"{_gap_prefix(congress)}{lack}." for lack in lacks]
    loaded = sorted({vote.congress for vote in votes}) or list(congresses)
    credit = [senate.ATTRIBUTION, billstatus.ATTRIBUTION, legislators.ATTRIBUTION]
    credit += [line for line in old.manifest.attribution if line != voteview.ATTRIBUTION] if old else []
    credit += [voteview.ATTRIBUTION] if any(vote.lacks_detail for vote in votes) else []
    manifest = Manifest(
        format=FORMAT,
        name=f"US Senate, {congresses_in_words(loaded)}",
        congresses=tuple(loaded),
        measures_through=measures_through,
        attribution=tuple(dict.fromkeys(credit)),
        gaps=tuple(gaps),
    )
    return Pack(manifest, [senators[key] for key in seated], votes, _measures(cache, congresses, old), len(measure_ids))


def _gap_prefix(congress: int) -> str:
    return f"In the {ordinal(congress)} Congress, "


def _votes(
    cache: SourceCache, congresses: Sequence[int], senators: Mapping[str, Senator], old: Record | None
) -> list[RollCall]:
    """Each roll call from its best source: the Senate's own file, then the old record, then Voteview."""
    votes = {vote.id: vote for vote in cache.voteview_votes.rows(congresses)}
    votes |= {
        vote.id: vote for vote in (old.rollcalls() if old else ()) if not (vote.lacks_detail and vote.id in votes)
    }
    roster = _Roster(senators.values())
    votes |= {vote.rollcall.id: roster.with_positions(vote) for vote in cache.votes.rows(congresses)}
    return sorted(votes.values(), key=lambda vote: (vote.congress, vote.session, vote.number))


class _Roster:
    def __init__(self, senators: Collection[Senator]) -> None:
        self._by_lis = {senator.lis: senator.bioguide for senator in senators if senator.lis}
        self._without_lis = [senator for senator in senators if not senator.lis]

    def with_positions(self, vote: SenateVote) -> RollCall:
        positions = {
            who: ballot.position for ballot in vote.ballots if (who := self._bioguide_of(ballot, vote.ballots))
        }
        return vote.rollcall.model_copy(update={"positions": positions})

    def _bioguide_of(self, ballot: Ballot, ballots: Sequence[Ballot]) -> str | None:
        if ballot.lis in self._by_lis:
            return self._by_lis[ballot.lis]
        # A new senator's LIS id can be missing for a while. Match on surname and state, if only one senator fits.
        seat = _seat(ballot.surname, ballot.state)
        fits = [senator for senator in self._without_lis if _seat(senator.last, senator.state) == seat]
        alone = len(fits) == 1 and sum(_seat(other.surname, other.state) == seat for other in ballots) == 1
        return fits[0].bioguide if alone else None


def _seat(surname: str, state: str) -> tuple[str, str]:
    return anyascii(surname).lower(), state


def _measures(cache: SourceCache, congresses: Sequence[int], old: Record | None) -> Iterator[Measure]:
    fresh = set()
    for measure in cache.measures.rows(congresses):
        fresh.add(measure.id)
        yield measure
    if old:
        yield from (measure for measure in old.as_pack().measures if measure.id not in fresh)


def _last_action_date(measure: Measure) -> date | None:
    return (measure.latest_action and measure.latest_action.date) or measure.introduced


def _gaps_in(votes: Sequence[RollCall], menus: Sequence[Menu], measure_ids: Collection[str]) -> Iterator[str]:
    if not votes:
        yield "no roll call is loaded"
        return
    held = {(vote.session, vote.number) for vote in votes}
    # Roll calls are numbered from 1 without a break, so every number below a known one was held.
    last = dict(sorted(held | {(menu.session, number) for menu in menus for number in menu.entries}))
    if 1 not in last:
        yield "no roll call of the first session is loaded"
    if missing := {(session, number) for session in last for number in range(1, last[session] + 1)} - held:
        yield f"{counted(len(missing), 'roll call')} could not be loaded ({_ranges(missing)})"
    if thin := {(vote.session, vote.number) for vote in votes if vote.lacks_detail}:
        yield (
            f"{counted(len(thin), 'roll call')} came from Voteview without detail ({_ranges(thin)}); "
            "a vote whose meaning is unclear without it counts for nothing"
        )
    if short := sum(len(vote.positions) < sum(vote.totals.values()) for vote in votes):
        yield f"the position of a senator who could not be identified is left out of {counted(short, 'roll call')}"
    if bare := {vote.measure_id for vote in votes if vote.measure_id and vote.measure_id not in measure_ids}:
        yield f"the summary and sponsors of {counted(len(bare), 'measure')} with a vote could not be loaded"


def _ranges(rollcalls: Iterable[tuple[int, int]]) -> str:
    """Roll call numbers as ranges: "session 1: 4, 7–9; session 2: 1"."""
    runs: dict[int, list[list[int]]] = defaultdict(list)
    for session, number in sorted(rollcalls):
        if runs[session] and runs[session][-1][-1] == number - 1:
            runs[session][-1][1:] = [number]
        else:
            runs[session].append([number])
    return "; ".join(
        f"session {session}: {', '.join('–'.join(map(str, run)) for run in found[:_MOST_RANGES])}"
        + " and others" * (len(found) > _MOST_RANGES)
        for session, found in runs.items()
    )
