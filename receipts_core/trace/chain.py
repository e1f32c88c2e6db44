"""Each step of a run is chained to the last by a hash.

A chain shows damage and casual edits. Anyone can compute a new one, so only a signature shows who wrote it.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import TypeVar

from receipts_core.disk.files import fingerprint
from receipts_core.trace.events import Event, Json, RunFinished, RunStarted, parse_event
from receipts_core.trace.signature import Signature, Signer

E = TypeVar("E")


def canonical(value: object) -> str:
    return json.dumps(value, sort_keys=True, separators=(",", ":"))


def content_fingerprint(content: object) -> str:
    """The SHA-256 of a JSON value, whatever the order of its keys."""
    return fingerprint(canonical(content))


def digest(previous: str, number: int, at: str, payload: Json) -> str:
    return fingerprint(f"{previous}\n{number}\n{at}\n{canonical(payload)}")


@dataclass(frozen=True)
class Step:
    number: int
    """Counted from 1."""
    at: str
    """ISO 8601, in UTC."""
    payload: Json
    """The event as it was stored. The hash covers this, so fields added to an event later do not disturb it."""
    hash: str

    @cached_property
    def event(self) -> Event:
        return parse_event(self.payload)

    def as_json(self) -> Json:
        return {"number": self.number, "at": self.at, "event": self.payload, "hash": self.hash}


def signed_digest(previous: str, number: int, at: str, payload: Json) -> str:
    """What a run's signature covers: the hash that its last step would have without the signature."""
    return digest(previous, number, at, {name: value for name, value in payload.items() if name != "signature"})


def link(event: Event, previous: Step | None, signer: Signer | None = None) -> Step:
    number, last_hash = (previous.number + 1, previous.hash) if previous else (1, "")
    at = datetime.now(UTC).isoformat(timespec="milliseconds")
    payload = event.model_dump(mode="json")
    # A final event copied from another run must not keep that run's signature.
    payload.pop("signature", None)
    if signer and isinstance(event, RunFinished):
        payload["signature"] = signer.sign(signed_digest(last_hash, number, at, payload)).model_dump()
    return Step(number, at, payload, digest(last_hash, number, at, payload))


@dataclass(frozen=True)
class Trace:
    """All the steps of one run."""

    steps: Sequence[Step]

    @property
    def opening(self) -> RunStarted:
        return next(self.events(RunStarted))

    @property
    def ending(self) -> RunFinished | None:
        """The final event, or None if the run is still going or was stopped."""
        last = self.steps[-1].event
        return last if isinstance(last, RunFinished) else None

    @cached_property
    def signature(self) -> Signature | None:
        """The run's signature, or None if it is unsigned or has changed since it was signed."""
        signature = self.ending.signature if self.ending else None
        if signature is None or self.first_break():
            return None
        last, previous = self.steps[-1], self.steps[-2].hash
        return signature if signature.covers(signed_digest(previous, last.number, last.at, last.payload)) else None

    def as_parent(self) -> Json:
        """The fields of `RunStarted` that tie a revision, a rating or an attachment to this run."""
        opening = self.opening
        return {"parent_id": opening.run_id, "parent_hash": self.steps[-1].hash, "revised_kind": opening.job}

    def events(self, kind: type[E]) -> Iterator[E]:
        return (event for _, event in self.numbered(kind))

    def numbered(self, kind: type[E]) -> Iterator[tuple[int, E]]:
        return ((step.number, step.event) for step in self.steps if isinstance(step.event, kind))

    def first_break(self) -> Step | None:
        """The first step whose number or hash is wrong, or None if the chain is intact."""
        previous = ""
        for number, step in enumerate(self.steps, start=1):
            if step.number != number or step.hash != digest(previous, number, step.at, step.payload):
                return step
            previous = step.hash
        return None
