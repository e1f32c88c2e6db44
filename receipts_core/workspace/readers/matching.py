"""The search and the offline reader that the desks share, cached until their files change."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from receipts_core.errors import ReceiptsError
from receipts_core.matching.library import Library
from receipts_core.matching.local_reader.model import TrainedModel
from receipts_core.matching.local_reader.reader import LocalReader
from receipts_core.matching.word_reader.reader import OfflineReader
from receipts_core.providers.local_models import reader_files
from receipts_core.record.database import Record
from receipts_core.record.guide.guide import load_guide
from receipts_core.record.guide.search import GuideSearch
from receipts_core.record.storage import RecordStorage
from receipts_core.workspace.readers.shared_index import shared_index
from receipts_core.workspace.workspace import Workspace


def library_of(workspace: Workspace, *, offline: bool = False) -> Library:
    shared = None if offline else shared_index(workspace)
    return Library(workspace.record, workspace.congresses, shared or workspace.record.meaning, guide_of(workspace))


def guide_of(workspace: Workspace) -> GuideSearch:
    """The guide in force for the loaded record. A file of the user's that cannot be used raises `InputError`."""
    record = workspace.record
    own = workspace.home.guide(sample=record.manifest.sample)
    storage = RecordStorage(workspace.home)
    return _guide(record, own, _changed_at(own), (storage.model, storage.guide_vectors) if record.meaning else None)


@lru_cache(maxsize=2)
def _guide(record: Record, own: Path, _own_changed_at: object, search_files: tuple[Path, Path] | None) -> GuideSearch:
    guide = load_guide(own, sample=record.manifest.sample)
    if search_files is None:
        return GuideSearch(guide, record)
    from receipts_core.record.embeddings.text_vectors import TextVectors

    return GuideSearch(guide, record, TextVectors(*search_files))


def offline_reader(workspace: Workspace) -> LocalReader | OfflineReader:
    """The local reader if its model has been downloaded, and else the word reader."""
    folder = workspace.home.reader
    if not reader_files.is_installed(folder):
        return OfflineReader()
    return LocalReader(_model(folder, *(_changed_at(folder / file.name) for file in reader_files.FILES)))


def warm_up(workspace: Workspace) -> None:
    """Load what the first check would wait for. It takes seconds, so call it on a thread."""
    # A bad guide file or a damaged model is for the check to report.
    with suppress(ReceiptsError):
        guide_of(workspace).prepare()
    with suppress(ReceiptsError):
        if isinstance(reader := offline_reader(workspace), LocalReader):
            reader.model.sort("I will vote.")


@lru_cache(maxsize=1)
def _model(folder: Path, *_files_changed_at: object) -> TrainedModel:
    return TrainedModel(folder)


def _changed_at(path: Path) -> tuple[int, int] | None:
    return (path.stat().st_mtime_ns, path.stat().st_size) if path.is_file() else None
