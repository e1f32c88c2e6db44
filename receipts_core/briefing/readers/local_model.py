"""The local model that says whether some sentences bear a statement out, and which of its words they do not."""

import threading
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from receipts_core.briefing import tuning
from receipts_core.bundled import RESOURCES
from receipts_core.disk.files import fingerprint
from receipts_core.providers.local_models.cross_encoder import CrossEncoder

GRAPH = RESOURCES / "reader" / "claims.onnx"


class Support(NamedTuple):
    confidence: float
    """That the evidence bears out the whole statement, from 0 to 1."""
    doubted: str = ""
    """The words of the statement that are least borne out, if some stand out."""


class Entailment(Protocol):
    @property
    def version(self) -> str: ...

    def __call__(self, evidence: str, statement: str) -> Support: ...


class LocalModel:
    """The trained model. It is loaded when first asked, so a report that only quotes never waits for it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._encoder: CrossEncoder | None = None
        self._lock = threading.Lock()

    @cached_property
    def version(self) -> str:
        return fingerprint(GRAPH.read_bytes())[:12]

    def __call__(self, evidence: str, statement: str) -> Support:
        words = statement.split()
        with self._lock:
            self._encoder = self._encoder or CrossEncoder(GRAPH, self._folder, most_tokens=tuning.MOST_TOKENS)
            first, *lengths = (len(self._encoder.tokenizer.row(text)) - 2 for text in (evidence, *words))
            if sum(lengths) > tuning.MOST_TOKENS:  # The model would not see the end of it.
                return Support(0)
            # The log odds that the statement is borne out, and then that each token of the row is unfounded.
            [outputs] = self._encoder.logits([(evidence, statement)])
        odds = np.exp(outputs[0]) * np.clip(len(evidence.split()) / tuning.USUAL_EVIDENCE, *tuning.LENGTH_ALLOWANCE)
        by_token = _probability(np.exp(outputs[1 + first + 2 :]))
        by_word = [by_token[start:end].max(initial=0) for start, end in pairwise(accumulate(lengths, initial=0))]
        return Support(float(_probability(odds)), doubted_words(words, by_word))


def _probability(odds: NDArray[np.float32]) -> NDArray[np.float32]:
    return odds / (1 + odds)


def doubted_words(words: Sequence[str], doubts: Sequence[float]) -> str:
    """The phrase round the most doubted word. Empty if no word is in real doubt, or if most of them are."""
    worst = max(doubts, default=0)
    if worst < tuning.WORD_IN_DOUBT:
        return ""
    doubted = [at for at, doubt in enumerate(doubts) if doubt > worst / 2]
    # One sound word, such as "the", does not end the phrase.
    runs = np.split(doubted, np.flatnonzero(np.diff(doubted) > 2) + 1)
    run = next(run for run in runs if doubts.index(worst) in run)
    phrase = words[run[0] : run[-1] + 1]
    return " ".join(phrase).strip(',.;:"“”') if 3 * len(phrase) <= 2 * len(words) else ""
