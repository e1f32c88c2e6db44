"""Error messages for failed services. None of them can contain an API key."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from ipaddress import ip_address
from urllib.parse import urlsplit

from receipts_core.config.keys import redact
from receipts_core.errors import ReceiptsError, ServiceError
from receipts_core.providers.tuning import FAULT_CHARACTERS

STOPPED = "The call was stopped before it finished."


def is_loopback(url: str) -> bool:
    """Whether the address is on this computer, so that using it is not network use."""
    try:
        host = urlsplit(url).hostname or ""
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def http_error(service: str, status: int, body: object = None) -> ServiceError:
    """The error to raise for an HTTP status. Status 200 means an error sent in the middle of a stream."""
    if status in (401, 403):
        # The service's own words are left out: they often repeat part of the key.
        return ServiceError(f"{service} did not accept the key (HTTP {status}); check it in Settings.")
    if status == 429:
        what = "is limiting this key's use (HTTP 429); wait a little, or check the account's credit"
    elif status == 404:
        what = "does not know that model or address (HTTP 404); check it in Settings"
    elif status == 200:
        what = "broke off its reply"
    elif status >= 500:
        what = f"failed on its own side (HTTP {status}); try again later"
    else:
        what = f"turned the request down (HTTP {status})"
    said = " ".join(redact(_message(body)).split())[:FAULT_CHARACTERS]
    return ServiceError(f"{service} {what}." + (f" It said: “{said}”" if said else ""))


def _message(body: object) -> str:
    if not isinstance(body, dict):
        return ""
    inner = body.get("message") or body.get("error")
    return inner if isinstance(inner, str) else _message(inner)


def unreachable(service: str, error: BaseException, url: str | None) -> ServiceError:
    from receipts_core.providers.network import connection_fault

    if fault := connection_fault(error, url):
        return ServiceError(f"{service} {fault}.")
    return ServiceError(f"{service} cannot be reached; check the connection and the address, or work offline.")


@asynccontextmanager
async def guarded_call(service: str, seconds: float, deadline: float | None = None) -> AsyncIterator[None]:
    """Put a time limit on a call into an SDK, and turn any unexpected exception into a `ServiceError`."""
    try:
        async with asyncio.timeout(seconds) if deadline is None else asyncio.timeout_at(deadline):
            yield
    except TimeoutError:
        raise ServiceError(f"{service} did not finish answering within {seconds:g} seconds.") from None
    except ReceiptsError:
        raise
    except Exception as error:
        # SDKs leak all kinds of exception on a reply outside their protocol, and the text of one could hold a key.
        raise ServiceError(f"{service} could not be understood ({type(error).__name__}).") from None


def incomplete_reply(model: str, reason: str | None) -> ServiceError:
    """The error to raise for a reply that stopped before it was complete."""
    match reason:
        case None:
            return ServiceError(f"The reply from {model} ended before it was complete.")
        case "refusal" | "content_filter":
            return ServiceError(f"{model} declined to answer.")
        case "max_tokens" | "length" | "model_context_window_exceeded":
            return ServiceError(f"The reply from {model} was cut off at its limit on length.")
        case _:
            return ServiceError(f"{model} stopped without an answer ({redact(str(reason))[:40]}).")
