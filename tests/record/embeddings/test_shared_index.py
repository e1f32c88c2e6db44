import json
import re
import shutil
import zlib
from collections import defaultdict

import pytest

from receipts_core.bundled import FIXTURES
from receipts_core.disk.files import fingerprint
from receipts_core.errors import ServiceError
from receipts_core.providers import tuning
from receipts_core.record.embeddings.shared_index import LABELS, PASSAGES
from receipts_core.record.search import Pool
from receipts_core.workspace.readers.hosted_models import spend
from receipts_core.workspace.readers.shared_index import publish_record, shared_index
from receipts_core.workspace.records import import_record
from tests.loopback import Fault, Http

KEY = "pcsk_invented_0123456789"
DIMENSION = 96


def bag_of_words(text):
    counts = [0.0] * DIMENSION
    for word in re.findall(r"\w+", text.lower()):
        counts[zlib.crc32(word.encode()) % DIMENSION] += 1
    length = sum(count * count for count in counts) ** 0.5
    return [count / length for count in counts]


class StandIn:
    """Enough of Pinecone and of OpenAI's embeddings for their SDKs."""

    def __init__(self, loopback):
        self.spaces, self.embedded, self.dimension = defaultdict(dict), [], DIMENSION
        for path in ("describe_index_stats", "query", "vectors/upsert", "vectors/delete", "v1/embeddings"):
            loopback.route("POST", f"/{path}", getattr(self, path.split("/")[-1]))
        for path in ("fetch", "list"):
            loopback.route("GET", f"/vectors/{path}", getattr(self, path))

    def embeddings(self, request):
        self.embedded += request.json["input"]
        data = [{"index": n, "embedding": bag_of_words(text)} for n, text in enumerate(request.json["input"])]
        return {"data": data[::-1], "usage": {"prompt_tokens": 3, "total_tokens": 3}}

    def describe_index_stats(self, request):
        spaces = {name: {"vectorCount": len(held)} for name, held in self.spaces.items()}
        return {"dimension": self.dimension, "metric": "cosine", "namespaces": spaces}

    def upsert(self, request):
        for entry in request.json["vectors"]:
            assert not any(value is None or isinstance(value, dict) for value in entry["metadata"].values())
            self.spaces[request.json["namespace"]][entry["id"]] = entry
        return {"upsertedCount": len(request.json["vectors"])}

    def delete(self, request):
        for key in request.json["ids"]:
            del self.spaces[request.json["namespace"]][key]
        return {}

    def fetch(self, request):
        held = self.spaces[request.query["namespace"][0]]
        return {"vectors": {key: held[key] for key in request.query["ids"] if key in held}}

    def list(self, request):
        ids, start = [*self.spaces[request.query["namespace"][0]]], int(request.query.get("paginationToken", [0])[0])
        more = {"pagination": {"next": str(start + 20)}} if start + 20 < len(ids) else {}
        return {"vectors": [{"id": key} for key in ids[start : start + 20]], **more}

    def query(self, request):
        asked = request.json
        congresses = asked["filter"].get("congress", {}).get("$in")
        matches = [
            {**entry, "score": sum(a * b for a, b in zip(entry["values"], asked["vector"], strict=True))}
            for entry in self.spaces[asked["namespace"]].values()
            if asked["filter"]["pools"]["$in"][0] in entry["metadata"]["pools"]
            and (not congresses or entry["metadata"]["congress"] in congresses)
        ]
        return {"matches": sorted(matches, key=lambda match: -match["score"])[: asked["topK"]]}

    @property
    def label(self):
        return self.spaces[LABELS]["label"]["metadata"]


@pytest.fixture
def hosted(loopback, monkeypatch):
    loopback.use("openai")
    monkeypatch.setenv("PINECONE_API_KEY", KEY)
    monkeypatch.setenv("PINECONE_HOST", loopback.url)
    return StandIn(loopback)


@pytest.fixture
def newsroom(workspace, tmp_path):
    """A workspace whose record is the invented one, loaded as if it were real."""
    pack = shutil.copytree(FIXTURES / "sample_record", tmp_path / "pack")
    manifest = json.loads((pack / "manifest.json").read_text(encoding="utf-8"))
    files = {
        path.name: {"rows": len(path.read_bytes().splitlines()), "sha256": fingerprint(path.read_bytes())}
        for path in pack.glob("*.jsonl")
    }
    (pack / "manifest.json").write_text(json.dumps(manifest | {"sample": False, "files": files}), encoding="utf-8")
    import_record(workspace, pack)
    return workspace


