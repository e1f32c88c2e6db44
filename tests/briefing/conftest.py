import os
from pathlib import Path

import pytest

from receipts_core.briefing.readers.local_model import LocalModel
from receipts_core.briefing.readers.offline import OfflineReader
from receipts_core.disk.home import Home
from receipts_core.providers.local_models import reader_files

# Read now: each test runs in a home of its own.
_MODELS = os.environ.get("RECEIPTS_MODELS_HOME")


@pytest.fixture(scope="session")
def with_model():
    """The offline reader with the real local model."""
    if not (_MODELS and reader_files.is_installed(folder := Home(Path(_MODELS)).reader)):
        pytest.skip("RECEIPTS_MODELS_HOME does not name a home that has the local model")
    return OfflineReader(LocalModel(folder))
