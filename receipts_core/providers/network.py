"""Connecting through the system's certificates and proxy, and saying which of them was at fault."""

import os
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx2

from receipts_core.errors import ServiceError

USER_AGENT = "Receipts (a fact-checking tool)"


def certificates() -> ssl.SSLContext:
    """An SSL context that trusts the system's certificate authorities, or those in SSL_CERT_FILE."""
    try:
        return _load_certificates(os.environ.get("SSL_CERT_FILE"))
    except OSError as error:
        raise ServiceError("The certificates named in SSL_CERT_FILE cannot be read; mend or unset it.") from error


@cache
def _load_certificates(named: str | None) -> ssl.SSLContext:
    """Cached, because loading certificates is the slowest part of opening a client."""
    return ssl.create_default_context(cafile=named) if named else httpx2.create_ssl_context()


@contextmanager
def proxy_errors() -> Iterator[None]:
    """Turn a bad proxy setting into a `ServiceError`. Wrap it around the creation of an HTTP client."""
    try:
        yield
    except (ValueError, ImportError, httpx2.InvalidURL):
        # The error's own text is left out: a proxy's address can hold a password.
        raise ServiceError("The proxy setting cannot be used; HTTPS_PROXY must be an http:// address.") from None


def new_client(timeout: float, user_agent: str = USER_AGENT) -> httpx2.Client:
    headers = {"User-Agent": user_agent}
    with proxy_errors():
        return httpx2.Client(headers=headers, timeout=timeout, verify=certificates(), follow_redirects=True)


def new_async_client() -> httpx2.AsyncClient:
    """An async client with no timeout of its own: `faults.guarded_call` sets the time limit."""
    with proxy_errors():
        return httpx2.AsyncClient(headers={"User-Agent": USER_AGENT}, timeout=None, verify=certificates())


def proxy_for(url: str) -> str | None:
    address, proxies = urlsplit(url), getproxies()
    proxy = None if proxy_bypass(address.hostname or "") else proxies.get(address.scheme) or proxies.get("all")
    return f"http://{proxy}" if proxy and "://" not in proxy else proxy


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__


def connection_fault(error: BaseException, url: str | None) -> str | None:
    """Words to follow a site's name if a certificate or proxy caused the error, or else None.

    Retrying does not help with either. `url` is None where no proxy would have been used.
    """
    causes = list(_causes(error))
    # By name, since the SDKs bring two HTTP libraries with classes of their own.
    kinds = {type(cause).__name__ for cause in causes}
    if any(isinstance(cause, ssl.SSLCertVerificationError) for cause in causes):
        return (
            "has a certificate that this computer does not trust; check the clock, and if your network inspects "
            "traffic, install its certificate or name it in SSL_CERT_FILE"
        )
    if "ProxyError" in kinds:
        return "was refused by the proxy; check the proxy's user name and password, and that it allows the site"
    if kinds & {"ConnectError", "ConnectTimeout"} and url and proxy_for(url):
        return "could not be reached through the proxy; check HTTPS_PROXY or the system's proxy setting"
    return None
