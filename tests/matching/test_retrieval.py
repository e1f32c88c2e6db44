from datetime import date

import pytest

from receipts_core.errors import InputError
from receipts_core.matching.library import Library
from receipts_core.matching.retrieval import Search
from receipts_core.matching.topics import votes_on
from receipts_core.matching.word_reader.interpretation import interpret
from receipts_core.matching.word_reader.reader import OfflineReader
from receipts_core.record.guide.entry import Entry
from receipts_core.record.guide.guide import Guide
from receipts_core.record.guide.search import GuideSearch
from receipts_core.workspace.readers.matching import library_of


async def found(library, promise, since=None, places=6):
    return [group[0] for group in (await Search(library, interpret(promise), since).votes(places)).groups]


def guided_by(workspace, *entries):
    return Library(workspace.record, guide=GuideSearch(Guide(entries), workspace.record))


def entry(key, *rollcalls, **fields):
    return Entry(id=key, rollcalls=rollcalls, topic="insulin", yea="capping insulin", nay="not capping it", **fields)


async def test_the_guides_everyday_words_find_a_vote_that_the_official_words_do_not(workspace):
    promise = "I will help people with diabetes."
    assert [each.id for each in await found(library_of(workspace), promise)] == ["s101-118"]
    assert "s101-118" not in [each.id for each in await found(Library(workspace.record), promise)]


async def test_a_provision_is_found_in_place_of_its_bill(workspace):
    [first, *rest] = await found(library_of(workspace), "I will end the tax on tips.")
    assert (first.id, first.passage.quote) == ("hr7-119#tips", "This title eliminates the income tax on tips.")
    assert "hr7-119" not in [each.id for each in rest]


async def test_a_section_with_no_entry_is_found_in_the_summary(workspace):
    library = library_of(workspace)
    [section] = [each for each in await found(library, "I will extend flood insurance.") if "paragraph" in each.id]
    assert section.is_provision
    assert "National Flood Insurance Program" in section.passage.quote
    assert library.candidate(section.id).passage == section.passage


async def test_acts_from_before_the_promise_take_none_of_the_places(workspace):
    library, promise = library_of(workspace), "I will expand the child tax credit."
    assert [each.id for each in await found(library, promise, places=1)] == ["s410-118"]
    later = await found(library, promise, since=date(2025, 1, 3), places=1)
    assert (later[0].item.congress, later[-1].id) == (119, "s410-118")


def test_votes_newer_than_an_items_entries_are_read_from_the_official_words(workspace):
    guided, newer = guided_by(workspace, entry("s140-119", "s119-1-19")).candidates("s140-119")
    assert [[vote.id for vote in each.item.rollcalls] for each in (guided, newer)] == [["s119-1-19"], ["s119-1-21"]]
    assert newer.entry is None


def test_an_entry_is_not_applied_to_another_bill_that_has_its_roll_calls_id(workspace):
    library = guided_by(workspace, entry("s999-118", "s118-1-2"))
    assert [each.entry for each in library.candidates("s101-118")] == [None]
    with pytest.raises(InputError, match="no entry"):
        library.candidate("s101-118#gone")


async def test_the_votes_on_a_subject_come_with_their_direction(workspace):
    matches = await votes_on(library_of(workspace), OfflineReader(), interpret("I support year-round sales of E15."))
    ways = {match.candidate.id: match.effect.direction for match in matches.read if match.on_the_point}
    assert ways == {"s333-119": "ADVANCE", "s371-119": "HINDER"}


def test_a_vote_on_one_point_of_a_package_is_not_read_by_the_packages_summary(workspace):
    package, point = entry("hr7-119", "s119-1-17", kind="package"), entry("hr7-119#point", "s119-1-13")
    goal = interpret("I will end the tax on tips.")
    whole, part = guided_by(workspace, package, point).candidates("hr7-119")
    assert (bool(whole.text_for(goal).passages), part.text_for(goal).passages) == (True, ())


async def test_the_provisions_of_one_bill_are_thinned_out_unless_all_are_wanted(workspace):
    provisions = [
        Entry(id=f"hr7-119#{n}", rollcalls=["s119-1-17"], kind="provision", topic="kelp", yea=f"kelp {n}", nay="none")
        for n in range(5)
    ]
    search = Search(guided_by(workspace, *provisions), interpret("I will repeal the kelp tariff."))
    for keep_alike, expected in ((False, 3), (True, 5)):
        groups = (await search.votes(9, keep_alike=keep_alike)).groups
        assert sum(group[0].entry is not None for group in groups) == expected
