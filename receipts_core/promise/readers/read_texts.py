"""Stages 4 and 6: ask the readers about each distinct text once, however many items share it."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import TypeVar

from receipts_core.matching.proposals import Effect, Interpretation, Relevance, Text
from receipts_core.promise.case import Exhibit
from receipts_core.promise.case_trace import Field, trace_proposal
from receipts_core.promise.readers.roles import Readers
from receipts_core.promise.rules import gates
from receipts_core.trace.tracer import Tracer

T = TypeVar("T")
Exhibits = tuple[Exhibit, ...]


async def all_or_none(calls: Iterable[Awaitable[T]]) -> list[T]:
    """Await the calls concurrently. The first failure cancels the rest, so that no paid call outlives its run."""
    tasks = [asyncio.ensure_future(call) for call in calls]
    try:
        return list(await asyncio.gather(*tasks))
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def read_each_text(
    tracer: Tracer,
    exhibits: Sequence[Exhibit],
    wanted: Callable[[Exhibit], bool],
    reader: str,
    field: Field,
    ask: Callable[[Text], Awaitable[Relevance | Effect]],
) -> Exhibits:
    """Fill one field of the wanted exhibits with a reader's proposals."""
    groups: dict[str, list[Exhibit]] = {}
    for exhibit in filter(wanted, exhibits):
        groups.setdefault(exhibit.group, []).append(exhibit)

    async def read(group: list[Exhibit]) -> dict[str, Exhibit]:
        proposal = await ask(group[0].text)
        # A quote from one copy's title may not be in another copy, which is then read separately.
        quote = proposal.quote if isinstance(proposal, Effect) else None
        filled = {}
        for exhibit in group:
            fits = exhibit is group[0] or not quote or any(quote in span for span in exhibit.text.spans)
            own = proposal if fits else await ask(exhibit.text)
            trace_proposal(tracer, reader, field, own, exhibit)
            filled[exhibit.text.item_id] = exhibit.model_copy(update={field: own})
        return filled

    filled = {key: value for part in await all_or_none(map(read, groups.values())) for key, value in part.items()}
    return tuple(filled.get(exhibit.text.item_id, exhibit) for exhibit in exhibits)


async def read_relevance(tracer: Tracer, readers: Readers, goal: Interpretation, exhibits: Exhibits) -> Exhibits:
    reader = readers.items
    return await read_each_text(
        tracer, exhibits, lambda _: True, reader.name, "relevance", lambda text: reader.relevance(goal, text)
    )


def worth_reading(exhibit: Exhibit) -> bool:
    """Whether to read an item's effect. One excluded only by its date is read, in case the date is corrected."""
    return gates.drop_reason(exhibit) is None and gates.text_gate(exhibit) is None


async def read_effects(tracer: Tracer, readers: Readers, goal: Interpretation, exhibits: Exhibits) -> Exhibits:
    first, second = readers.items, readers.cross_check
    exhibits = await read_each_text(
        tracer, exhibits, worth_reading, first.name, "effect", lambda text: first.effect(goal, text)
    )
    if second is None:
        return exhibits
    return await read_each_text(
        tracer, exhibits, worth_reading, second.name, "second_effect", lambda text: second.effect(goal, text)
    )
