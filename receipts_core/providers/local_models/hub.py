"""Models that are pinned by revision and hash: getting them from Hugging Face, or from a copy.

A model's files wait in a folder beside its own until every one is whole, so half a model is never taken for a damaged
one. huggingface_hub's own download starts again from nothing after a cancel, so only its settings are used.
"""

import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from receipts_core.disk.files import MEGABYTE, file_fingerprint
from receipts_core.disk.sqlite import storage_errors
from receipts_core.errors import InputError, ServiceError, StorageError
from receipts_core.progress import Progress
from receipts_core.providers import tuning


class PinnedFile(NamedTuple):
    name: str
    size: int
    sha256: str
    on_hub: str = ""
    """Its path in the repository, where that is not its name."""

    def is_at(self, path: Path) -> bool:
        return path.is_file() and path.stat().st_size == self.size and file_fingerprint(path) == self.sha256


class PinnedModel(NamedTuple):
    title: str
    repository: str
    revision: str
    files: tuple[PinnedFile, ...]

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)


Opener = Callable[[PinnedFile], AbstractContextManager[IO[bytes]]]
_Fill = Callable[[PinnedFile, Path], Iterable[int]]
"""Writes a file to a path, and yields its size as it grows."""


def megabytes(size: int) -> str:
    return f"{max(1, round(size / MEGABYTE)):,} MB"


def _waiting_folder(folder: Path) -> Path:
    return folder.with_name(f"{folder.name}.partial")


def _size(path: Path) -> int:
    return path.stat().st_size if path.is_file() else 0


def bytes_waiting(model: PinnedModel, folder: Path) -> int:
    """How much of an unfinished download is already here."""
    return sum(min(file.size, _size(_waiting_folder(folder) / file.name)) for file in model.files)


def download(model: PinnedModel, folder: Path, progress: Progress) -> None:
    """Fetch the files that `folder` lacks or holds damaged, carrying on from where the last try stopped."""
    _install(model, folder, partial(_download_file, model), "Downloading", progress)


def copy(model: PinnedModel, open_file: Opener, folder: Path, progress: Progress) -> None:
    """As `download`, from a folder or a pack."""

    def fill(file: PinnedFile, path: Path) -> Iterator[int]:
        with open_file(file) as source:
            blocks = iter(partial(source.read, MEGABYTE), b"")
            yield from _written(blocks, path, 0, file.size)
        if not file.is_at(path):
            path.unlink()
            raise InputError(f"That copy of {model.title} is damaged or of another version ({file.name} differs).")

    _install(model, folder, fill, "Copying", progress)


def _install(model: PinnedModel, folder: Path, fill: _Fill, verb: str, progress: Progress) -> None:
    waiting, doing = _waiting_folder(folder), f"{verb} {model.title} ({megabytes(model.size)})"
    with storage_errors(folder):
        if folder.is_dir():
            progress(f"Checking {model.title}", 0, 0)
        wanted = [file for file in model.files if not file.is_at(folder / file.name)]
        waiting.mkdir(parents=True, exist_ok=True)
        _need_room(model, waiting, sum(file.size - _size(waiting / file.name) for file in wanted))
        done = model.size - sum(file.size for file in wanted)
        for file in wanted:
            for size in fill(file, waiting / file.name):
                progress(doing, round((done + size) / MEGABYTE), max(1, round(model.size / MEGABYTE)))
            done += file.size
        folder.mkdir(exist_ok=True)
        for file in wanted:
            shutil.move(waiting / file.name, folder / file.name)
        shutil.rmtree(waiting)


def _need_room(model: PinnedModel, folder: Path, size: int) -> None:
    """Filling the disk first would also stop checks from being saved."""
    if size > (free := shutil.disk_usage(folder).free):
        raise StorageError(
            f"There is no room for {model.title}: it needs {megabytes(size)}, and {megabytes(free)} are free."
        )


def _written(blocks: Iterable[bytes], path: Path, start: int, size: int) -> Iterator[int]:
    """Write from `start` on, and stop as soon as there is more than the `size` expected."""
    with path.open("ab" if start else "wb") as file:
        for block in blocks:
            file.write(block)
            if file.tell() > size:
                return
            yield file.tell()


def _download_file(model: PinnedModel, file: PinnedFile, path: Path) -> Iterator[int]:
    import httpx2
    from huggingface_hub import constants

    from receipts_core.providers.network import connection_fault, new_client

    def failed(why: str) -> ServiceError:
        return ServiceError(f"Cannot download {model.title}: Hugging Face {why}.")

    if constants.HF_HUB_OFFLINE:
        raise failed("is switched off by HF_HUB_OFFLINE")
    url = f"{constants.ENDPOINT}/{model.repository}/resolve/{model.revision}/{file.on_hub or file.name}"
    why = ""
    with new_client(constants.HF_HUB_DOWNLOAD_TIMEOUT) as client:
        for _ in range(tuning.DOWNLOAD_ATTEMPTS):
            try:
                if (start := _size(path)) < file.size:
                    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={start}-"} if start else {})
                    with client.stream("GET", url, headers=headers) as response:
                        response.raise_for_status()
                        resumed = response.status_code == httpx2.codes.PARTIAL_CONTENT
                        yield from _written(response.iter_bytes(), path, start if resumed else 0, file.size)
            except httpx2.HTTPStatusError as error:
                raise failed(f"answered {error.response.status_code}; try again later") from None
            except (httpx2.HTTPError, httpx2.InvalidURL) as error:
                if fault := connection_fault(error, url):
                    raise failed(fault) from None
                why = "could not be reached, or broke off; try again, and it carries on where it stopped"
                continue
            if file.is_at(path):
                return
            path.unlink()
            why = f"sent something other than the published {file.name}; your network may need you to sign in"
            # Only where an earlier try's bytes may be at fault is it worth fetching so much again.
            if not start:
                break
    raise failed(why)
