"""A scripted stand-in for hosted services, on loopback, for the real SDKs to talk to.

loopback.use("openai")                              # or "anthropic", or both: sets the key and the address
loopback.on("promise_effect", {"direction": ...})   # by prompt: a dict, a text, a Fault, or a function of a request
loopback.on("promise_judge", Fault.REFUSAL, {...})  # several are used in turn, and the last one stays
loopback.route("POST", "/v1/search", lambda request: Http(200, {...}))  # any other service
loopback.asked("promise_effect")[0].data            # what was sent
"""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

from receipts_core.providers.hosted_models.prompts import load_prompt

KEYS = {"anthropic": "sk-ant-invented-0123456789", "openai": "sk-invented-9876543210"}


class Fault(Enum):
    UNAUTHORIZED = 401
    NOT_FOUND = 404
    TOO_MANY = 429
    SERVER_ERROR = 500
    HANG = "never answers: set `model_seconds` low"
    DROPPED = "closes the connection without a word"
    HTML = "answers 200 with a web page"
    REFUSAL = "the model declines"
    TRUNCATED = "stops at the limit on tokens"
    EARLY_END = "the stream closes with no stop reason"
    OVERLOAD = "an error event in the middle of the stream"
    BAD_JSON = "prose where JSON was asked for"
    WRONG_SHAPE = "JSON that does not fit the schema"


@dataclass
class Http:
    status: int
    body: object = None
    """Bytes and text go as they are, anything else as JSON."""
    headers: dict = field(default_factory=dict)


@dataclass
class Stopped:
    """A model's reply with a stop reason of the test's choosing."""

    text: str
    reason: object
    prompt_tokens: int = 11
    thinking: dict = field(default_factory=dict)
    """What a local server sends before the text, as {"reasoning": ...}."""


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: dict
    """With names in lower case."""
    raw: bytes

    @property
    def json(self):
        return json.loads(self.raw)

    @property
    def provider(self):
        return {"/v1/messages": "anthropic", "/v1/chat/completions": "openai"}.get(self.path)

    @property
    def system(self):
        return self.json["system"] if self.provider == "anthropic" else self.json["messages"][0]["content"]

    @property
    def data(self):
        return json.loads(self.json["messages"][-1]["content"])

    def is_for(self, prompt):
        return bool(self.provider) and self.system.startswith(load_prompt(prompt).text)


def _anthropic_events(reply, pieces):
    usage = {"input_tokens": 11, "output_tokens": 1}
    yield {"type": "message_start", "message": {"id": "m", "role": "assistant", "content": [], "usage": usage}}
    yield {"type": "content_block_start", "index": 0, "content_block": {"type": "text", "text": ""}}
    for piece in pieces:
        yield {"type": "content_block_delta", "index": 0, "delta": {"type": "text_delta", "text": piece}}
    if reply.reason is Fault.OVERLOAD:
        yield {"type": "error", "error": {"type": "overloaded_error", "message": "Overloaded"}}
    elif reply.reason is not Fault.EARLY_END:
        reason = {None: "end_turn", Fault.REFUSAL: "refusal", Fault.TRUNCATED: "max_tokens"}.get(reply.reason)
        yield {"type": "content_block_stop", "index": 0}
        yield {"type": "message_delta", "delta": {"stop_reason": reason or reply.reason}, "usage": {"output_tokens": 7}}
        yield {"type": "message_stop"}


def _openai_events(reply, pieces):
    if reply.thinking:
        yield {"choices": [{"index": 0, "delta": reply.thinking}]}
    for piece in pieces:
        yield {"choices": [{"index": 0, "delta": {"refusal" if reply.reason is Fault.REFUSAL else "content": piece}}]}
    if reply.reason is Fault.OVERLOAD:
        yield {"error": {"type": "server_error", "message": "Overloaded"}}
    elif reply.reason is not Fault.EARLY_END:
        reason = {None: "stop", Fault.REFUSAL: "stop", Fault.TRUNCATED: "length"}.get(reply.reason, reply.reason)
        yield {"choices": [{"index": 0, "delta": {}, "finish_reason": reason}]}
        yield {"choices": [], "usage": {"prompt_tokens": reply.prompt_tokens, "completion_tokens": 7}}


