"""OpenAI, and any server that speaks its protocol. Imported on first use: the SDK is slow to load."""

from collections.abc import AsyncGenerator, AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

import openai

from receipts_core.errors import ServiceError
from receipts_core.providers import faults, tuning
from receipts_core.providers.endpoint import Endpoint, Request, Usage


@asynccontextmanager
async def _client(endpoint: Endpoint) -> AsyncIterator[openai.AsyncOpenAI]:
    try:
        async with openai.AsyncOpenAI(
            api_key=endpoint.key,
            base_url=endpoint.url,
            max_retries=tuning.RETRIES,
            http_client=openai.DefaultAsyncHttpxClient(**endpoint.http_options),
        ) as client:
            yield client
    except openai.APIStatusError as error:
        raise faults.refused(endpoint.service, error.status_code, error.body) from None
    except openai.APIConnectionError:
        raise faults.unreachable(endpoint.service) from None
    except openai.APIError as error:
        raise faults.refused(endpoint.service, 200, error.body) from None


def _options(endpoint: Endpoint, request: Request) -> dict[str, Any]:
    options: dict[str, Any]
    if endpoint.provider == "openai":
        options = {"max_completion_tokens": tuning.HOSTED_REPLY_TOKENS, "store": False}
    else:
        # Ollama knows only the older name, and samples freely unless it is told not to.
        options = {"max_tokens": tuning.SERVER_REPLY_TOKENS, "temperature": 0}
    if request.schema:
        # The SDK's one public way to a strict schema.
        strict = openai.pydantic_function_tool(request.schema)["function"]
        schema = {"name": strict["name"], "schema": strict["parameters"], "strict": True}
        options["response_format"] = {"type": "json_schema", "json_schema": schema}
    return options


async def generate(endpoint: Endpoint, request: Request, usage: Usage) -> AsyncGenerator[str, None]:
    finish_reason, declined = None, False
    async with (
        _client(endpoint) as client,
        await client.chat.completions.create(
            model=endpoint.model,
            messages=[{"role": "system", "content": request.system}, {"role": "user", "content": request.message}],
            stream=True,
            stream_options={"include_usage": True},
            **_options(endpoint, request),
        ) as chunks,
    ):
        async for chunk in chunks:
            if chunk.usage:
                usage.count(chunk.usage.prompt_tokens, chunk.usage.completion_tokens)
            for choice in chunk.choices or ():
                finish_reason = choice.finish_reason or finish_reason
                declined = declined or bool(choice.delta.refusal)
                if text := choice.delta.content or choice.delta.refusal:
                    yield text
    if declined or finish_reason != "stop":
        raise faults.unfinished(endpoint.model, "refusal" if declined else finish_reason)


async def embed(endpoint: Endpoint, texts: Sequence[str], usage: Usage) -> list[list[float]]:
    """One vector for each text, in order. No text may be empty."""
    async with _client(endpoint) as client:
        reply = await client.embeddings.create(model=endpoint.model, input=list(texts), encoding_format="float")
    if len(reply.data) != len(texts):
        raise ServiceError(f"{endpoint.service} gave {len(reply.data)} vectors for {len(texts)} texts.")
    usage.count(reply.usage.prompt_tokens, None)
    return [row.embedding for row in sorted(reply.data, key=lambda row: row.index)]
