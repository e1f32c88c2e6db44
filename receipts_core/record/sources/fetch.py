"""Downloading files from one site, with pauses, retries and conditional requests."""

import re
import time
from collections.abc import Callable
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from tempfile import SpooledTemporaryFile
from typing import IO

import httpx2

from receipts_core.disk.files import MEGABYTE
from receipts_core.progress import Progress
from receipts_core.providers import network
from receipts_core.record import tuning
from receipts_core.record.sources.cache import SourceCache, Validators
from receipts_core.record.sources.markup import UnusableFileError

USER_AGENT = "Receipts (a fact-checking tool that keeps a local copy of the Senate record)"
_WEB_PAGE = re.compile(rb"\A(?:\xef\xbb\xbf)?\s*(?:<[?!][^>]*>\s*)*<(?:!doctype html|html)", re.IGNORECASE)


class _BusyError(Exception):
    """The site is busy and can be retried, after `wait` seconds if it asked for that."""

    def __init__(self, status: int, wait: float | None) -> None:
        super().__init__(f"answered {status}")
        self.wait = wait


class _WebPageError(UnusableFileError):
    """senate.gov answers a request for a file that does not exist with a web page, and status 200."""


class Site:
    def __init__(self, name: str, base: str, client: httpx2.Client, cache: SourceCache, progress: Progress) -> None:
        self.name = name
        self._base, self._client, self._cache, self._progress = base.rstrip("/"), client, cache, progress
        self._step = ("", 0, 0)
        self._next_request = 0.0
        self._failures_in_a_row = 0
        self.answered = False
        self._refused = False
        self.absent = False
        """Whether the last request failed because the site has no such file."""
        self.fault = ""
        """The last thing that went wrong, as "senate.gov answered 403"."""

    def report(self, doing: str, done: int = 0, total: int = 0) -> None:
        self._step = (doing, done, total)
        self._progress(*self._step)

    def fetch(
        self,
        path: str,
        keep: Callable[[IO[bytes]], object],
        *,
        if_changed: bool = False,
        optional: bool = False,
        limit: int = tuning.SOURCE_FILE_LIMIT,
    ) -> bool:
        """Download a file and pass it to `keep` inside a transaction. Returns whether that succeeded.

        With `if_changed`, an unchanged file counts as a success. An `optional` file has a substitute, so failing to get
        it does not count towards giving up on the site.
        """
        url = f"{self._base}/{path}"
        known = self._cache.validators(url) if if_changed else Validators()
        for attempt in range(1, tuning.ATTEMPTS + 1):
            if self._refused or self._failures_in_a_row >= tuning.MOST_FAILURES:
                break
            self._failures_in_a_row += not optional
            self.absent = False
            try:
                self._fetch_once(url, known, keep, limit)
            except _BusyError as error:
                self.fault = f"{self.name} {error}"
                self._refused = (error.wait or 0) > tuning.LONGEST_WAIT_SECONDS
                self._wait_after(attempt, error.wait)
            except httpx2.TransportError as error:
                lasting = network.connection_fault(error, url)
                self.fault, self._refused = f"{self.name} {lasting or 'could not be reached'}", bool(lasting)
                self._wait_after(attempt)
            except httpx2.HTTPStatusError as error:
                status = error.response.status_code
                self.fault, self.absent = f"{self.name} answered {status}", status in (404, 410)
                # A site that refuses access is not asked again.
                self._refused = status in (401, 403) and not optional
                break
            except (UnusableFileError, httpx2.HTTPError, httpx2.InvalidURL) as error:
                why = error if isinstance(error, UnusableFileError) else "cannot be read"
                self.fault, self.absent = f"{self.name} sent a file that {why}", isinstance(error, _WebPageError)
                break
            else:
                self._failures_in_a_row, self.answered = 0, True
                return True
        return False

    def forget(self, path: str) -> None:
        """Make the next request fetch this file even if it has not changed."""
        with self._cache.transaction():
            self._cache.remember(f"{self._base}/{path}", Validators())

    def reset_after_missing_file(self) -> None:
        """Reset the failure count if the last failure was only a missing file, so that the next Congress is tried."""
        if self.absent:
            self._failures_in_a_row = 0

    def _wait_after(self, attempt: int, asked: float | None = None) -> None:
        self._next_request = time.monotonic() + max(asked or 0, tuning.PAUSE_SECONDS * 2**attempt)

    def _fetch_once(self, url: str, known: Validators, keep: Callable[[IO[bytes]], object], limit: int) -> None:
        self._wait_for_turn()
        asked = {"If-None-Match": known.etag, "If-Modified-Since": known.modified}
        # GovInfo refuses a listing to a client that does not ask for JSON.
        headers = {"Accept": "application/json" if "/json/" in url else "*/*"} | {k: v for k, v in asked.items() if v}
        with SpooledTemporaryFile(max_size=8 * MEGABYTE) as file:
            with self._client.stream("GET", url, headers=headers) as response:
                if response.status_code == httpx2.codes.NOT_MODIFIED and any(known):
                    response.read()
                    return
                if response.status_code == httpx2.codes.TOO_MANY_REQUESTS or response.is_server_error:
                    raise _BusyError(response.status_code, _seconds(response.headers.get("Retry-After", "")))
                response.raise_for_status()
                self._receive(response, file, limit)
            file.seek(0)
            if _WEB_PAGE.search(file.read(1000)):
                raise _WebPageError("is a web page")
            file.seek(0)
            with self._cache.transaction():
                keep(file)
                given = (response.headers.get(name, "") for name in ("ETag", "Last-Modified"))
                self._cache.remember(url, Validators(*(value if value.isascii() else "" for value in given)))

    def _receive(self, response: httpx2.Response, file: IO[bytes], limit: int) -> None:
        stated = response.headers.get("Content-Length", "")
        size = int(stated) if stated.isdecimal() else 0
        for block in response.iter_bytes():
            file.write(block)
            if max(size, file.tell()) > limit:
                raise UnusableFileError(f"is larger than the limit of {limit / MEGABYTE:g} MB")
            doing, done, total = self._step
            self._progress(doing, *((done, total) if total else (min(size, response.num_bytes_downloaded), size)))

    def _wait_for_turn(self) -> None:
        while (left := self._next_request - time.monotonic()) > 0:
            time.sleep(min(left, 0.1))
            # The progress callback raises if the user has cancelled.
            self._progress(*self._step)
        self._next_request = time.monotonic() + tuning.PAUSE_SECONDS


def _seconds(retry_after: str) -> float | None:
    try:
        if retry_after.strip().isdecimal():
            return float(retry_after)
        return (parsedate_to_datetime(retry_after) - datetime.now(UTC)).total_seconds()
    except (ValueError, TypeError):
        return None


def new_client() -> httpx2.Client:
    return network.new_client(tuning.TIMEOUT_SECONDS, USER_AGENT)
