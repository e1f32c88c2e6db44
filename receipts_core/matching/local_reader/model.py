"""The trained model's two questions: what kind of statement this is, and which way a text cuts on it."""

import math
import threading
from collections.abc import Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

from receipts_core.bundled import RESOURCES
from receipts_core.disk.files import fingerprint

if TYPE_CHECKING:
    from receipts_core.providers.local_models.cross_encoder import CrossEncoder

GRAPH = RESOURCES / "reader" / "promise.onnx"
MOST_TOKENS = 90
"""Of each of the two texts. It is about seventy words, and the model's time grows with every one."""

SIDES = ("hinders", "advances", "other")
KINDS = ("policy", "schedule", "credit_claim", "rhetoric")
BREADTHS = ("specific", "broad")
FORMS = ("act", "refrain")
HEADS = (SIDES, KINDS, BREADTHS, FORMS)
"""The model's outputs, in order."""

_REMEMBERED = 20_000


class Odds(NamedTuple):
    """That a text hinders the promise, advances it, or is on another subject. They add up to one."""

    hinders: float
    advances: float
    other: float


class Model(Protocol):
    @property
    def version(self) -> str: ...

    def sort(self, statement: str) -> dict[str, float]:
        """The probability of each kind, breadth and form, by its name."""
        ...

    def compare(self, sides: Sequence[str], promise: str) -> list[Odds]: ...


class TrainedModel:
    """It is loaded by its first question, and no pair is read twice."""

    def __init__(self, folder: Path, graph: Path = GRAPH) -> None:
        self._folder, self._graph = folder, graph
        self._encoder: CrossEncoder | None = None
        self._answers: dict[tuple[str, ...], dict[str, float]] = {}
        self._lock = threading.Lock()

    @property
    def version(self) -> str:
        return _version(self._graph)

    def sort(self, statement: str) -> dict[str, float]:
        return self._ask([(statement,)])[0]

    def compare(self, sides: Sequence[str], promise: str) -> list[Odds]:
        return [Odds(*(answer[side] for side in SIDES)) for answer in self._ask([(side, promise) for side in sides])]

    def _ask(self, questions: list[tuple[str, ...]]) -> list[dict[str, float]]:
        from receipts_core.providers.local_models.cross_encoder import CrossEncoder

        with self._lock:
            if len(self._answers) > _REMEMBERED:
                self._answers.clear()
            if new := [question for question in dict.fromkeys(questions) if question not in self._answers]:
                self._encoder = self._encoder or CrossEncoder(self._graph, self._folder, most_tokens=MOST_TOKENS)
                self._answers.update(zip(new, map(_by_name, self._encoder.logits(new).tolist()), strict=True))
            return [self._answers[question] for question in questions]


@cache
def _version(graph: Path) -> str:
    return fingerprint(graph.read_bytes())[:12] if graph.is_file() else "missing"


def _by_name(logits: list[float]) -> dict[str, float]:
    answer: dict[str, float] = {}
    values = iter(logits)
    for names in HEADS:
        raised = [math.exp(logit) for logit in islice(values, len(names))]
        answer |= {name: value / sum(raised) for name, value in zip(names, raised, strict=True)}
    return answer
