import os
import subprocess
import sys

from tests.record.invented import model_at, pack_at


def test_search_by_meaning_leaves_no_identifier_or_report_outside_the_home_folder(cli, tmp_path):
    (user := tmp_path / "user").mkdir()
    assert cli("record", "import", pack_at(tmp_path / "pack")).exit_code == 0
    # ONNX Runtime also keeps quiet where it sees a build server's variables, so it is shown none.
    plain = {name: os.environ[name] for name in ("RECEIPTS_HOME", "SYSTEMROOT") if name in os.environ}
    command = [sys.executable, "-m", "app", "record", "index", "--model", model_at(tmp_path / "model")]
    subprocess.run(command, env=plain | {"HOME": str(user)}, check=True, capture_output=True)
    assert list(user.iterdir()) == []
