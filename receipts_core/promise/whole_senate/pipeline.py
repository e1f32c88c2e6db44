"""The whole Senate, stage by stage. It is one run, so paid reading counts as one check."""

import asyncio
import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from anyascii import anyascii

from receipts_core.matching.candidates import Candidate
from receipts_core.matching.library import Library
from receipts_core.matching.proposals import Interpretation
from receipts_core.matching.retrieval import Found, Search
from receipts_core.promise import tuning
from receipts_core.promise.case_trace import opening_inputs
from receipts_core.promise.pipeline import understand
from receipts_core.promise.question import Question
from receipts_core.promise.readers.read_texts import read_effects, read_relevance
from receipts_core.promise.readers.roles import Readers
from receipts_core.promise.result import PromiseResult
from receipts_core.promise.rules import gates
from receipts_core.promise.search.exhibits import SharedExhibit, backed_unread
from receipts_core.promise.whole_senate.result import KIND, SIDES, SenateResult, decide_seats
from receipts_core.promise.whole_senate.survey import SeatSearch, Survey, SurveyedItem
from receipts_core.promise.wording import names
from receipts_core.record.lookup.coverage import coverage
from receipts_core.record.lookup.whole_senate import WholeSenateRecord
from receipts_core.record.senate.acts import member_of
from receipts_core.record.senate.models import Senator
from receipts_core.text.phrases import counted
from receipts_core.trace.events import RunStarted
from receipts_core.trace.tracer import Events, Tracer, stream


def survey_senate(question: Question, library: Library, readers: Readers) -> Events:
    async def stages(tracer: Tracer) -> SenateResult:
        goal = await understand(tracer, question, readers.statement)
        if isinstance(goal, PromiseResult):
            return SenateResult.stopped_early(goal)
        searches, items = await _retrieve(tracer, goal, library, question.promise.date)
        survey = Survey(
            run_id=question.run_id,
            promise=question.promise,
            sample=question.sample,
            coverage=question.coverage,
            interpretation=goal,
            items=await _read(tracer, goal, items, readers),
            searches=searches,
        )
        await tracer.begin("seats", "Weighing each senator's acts")
        result = decide_seats(survey)
        sides = Counter(seat.side for seat in result.seats)
        counts = "; ".join(f"{words.lower()}, {sides[side]}" for side, words in SIDES.items())
        tracer.end(f"Of all who served: {counts}.", sides=sides)
        return result

    # No seat is judged or narrated: none is an accusation, and each would cost a call.
    asked = replace(readers, judge=None, narrator=None)
    opening = RunStarted(
        run_id=question.run_id,
        desk="promise",
        kind=KIND,
        question=question.promise.text,
        subject=question.asked_for,
        inputs=opening_inputs(question.promise, None, question.coverage, position_only=True),
        record=library.record.manifest.name,
        reader=asked.name,
        sample=question.sample,
        stamp=asked.stamp(library.record.id),
    )
    return stream(opening, stages, lambda failure: SenateResult.stopped_early(question.failed(failure)))


def _who_served(library: Library) -> list[tuple[Senator, bool]]:
    """By surname, everyone on a roll call in the time searched, and whether they were in office at its end."""
    record = library.record
    first, last = record.congress_dates(library.congresses)
    senators = sorted(record.senators.values(), key=lambda senator: (anyascii(senator.last).lower(), senator.first))
    terms = ((senator, record.service(senator.bioguide)) for senator in senators)
    return [(senator, term[1] >= last) for senator, term in terms if term and term[0] <= last and term[1] >= first]


async def _retrieve(
    tracer: Tracer, goal: Interpretation, library: Library, since: dt.date | None
) -> tuple[tuple[SeatSearch, ...], list[SurveyedItem]]:
    await tracer.begin("retrieval", "Searching the record", meaning=library.meaning and library.meaning.name)
    tracer.note(f"Looking for “{goal.subject or goal.wording}” in the votes, and in each senator's own bills.")
    library = replace(library, record=WholeSenateRecord(library.record))
    search = Search(library, goal, since)
    voted, searches = await search.votes(), []
    finders: dict[Candidate, list[str]] = defaultdict(list)
    first_copy: dict[Candidate, str] = {}
    served = _who_served(library)
    own = await _own_bills(search, [senator.bioguide for senator, _ in served])
    for senator, sitting in served:
        found = voted + own[senator.bioguide]
        for group in found.groups:
            for candidate in group:
                finders[candidate].append(senator.bioguide)
                first_copy.setdefault(candidate, group[0].id)
        searches.append(
            SeatSearch(
                senator=member_of(senator),
                sitting=sitting,
                coverage=coverage(library.record, library.congresses, senator),
                groups=tuple(tuple(candidate.id for candidate in group) for group in found.groups),
                left_unread=len(found.unread),
                backed_unread=backed_unread(found.unread, senator.bioguide),
            )
        )
    items = [
        SurveyedItem.of(SharedExhibit.of(library.record, each, goal, first_copy[each]), finders[each])
        for each in finders
    ]
    for item in items:
        tracer.keep(item.exhibit.text.item_id, names.of_text(item.exhibit.text), item.exhibit.text.fingerprint, item)
    tracer.end(f"{counted(len(items), 'item')} to read for {counted(len(searches), 'senator')}.", searches=searches)
    return tuple(searches), items


async def _own_bills(search: Search, senators: Sequence[str]) -> dict[str, Found]:
    """Each senator's closest own bills. Over the limit, those that the fewest senators share are left unread."""
    found = {}
    for bioguide in senators:
        found[bioguide] = await search.own_bills(bioguide)
        # A keyword search never awaits, so yield here to let a cancellation through.
        await asyncio.sleep(0)
    finds = Counter(group[0] for each in found.values() for group in each.groups)
    read = {first for first, _ in finds.most_common(tuning.SENATE_BILLS_READ)}
    return {
        bioguide: Found(
            tuple(group for group in each.groups if group[0] in read),
            (*each.unread, *(group[0] for group in each.groups if group[0] not in read)),
        )
        for bioguide, each in found.items()
    }


async def _read(
    tracer: Tracer, goal: Interpretation, items: Sequence[SurveyedItem], readers: Readers
) -> dict[str, SurveyedItem]:
    await tracer.begin("relevance", "Judging what is on the point", goal=goal.goal)
    exhibits = await read_relevance(tracer, readers, goal, tuple(item.exhibit for item in items))
    kept = [exhibit.text.item_id for exhibit in exhibits if gates.drop_reason(exhibit) is None]
    tracer.end(f"{counted(len(kept), 'item')} close enough, {len(exhibits) - len(kept)} dropped.", kept=kept)

    await tracer.begin("effect", "Reading what each text would do", goal=goal.goal)
    exhibits = await read_effects(tracer, readers, goal, exhibits)
    effects = {exhibit.text.item_id: exhibit.effect.direction for exhibit in exhibits if exhibit.effect}
    tracer.end(f"{counted(len(effects), 'item')} read, each once for the whole Senate.", effects=effects)
    return {
        exhibit.text.item_id: item.model_copy(update={"exhibit": exhibit})
        for item, exhibit in zip(items, exhibits, strict=True)
    }
