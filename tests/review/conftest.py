import pytest

from receipts_core.home import Home
from receipts_core.workspace.reviews import export_run
from receipts_core.workspace.workspace import Workspace
from tests.review.scenes import accusation, sign


@pytest.fixture(scope="session")
def _sent(tmp_path_factory):
    folder = tmp_path_factory.mktemp("colleague")
    with Workspace(Home(folder)) as colleague:
        original = accusation(colleague)
        signed = sign(colleague, original)["run_id"]
        export_run(colleague, signed, folder / "sent.receipt")
    return (folder / "sent.receipt").read_bytes(), original, signed


@pytest.fixture
def sent(_sent, tmp_path):
    """A colleague's signed accusation: the file, the original's id and the revision's."""
    content, original, signed = _sent
    (tmp_path / "sent.receipt").write_bytes(content)
    return tmp_path / "sent.receipt", original, signed
