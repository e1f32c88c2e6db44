"""Loading, indexing and describing the record, for the command line and the window alike."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import date
from pathlib import Path

from receipts_core.disk.files import printable
from receipts_core.disk.outputs import Written, write_output
from receipts_core.disk.sqlite import storage_errors
from receipts_core.errors import InputError, ServiceError, StorageError
from receipts_core.progress import Progress, silent
from receipts_core.providers.local_models import hub, reader_files, search_files
from receipts_core.record.database import Record
from receipts_core.record.export import VECTORS, reader_name, unpack_index, write_folder, write_zip
from receipts_core.record.lookup.status import Status, status_of
from receipts_core.record.pack import find_pack, open_folder_or_zip, read_pack
from receipts_core.record.senate.congresses import congresses_to_sync
from receipts_core.record.storage import RecordStorage
from receipts_core.workspace.readers import local_models
from receipts_core.workspace.workspace import Workspace


def record_status(workspace: Workspace) -> Status:
    record = workspace.record
    return status_of(record, local_models.downloads_of(workspace.home, indexed=bool(record.meaning)), date.today())


@contextmanager
def _changing(workspace: Workspace) -> Iterator[tuple[RecordStorage, Path]]:
    """Lock the stored record and yield its storage with a scratch folder. The record is reloaded afterwards."""
    storage = RecordStorage(workspace.home)
    try:
        with storage.changing() as scratch:
            yield storage, scratch
    finally:
        workspace.reload_record()


def import_record(workspace: Workspace, path: Path, progress: Progress = silent) -> str:
    """Load a pack or a folder of official files in place of the active record.

    Returns an error message if the pack has a reading model that cannot be installed, or else "".
    """
    with open_folder_or_zip(path) as root, _changing(workspace) as (storage, scratch):
        if folder := find_pack(root):
            pack = read_pack(folder)
            has_index = unpack_index(folder, pack.manifest, scratch)
            storage.load(pack, progress)
            if has_index:
                _index(storage, scratch, scratch / VECTORS, progress)
            return local_models.unpack_reader(workspace.home, folder, pack.manifest, progress)
        from receipts_core.record.sources.cache import SourceCache
        from receipts_core.record.sources.folder import read_folder

        with closing(SourceCache()) as cache:
            storage.load(read_folder(root, cache, progress), progress)
        return ""


def sync_record(workspace: Workspace, congresses: Sequence[int] = (), progress: Progress = silent) -> None:
    """Bring these Congresses up to date: by default, the vote guide's and all since. Any others loaded stay."""
    from receipts_core.record.guide.guide import bundled_entries
    from receipts_core.record.sources.cache import SourceCache
    from receipts_core.record.sources.fetch import new_client
    from receipts_core.record.sources.sync import Sync

    in_guide = {int(vote[1:].split("-")[0]) for entry in bundled_entries(sample=False) for vote in entry.rollcalls}
    congresses = congresses_to_sync(congresses, in_guide, date.today())
    local_models.require_network(workspace)
    with _changing(workspace) as (storage, _), storage_errors(storage.downloads), ExitStack() as stack:
        old = None
        # A damaged record is what a download is meant to mend.
        with suppress(StorageError, InputError):
            old = stack.enter_context(closing(_open_loaded(storage)))
        cache = stack.enter_context(closing(SourceCache(storage.downloads)))
        sync = Sync(workspace.settings, stack.enter_context(new_client()), cache, progress)
        storage.load(sync.run(congresses, None if old and old.manifest.sample else old, date.today()), progress)
        if storage.vectors.is_file() and storage.model.is_dir():
            _index(storage, storage.model, storage.vectors, progress)


def index_record(
    workspace: Workspace, model: Path | None = None, progress: Progress = silent, *, with_reader: bool = True
) -> str:
    """Add search by meaning and the reading model, from the folder `model` or by downloading what is missing.

    If the reading model cannot be installed, search by meaning is still added and the error message is returned.
    """
    from receipts_core.providers.local_models.embeddings import model_works

    with _changing(workspace) as (storage, scratch):
        _open_loaded(storage).close()
        if printable(str(storage.folder)) != str(storage.folder):
            raise InputError("The models cannot run from a home folder whose name is not UTF-8; rename it.")
        search, reader = local_models.models_in(model) if model else (None, None)
        if search:
            with storage_errors(search):
                search_files.copy(search, scratch)
            if not model_works(scratch):
                raise InputError(f"The model in {search} is damaged or is not a sentence-embedding model.")
        elif not model and not model_works(storage.model):
            local_models.require_network(workspace)
            hub.download(search_files.published(), storage.model, progress)
        if search or search_files.is_installed(storage.model):
            _index(storage, scratch if search else storage.model, storage.vectors, progress)
        if with_reader and reader:
            return local_models.copy_reader(workspace.home, reader, progress)
        return local_models.download_reader(workspace, progress) if with_reader and not model else ""


def download_everything(
    workspace: Workspace, congresses: Sequence[int] = (), progress: Progress = silent, *, with_reader: bool = True
) -> str:
    """Download the record and then the models. Returns what `index_record` returns."""
    sync_record(workspace, congresses, progress)
    return index_record(workspace, None, progress, with_reader=with_reader)


def _index(storage: RecordStorage, model: Path, known: Path, progress: Progress) -> None:
    from receipts_core.record.embeddings.text_vectors import TextVectors
    from receipts_core.record.embeddings.vectors import write_vectors
    from receipts_core.record.guide.guide import Guide, bundled_entries
    from receipts_core.record.guide.search import GuideSearch

    with closing(_open_loaded(storage)) as record:
        try:
            write_vectors(record, model, known, storage.vectors, progress)
            progress("Indexing the vote guide", 0, 1)
            guide = Guide(bundled_entries(record.manifest.sample))
            GuideSearch(guide, record, TextVectors(model, storage.guide_vectors)).prepare()
        except ServiceError as error:
            raise ServiceError(f"The record is loaded, but without search by meaning. {error}") from error
    # A new model takes the old one's place only once it has indexed the whole record.
    if model != storage.model:
        search_files.copy(model, storage.model)


def export_record(
    workspace: Workspace, path: Path, progress: Progress = silent, *, with_index: bool = False, with_reader: bool = True
) -> Written:
    """Write the record as a pack. `with_index` adds the search model, the vectors and any wanted reading model."""
    storage, record, reader = RecordStorage(workspace.home), workspace.record, workspace.home.reader
    if with_index and not record.meaning:
        raise InputError("The record has no index to export; add search by meaning first (receipts record index).")
    models = {}
    if with_index:
        models = {file.name: storage.model / file.name for file in search_files.FILES} | {VECTORS: storage.vectors}
        if with_reader and reader_files.is_installed(reader):
            reader_files.verify(reader)
            models |= {reader_name(file): reader / file.name for file in reader_files.FILES}
    if path.suffix.lower() == ".zip":
        return write_output(workspace.home, path, lambda to: write_zip(record, models, to, progress))
    write_folder(record, models, path, progress)
    return Written(path, None)


def _open_loaded(storage: RecordStorage) -> Record:
    if record := storage.open():
        return record
    raise InputError("Only the sample is loaded; download or import the Senate record first.")
