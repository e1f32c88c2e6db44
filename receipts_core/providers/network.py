"""Connecting through the system's certificates and proxy, and saying which of them was at fault."""

import ssl
from collections.abc import Iterator
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx2

from receipts_core.errors import ServiceError


def new_client(user_agent: str, timeout: float) -> httpx2.Client:
    """It trusts the system's certificate authorities, which is where a newsroom installs its own."""
    try:
        return httpx2.Client(headers={"User-Agent": user_agent}, timeout=timeout, follow_redirects=True)
    except OSError as error:
        raise ServiceError("The certificates named in SSL_CERT_FILE cannot be read; mend or unset it.") from error
    except (ValueError, ImportError, httpx2.InvalidURL):
        # The error's own text is left out: a proxy's address can hold a password.
        raise ServiceError("The proxy setting cannot be used; HTTPS_PROXY must be an http:// address.") from None


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__


def _goes_by_proxy(url: str) -> bool:
    address, proxies = urlsplit(url), getproxies()
    return bool(proxies.get(address.scheme) or proxies.get("all")) and not proxy_bypass(address.hostname or "")


def connection_fault(error: BaseException, url: str) -> str | None:
    """Words to follow a site's name, if a certificate or a proxy stood in the way. Trying again mends neither."""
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
    if kinds & {"ConnectError", "ConnectTimeout"} and _goes_by_proxy(url):
        return "could not be reached through the proxy; check HTTPS_PROXY or the system's proxy setting"
    return None
