from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from receipts_core.trace.chain import Trace, link
from receipts_core.trace.events import Noted
from receipts_core.trace.log_sheet import log_sheet
from tests.store.made_up import opening

texts = st.lists(st.text(), min_size=2, max_size=6)


def chained(lines):
    steps = [link(opening(), None)]
    for line in lines:
        steps.append(link(Noted(stage="reading", text=line), steps[-1]))
    return steps


@given(texts, st.data())
def test_any_edit_breaks_the_chain_at_that_step(lines, data):
    steps = chained(lines)
    assert Trace(steps).first_break() is None
    place = data.draw(st.integers(1, len(steps) - 1))
    step = steps[place]
    edit = data.draw(st.sampled_from([{"at": "2001"}, {"hash": ""}, {"payload": step.payload | {"ref": "x"}}]))
    steps[place] = replace(step, **edit)
    assert Trace(steps).first_break().number == place + 1


@given(texts, st.data())
def test_a_removed_step_shows_at_the_next(lines, data):
    steps = chained(lines)
    place = data.draw(st.integers(0, len(steps) - 2))
    del steps[place]
    assert Trace(steps).first_break().number == place + 2


def test_the_log_sheet_says_where_the_chain_breaks():
    steps = chained(["one", "two"])
    assert list(log_sheet(Trace(steps)))[-1] == "The hash chain is whole."
    steps[1] = replace(steps[1], payload=steps[1].payload | {"text": "won"})
    assert list(log_sheet(Trace(steps)))[-1] == "The hash chain breaks at step 2."
