"""A language model behind an API, with time limits, spending limits, cached replies and tracing."""

import asyncio
import json
import re
import time
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass, field
from importlib import import_module
from weakref import WeakKeyDictionary

from pydantic import BaseModel, ValidationError
from pydantic_core import to_jsonable_python

from receipts_core.config.keys import redact
from receipts_core.errors import ReceiptsError, ServiceError
from receipts_core.frozen import first_fault
from receipts_core.providers import faults, tuning
from receipts_core.providers.hosted_models.endpoint import Endpoint, Generate, Request, Usage
from receipts_core.providers.hosted_models.own_server import without_thinking
from receipts_core.providers.hosted_models.prompts import load_prompt
from receipts_core.providers.hosted_models.replay import Replay
from receipts_core.providers.language_model import Answer
from receipts_core.providers.spend import Spend
from receipts_core.trace.events import Json, ModelCalled
from receipts_core.trace.tracer import Tracer, current_tracer

_CLIENTS = {"anthropic": "anthropic_api", "openai": "openai_api", "server": "openai_api"}
# A local server may skip the schema in silence, and its model then wraps the JSON as it was trained to.
_WRAPPED = re.compile(r"\s*(?:```(?:json)?)?(.*?)(?:```\s*)?", re.DOTALL)
_SURROGATES = re.compile("[\ud800-\udfff]")


def _clean(text: str) -> str:
    """The text without API keys or lone surrogates, so that it is safe to send and store."""
    return _SURROGATES.sub("\ufffd", redact(text))


@dataclass
class _Call:
    request: Request
    key: str
    usage: Usage = field(default_factory=Usage)
    received: str = ""
    parsed: Json | None = None
    replayed: bool = False
    started: float = field(default_factory=time.monotonic)


class LiveModel:
    def __init__(self, endpoint: Endpoint, *, seconds: float, spend: Spend | None, replay: Replay) -> None:
        self._endpoint = endpoint
        self._seconds = seconds
        self._spend = spend
        self._replay = replay
        # A semaphore belongs to one event loop, and so to one run.
        self._slots: WeakKeyDictionary[Tracer, asyncio.Semaphore] = WeakKeyDictionary()

    @property
    def name(self) -> str:
        return self._endpoint.model

    async def ask(self, prompt: str, data: Json, schema: type[Answer], *, ref: str | None = None) -> Answer:
        async with self._call(prompt, data, schema, ref) as call:
            async for _ in self._receive(call):
                pass
            answer = self._parse(_clean(call.received), schema)
            call.parsed = answer.model_dump(mode="json")
        return answer

    async def lines(self, prompt: str, data: Json, *, ref: str | None = None) -> AsyncGenerator[str, None]:
        async with self._call(prompt, data, None, ref) as call, aclosing(self._receive(call)) as pieces:
            unfinished = ""
            async for piece in self._buffered(pieces) if self._endpoint.provider == "server" else pieces:
                *whole, unfinished = (unfinished + piece).split("\n")
                for line in filter(str.strip, whole):
                    yield _clean(line.strip())
            if not call.received.strip():
                raise ServiceError(f"{self.name} gave an empty reply.")
        if unfinished.strip():
            yield _clean(unfinished.strip())

    @staticmethod
    async def _buffered(pieces: AsyncIterator[str]) -> AsyncIterator[str]:
        """Yield the reply in one piece, since a local server reveals only at the end whether it cut the prompt."""
        yield without_thinking("".join([piece async for piece in pieces]))

    @asynccontextmanager
    async def _call(
        self, name: str, data: Json, schema: type[BaseModel] | None, ref: str | None
    ) -> AsyncIterator[_Call]:
        """Wrap one call to the model. It is always traced, and its reply is cached only if it succeeds."""
        endpoint, prompt, tracer = self._endpoint, load_prompt(name), current_tracer()
        shape = schema.model_json_schema() if schema else None
        system = prompt.text
        if shape and endpoint.provider == "server":
            # A local server constrains the reply to the schema, at best, and never shows it to the model.
            system += f"\n\nReply with one JSON object that fits this schema:\n{json.dumps(shape)}"
        message = _clean(json.dumps(data, ensure_ascii=False, default=to_jsonable_python))
        key = self._replay.key(endpoint.provider, endpoint.url, endpoint.model, system, message, shape)
        call = _Call(Request(system, message, schema), key)
        error: str | None = faults.STOPPED
        try:
            async with self._replay.lock(key):
                yield call
                if not call.replayed:
                    self._replay.put(key, _clean(call.received))
            error = None
        except ReceiptsError as fault:
            error = str(fault)
            raise
        finally:
            tracer.emit(
                ModelCalled(
                    stage=tracer.stage,
                    ref=ref,
                    role=name.replace("_", " "),
                    provider=endpoint.provider,
                    model=endpoint.model,
                    prompt_version=prompt.version,
                    system=system,
                    prompt=message,
                    reply=_clean(call.received),
                    parsed=call.parsed,
                    input_tokens=call.usage.input_tokens,
                    output_tokens=call.usage.output_tokens,
                    seconds=round(time.monotonic() - call.started, 3),
                    error=error,
                    replayed=call.replayed,
                )
            )

    async def _receive(self, call: _Call) -> AsyncGenerator[str, None]:
        if (saved := self._replay.get(call.key)) is not None:
            call.received, call.replayed = saved, True
            yield saved
            return
        endpoint = self._endpoint
        if self._spend and endpoint.paid:
            self._spend.charge()
        generate: Generate = import_module(f"{__package__}.{_CLIENTS[endpoint.provider]}").generate
        at_once = tuning.HOSTED_CALLS_AT_ONCE if endpoint.paid else tuning.SERVER_CALLS_AT_ONCE
        async with (
            self._slots.setdefault(current_tracer(), asyncio.Semaphore(at_once)),
            aclosing(generate(endpoint, call.request, call.usage)) as pieces,
        ):
            call.started = time.monotonic()
            deadline = asyncio.get_running_loop().time() + self._seconds
            while True:
                # The time limit is set around each wait, because one held across a `yield` would fire in the caller.
                async with faults.guarded_call(endpoint.service, self._seconds, deadline):
                    if (piece := await anext(pieces, None)) is None:
                        return
                    call.received += piece
                if len(call.received) > tuning.REPLY_CHARACTERS:
                    raise faults.incomplete_reply(self.name, "length")
                yield piece

    def _parse(self, reply: str, schema: type[Answer]) -> Answer:
        unwrapped = _WRAPPED.fullmatch(without_thinking(reply))
        try:
            # Written out afresh, so that a key spelt with JSON's escapes is hidden too.
            plain = json.dumps(json.loads(unwrapped[1] if unwrapped else reply), ensure_ascii=False)
            return schema.model_validate_json(_clean(plain))
        except ValidationError as error:
            problem = first_fault(error)
        except (ValueError, RecursionError):
            problem = "it is not JSON"
        raise ServiceError(f"The reply from {self.name} is not in the form that was asked for ({problem}).")
