"""OpenAI's embeddings, for a newsroom's shared index."""

import json
import time
from collections.abc import Sequence

from receipts_core.config.keys import redact
from receipts_core.errors import ReceiptsError
from receipts_core.providers import faults
from receipts_core.providers.hosted_models.endpoint import Endpoint, Usage
from receipts_core.providers.hosted_models.replay import Replay
from receipts_core.providers.spend import Spend
from receipts_core.trace.events import ModelCalled
from receipts_core.trace.tracer import current_tracer

Vector = list[float]


class HostedEmbeddings:
    def __init__(self, endpoint: Endpoint, *, seconds: float, spend: Spend, replay: Replay) -> None:
        self.model = endpoint.model
        self._endpoint = endpoint
        self._seconds = seconds
        self._spend = spend
        self._replay = replay

    async def passages(self, texts: Sequence[str], usage: Usage | None = None) -> list[Vector]:
        """Embed passages for publishing. This does not count towards the limit on paid checks."""
        from receipts_core.providers.hosted_models.openai_api import embed

        async with faults.guarded_call(self._endpoint.service, self._seconds):
            vectors = await embed(self._endpoint, texts, usage or Usage())
            # Further digits change no ranking, and would double the size of every request.
            return [[round(value, 6) for value in vector] for vector in vectors]

    async def query(self, text: str, version: str) -> Vector:
        """Embed a search query. The call is charged, cached and traced like any other call to a model."""
        text, usage, started, tracer = redact(text), Usage(), time.monotonic(), current_tracer()
        key = self._replay.key(self._endpoint.url, self.model, text)
        vector: Vector = []
        saved = error = None
        try:
            async with self._replay.lock(key):
                if saved := self._replay.get(key):
                    vector = json.loads(saved)
                else:
                    self._spend.charge()
                    (vector,) = await self.passages([text], usage)
                    self._replay.put(key, json.dumps(vector))
        except ReceiptsError as fault:
            error = str(fault)
            raise
        finally:
            tracer.emit(
                ModelCalled(
                    stage=tracer.stage,
                    role="embedding",
                    provider=self._endpoint.provider,
                    model=self.model,
                    prompt_version=version,
                    system="",
                    prompt=text,
                    reply=f"A vector of {len(vector)} numbers." if vector else "",
                    input_tokens=usage.input_tokens,
                    seconds=round(time.monotonic() - started, 3),
                    error=None if vector else error or faults.STOPPED,
                    replayed=bool(saved),
                )
            )
        return vector
