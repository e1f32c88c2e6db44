from datetime import date, timedelta

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from receipts_core.errors import InputError
from receipts_core.store.history import Filter, History
from tests.store.made_up import opening, save


@pytest.fixture
def history(workspace):
    return History(workspace.database)


def found(history, **wanted):
    ids = [entry.id for entry in history.find(Filter(**wanted))]
    assert history.count(Filter(**wanted)) == len(ids)
    return ids


def revision(parent):
    return opening(kind="revision", parent_id=parent, reader="Ada Quill")


def test_search_and_filters(workspace, history):
    ferry = save(workspace)
    dam = save(workspace, opening("I will fund H.R. 1's dam", desk="promise", subject="Inés Marlow"), state="ranked")
    assert found(history) == [dam, ferry]
    for words in ("ines", "H.R. 1", "marl dam", dam[:8]):
        assert found(history, words=words) == [dam]
    assert found(history, desk="log") == found(history, state="decided") == [ferry]
    assert found(history, subject="Inés Marlow") == [dam]
    assert (history.senators(), history.states()) == (["Inés Marlow"], ["decided", "ranked"])
    today, two_days = date.today(), timedelta(days=2)
    assert found(history, since=today - two_days, until=today) == [dam, ferry]
    assert found(history, until=today - two_days) == found(history, since=today + two_days) == []
    assert [entry.id for entry in history.find(Filter(), limit=1, offset=1)] == [ferry]


@given(words=st.text())
@example(words='" OR NEAR( * - ^ \0')
@example(words="a " * 5000)
def test_nothing_typed_is_query_syntax(workspace, history, words):
    assert found(history, words=words) == []


def test_an_entry_and_the_queue_follow_the_latest_revision(workspace, history):
    original = save(workspace, state="withheld_review", awaits_review=True)
    assert found(history, tab="queue") == [original]
    signed = save(workspace, revision(original), outcome="Broke")
    save(workspace, opening(kind="follow_up", parent_id=signed), outcome="Answered")
    save(workspace, revision(signed), state="error")
    (entry,) = history.find(Filter())
    assert (entry.id, entry.latest_id, entry.outcome) == (original, signed, "Broke")
    assert found(history, tab="queue") == []
    assert found(history, words="quill") == [original]
    save(workspace, revision(signed), awaits_review=True)
    assert found(history, tab="queue") == [original]


def test_a_note_is_kept_and_found(workspace, history):
    run = save(workspace)
    history.set_note(run, "Ring the harbourmaster")
    assert history.find(Filter(words="harbour"))[0].note == "Ring the harbourmaster"
    history.set_note(run, "")
    assert found(history, words="harbour") == []


def test_deleting_can_be_undone_until_deleted_is_emptied(workspace, history):
    kept, gone = save(workspace), save(workspace)
    revised = save(workspace, revision(gone))
    history.delete([kept, gone])
    assert (found(history), found(history, tab="deleted")) == ([], [gone, kept])
    history.put_back([kept])
    history.empty_deleted()
    assert (found(history, words="ferry"), found(history, tab="deleted")) == ([kept], [])
    with pytest.raises(InputError):
        workspace.runs.trace(revised)
    with pytest.raises(InputError, match="no longer saved"):
        save(workspace, revision(gone))
