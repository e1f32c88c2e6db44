"""A model that reads two texts together, run on this machine.

The graph that Receipts ships holds only what was trained here. For the rest it points into the publisher's own file,
so nothing is converted on the user's machine and an upgrade needs no download.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from receipts_core.errors import ServiceError
from receipts_core.providers.local_models import reader_files
from receipts_core.providers.local_models.onnx import open_session

_START, _END = 1, 2
_EXACT, _BUCKETS, _FURTHEST = 128, 256, 511
# Rows shorter than this are run together, since the weights are then fetched from memory once for several.
_TOKENS_AT_ONCE = 400


def model_inputs(rows: Sequence[Sequence[int]]) -> dict[str, NDArray[np.generic]]:
    """Padded token ids, with DeBERTa's relative positions: exact when near, and in logarithmic buckets when far."""
    length = max(map(len, rows))
    ids = np.array([[*row, *[0] * (length - len(row))] for row in rows], dtype=np.int64)
    apart = np.subtract.outer(np.arange(length), np.arange(length))
    far = np.log(np.maximum(np.abs(apart), _EXACT) / _EXACT) / np.log(_FURTHEST / _EXACT)
    buckets = np.where(np.abs(apart) <= _EXACT, apart, np.sign(apart) * (np.ceil(far * (_EXACT - 1)) + _EXACT))
    # Tokens further apart than the furthest bucket share it.
    used, offsets = np.unique(np.clip(buckets.astype(np.int64) + _BUCKETS, 0, 2 * _BUCKETS - 1), return_inverse=True)
    mask = np.where(ids == 0, -1e9, 0).astype(np.float32)[:, None, None, :]
    return {"ids": ids, "mask": mask, "used": used, "offsets": offsets.reshape(length, length).astype(np.int64)}


class PairTokenizer:
    def __init__(self, folder: Path, most_tokens: int) -> None:
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_file(folder / reader_files.TOKENIZER.name)
        tokenizer.padding = tokenizer.truncation = None
        self._tokenizer = tokenizer.compile()
        self._most = most_tokens

    def row(self, *texts: str) -> list[int]:
        """Each text is cut to `most_tokens`. A user who types "[SEP]" does not get a separator."""
        parts = (self._tokenizer.encode(text).ids for text in texts)
        return [_START, *(token for ids in parts for token in (*[n for n in ids if n > _END][: self._most], _END))]


class CrossEncoder:
    def __init__(self, graph: Path, folder: Path, *, most_tokens: int) -> None:
        reader_files.verify(folder)
        try:
            content = graph.read_bytes()
            self.tokenizer = PairTokenizer(folder, most_tokens)
            self._session = open_session(content, weights_in=folder)
        except Exception as error:  # Both libraries raise bare exceptions.
            raise ServiceError("The reading model cannot be started; install Receipts again.") from error

    def logits(self, inputs: Sequence[Sequence[str]]) -> NDArray[np.float32]:
        """One row for each text or pair of texts. It does not depend on what else is in the batch."""
        rows = [self.tokenizer.row(*texts) for texts in inputs]
        waiting = sorted(range(len(rows)), key=lambda n: len(rows[n]))
        answers: dict[int, NDArray[np.float32]] = {}
        while waiting:
            # Padding is wasted work, so a batch holds rows of nearly one length.
            shortest = len(rows[waiting[0]])
            batch = [n for n in waiting if len(rows[n]) <= 1.25 * shortest][: max(1, _TOKENS_AT_ONCE // shortest)]
            [found] = self._session.run(None, model_inputs([rows[n] for n in batch]))
            answers.update(zip(batch, found, strict=True))
            waiting = waiting[len(batch) :]
        return np.array([answers[n] for n in range(len(rows))], dtype=np.float32)
