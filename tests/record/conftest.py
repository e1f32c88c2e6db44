from contextlib import closing

import pytest

from receipts_core.record import tuning
from receipts_core.record.storage import open_in_memory
from tests.record import invented
from tests.record.official import Sites, official_files


@pytest.fixture(scope="module")
def record():
    with closing(open_in_memory(invented.pack())) as record:
        yield record


@pytest.fixture
def sites(workspace, monkeypatch):
    monkeypatch.setattr(tuning, "PAUSE_SECONDS", 0)
    with Sites() as sites:
        sites.files = official_files(invented.SENATORS, invented.VOTES, invented.MEASURES)
        sites.point(workspace)
        yield sites
