"""How near two sentences are in meaning, by the embedding model that also searches the Senate record."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Protocol

from receipts_core.providers.local_models.embeddings import Embedder, Vectors

_REMEMBERED = 20_000


class Similarity(Protocol):
    def __call__(self, claim: str, sentences: Sequence[str]) -> list[float]:
        """For each sentence, a cosine: about 0 for another subject, and 1 for the same words."""


class EmbeddedSimilarity:
    """The model is loaded by the first question, and no sentence is embedded twice."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._vector = lru_cache(maxsize=_REMEMBERED)(self._embed)

    @cached_property
    def _embedder(self) -> Embedder:
        return Embedder(self._folder, threads=1)

    def _embed(self, text: str) -> Vectors:
        vector: Vectors = self._embedder.embed([text])[0]
        return vector

    def __call__(self, claim: str, sentences: Sequence[str]) -> list[float]:
        return [float(self._vector(claim) @ self._vector(sentence)) for sentence in sentences]
