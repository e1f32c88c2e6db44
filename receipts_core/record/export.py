"""Exporting the record as a pack, with or without the models, for use on another machine."""

import shutil
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from receipts_core.disk.files import MEGABYTE
from receipts_core.disk.outputs import scratch_folder
from receipts_core.disk.sqlite import storage_errors
from receipts_core.errors import InputError
from receipts_core.progress import Progress
from receipts_core.providers.local_models.hub import PinnedFile
from receipts_core.record.database import Record
from receipts_core.record.pack import Folder, check_fingerprint, open_pack_file, write_pack
from receipts_core.record.senate.models import Manifest, Measure

VECTORS = "vectors.npz"
INDEX_FILES = ("model.onnx", "tokenizer.json", VECTORS)


def reader_name(file: PinnedFile) -> str:
    """What a file of the reading model is called in a pack."""
    return f"reader.{file.name}"


def write_zip(record: Record, models: Mapping[str, Path], path: Path, progress: Progress) -> None:
    """Write the record as a zipped pack. `models` maps names in the pack to extra files to include."""
    with TemporaryDirectory(dir=path.parent) as scratch:
        _write_tables(record, models, Path(scratch), progress)
        files = {file.name: file for file in sorted(Path(scratch).iterdir())} | dict(models)
        # Stored as they are: the tables are gzipped already, and a model's weights hardly shrink.
        with zipfile.ZipFile(path, "w") as archive:
            _copy(files, lambda name: archive.open(name, "w"), "Making the zip (MB)", progress)


def write_folder(record: Record, models: Mapping[str, Path], path: Path, progress: Progress) -> None:
    """Like `write_zip`, but into a new or empty folder. Files are moved there only once all are written."""
    with storage_errors(path):
        if path.exists() and not (path.is_dir() and not any(path.iterdir())):
            raise InputError(f"{path} is already there; name a new folder, or a file that ends in .zip.")
        with scratch_folder(path if path.exists() else path.absolute().parent) as folder:
            _write_tables(record, models, folder, progress)
            _copy(models, lambda name: (folder / name).open("wb"), "Copying the models (MB)", progress)
            path.mkdir(exist_ok=True)
            for file in list(folder.iterdir()):
                file.rename(path / file.name)


def _write_tables(record: Record, models: Mapping[str, Path], folder: Path, progress: Progress) -> None:
    pack = record.as_pack()
    write_pack(replace(pack, measures=_counted(pack.measures, pack.measure_count, progress)), folder, models)


def _copy(files: Mapping[str, Path], create: Callable[[str], IO[bytes]], doing: str, progress: Progress) -> None:
    done, total = 0, sum(path.stat().st_size for path in files.values())
    for name, path in files.items():
        with path.open("rb") as source, create(name) as copy:
            while block := source.read(MEGABYTE):
                done += copy.write(block)
                progress(doing, done // MEGABYTE, total // MEGABYTE)


def _counted(measures: Iterable[Measure], total: int, progress: Progress) -> Iterator[Measure]:
    for done, measure in enumerate(measures):
        if done % 200 == 0:
            progress("Writing bills", done, total)
        yield measure


def unpack_index(folder: Folder, manifest: Manifest, into: Path) -> bool:
    """Extract the search model and vectors. Returns False if the pack does not have them."""
    if not set(INDEX_FILES) <= manifest.files.keys():
        return False
    for name in INDEX_FILES:
        check_fingerprint(folder, name, manifest.files[name].sha256)
        with storage_errors(into), (into / name).open("wb") as copy, open_pack_file(folder, name) as packed:
            shutil.copyfileobj(packed, copy)
    return True
