"""The promise check, stage by stage."""

from receipts_core.matching.keywords import keywords
from receipts_core.matching.library import Library
from receipts_core.matching.proposals import Interpretation
from receipts_core.matching.retrieval import Found, Search
from receipts_core.matching.roles import StatementReader
from receipts_core.matching.tuning import HAS_A_SUBJECT
from receipts_core.matching.word_reader.interpretation import as_typed
from receipts_core.promise import stage_notes
from receipts_core.promise.case import Case
from receipts_core.promise.case_trace import keep_exhibit, opening_inputs, search_outputs, trace_proposal
from receipts_core.promise.question import Question
from receipts_core.promise.readers.explanation import explain
from receipts_core.promise.readers.judging import judged
from receipts_core.promise.readers.read_texts import read_each_text, read_effects, read_relevance, worth_reading
from receipts_core.promise.readers.roles import Readers
from receipts_core.promise.reported import parse_reported
from receipts_core.promise.result import PromiseResult
from receipts_core.promise.rules.decide import decide
from receipts_core.promise.rules.leads import leads_among
from receipts_core.promise.search.exhibits import SharedExhibit, backed_unread
from receipts_core.text.phrases import counted
from receipts_core.trace.events import RunStarted
from receipts_core.trace.tracer import Events, Tracer, stream


def check(question: Question, library: Library, readers: Readers) -> Events:
    async def stages(tracer: Tracer) -> PromiseResult:
        if question.senator is None:
            return question.early_stop("unknown_senator")
        goal = await understand(tracer, question, readers.statement)  # 1 and 2
        if isinstance(goal, PromiseResult):
            return await _with_leads(tracer, goal, question, library, readers)
        case = await _retrieve(tracer, question, goal, library, readers)  # 3
        case = await _relevance(tracer, case, readers)  # 4
        await stage_notes.report_gates(tracer, case)  # 5
        case = await _effect(tracer, case, readers)  # 6
        result = decide(case)
        await stage_notes.report_alignment(tracer, result)  # 7
        await stage_notes.report_scoring(tracer, result)  # 8
        result = await _review(tracer, case, result, readers)  # 9
        return await explain(tracer, result, readers.narrator)  # 10

    opening = RunStarted(
        run_id=question.run_id,
        desk="promise",
        question=question.promise.text,
        subject=question.asked_for,
        inputs=opening_inputs(question.promise, question.senator, question.coverage),
        record=library.record.manifest.name,
        reader=readers.name,
        sample=question.sample,
        stamp=readers.stamp(library.record.id),
    )
    return stream(opening, stages, question.failed)


async def understand(tracer: Tracer, question: Question, reader: StatementReader) -> Interpretation | PromiseResult:
    """Stages 1 and 2: interpret the promise, or return the result that says why it cannot be tested."""
    statement = parse_reported(question.promise.text).statement
    await tracer.begin("scope", "Checking it can be tested", statement=statement)
    scope = await reader.scope(statement)
    trace_proposal(tracer, reader.name, "scope", scope)
    early_stop = question.out_of_scope(scope)
    tracer.end(early_stop.headline if early_stop else "It can be tested against the record.", kind=scope.kind)
    if early_stop:
        return early_stop

    await tracer.begin("interpretation", "Working out the position", statement=statement)
    goal = await reader.interpret(statement)
    trace_proposal(tracer, reader.name, "interpretation", goal)
    if not goal.goal:
        tracer.end("There is nothing to look for.")
        return question.early_stop("not_evaluable")
    if goal.window and goal.window.year is None and not question.promise.date:
        tracer.end("The deadline cannot be placed without the day of the pledge.")
        return question.early_stop("date_required")
    topic = f" Topic: {goal.topic} ({goal.area})." if goal.topic else ""
    tracer.end(f"The position to test: {goal.goal}{topic}", goal=goal.goal)
    return goal


