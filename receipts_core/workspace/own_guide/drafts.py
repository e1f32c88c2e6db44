"""Finding the votes that the guide has no entry for, and having a model draft them."""

from collections.abc import AsyncIterator, Sequence
from typing import NamedTuple

from receipts_core.errors import InputError
from receipts_core.matching.candidates import Candidate
from receipts_core.matching.proposals import Interpretation
from receipts_core.matching.traits import traits_of
from receipts_core.providers.language_model import LanguageModel
from receipts_core.record.guide import validation
from receipts_core.record.guide.drafting import Declined, draft
from receipts_core.record.guide.entry import Entry
from receipts_core.record.guide.guide import Guide
from receipts_core.record.senate.procedure import classify
from receipts_core.trace.tracer import as_one_run
from receipts_core.workspace.own_guide.own_entries import all_entries, editing_own
from receipts_core.workspace.readers.hosted_models import model_for, reader_mode
from receipts_core.workspace.readers.matching import library_of
from receipts_core.workspace.workspace import Workspace

_NO_PROMISE = Interpretation(wording="", goal=None)


class Drafters(NamedTuple):
    writer: LanguageModel
    checker: LanguageModel


def without_entries(workspace: Workspace) -> list[Candidate]:
    """The voted texts with no guide entry, newest first. Nominations and withdrawn entries are left out."""
    library = library_of(workspace, offline=True)
    covered = {rollcall for entry in all_entries(workspace).values() for rollcall in entry.rollcalls}
    items = library.record.items_by_rollcall()
    numbers = dict.fromkeys(item for vote, item in items.items() if vote not in covered and not item.startswith("pn"))

    def is_wanted(candidate: Candidate) -> bool:
        votes = candidate.item.rollcalls
        return any(classify(vote).yea for vote in votes) and not any(vote.id in covered for vote in votes)

    found = filter(is_wanted, (candidate for number in numbers for candidate in library.candidates(number)))
    return sorted(found, key=lambda each: (each.item.rollcalls[-1].date, each.item.rollcalls[-1].number), reverse=True)


def drafters(workspace: Workspace) -> Drafters:
    """The models that draft and check entries. With two providers' keys, they are from different providers."""
    record = workspace.record.id
    writer = model_for(workspace, "judge", record=record)
    checker = model_for(workspace, "read", record=record)
    if not (writer and checker):
        raise InputError(f"Drafting needs a model, which you can set up in Settings. {reader_mode(workspace).detail}")
    return Drafters(writer, checker)


async def draft_entries(
    workspace: Workspace, texts: Sequence[Candidate], models: Drafters
) -> AsyncIterator[tuple[Candidate, Entry | Declined]]:
    """Draft, save and yield an entry for each text, as one paid check each. A limit or an error stops the rest."""
    for text in texts:
        traits = traits_of(text, _NO_PROMISE)
        if traits.at_odds:
            # An entry would lift the gate that keeps such a vote from being counted.
            yield text, Declined("its title and its summary describe different things")
            continue
        with as_one_run():
            drafted = await draft(text.item, *models, is_package=bool(traits.vehicle))
        yield text, drafted if isinstance(drafted, Declined) else _saved(workspace, drafted, text, models)


def _saved(workspace: Workspace, entry: Entry, text: Candidate, models: Drafters) -> Entry | Declined:
    with editing_own(workspace) as own:
        known = all_entries(workspace, own)
        entry = entry.model_copy(update={"id": validation.new_id(text.item, entry.topic, entry.kind, known)})
        if fault := validation.fault_of(entry, workspace.record, Guide(known.values())):
            return Declined(fault)
        own.put(entry, f"Drafted by {models.writer.name}. Its direction was checked by {models.checker.name}.")
    return entry
