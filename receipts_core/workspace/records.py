"""Loading, indexing and describing the record, for the command line and the window alike."""

from contextlib import closing
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from receipts_core.errors import InputError, ServiceError
from receipts_core.progress import Progress, silent
from receipts_core.record.database import Record
from receipts_core.record.pack import pack_folder, read_pack
from receipts_core.record.shelf import Shelf
from receipts_core.record.status import Status, status_of
from receipts_core.workspace.workspace import Workspace


def record_status(workspace: Workspace) -> Status:
    return status_of(workspace.record, date.today())


def import_record(workspace: Workspace, path: Path, progress: Progress = silent) -> None:
    shelf = Shelf(workspace.home)
    with pack_folder(path) as folder, shelf.changing():
        if folder is None:
            raise InputError(f"{path.name} is not a record pack: it has no manifest.json.")
        shelf.load(read_pack(folder), progress)
    workspace.reload_record()


def index_record(workspace: Workspace, model: Path | None = None, progress: Progress = silent) -> None:
    """Add search by meaning, with the model in `model`, the one already here, or else a download."""
    from receipts_core.providers.embeddings import Embedder, copy_model, download_model, has_model
    from receipts_core.record.vectors import write_vectors

    shelf = Shelf(workspace.home)
    with closing(_loaded(shelf)) as record, shelf.changing(), TemporaryDirectory(dir=shelf.folder) as scratch:
        # A new model takes the old one's place only once it has indexed the whole record.
        trial = Path(scratch)
        if model:
            copy_model(model, trial)
            try:
                Embedder(trial)
            except ServiceError as error:
                raise InputError(f"The model in {model} is damaged or is not a sentence-embedding model.") from error
        elif has_model(shelf.model):
            copy_model(shelf.model, trial)
        else:
            _need_network(workspace)
            download_model(trial, progress)
            copy_model(trial, shelf.model)
        write_vectors(record, trial, shelf.vectors, progress)
        copy_model(trial, shelf.model)
    workspace.reload_record()


def _loaded(shelf: Shelf) -> Record:
    if record := shelf.open():
        return record
    raise InputError("Only the sample is loaded; download or import the Senate record first.")


def _need_network(workspace: Workspace) -> None:
    if workspace.settings.network_forbidden:
        raise InputError("This needs a download, and the network is switched off in Settings.")