def _streamed(request, reply):
    if not isinstance(reply, Stopped):
        reply = Stopped(reply if isinstance(reply, str) else json.dumps(reply), None)
    pieces = [reply.text[start : start + 20] for start in range(0, len(reply.text), 20)]
    if request.provider == "anthropic":
        frames = [f"event: {e['type']}\ndata: {json.dumps(e)}\n\n" for e in _anthropic_events(reply, pieces)]
    else:
        frames = [f"data: {json.dumps(event)}\n\n" for event in _openai_events(reply, pieces)]
        frames += [] if reply.reason is Fault.EARLY_END else ["data: [DONE]\n\n"]
    return Http(200, "".join(frames), {"content-type": "text/event-stream"})


def _faulty(request, fault):
    if isinstance(fault.value, int):
        # As real services do, it repeats the key that it was sent.
        sent = " ".join(request.headers.get(name, "") for name in ("x-api-key", "api-key", "authorization"))
        body = {"type": "error", "error": {"type": "api_error", "message": f"Fault with {sent}"}}
        return Http(fault.value, body, {"retry-after-ms": "1"})
    if fault is Fault.HTML:
        return Http(200, "<html>Sign in to this network</html>", {"content-type": "text/html"})
    replies = {Fault.BAD_JSON: "Certainly! The answer is yes.", Fault.WRONG_SHAPE: {"verdict": "BROKE"}}
    return replies.get(fault) or Stopped('{"half": "of a rep', fault)


class Loopback:
    def __init__(self, monkeypatch):
        self.requests = []
        self._monkeypatch = monkeypatch
        self._scripts = {}
        self._routes = {}
        self._closing = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler, bind_and_activate=False)
        self._server.request_queue_size = 64
        self._server.server_bind()
        self._server.server_activate()
        self._server.loopback = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def use(self, *providers):
        for provider in providers:
            self._monkeypatch.setenv(f"{provider.upper()}_API_KEY", KEYS[provider])
            self._monkeypatch.setenv(f"{provider.upper()}_BASE_URL", self.url + "/v1" * (provider == "openai"))
        return self

    def on(self, prompt, *replies):
        self._scripts[prompt] = list(replies)

    def route(self, method, path, *replies):
        self._routes[method, path] = list(replies)

    def asked(self, prompt):
        return [request for request in self.requests if request.is_for(prompt)]

    def respond(self, request):
        self.requests.append(request)
        scripts = (replies for prompt, replies in self._scripts.items() if request.is_for(prompt))
        replies = self._routes.get((request.method, request.path)) or next(scripts, None)
        if not replies:
            return Http(400, {"error": {"message": f"The test has no script for this request to {request.path}."}})
        reply = replies.pop(0) if len(replies) > 1 else replies[0]
        reply = reply(request) if callable(reply) else reply
        if reply is Fault.HANG:
            self._closing.wait()
        if reply in (Fault.HANG, Fault.DROPPED):
            return None
        reply = _faulty(request, reply) if isinstance(reply, Fault) else reply
        if isinstance(reply, Http):
            return reply
        return _streamed(request, reply) if request.provider else Http(200, reply)

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *raised):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def answer(self):
        address = urlsplit(self.path)
        headers = {name.lower(): value for name, value in self.headers.items()}
        raw = self.rfile.read(length := int(headers.get("content-length", 0)))
        if len(raw) < length:
            return
        reply = self.server.loopback.respond(Request(self.command, address.path, parse_qs(address.query), headers, raw))
        if reply is None:
            return
        body = reply.body if isinstance(reply.body, bytes | str) else json.dumps(reply.body)
        body = body.encode() if isinstance(body, str) else body
        # A cancelled caller has hung up.
        with suppress(ConnectionError):
            self.send_response(reply.status)
            for name, value in {
                "content-type": "application/json",
                "content-length": len(body),
                **reply.headers,
            }.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)

    do_GET = do_POST = do_DELETE = answer  # noqa: N815  http.server names them.

    def log_message(self, *ignored):
        pass
