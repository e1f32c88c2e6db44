"""Every test runs with no keys, in a home of its own. pytest-socket keeps it to loopback (see pyproject.toml)."""

import os
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from app.cli.main import receipts
from receipts_core.disk.home import Home
from receipts_core.workspace.records import import_record
from receipts_core.workspace.workspace import Workspace
from tests.loopback import Loopback

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["HF_HUB_OFFLINE"] = "1"
os.environ["PYTHON_KEYRING_BACKEND"] = "keyring.backends.null.Keyring"

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

SHARED = Path(__file__).resolve().parents[2] / "shared"
OURS = (
    "ANTHROPIC_",
    "OPENAI_",
    "PINECONE_",
    "LINKUP_",
    "MODEL_SERVER_",
    "OPENALEX_",
    "CROSSREF_",
    "RECEIPTS_",
    "DEMO_MODE",
    "FIXTURE_MODE",
    "COVERAGE_CONGRESSES",
)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith(OURS)]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("RECEIPTS_HOME", str(tmp_path / "home"))
    # Away from any .env in the checkout.
    monkeypatch.chdir(tmp_path)
    return Home(tmp_path / "home")


@pytest.fixture
def workspace(home):
    with Workspace(home) as workspace:
        yield workspace


@pytest.fixture
def cli():
    """Run `receipts ...` in this process. The result has `exit_code`, `stdout` and `stderr`."""
    return lambda *args, **options: CliRunner().invoke(
        receipts, list(map(str, args)), catch_exceptions=False, **options
    )


@pytest.fixture
def loopback(monkeypatch):
    """A scripted stand-in for the hosted services. `loopback.use("openai")` gives Receipts a key for it."""
    with Loopback(monkeypatch) as server:
        yield server


@pytest.fixture
def hub(loopback, monkeypatch, tmp_path):
    """Hugging Face on loopback, with tiny stand-ins for both models."""
    from tests.record.hub import Hub

    return Hub(loopback, monkeypatch, tmp_path / "published")


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("the real record and the labelled sets (../shared) are not beside this checkout")
    return SHARED


@pytest.fixture
def vault(monkeypatch):
    """A working keyring, as a dict by the key's name."""
    import keyring

    held = {}
    monkeypatch.setattr(keyring, "get_password", lambda service, name: held.get(name))
    monkeypatch.setattr(keyring, "set_password", lambda service, name, key: held.update({name: key}))
    monkeypatch.setattr(keyring, "delete_password", lambda service, name: held.pop(name))
    return held


@pytest.fixture(scope="session")
def _real_records(shared, tmp_path_factory):
    with Workspace(Home(tmp_path_factory.mktemp("real"))) as workspace:
        import_record(workspace, shared / "record")
    return workspace.home.records


@pytest.fixture
def real(_real_records, home, workspace):
    """The workspace, with the real record loaded."""
    shutil.copytree(_real_records, home.prepare().records)
    return workspace
