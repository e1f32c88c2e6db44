"""How a saved run of the whole Senate is verified and exported. Corrections are made on a seat's own receipt."""

from collections.abc import Iterator

from receipts_core.errors import InputError
from receipts_core.promise.chamber.result import SIDES, Seat, SenateResult, tally
from receipts_core.promise.chamber.survey import Roll, survey_of
from receipts_core.promise.rules.cards import checked
from receipts_core.promise.tuning import RULES_VERSION
from receipts_core.promise.wording import phrasing
from receipts_core.record.database import Record
from receipts_core.review.desk import Desk, Finding
from receipts_core.review.report import Citation, Entry, Report, Section, paragraph
from receipts_core.review.revision import answer_of
from receipts_core.trace.chain import Trace
from receipts_core.trace.events import Json, SourceKept, StageFinished


def _searched(trace: Trace) -> bool:
    return any(finished.stage == "retrieval" for finished in trace.events(StageFinished))


def _decisions(stored: Json) -> dict[str, object]:
    decided: dict[str, object] = {}
    for seat in SenateResult.model_validate(stored).seats:
        name = f"seat of {seat.senator.name} ({seat.senator.bioguide})"
        decided[name] = seat.model_dump(mode="json", exclude={"label", "headline"})
    return decided


def _kept(trace: Trace) -> Iterator[tuple[int, SourceKept, Roll]]:
    return ((step, kept, Roll.model_validate(kept.content)) for step, kept in trace.numbered(SourceKept))


def _check_texts(trace: Trace) -> Iterator[Finding]:
    """Quotes need no check of their own: one that is not in its text leaves the item unread, and moves the seats."""
    for step, kept, roll in _kept(trace):
        if roll.exhibit.text.fingerprint != kept.fingerprint:
            yield Finding(step=step, check="quote", text=f"The copy of {kept.label} has been changed.")


def _compare_with_record(trace: Trace, record: Record) -> list[Finding] | None:
    if record.manifest.sample != trace.opening.sample:
        return None
    findings = []
    for step, _, roll in _kept(trace):
        try:
            held = {vote.id: record.rollcall(vote.id).positions for vote in roll.acts[0].votes}
        except InputError:
            return None
        findings += [
            Finding(step=step, check="record", text=f"The record has another vote for {bioguide} on {vote.id}.")
            for acts in roll.acts
            for vote in acts.votes
            for bioguide in acts.senators
            if held[vote.id].get(bioguide) != vote.position
        ]
    return findings


def _seat_line(seat: Seat) -> str:
    senator = seat.senator
    return f"{senator.name} ({senator.party}, {senator.state}{'' if seat.sitting else ', former'}). {seat.headline}"


def _texts_read(trace: Trace) -> Iterator[Entry]:
    for roll in survey_of(trace).rolls.values():
        text, effect = roll.exhibit.text, checked(roll.exhibit.effect, roll.exhibit.text)
        if effect.quote:
            receipt = Citation(
                source=text.label, quote=effect.quote, url=roll.exhibit.url, fingerprint=text.fingerprint
            )
            reading = f"As read, it {phrasing.EFFECTS[effect.direction]}. {effect.reason}"
            yield Entry(title=f"{text.label}: {text.title}", lines=(reading,), citations=(receipt,))


def _report(trace: Trace) -> Report:
    result = SenateResult.model_validate(answer_of(trace).result)
    sections = [
        Section(title=words, blocks=tuple(paragraph(_seat_line(seat)) for seat in result.seats if seat.side == side))
        for side, words in SIDES.items()
    ]
    sections.append(Section(title="The texts", blocks=tuple(_texts_read(trace)) if result.seats else ()))
    filled = tuple(section for section in sections if section.blocks)
    return Report(coverage=result.coverage, caveats=result.caveats, sections=filled)


DESK = Desk(
    recompute=lambda trace: tally(survey_of(trace)) if _searched(trace) else None,
    decisions=_decisions,
    check_quotes=_check_texts,
    report=_report,
    compare_with_record=_compare_with_record,
    rules=RULES_VERSION,
)
