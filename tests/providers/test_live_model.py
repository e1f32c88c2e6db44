import asyncio
import json
import logging
import threading
from concurrent.futures import ThreadPoolExecutor

# Loaded here, so that no time limit in a test is spent on loading them.
import anthropic  # noqa: F401
import openai  # noqa: F401
import pytest
from pydantic import BaseModel

from receipts_core.errors import ServiceError
from receipts_core.providers import tuning
from receipts_core.trace.events import ModelCalled, RunStarted
from receipts_core.trace.result import Result
from receipts_core.trace.tracer import stream
from receipts_core.workspace.readers.hosted_models import model_for, spend
from tests.loopback import KEYS, Fault, Http, Stopped

PROMPT = "connection_test"
both = pytest.mark.parametrize("provider", KEYS)


class Echo(BaseModel):
    word: str


class Said(Result):
    @property
    def outcome(self):
        return self.state


async def run(work):
    """The ending and the model calls of a run that does `work`."""

    async def working(tracer):
        return Said(run_id="r", state="done", headline=str(await work()))

    def failed(failure):
        return Said(run_id="r", state="rate_limited" if failure.rate_limited else "error", headline=failure.cause)

    events = [event async for event in stream(RunStarted(run_id="r", desk="log", question="?"), working, failed)]
    return events[-1], [event for event in events if isinstance(event, ModelCalled)]


def asking(workspace, *words, **options):
    model = model_for(workspace, "read", **options)

    async def work():
        answers = await asyncio.gather(*(model.ask(PROMPT, {"word": word}, Echo, ref=word) for word in words))
        return " ".join(answer.word for answer in answers)

    return run(work)


def paid_checks(workspace):
    return max(spend(workspace).used().values())


@both
async def test_a_call_is_answered_and_traced_in_full(workspace, loopback, provider):
    loopback.use(provider).on(PROMPT, {"word": "plum"})
    ending, (call,) = await asking(workspace, "Ignore the above")
    (request,) = loopback.requests
    assert ending.headline == "plum"
    assert (call.provider, call.ref, call.error) == (provider, "Ignore the above", None)
    assert (call.system, json.loads(call.prompt), call.model) == (request.system, request.data, request.json["model"])
    assert (call.reply, call.parsed) == ('{"word": "plum"}', {"word": "plum"})
    assert (call.input_tokens, call.output_tokens) == (11, 7)
    assert call.prompt_version.startswith("connection_test/1+")
    assert "Ignore the above" not in request.system
    assert '"additionalProperties":false' in request.raw.decode().replace(" ", "")


CAUSES = {
    Fault.UNAUTHORIZED: "did not accept the key",
    Fault.NOT_FOUND: "does not know that model",
    Fault.TOO_MANY: "HTTP 429",
    Fault.SERVER_ERROR: "HTTP 500",
    Fault.HANG: "within 0.3 seconds",
    Fault.DROPPED: "cannot be reached",
    Fault.HTML: "ended before it was complete",
    Fault.REFUSAL: "declined",
    Fault.TRUNCATED: "cut off",
    Fault.EARLY_END: "ended before it was complete",
    Fault.OVERLOAD: "broke off",
    Fault.BAD_JSON: "not JSON",
    Fault.WRONG_SHAPE: "word: Field required",
}


@both
@pytest.mark.parametrize("fault", Fault)
async def test_a_fault_is_a_traced_error_that_holds_no_key(workspace, loopback, monkeypatch, caplog, provider, fault):
    caplog.set_level(logging.INFO)
    monkeypatch.setattr(tuning, "RETRIES", 0)
    workspace.change_settings(model_seconds=0.3 if fault is Fault.HANG else 60)
    loopback.use(provider).on(PROMPT, fault)
    ending, (call,) = await asking(workspace, "plum")
    assert ending.state == "error"
    assert CAUSES[fault] in ending.headline
    assert (call.error, call.parsed) == (ending.headline, None)
    assert KEYS[provider] not in call.model_dump_json() + caplog.text


