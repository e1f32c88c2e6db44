"""OpenAI, and any server that speaks its protocol. Imported on first use: the SDK is slow to load."""

from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any

import openai
from openai.types.chat import ChatCompletionChunk

from receipts_core.errors import ServiceError
from receipts_core.providers import faults, tuning
from receipts_core.providers.hosted_models import own_server
from receipts_core.providers.hosted_models.endpoint import Endpoint, Request, Usage
from receipts_core.providers.network import proxy_errors


@asynccontextmanager
async def _client(endpoint: Endpoint) -> AsyncIterator[openai.AsyncOpenAI]:
    with proxy_errors():
        http_client = openai.DefaultAsyncHttpxClient(**endpoint.http_options)
    try:
        async with openai.AsyncOpenAI(
            api_key=endpoint.key,
            base_url=endpoint.url,
            max_retries=tuning.RETRIES,
            http_client=http_client,
        ) as client:
            yield client
    except openai.APIStatusError as error:
        raise faults.http_error(endpoint.service, error.status_code, error.body) from None
    except openai.APIConnectionError as error:
        raise endpoint.unreachable(error) from None
    except openai.APIError as error:
        raise faults.http_error(endpoint.service, 200, error.body) from None


def _options(endpoint: Endpoint, request: Request) -> dict[str, Any]:
    options: dict[str, Any]
    if endpoint.provider == "openai":
        options = {"max_completion_tokens": tuning.HOSTED_REPLY_TOKENS, "store": False}
    else:
        # Ollama knows only the older parameter `max_tokens`, and samples freely unless the temperature is set.
        options = {"max_tokens": tuning.SERVER_REPLY_TOKENS, "temperature": 0}
    if request.schema:
        # The SDK's one public way to a strict schema.
        strict = openai.pydantic_function_tool(request.schema)["function"]
        schema = {"name": strict["name"], "schema": strict["parameters"], "strict": True}
        options["response_format"] = {"type": "json_schema", "json_schema": schema}
    return options


async def _open_stream(
    client: openai.AsyncOpenAI, endpoint: Endpoint, request: Request
) -> openai.AsyncStream[ChatCompletionChunk]:
    options = _options(endpoint, request) | {
        "model": endpoint.model,
        "messages": [{"role": "system", "content": request.system}, {"role": "user", "content": request.message}],
        "stream_options": {"include_usage": True},
    }
    create: Callable[..., Awaitable[openai.AsyncStream[ChatCompletionChunk]]] = client.chat.completions.create
    if endpoint.provider == "server":
        # Turn off thinking for Ollama's models. Some other servers reject the parameter, so retry without it.
        with suppress(openai.BadRequestError, openai.UnprocessableEntityError):
            return await create(stream=True, reasoning_effort="none", **options)
    return await create(stream=True, **options)


async def generate(endpoint: Endpoint, request: Request, usage: Usage) -> AsyncGenerator[str, None]:
    finish_reason, declined, thought, reply = None, False, False, ""
    async with _client(endpoint) as client, await _open_stream(client, endpoint, request) as chunks:
        async for chunk in chunks:
            if chunk.usage:
                usage.count(chunk.usage.prompt_tokens, chunk.usage.completion_tokens)
            for choice in chunk.choices or ():
                finish_reason = choice.finish_reason or finish_reason
                declined = declined or bool(choice.delta.refusal)
                # Ollama sends thinking as "reasoning", and llama.cpp as "reasoning_content".
                thought = thought or any(getattr(choice.delta, name, "") for name in ("reasoning", "reasoning_content"))
                if text := choice.delta.content or choice.delta.refusal:
                    reply += text
                    yield text
    if endpoint.provider == "server" and finish_reason in ("stop", "length"):
        sent, finished = f"{request.system}\n{request.message}", finish_reason == "stop"
        own_server.check_reply(endpoint.model, sent, usage.input_tokens, reply, thought=thought, finished=finished)
    if declined or finish_reason != "stop":
        raise faults.incomplete_reply(endpoint.model, "refusal" if declined else finish_reason)


async def embed(endpoint: Endpoint, texts: Sequence[str], usage: Usage) -> list[list[float]]:
    """One vector for each text, in order. No text may be empty."""
    async with _client(endpoint) as client:
        reply = await client.embeddings.create(model=endpoint.model, input=list(texts), encoding_format="float")
    if len(reply.data) != len(texts):
        raise ServiceError(f"{endpoint.service} gave {len(reply.data)} vectors for {len(texts)} texts.")
    usage.count(reply.usage.prompt_tokens, None)
    return [row.embedding for row in sorted(reply.data, key=lambda row: row.index)]
