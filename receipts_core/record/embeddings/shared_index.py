"""A newsroom's shared index in Pinecone: one person publishes the record, and everyone searches it.

An index that does not match the loaded record would miss votes, so any mismatch is an error.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from pydantic import ValidationError

from receipts_core.errors import ServiceError
from receipts_core.frozen import Frozen
from receipts_core.progress import Progress
from receipts_core.providers import tuning
from receipts_core.providers.hosted_models.hosted_embeddings import HostedEmbeddings
from receipts_core.providers.pinecone_api import Connection, PineconeIndex, Stats, VectorRecord
from receipts_core.record import index_text
from receipts_core.record.database import Record
from receipts_core.record.search import Hit, Pool
from receipts_core.trace.chain import content_fingerprint
from receipts_core.trace.events import Json

FORMAT = 1
PASSAGES = "receipts-passages"
LABELS = "receipts-label"
_LABEL_ID = "label"
_PUBLISH = "run `receipts record publish`"


class IndexLabel(Frozen):
    """What the index was made from. It is stored in the index itself."""

    format: int = FORMAT
    model: str
    template: int
    version: str
    record: str
    passages: int
    complete: bool


class Published(NamedTuple):
    label: IndexLabel
    embedded: int
    removed: int


def _pool_name(pool: Pool) -> str:
    return pool.sponsor or ("unvoted" if pool.any_sponsor else "voted")


def _passages(record: Record) -> Iterator[tuple[str, Json]]:
    """Each text to embed, with what a search filters on and gets back."""
    pools: dict[int, list[str]] = defaultdict(list)
    for pool in (Pool(), Pool(any_sponsor=True), *map(Pool, sorted(record.senators))):
        for number in record.pool_numbers(pool):
            pools[number].append(_pool_name(pool))
    congress_of = {
        number: congress
        for congress in record.manifest.congresses
        for unvoted in (False, True)
        for number in record.pool_numbers(Pool(congresses=(congress,), any_sponsor=unvoted))
    }
    texts = record.embedded_texts()
    for number, key in record.embedded_keys():
        (item,) = record.hits([(number, 0)])
        where = {"pools": pools[number], "congress": congress_of.get(number, 0)}
        yield texts[key], {"item": item.item_id, "text_key": item.text_key, **where}


@dataclass
class SharedIndex:
    record: Record
    index: PineconeIndex
    embeddings: HostedEmbeddings | None
    """None without an OpenAI key."""
    version: str | None = None
    """The newsroom's own name for an edition of the index: PINECONE_EMBEDDING_VERSION."""
    _checked: bool = False

    @property
    def name(self) -> str:
        return "the shared Pinecone index"

    @property
    def _embeddings(self) -> HostedEmbeddings:
        if not self.embeddings:
            raise ServiceError("The shared Pinecone index needs an OpenAI key too; add one in Settings.")
        return self.embeddings

    async def search(self, query: str, pool: Pool, limit: int) -> list[Hit]:
        async with self.index.connect() as connection:
            if not self._checked:
                await self._check(connection)
                self._checked = True
            if not (text := index_text.render(query)):
                return []
            vector = await self._embeddings.query(text, f"template/{index_text.VERSION}")
            where: Json = {"pools": {"$in": [_pool_name(pool)]}}
            if pool.congresses:
                where["congress"] = {"$in": list(pool.congresses)}
            found = await connection.nearest(PASSAGES, vector, where, limit * tuning.PASSAGES_PER_ITEM)
        best: dict[str, Hit] = {}
        for score, about in found:
            if "item" in about and "text_key" in about:
                best.setdefault(about["item"], Hit(about["item"], score, about["text_key"]))
        # A nearest-neighbour search finds something, however far off, wherever there is anything to find.
        if not best and set(self.record.pool_numbers(pool)) & {number for number, _ in self.record.embedded_keys()}:
            raise ServiceError(f"The shared index returned nothing where the record has bills; {_PUBLISH}.")
        return list(best.values())[:limit]

    async def check(self) -> IndexLabel:
        """The index's label, or a `ServiceError` that says why it cannot be used with this record."""
        async with self.index.connect() as connection:
            return await self._check(connection)

    async def _check(self, connection: Connection) -> IndexLabel:
        held = (await connection.stats()).counts.get(PASSAGES, 0)
        label = await _read_label(connection) if held else None
        if not label:
            raise ServiceError(f"The shared index is empty, or was not made by Receipts; {_PUBLISH}.")
        if fault := self._mismatch(label, held):
            raise ServiceError(f"The shared index {fault}.")
        return label

    def _mismatch(self, label: IndexLabel, held: int) -> str | None:
        if not label.complete:
            return f"is only partly published; {_PUBLISH} to finish it"
        if label.model != self._embeddings.model:
            return f"was made with {label.model}, and Settings names {self._embeddings.model}; use the same model"
        if label.template != index_text.VERSION:
            return f"uses text template {label.template}, and this Receipts uses {index_text.VERSION}; {_PUBLISH}"
        if self.version and self.version != label.version:
            return f"is at version {label.version}, and PINECONE_EMBEDDING_VERSION is {self.version}; one is stale"
        if label.record != self.record.id:
            return f"was made from another record than the one loaded here; import that one, or {_PUBLISH}"
        if held < label.passages:
            return f"holds {held:,} of its {label.passages:,} passages; wait a minute if it is new, or {_PUBLISH}"
        return None

    async def publish(self, progress: Progress) -> Published:
        """Make the index hold this record. What it already holds is not embedded again, so a stop loses one batch."""
        model = self._embeddings.model
        wanted = {
            content_fingerprint([model, text, about])[:32]: (text, about) for text, about in _passages(self.record)
        }
        label = IndexLabel(
            model=model,
            template=index_text.VERSION,
            version=self.version or f"{model}/{index_text.VERSION}",
            record=self.record.id,
            passages=len(wanted),
            complete=True,
        )
        async with self.index.connect() as connection:
            progress("Comparing the shared index with the record", 0, 0)
            stats = await connection.stats()
            await _read_label(connection)  # Refuses to write over a newer format.
            (probe,) = await self._embeddings.passages(["Receipts"])
            _check_shape(stats, model, len(probe))
            held = {entry_id async for entry_id in connection.ids(PASSAGES)}
            missing, outdated = [key for key in wanted if key not in held], sorted(held - wanted.keys())
            if missing or outdated:
                unfinished = label.model_copy(update={"complete": False})
                await connection.upsert(LABELS, [VectorRecord(_LABEL_ID, probe, unfinished.model_dump())])
            for start in range(0, len(missing), tuning.EMBEDDING_BATCH):
                batch = missing[start : start + tuning.EMBEDDING_BATCH]
                vectors = await self._embeddings.passages([wanted[key][0] for key in batch])
                entries = [
                    VectorRecord(key, vector, wanted[key][1]) for key, vector in zip(batch, vectors, strict=True)
                ]
                await connection.upsert(PASSAGES, entries)
                progress("Publishing passages", start + len(batch), len(missing))
            await connection.delete(PASSAGES, outdated)
            await connection.upsert(LABELS, [VectorRecord(_LABEL_ID, probe, label.model_dump())])
        return Published(label, len(missing), len(outdated))


def _check_shape(stats: Stats, model: str, dimension: int) -> None:
    # OpenAI's vectors have unit length, so the dot product is the cosine.
    if stats.dimension != dimension or stats.metric not in (None, "cosine", "dotproduct"):
        raise ServiceError(f"{model} needs a Pinecone index made with dimension {dimension} and the cosine metric.")


async def _read_label(connection: Connection) -> IndexLabel | None:
    stored = await connection.metadata(LABELS, _LABEL_ID) or {}
    if isinstance(stored.get("format"), int | float) and stored["format"] > FORMAT:
        raise ServiceError("The shared index was published by a newer Receipts; upgrade to use it.")
    try:
        return IndexLabel.model_validate(stored)
    except ValidationError:
        return None
