"""The matrix of passage vectors: making it, storing it and searching it."""

import os
import zipfile
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from receipts_core.disk.files import replacing
from receipts_core.errors import ServiceError
from receipts_core.progress import Progress
from receipts_core.providers.local_models.embeddings import Embedder
from receipts_core.record.database import Record
from receipts_core.record.embeddings.label import LABEL, Label, read_label
from receipts_core.record.pack import UNREADABLE
from receipts_core.record.search import Hit, Pool

# Vectors are stored as one byte a component. No component of these unit vectors comes near 0.5, so all fit.
_SCALE = 254
_BATCH = 16

Keys = NDArray[np.int64]
Matrix = NDArray[np.int8]


def _stored(path: Path, embedder: Embedder) -> tuple[Keys, Matrix]:
    """The file's sorted text fingerprints and their vectors. Empty if it is unreadable or from another model."""
    nothing = np.empty(0, np.int64), np.empty((0, embedder.width), np.int8)
    label = read_label(path)
    if not label or label.model != embedder.fingerprint:
        return nothing
    try:
        with path.open("rb") as file, np.load(file) as arrays:
            keys, matrix = arrays["keys"], arrays["matrix"]
    except (*UNREADABLE, KeyError, ValueError, MemoryError):
        return nothing
    whole = keys.ndim == 1 and matrix.shape == (len(keys), embedder.width)
    return (keys, matrix) if whole and (keys.dtype, matrix.dtype) == (np.int64, np.int8) else nothing


def write_vectors(record: Record, model: Path, known: Path, path: Path, progress: Progress) -> None:
    """Index the record. A text whose vector is in the file `known` is not embedded again."""
    embedder = Embedder(model, threads=1)
    texts = record.embedded_texts()
    keys = np.array(sorted(texts), dtype=np.int64)
    matrix = np.zeros((len(keys), embedder.width), np.int8)
    old_keys, old_matrix = _stored(known, embedder)
    _, kept, old_rows = np.intersect1d(keys, old_keys, return_indices=True)
    matrix[kept] = old_matrix[old_rows]
    wanted = np.setdiff1d(np.arange(len(keys)), kept)
    batches = [wanted[start : start + _BATCH] for start in range(0, len(wanted), _BATCH)]
    # For texts this short, one batch on each core is faster than spreading each batch over the cores.
    workers = ThreadPoolExecutor(min(os.cpu_count() or 1, 8))
    try:
        made = workers.map(lambda rows: embedder.embed([texts[key] for key in keys[rows].tolist()]), batches)
        for number, (rows, vectors) in enumerate(zip(batches, made, strict=True)):
            matrix[rows] = np.clip(np.rint(vectors * _SCALE), -127, 127)
            progress("Indexing passages", number * _BATCH + len(rows), len(wanted))
    finally:
        workers.shutdown(cancel_futures=True)
    with replacing(path) as scratch:
        np.savez(scratch, keys=keys, matrix=matrix)
        with zipfile.ZipFile(scratch, "a") as archive:
            archive.writestr(LABEL, Label(record=record.id, model=embedder.fingerprint).model_dump_json())


class Index:
    def __init__(self, record: Record, path: Path, model: Path) -> None:
        self._record = record
        embedder = Embedder(model, threads=1)
        stored_keys, self._matrix = _stored(path, embedder)
        self._items, keys = np.array(record.embedded_keys(), dtype=np.int64).reshape(-1, 2).T
        if not np.isin(keys, stored_keys).all():
            raise ServiceError("The embedding index does not match the record; index the record again.")
        self._rows = np.searchsorted(stored_keys, keys)
        # One check searches two pools with the same query, and a whole-Senate check searches many.
        self._embed = lru_cache(maxsize=64)(lambda query: embedder.embed([query])[0])
        self._passages_in = lru_cache(maxsize=256)(self._find_passages)

    def _find_passages(self, pool: Pool) -> NDArray[np.intp]:
        return np.flatnonzero(np.isin(self._items, self._record.pool_numbers(pool)))

    def search(self, query: str, pool: Pool, limit: int) -> list[Hit]:
        if not query:
            return []
        passages = self._passages_in(pool)
        # einsum converts as it goes, where a matrix product would first copy every row as floats.
        scores = np.einsum("ij,j->i", self._matrix[self._rows[passages]], self._embed(query)) / _SCALE
        best: dict[int, float] = {}
        for place in np.argsort(-scores, kind="stable"):
            if len(best) >= limit:
                break
            best.setdefault(int(self._items[passages[place]]), float(scores[place]))
        return self._record.hits(best.items())