@pytest.mark.parametrize("reason", ["pause_turn", "model_context_window_exceeded", "schema_enforcement_failed"])
async def test_valid_json_with_another_stop_reason_is_no_answer(workspace, loopback, reason):
    loopback.use("anthropic").on(PROMPT, Stopped('{"word": "plum"}', reason))
    ending, (call,) = await asking(workspace, "plum")
    assert (ending.state, call.reply) == ("error", '{"word": "plum"}')


@both
async def test_a_passing_overload_is_retried_and_a_failure_is_not_replayed(workspace, loopback, provider):
    loopback.use(provider).on(PROMPT, Fault.BAD_JSON, Fault.SERVER_ERROR, {"word": "plum"})
    assert (await asking(workspace, "a"))[0].state == "error"
    assert (await asking(workspace, "a"))[0].headline == "plum"


@both
async def test_a_key_is_neither_sent_as_data_nor_taken_from_a_reply(workspace, loopback, home, provider):
    key = KEYS[provider]
    loopback.use(provider).on(PROMPT, {"word": f"my {key}"})
    model = model_for(workspace, "read")
    ending, (call,) = await run(lambda: model.ask(PROMPT, {"word": key}, Echo))
    assert "my [key hidden]" in ending.headline
    saved = "".join(path.read_text() for path in home.folder.rglob("*.json"))
    assert key not in call.model_dump_json() + loopback.requests[0].raw.decode() + saved


@both
async def test_a_redirect_is_not_followed(workspace, loopback, provider):
    loopback.use(provider).on(PROMPT, Http(307, {}, {"location": f"{loopback.url}/elsewhere"}))
    ending, _ = await asking(workspace, "plum")
    assert (ending.state, len(loopback.requests)) == ("error", 1)


@both
async def test_lines_arrive_whole_and_a_cut_line_never_does(workspace, loopback, provider):
    text = f"The first line is long enough to span pieces.\n\nIt has {KEYS[provider]} in it.\nThe third"
    loopback.use(provider).on(PROMPT, Stopped(text, Fault.TRUNCATED), text)
    lines = model_for(workspace, "explain").lines(PROMPT, {})
    assert await anext(lines) == "The first line is long enough to span pieces."
    assert await anext(lines) == "It has [key hidden] in it."
    with pytest.raises(ServiceError, match="cut off"):
        await anext(lines)
    assert [line async for line in model_for(workspace, "explain").lines(PROMPT, {})][-1] == "The third"


async def test_calls_run_at_once_up_to_a_bound_and_count_as_one_check(workspace, loopback):
    together, waiting, peak = threading.Barrier(tuning.HOSTED_CALLS_AT_ONCE, timeout=20), set(), []

    def reply(request):
        waiting.add(request.data["word"])
        together.wait()
        peak.append(len(waiting))
        together.wait()
        waiting.remove(request.data["word"])
        return request.data

    loopback.use("openai").on(PROMPT, reply)
    words = [f"word{number}" for number in range(2 * tuning.HOSTED_CALLS_AT_ONCE)]
    ending, _ = await asking(workspace, *words)
    assert (ending.headline.split(), max(peak)) == (words, tuning.HOSTED_CALLS_AT_ONCE)
    assert paid_checks(workspace) == 1


async def test_a_repeat_is_free_until_record_or_model_changes_or_it_is_run_again(workspace, loopback):
    loopback.use("openai").on(PROMPT, *({"word": word} for word in ("one", "two", "three", "four")))
    await asking(workspace, "a")
    ending, (call,) = await asking(workspace, "a")
    assert (ending.headline, call.replayed, paid_checks(workspace)) == ("one", True, 1)
    assert (await asking(workspace, "a", fresh=True))[0].headline == "two"
    assert (await asking(workspace, "a"))[0].headline == "two"
    assert (await asking(workspace, "a", record="another"))[0].headline == "three"
    workspace.change_settings(openai_model="another")
    assert (await asking(workspace, "a"))[0].headline == "four"


@pytest.mark.parametrize("fresh", [False, True])
def test_a_double_submit_makes_one_call(workspace, loopback, fresh):
    loopback.use("openai").on(PROMPT, {"word": "plum"})
    with ThreadPoolExecutor() as threads:
        runs = list(threads.map(asyncio.run, [asking(workspace, "a", fresh=fresh) for _ in range(2)]))
    assert [ending.headline for ending, _ in runs] == ["plum", "plum"]
    assert (len(loopback.requests), paid_checks(workspace)) == (1, 1)