async def test_a_published_record_is_searched_by_pool_and_a_repeat_is_free(newsroom, hosted):
    await publish_record(newsroom)
    record, index = newsroom.record, shared_index(newsroom)
    sponsor = next(senator for senator in record.senators if record.titles(Pool(senator)))
    for pool in (Pool(), Pool(sponsor), Pool(any_sponsor=True), Pool(congresses=record.manifest.congresses[-1:])):
        titles = record.titles(pool)
        hits = await index.search(titles[0].title, pool, 5)
        found = [hit.item_id for hit in hits]
        assert titles[0].item_id in found
        assert len(set(found)) == len(found)
        assert set(found) <= {title.item_id for title in titles}
    before = len(hosted.embedded), spend(newsroom).used()
    assert await index.search(titles[0].title, pool, 5) == hits
    assert (len(hosted.embedded), spend(newsroom).used()) == before


async def test_a_broken_publication_is_refused_and_then_resumed(newsroom, hosted, loopback, monkeypatch):
    monkeypatch.setattr(tuning, "EMBEDDING_BATCH", 25)
    loopback.route(
        "POST", "/v1/embeddings", hosted.embeddings, hosted.embeddings, Fault.UNAUTHORIZED, hosted.embeddings
    )
    with pytest.raises(ServiceError, match="OpenAI did not accept"):
        await publish_record(newsroom)
    with pytest.raises(ServiceError, match="only partly published"):
        await shared_index(newsroom).search("ferries", Pool(), 5)
    hosted.spaces[PASSAGES]["from-an-older-record"] = {}
    label, embedded, removed = await publish_record(newsroom)
    assert (embedded, removed, len(hosted.spaces[PASSAGES])) == (label.passages - 25, 1, label.passages)
    assert await shared_index(newsroom).search("ferries", Pool(), 5)


async def test_no_doubt_about_the_index_becomes_no_matches(newsroom, hosted, loopback, monkeypatch):
    async def refused(cause):
        with pytest.raises(ServiceError, match=cause) as raised:
            await shared_index(newsroom).search("ferries", Pool(), 5)
        assert KEY not in str(raised.value)

    await refused("is empty")
    await publish_record(newsroom)
    sound = dict(hosted.label)
    for change, cause in [
        ({"model": "older"}, "made with older"),
        ({"template": 0}, "template 0"),
        ({"record": "other"}, "another record"),
        ({"format": 2.0}, "newer Receipts"),
        ({"passages": 1e6}, "of its 1,000,000 passages"),
    ]:
        hosted.label.update(sound | change)
        await refused(cause)
    hosted.label.update(sound)
    with monkeypatch.context() as patch:
        patch.setenv("PINECONE_EMBEDDING_VERSION", "last-year")
        await refused("stale")
    with monkeypatch.context() as patch:
        patch.setenv("OPENAI_API_KEY", " ")
        await refused("needs an OpenAI key")
    for reply, cause in [
        ({"matches": []}, "returned nothing"),
        (Fault.UNAUTHORIZED, "did not accept the key"),
        (Fault.NOT_FOUND, "HTTP 404"),
        (Http(200, "<html>"), "could not be understood"),
    ]:
        loopback.route("POST", "/query", reply)
        await refused(cause)
    newsroom.change_settings(model_seconds=0.3)
    loopback.route("POST", "/query", Fault.HANG)
    await refused("within 0.3 seconds")


def test_the_command_publishes_once_and_names_a_wrong_dimension(newsroom, hosted, cli):
    hosted.dimension = 8
    wrong = cli("record", "publish")
    assert (wrong.exit_code, f"dimension {DIMENSION}" in wrong.stderr, hosted.spaces[PASSAGES]) == (1, True, {})
    hosted.dimension = DIMENSION
    assert cli("record", "publish").exit_code == 0
    assert "(0 embedded now, 0 removed)" in cli("record", "publish").stdout


def test_the_sample_and_the_network_switch_keep_away_from_the_index(workspace, hosted, cli, loopback, monkeypatch):
    assert (shared_index(workspace), cli("record", "publish").exit_code) == (None, 2)
    workspace.change_settings(network_forbidden=True)
    monkeypatch.setenv("PINECONE_HOST", "https://index.invalid")
    assert "switched off" in cli("record", "publish").stderr
    assert not loopback.requests
