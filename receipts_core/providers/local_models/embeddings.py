"""A small sentence-embedding model, run on this machine with ONNX Runtime."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from receipts_core.disk.files import file_fingerprint
from receipts_core.errors import ServiceError
from receipts_core.providers.local_models.onnx import open_session
from receipts_core.providers.local_models.search_files import TOKENIZER, WEIGHTS

# The length that the model was trained on.
_MOST_TOKENS = 128

Vectors = NDArray[np.float32]


def model_works(folder: Path) -> bool:
    try:
        Embedder(folder, threads=1)
    except ServiceError:
        return False
    return True


def model_fingerprint(folder: Path) -> str:
    return file_fingerprint(folder / WEIGHTS)[:16]


class Embedder:
    def __init__(self, folder: Path, *, threads: int = 0) -> None:
        """With `threads` at 0, it uses every core."""
        from tokenizers import Tokenizer, Truncation

        try:
            self.fingerprint = model_fingerprint(folder)
            self._session = open_session(folder / WEIGHTS, threads=threads)
            tokenizer = Tokenizer.from_file(folder / TOKENIZER)
            tokenizer.padding, tokenizer.truncation = None, Truncation(_MOST_TOKENS)
            self._tokenizer = tokenizer.compile()
            self._inputs = [wanted.name for wanted in self._session.get_inputs()]
            self.width = len(self._embed("a trial"))
        except Exception as error:  # Both libraries raise bare exceptions.
            raise ServiceError("The embedding model is damaged or of another kind; index the record again.") from error

    def embed(self, texts: Sequence[str]) -> Vectors:
        """One unit vector for each text."""
        # One at a time: a quantised model scales by the whole batch, so a text's vector would depend on its neighbours.
        return np.array([self._embed(text) for text in texts], dtype=np.float32).reshape(len(texts), self.width)

    def _embed(self, text: str) -> Vectors:
        tokens = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        feed = {"input_ids": tokens, "attention_mask": np.ones_like(tokens), "token_type_ids": np.zeros_like(tokens)}
        mean = self._session.run(None, {name: feed[name] for name in self._inputs})[0][0].mean(axis=0)
        unit: Vectors = mean / np.linalg.norm(mean)
        return unit
