"""Loading, indexing and describing the record, for the command line and the window alike."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import date
from pathlib import Path

from receipts_core.errors import InputError, ServiceError, StorageError
from receipts_core.progress import Progress, silent
from receipts_core.record.carrying import VECTORS, export_pack, unpack_index
from receipts_core.record.congresses import congresses_to_sync
from receipts_core.record.database import Record
from receipts_core.record.pack import browsing, find_pack, read_pack
from receipts_core.record.shelf import Shelf
from receipts_core.record.status import Status, status_of
from receipts_core.sqlite import storage_errors
from receipts_core.workspace.workspace import Workspace


def record_status(workspace: Workspace) -> Status:
    return status_of(workspace.record, date.today())


@contextmanager
def _changing(workspace: Workspace) -> Iterator[tuple[Shelf, Path]]:
    """The shelf and a scratch folder on it. However the block ends, the workspace takes up what is then there."""
    shelf = Shelf(workspace.home)
    try:
        with shelf.changing() as scratch:
            yield shelf, scratch
    finally:
        workspace.reload_record()


def import_record(workspace: Workspace, path: Path, progress: Progress = silent) -> None:
    """Load a pack or a folder of official files in place of the active record."""
    with browsing(path) as root, _changing(workspace) as (shelf, scratch):
        if folder := find_pack(root):
            pack = read_pack(folder)
            carries_index = unpack_index(folder, pack.manifest, scratch)
            shelf.load(pack, progress)
            if carries_index:
                _index(shelf, scratch, scratch / VECTORS, progress)
        else:
            from receipts_core.record.sources.folder import read_folder
            from receipts_core.record.sources.gathered import Gathered

            with closing(Gathered()) as gathered:
                shelf.load(read_folder(root, gathered, progress), progress)


def sync_record(workspace: Workspace, congresses: Sequence[int] = (), progress: Progress = silent) -> None:
    """Bring these Congresses (by default, this one and the last) up to date. Any others that are loaded stay."""
    from receipts_core.record.sources.fetch import new_client
    from receipts_core.record.sources.gathered import Gathered
    from receipts_core.record.sources.sync import Sync

    congresses = congresses_to_sync(congresses, date.today())
    _need_network(workspace)
    with _changing(workspace) as (shelf, _), storage_errors(shelf.downloads), ExitStack() as stack:
        old = None
        # A damaged record is what a download is meant to mend.
        with suppress(StorageError, InputError):
            old = stack.enter_context(closing(_loaded(shelf)))
        gathered = stack.enter_context(closing(Gathered(shelf.downloads)))
        sync = Sync(workspace.settings, stack.enter_context(new_client()), gathered, progress)
        shelf.load(sync.run(congresses, None if old and old.manifest.sample else old, date.today()), progress)
        if shelf.vectors.is_file() and shelf.model.is_dir():
            _index(shelf, shelf.model, shelf.vectors, progress)


def index_record(workspace: Workspace, model: Path | None = None, progress: Progress = silent) -> None:
    """Add search by meaning, with the model in `model`, the one already here, or else a download."""
    from receipts_core.providers.embeddings import copy_model, download_model, model_works

    with _changing(workspace) as (shelf, scratch):
        _loaded(shelf).close()
        if model:
            copy_model(model, scratch)
            if not model_works(scratch):
                raise InputError(f"The model in {model} is damaged or is not a sentence-embedding model.")
        elif not model_works(shelf.model):
            _need_network(workspace)
            download_model(scratch, progress)
            copy_model(scratch, shelf.model)
        _index(shelf, scratch if model else shelf.model, shelf.vectors, progress)


def _index(shelf: Shelf, model: Path, known: Path, progress: Progress) -> None:
    from receipts_core.providers.embeddings import copy_model
    from receipts_core.record.vectors import write_vectors

    with closing(_loaded(shelf)) as record:
        try:
            write_vectors(record, model, known, shelf.vectors, progress)
        except ServiceError as error:
            raise ServiceError(f"The record is loaded, but without search by meaning. {error}") from error
    # A new model takes the old one's place only once it has indexed the whole record.
    if model != shelf.model:
        copy_model(model, shelf.model)


def export_record(workspace: Workspace, path: Path, progress: Progress = silent, *, with_index: bool = False) -> None:
    from receipts_core.providers.embeddings import TOKENIZER, WEIGHTS

    shelf, record = Shelf(workspace.home), workspace.record
    if with_index and not record.meaning:
        raise InputError("The record has no index to export; add search by meaning first (receipts record index).")
    index = [shelf.model / WEIGHTS, shelf.model / TOKENIZER, shelf.vectors] if with_index else []
    export_pack(record, index, path, progress)


def _loaded(shelf: Shelf) -> Record:
    if record := shelf.open():
        return record
    raise InputError("Only the sample is loaded; download or import the Senate record first.")


def _need_network(workspace: Workspace) -> None:
    if workspace.settings.network_forbidden:
        raise InputError("This needs a download, and the network is switched off in Settings.")
