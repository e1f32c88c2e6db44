import asyncio

import pytest

from receipts_core.config.keys import as_secret
from receipts_core.errors import RateLimitError, ServiceError
from receipts_core.trace.events import Noted
from receipts_core.trace.result import Result
from receipts_core.trace.tracer import current_tracer, final, stream
from tests.store.made_up import opening


class Answer(Result):
    @property
    def outcome(self):
        return self.state


def run(work):
    return stream(opening(), work, lambda failure: Answer(run_id="r", state="error", headline="", error=failure))


@pytest.mark.parametrize(
    ("error", "cause", "rate_limited"),
    [
        (ServiceError("The model is down."), "The model is down.", False),
        (RateLimitError("Try at noon."), "Try at noon.", True),
        (KeyError("a-secret-key"), "Receipts met a fault of its own (KeyError).", False),
    ],
)
async def test_a_failure_names_its_stage_and_is_never_an_answer(error, cause, rate_limited):
    async def work(tracer):
        await tracer.begin("effect", "Effect")
        raise error

    ending = await final(run(work))
    assert ending.state == "error"
    assert ending.result["error"] == {"stage": "effect", "cause": cause, "rate_limited": rate_limited}


async def test_closing_the_stream_cancels_the_work():
    cancelled = []

    async def work(tracer):
        try:
            await tracer.begin("effect", "Effect")
            await asyncio.Event().wait()
        except asyncio.CancelledError:
            cancelled.append(True)
            raise

    events = run(work)
    await anext(events)
    await anext(events)
    await events.aclose()
    assert cancelled


async def test_runs_at_once_keep_their_own_events():
    async def notes(name):
        async def work(tracer):
            for _ in range(3):
                await asyncio.sleep(0)
                current_tracer().note(name)
            return Answer(run_id=name, state="decided", headline="")

        return [event.text async for event in run(work) if isinstance(event, Noted)]

    assert await asyncio.gather(notes("a"), notes("b")) == [["a"] * 3, ["b"] * 3]


async def test_a_fault_of_our_own_is_logged_with_its_place_and_no_key(caplog):
    key = as_secret("invented-key-in-a-fault")

    async def work(tracer):
        raise ValueError(f"Cannot send {key}")

    await final(run(work))
    assert "in work" in caplog.text
    assert "Cannot send [key hidden]" in caplog.text
    assert key not in caplog.text
