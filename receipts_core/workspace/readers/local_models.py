"""Getting the search model and the reading model, and saying which of the three downloads are here."""

from collections.abc import Callable
from pathlib import Path
from typing import IO

from receipts_core.disk.home import Home
from receipts_core.disk.sqlite import storage_errors
from receipts_core.errors import InputError, ServiceError, StorageError
from receipts_core.progress import Progress
from receipts_core.providers.local_models import hub, reader_files, search_files
from receipts_core.record.export import reader_name
from receipts_core.record.lookup.status import Download, Downloads
from receipts_core.record.pack import Folder, open_pack_file
from receipts_core.record.senate.models import Manifest
from receipts_core.workspace.workspace import Workspace


def downloads_of(home: Home, *, indexed: bool) -> Downloads:
    search, reader = search_files.published(), reader_files.published()
    with storage_errors(home.models):
        has_search, reader_state = search_files.is_installed(home.search_model), reader_files.state_of(home.reader)
        search_left = 0 if has_search else search.size - hub.bytes_waiting(search, home.search_model)
        reader_left = 0 if reader_state == "ready" else reader.size - hub.bytes_waiting(reader, home.reader)
    search_state = "ready" if indexed else "not_indexed" if has_search else "missing"
    return Downloads(
        search=Download(state=search_state, size=search.size, left=search_left),
        reader=Download(state=reader_state, size=reader.size, left=reader_left),
    )


def require_network(workspace: Workspace) -> None:
    if workspace.settings.network_forbidden:
        raise InputError("This needs a download, and the network is switched off in Settings.")


def models_in(source: Path) -> tuple[Path | None, Path | None]:
    """Find the search model's and the reading model's folders in `source`. Raises if neither is there."""
    with storage_errors(source):
        reader = reader_files.find_in(source)
        # The reading model's repository has an ONNX file too.
        search = search_files.find_in(source, other_than=reader)
    if not (search or reader):
        raise InputError(
            f"{source} does not hold a model: the search model needs an .onnx file and tokenizer.json, and the "
            f"reading model the model.safetensors and tokenizer.json of {reader_files.REPOSITORY}."
        )
    return search, reader


def download_reader(workspace: Workspace, progress: Progress) -> str:
    """Download or repair the reading model. Returns an error message, or "" on success."""
    folder = workspace.home.reader

    def get() -> None:
        if not workspace.settings.network_forbidden:
            hub.download(reader_files.published(), folder, progress)
        elif reader_files.state_of(folder) != "ready":
            raise InputError("The reading model needs a download, and the network is switched off in Settings.")

    return _error_from(get)


def copy_reader(home: Home, source: Path, progress: Progress) -> str:
    """Install the reading model from a folder. Returns an error message, or "" on success."""

    def open_file(file: hub.PinnedFile) -> IO[bytes]:
        if not (source / file.name).is_file():
            raise InputError(f"{source} holds only part of the reading model: {file.name} is missing.")
        return (source / file.name).open("rb")

    return _error_from(lambda: hub.copy(reader_files.published(), open_file, home.reader, progress))


def unpack_reader(home: Home, pack: Folder, manifest: Manifest, progress: Progress) -> str:
    """Install the reading model from a pack, if it has one. Returns an error message, or ""."""
    model = reader_files.published()
    if not any(reader_name(file) in manifest.files for file in model.files):
        return ""
    return _error_from(
        lambda: hub.copy(model, lambda file: open_pack_file(pack, reader_name(file)), home.reader, progress)
    )


def _error_from(get: Callable[[], None]) -> str:
    """Run `get` and return its error message, or "". The rest works without the reading model, so nothing is raised."""
    try:
        get()
    except (InputError, ServiceError, StorageError) as error:
        return str(error)
    return ""
