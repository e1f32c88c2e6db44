import pytest

from receipts_core.disk.home import Home
from receipts_core.workspace.checks.promises import check_promise
from receipts_core.workspace.saved.reviews import export_run
from receipts_core.workspace.workspace import Workspace
from tests.review.scenes import accusation, finish, sign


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


@pytest.fixture
def broke(real):
    """The id of a signed BROKE on the real record. It is a test's, and the promise is not one that anybody made."""
    result = finish(check_promise(real, "I will vote for the Laken Riley Act", "Durbin"))
    signed = sign(real, result["run_id"], said_at="Invented for a test")
    assert signed["verdict"] == "BROKE"
    return signed["run_id"]