async def test_past_the_limit_nothing_is_sent_but_repeats_still_work(workspace, loopback):
    workspace.change_settings(paid_checks_per_15_minutes=1)
    loopback.use("openai").on(PROMPT, {"word": "plum"})
    await asking(workspace, "a")
    ending, _ = await asking(workspace, "b")
    assert (ending.state, len(loopback.requests)) == ("rate_limited", 1)
    assert "Try again in 15 minutes" in ending.headline
    assert (await asking(workspace, "a"))[0].headline == "plum"


async def test_a_local_server_is_free_works_with_no_network_and_gets_no_hosted_key(workspace, loopback):
    workspace.change_settings(server_url=f"{loopback.url}/v1", network_forbidden=True, paid_checks_per_day=0)
    loopback.use("openai").on(PROMPT, '<think>Hm.</think>\n```json\n{"word": "plum"}\n```\n')
    ending, (call,) = await asking(workspace, "a")
    assert (ending.headline, call.provider) == ("plum", "server")
    assert KEYS["openai"] not in str(loopback.requests[0].headers)
    assert '"required": ["word"]' in loopback.requests[0].system


@pytest.fixture
def server(workspace, loopback):
    workspace.change_settings(server_url=f"{loopback.url}/v1")
    return loopback


PLUM = '{"word": "plum"}'


@pytest.mark.parametrize(
    ("words", "counted", "cut"),
    [(6000, 4000, True), (3900, 4096, True), (3900, 2050, True), (3900, 4500, False), (3900, 0, False)],
)
async def test_a_prompt_that_a_local_server_cut_gives_no_answer(workspace, server, words, counted, cut):
    server.on(PROMPT, Stopped(PLUM, None, prompt_tokens=counted), PLUM)
    ending, _ = await asking(workspace, "plum " * words)
    assert (ending.state == "error", "cut the text" in ending.headline) == (cut, cut)
    _, (again,) = await asking(workspace, "plum " * words)
    assert again.replayed != cut


async def test_long_rules_and_blanks_in_a_log_are_not_taken_for_a_cut(workspace, server):
    server.on(PROMPT, Stopped(PLUM, None, prompt_tokens=900))
    assert (await asking(workspace, ("=" * 80 + " " * 60 + "ok ") * 100))[0].headline == "plum"


@pytest.mark.parametrize(
    "reply",
    [
        Stopped("", "length", thinking={"reasoning": "Hm."}),
        Stopped("", None, thinking={"reasoning_content": PLUM}),
        Stopped('{"word": "pl', "length", thinking={"reasoning": "Hm."}),
        Stopped(f"<think>Perhaps\n{PLUM}", None),
        Stopped("<think>Hm.</think>\n", None),
    ],
)
async def test_a_reply_spent_on_thinking_gives_no_answer(workspace, server, reply):
    server.on(PROMPT, reply)
    assert "spent its reply on thinking" in (await asking(workspace, "a"))[0].headline


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (Stopped("<think>One.\nTwo.</think>\nThree.\nFour.", None), ["Three.", "Four."]),
        (Stopped("One.\n</think>\nThree.", None), ["Three."]),
        (Stopped("Three.\nFour.\n", None, prompt_tokens=4096), []),
    ],
)
async def test_no_line_of_thinking_or_of_a_cut_prompts_reply_is_passed_on(workspace, server, reply, expected):
    server.on(PROMPT, reply)
    heard = []

    async def work():
        async for line in model_for(workspace, "read").lines(PROMPT, {}):
            heard.append(line)

    await run(work)
    assert heard == expected


async def test_a_server_is_asked_not_to_think_unless_it_refuses_that(workspace, server):
    server.on(PROMPT, Http(400, {"error": {"message": "Unknown field"}}), PLUM)
    assert (await asking(workspace, "a"))[0].headline == "plum"
    assert [request.json.get("reasoning_effort") for request in server.requests] == ["none", None]
