"""Vectors for texts that are not in the record's index: the guide's entries, and the sections of a long bill."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from receipts_core.disk.files import fingerprint, replacing
from receipts_core.errors import StorageError
from receipts_core.providers.local_models.embeddings import Embedder, Vectors
from receipts_core.record.pack import UNREADABLE


class TextVectors:
    def __init__(self, model: Path, saved: Path) -> None:
        """`saved` is a cache file that speeds up the next start. It is rebuilt if it is missing or damaged."""
        self._model, self._saved = model, saved
        self.of = lru_cache(maxsize=1024)(self._embed)

    @cached_property
    def _embedder(self) -> Embedder:
        return Embedder(self._model, threads=1)

    def _embed(self, text: str) -> Vectors:
        vector: Vectors = self._embedder.embed([text])[0]
        return vector

    def closeness(self, one: str, other: str) -> float:
        return float(self.of(one) @ self.of(other))

    def averages(self, groups: Sequence[Sequence[str]]) -> Vectors:
        """A unit vector for each group of texts."""
        keys = [fingerprint("\n".join((self._embedder.fingerprint, *group)))[:16] for group in groups]
        known = self._read()
        if new := {key: group for key, group in zip(keys, groups, strict=True) if key not in known}:
            for key, group in new.items():
                mean = self._embedder.embed(group).mean(axis=0)
                known[key] = mean / np.linalg.norm(mean)
            with suppress(StorageError), replacing(self._saved) as scratch, scratch.open("wb") as file:
                np.savez(file, keys=list(known), matrix=list(known.values()))
        return np.array([known[key] for key in keys], dtype=np.float32)

    def _read(self) -> dict[str, Vectors]:
        try:
            with self._saved.open("rb") as file, np.load(file) as arrays:
                return dict(zip(arrays["keys"].tolist(), arrays["matrix"], strict=True))
        except (*UNREADABLE, KeyError, ValueError):
            return {}
