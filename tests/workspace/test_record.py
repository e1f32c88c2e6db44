import threading
from concurrent.futures import ThreadPoolExecutor, wait

from receipts_core.record import storage
from receipts_core.workspace.records import import_record
from tests.record.invented import pack_at


def test_a_record_that_was_being_opened_does_not_outlast_an_import(workspace, tmp_path, monkeypatch):
    opening, go_on, open_sample = threading.Event(), threading.Event(), storage.open_sample

    def slowly():
        opening.set()
        go_on.wait(20)
        return open_sample()

    monkeypatch.setattr(storage, "open_sample", slowly)
    with ThreadPoolExecutor(2) as threads:
        earlier = threads.submit(lambda: workspace.record)
        assert opening.wait(20)
        importing = threads.submit(import_record, workspace, pack_at(tmp_path / "pack"))
        # The import gets the chance to finish first. It may instead wait its turn.
        wait([importing], timeout=1)
        go_on.set()
    importing.result()
    earlier.result().close()
    assert not workspace.record.manifest.sample
