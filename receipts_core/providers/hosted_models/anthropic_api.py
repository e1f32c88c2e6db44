"""One streamed reply from Anthropic. Imported on first use: the SDK takes over a second to load."""

from collections.abc import AsyncGenerator

import anthropic
from anthropic.types import OutputConfigParam

from receipts_core.providers import faults, tuning
from receipts_core.providers.hosted_models.endpoint import Endpoint, Request, Usage
from receipts_core.providers.network import proxy_errors


async def generate(endpoint: Endpoint, request: Request, usage: Usage) -> AsyncGenerator[str, None]:
    # `messages.parse` would hide a refusal or a truncation behind a validation error.
    output: OutputConfigParam | anthropic.Omit = anthropic.omit
    if request.schema:
        output = {"format": {"type": "json_schema", "schema": anthropic.transform_schema(request.schema)}}
    stop_reason = None
    with proxy_errors():
        http_client = anthropic.DefaultAsyncHttpxClient(**endpoint.http_options)
    try:
        async with (
            anthropic.AsyncAnthropic(
                api_key=endpoint.key,
                base_url=endpoint.url,
                max_retries=tuning.RETRIES,
                http_client=http_client,
            ) as client,
            await client.messages.create(
                model=endpoint.model,
                max_tokens=tuning.HOSTED_REPLY_TOKENS,
                system=request.system,
                messages=[{"role": "user", "content": request.message}],
                output_config=output,
                stream=True,
            ) as events,
        ):
            async for event in events:
                if event.type == "message_start":
                    usage.count(event.message.usage.input_tokens, None)
                elif event.type == "content_block_delta" and event.delta.type == "text_delta":
                    yield event.delta.text
                elif event.type == "message_delta":
                    stop_reason = event.delta.stop_reason
                    usage.count(event.usage.input_tokens, event.usage.output_tokens)
    except anthropic.APIStatusError as error:
        raise faults.http_error(endpoint.service, error.status_code, error.body) from None
    except anthropic.APIConnectionError as error:
        raise endpoint.unreachable(error) from None
    if stop_reason != "end_turn":
        raise faults.incomplete_reply(endpoint.model, stop_reason)
