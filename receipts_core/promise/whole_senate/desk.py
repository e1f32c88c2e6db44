"""How a saved run of the whole Senate is verified and exported. Corrections are made on a seat's own receipt."""

from collections.abc import Iterator

from receipts_core.promise.review import record_comparison
from receipts_core.promise.review.exhibit_comparison import ExhibitComparison
from receipts_core.promise.review.record_comparison import at_step
from receipts_core.promise.rules.cards import checked_effect
from receipts_core.promise.tuning import RULES_VERSION
from receipts_core.promise.whole_senate.result import SIDES, Seat, SenateResult, decide_seats
from receipts_core.promise.whole_senate.survey import SurveyedItem, survey_of
from receipts_core.promise.wording import phrasing
from receipts_core.record.database import Record
from receipts_core.review.desk import Desk, Discrepancy
from receipts_core.review.report import Citation, Report, ReportEntry, Section, paragraph
from receipts_core.review.revision import answer_of
from receipts_core.trace.chain import Trace
from receipts_core.trace.events import Json, SourceKept, StageFinished


def _searched(trace: Trace) -> bool:
    return any(finished.stage == "retrieval" for finished in trace.events(StageFinished))


def _recompute(trace: Trace) -> SenateResult | None:
    return decide_seats(survey_of(trace)) if _searched(trace) or answer_of(trace).result.get("seats") else None


def _decisions(stored: Json) -> dict[str, object]:
    decided: dict[str, object] = {}
    for seat in SenateResult.model_validate(stored).seats:
        name = f"seat of {seat.senator.name} ({seat.senator.bioguide})"
        decided[name] = seat.model_dump(mode="json", exclude={"label", "headline"})
    return decided


def _kept(trace: Trace) -> Iterator[tuple[int, SourceKept, SurveyedItem]]:
    return ((step, kept, SurveyedItem.model_validate(kept.content)) for step, kept in trace.numbered(SourceKept))


def _check_texts(trace: Trace) -> Iterator[Discrepancy]:
    """Check each text's fingerprint. A false quote needs no check here, since it changes the recomputed seats."""
    for step, kept, item in _kept(trace):
        if item.exhibit.text.fingerprint != kept.fingerprint:
            yield Discrepancy(step=step, check="quote", text=f"The copy of {kept.label} has been changed.")


def _compare_with_record(trace: Trace, record: Record) -> list[Discrepancy] | None:
    result, check = SenateResult.model_validate(answer_of(trace).result), record_comparison.record_check(trace, record)
    members = [seat.senator for seat in result.seats]
    if record.manifest.sample != trace.opening.sample:
        return at_step(1, check.false_sample_claim(members)) or None
    found = at_step(1, (difference for member in members for difference in check.member(member)))
    found += record_comparison.check_coverage(check, result.coverage, None)
    if not _searched(trace):
        return found
    survey = survey_of(trace)
    steps = {kept.ref: step for step, kept in trace.numbered(SourceKept)}
    seen = [
        (ref, acts.senators, item.seen_by(acts.senators[0], item.exhibit.group))
        for ref, item in survey.items.items()
        for acts in item.acts
    ]
    through = record_comparison.searched_through(check, result.coverage, None, (exhibit for *_, exhibit in seen))
    for ref, senators, exhibit in seen:
        found += at_step(
            steps[ref], ExhibitComparison(check, exhibit, survey.interpretation, through).differences(senators)
        )
    return list(dict.fromkeys(found))


def _seat_line(seat: Seat) -> str:
    senator = seat.senator
    return f"{senator.name} ({senator.party}, {senator.state}{'' if seat.sitting else ', former'}). {seat.headline}"


def _texts_read(trace: Trace) -> Iterator[ReportEntry]:
    for item in survey_of(trace).items.values():
        text, effect = item.exhibit.text, checked_effect(item.exhibit.effect, item.exhibit.text)
        if effect.quote:
            receipt = Citation(
                source=text.label, quote=effect.quote, url=item.exhibit.url, fingerprint=text.fingerprint
            )
            reading = f"The text {phrasing.EFFECTS[effect.direction]}. {effect.reason}"
            yield ReportEntry(title=phrasing.heading_of(text), lines=(reading,), citations=(receipt,))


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
    recompute=_recompute,
    decisions=_decisions,
    check_quotes=_check_texts,
    report=_report,
    compare_with_record=_compare_with_record,
    copied=("promise", "senator", "rests_on"),
    rules=RULES_VERSION,
)
