"""Taking a record, and its index if wanted, to another machine."""

import shutil
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from receipts_core.errors import InputError
from receipts_core.files import replacing
from receipts_core.progress import Progress
from receipts_core.record.database import Record
from receipts_core.record.models import Manifest, Measure
from receipts_core.record.pack import Folder, check_fingerprint, opened, write_pack
from receipts_core.sqlite import storage_errors

VECTORS = "vectors.npz"
INDEX_FILES = ("model.onnx", "tokenizer.json", VECTORS)


def export_pack(record: Record, index: Iterable[Path], path: Path, progress: Progress) -> None:
    """Write a zip if the name ends in .zip, and else a new folder. Nothing appears there unless all of it does."""
    zipped = path.suffix.lower() == ".zip"
    with storage_errors(path):
        if not zipped and path.exists() and not (path.is_dir() and not any(path.iterdir())):
            raise InputError(f"{path} is already there; name a new folder, or a file that ends in .zip.")
        with TemporaryDirectory(prefix=".receipts-", dir=path.absolute().parent) as scratch:
            folder = Path(scratch) / "pack"
            folder.mkdir()
            for file in index:
                shutil.copyfile(file, folder / file.name)
            pack = record.as_pack()
            write_pack(replace(pack, measures=_counted(pack.measures, pack.measure_count, progress)), folder)
            if zipped:
                progress("Making the zip", 0, 0)
                with replacing(path) as whole:
                    Path(shutil.make_archive(str(folder), "zip", folder)).replace(whole)
            elif path.exists():
                shutil.copytree(folder, path, dirs_exist_ok=True)
            else:
                folder.rename(path)


def _counted(measures: Iterable[Measure], total: int, progress: Progress) -> Iterator[Measure]:
    for done, measure in enumerate(measures):
        if done % 200 == 0:
            progress("Writing bills", done, total)
        yield measure


def unpack_index(folder: Folder, manifest: Manifest, into: Path) -> bool:
    """Copy out the model and vectors, if the pack carries them."""
    if not set(INDEX_FILES) <= manifest.files.keys():
        return False
    for name in INDEX_FILES:
        check_fingerprint(folder, name, manifest.files[name].sha256)
        with storage_errors(into), (into / name).open("wb") as copy, opened(folder, name) as carried:
            shutil.copyfileobj(carried, copy)
    return True
