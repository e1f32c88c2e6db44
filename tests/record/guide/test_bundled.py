"""The guides that come with Receipts, against their records."""

import re

import pytest

from receipts_core.record.guide.guide import bundled_entries
from receipts_core.record.guide.passage import passage_of
from receipts_core.record.pack import read_pack
from receipts_core.record.storage import open_in_memory, open_sample


@pytest.fixture(scope="module", params=["sample", "real"])
def record(request):
    real = request.param == "real"
    opened = open_in_memory(read_pack(request.getfixturevalue("shared") / "record")) if real else open_sample()
    yield opened
    opened.close()


def test_every_entry_is_on_its_own_roll_calls_and_points_to_words_that_are_there(record):
    entries = bundled_entries(record.manifest.sample)
    assert len({entry.id for entry in entries}) == len(entries)
    items = record.items_by_rollcall()
    for entry in entries:
        assert {items[rollcall] for rollcall in entry.rollcalls} == {entry.id.partition("#")[0]}, entry.id
        passage = passage_of(entry, record.item(entry.id))
        assert entry.passage == "title" or re.findall(r"\w+", entry.passage.lower())[-1] in passage.paragraph.lower()


def test_no_side_names_a_party_or_gives_a_verdict():
    for entry in (*bundled_entries(True), *bundled_entries(False)):
        sides = f"{entry.topic} {entry.yea} {entry.nay}"
        assert not re.search(r"\b(Democrats?|Republicans?|GOP|Sen\.|promise|broke|kept)\b", sides), entry.id
        assert entry.written_by is None