async def _retrieve(
    tracer: Tracer, question: Question, goal: Interpretation, library: Library, readers: Readers
) -> Case:
    assert question.senator is not None
    meaning = library.meaning.name if library.meaning else None
    await tracer.begin("retrieval", "Searching the record", keywords=keywords(goal), named=goal.named, meaning=meaning)
    tracer.note(f"Looking for “{goal.subject or goal.wording}” by keyword{' and by meaning' if meaning else ''}.")
    search = Search(library, goal, question.promise.date)
    found = await search.votes() + await search.own_bills(question.senator.bioguide)
    case = _case_of(found, question, goal, library).model_copy(update={"by_words_alone": readers.by_words_alone})
    _keep(tracer, case, found)
    return case


def _case_of(found: Found, question: Question, goal: Interpretation, library: Library) -> Case:
    assert question.senator is not None
    bioguide = question.senator.bioguide
    return Case(
        run_id=question.run_id,
        promise=question.promise,
        senator=question.senator,
        sample=question.sample,
        coverage=question.coverage,
        interpretation=goal,
        exhibits=tuple(
            SharedExhibit.of(library.record, candidate, goal, group[0].id).seen_by(bioguide)
            for group in found.groups
            for candidate in group
        ),
        left_unread=len(found.unread),
        backed_unread=backed_unread(found.unread, bioguide),
    )


def _keep(tracer: Tracer, case: Case, found: Found) -> None:
    for exhibit in case.exhibits:
        keep_exhibit(tracer, exhibit)
    more = f"; {case.left_unread} more related and left unread" if case.left_unread else ""
    decision = f"{counted(len(found.groups), 'text')} to read{more}."
    tracer.end(decision, groups=[[each.id for each in group] for group in found.groups], **search_outputs(case))


async def _with_leads(
    tracer: Tracer, early_stop: PromiseResult, question: Question, library: Library, readers: Readers
) -> PromiseResult:
    """Add the closest votes to an early stop as leads, if the statement has a subject."""
    goal = as_typed(parse_reported(question.promise.text).statement)
    found = await Search(library.unpaid(), goal).votes()
    if not (found.groups and (goal.topic or (library.meaning and found.closeness >= HAS_A_SUBJECT))):
        return early_stop
    await tracer.begin("retrieval", "Looking for leads", keywords=keywords(goal))
    trace_proposal(tracer, "the words as typed", "interpretation", goal)
    case = _case_of(found, question, goal, library)
    _keep(tracer, case, found)
    exhibits = case.exhibits
    if reader := readers.leads:
        await tracer.begin("relevance", "Finding the likely side of each lead")
        exhibits = await read_each_text(
            tracer, exhibits, lambda _: True, reader.name, "relevance", lambda text: reader.relevance(goal, text)
        )
        tracer.end("None is counted.")
    return early_stop.model_copy(update={"leads": leads_among(exhibits, case)})


async def _relevance(tracer: Tracer, case: Case, readers: Readers) -> Case:
    items = [exhibit.text.item_id for exhibit in case.exhibits]
    await tracer.begin("relevance", "Judging what is on the point", goal=case.interpretation.goal, items=items)
    exhibits = await read_relevance(tracer, readers, case.interpretation, case.exhibits)
    case = case.model_copy(update={"exhibits": exhibits})
    stage_notes.report_evidence_gate(tracer, case)
    return case


async def _effect(tracer: Tracer, case: Case, readers: Readers) -> Case:
    items = [exhibit.text.item_id for exhibit in case.exhibits if worth_reading(exhibit)]
    await tracer.begin("effect", "Reading what each text would do", goal=case.interpretation.goal, items=items)
    exhibits = await read_effects(tracer, readers, case.interpretation, case.exhibits)
    effects = {exhibit.text.item_id: exhibit.effect.direction for exhibit in exhibits if exhibit.effect}
    tracer.end(f"{counted(len(effects), 'item')} read, with the senator, party and tally hidden.", effects=effects)
    return case.model_copy(update={"exhibits": exhibits})


async def _review(tracer: Tracer, case: Case, result: PromiseResult, readers: Readers) -> PromiseResult:
    await stage_notes.begin_review(tracer, result)
    if readers.judge:
        result = decide(await judged(tracer, case, readers.judge, readers.items))
    stage_notes.end_review(tracer, result)
    return result
