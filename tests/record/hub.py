"""Hugging Face on loopback. Receipts' pins are changed to tiny stand-ins for the two models."""

import hashlib
import random

from huggingface_hub import constants

from receipts_core.providers.local_models import reader_files, search_files
from tests.loopback import Http
from tests.record.invented import model_at


class Hub:
    def __init__(self, loopback, monkeypatch, folder):
        self._loopback, self._contents, self._paths = loopback, {}, {}
        self.folder, self.search, self.reader = folder, model_at(folder / "embedding"), folder / "reader"
        self.reader.mkdir()
        (self.reader / "tokenizer.json").write_text("{}")
        (self.reader / "model.safetensors").write_bytes(random.Random(0).randbytes(300_000))
        monkeypatch.setattr(constants, "ENDPOINT", loopback.url)
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        for pins, source in ((search_files, self.search), (reader_files, self.reader)):
            monkeypatch.setattr(pins, "FILES", tuple(self._publish(pins, file, source) for file in pins.FILES))

    def _publish(self, pins, file, source):
        content = (source / file.name).read_bytes()
        path = f"/{pins.REPOSITORY}/resolve/{pins.REVISION}/{file.on_hub or file.name}"
        # As on the real hub, the file itself is elsewhere.
        self._loopback.route("GET", path, Http(302, "", {"location": f"/cdn{path}"}))
        self._contents[f"/cdn{path}"], self._paths[file.name] = content, f"/cdn{path}"
        self.serve(file.name, self.whole)
        return file._replace(size=len(content), sha256=hashlib.sha256(content).hexdigest())

    def serve(self, name, *replies):
        self._loopback.route("GET", self._paths[name], *replies)

    def whole(self, request):
        start = int(request.headers.get("range", "bytes=0-")[6:-1])
        return Http(206 if start else 200, self._contents[request.path][start:])

    def ignoring_range(self, request):
        return Http(200, self._contents[request.path])

    def broken_off(self, request):
        reply = self.whole(request)
        return Http(reply.status, reply.body[:100_000], {"content-length": len(reply.body)})

    def fetched(self):
        """Each file asked for since this was last called, with the range if there was one."""
        asked = [request for request in self._loopback.requests if request.path.startswith("/cdn")]
        self._loopback.requests.clear()
        return [(request.path.split("/")[-1], request.headers.get("range")) for request in asked]
