"""One measured figure and the target that it is held to."""

import tempfile
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

SHARED = Path(__file__).resolve().parents[3] / "shared"


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    at_most: float | None = None

    @property
    def met(self):
        return self.at_most is None or self.value <= self.at_most


def figures_of(area):
    with tempfile.TemporaryDirectory() as scratch:
        return list(import_module(f"tests.benchmarks.bench_{area}").measure(Path(scratch)))
