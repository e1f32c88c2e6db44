import sys

import pytest

from receipts_core.disk.home import PORTABLE, Home


@pytest.mark.parametrize("program", ["receipts", "Receipts.app/Contents/MacOS/receipts"])
def test_a_build_keeps_its_data_beside_it_only_when_there_is_a_folder_for_it(program, tmp_path, monkeypatch, home):
    beside = tmp_path.resolve() / PORTABLE
    monkeypatch.setattr(sys, "executable", str(tmp_path / program))
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.delenv("RECEIPTS_HOME")
    assert Home.default().folder != beside
    beside.mkdir()
    assert Home.default().folder == beside
    monkeypatch.setenv("RECEIPTS_HOME", str(home.folder))
    assert Home.default().folder == home.folder.resolve()
