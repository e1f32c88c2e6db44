import pytest

from receipts_core.disk.home import Home
from receipts_core.workspace.records import import_record
from receipts_core.workspace.workspace import Workspace
from tests.promise.tracker.cut import SAMPLE, cut_record, write_promises
from tests.promise.tracker.scenes import NAME, ROWS


@pytest.fixture
def tracked(workspace, cli, tmp_path):
    import_record(workspace, cut_record(SAMPLE, tmp_path / "2024"))
    assert cli("tracker", "add", NAME, write_promises(tmp_path / "promises.csv", *ROWS)).exit_code == 0
    return workspace


@pytest.fixture
def colleague(tmp_path):
    with Workspace(Home(tmp_path / "colleague")) as workspace:
        yield workspace
