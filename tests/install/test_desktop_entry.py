import os
import shutil
import subprocess
from pathlib import Path

import pytest

LINUX = Path(__file__).parents[2] / "packaging" / "linux"
TOOLS = ("gio", "update-mime-database", "update-desktop-database")


@pytest.mark.skipif(not all(map(shutil.which, TOOLS)), reason=f"needs {', '.join(TOOLS)}")
@pytest.mark.parametrize("name", ["Receipts", 'Inés\'s "stick" $1 a=b', "100% mine"])
def test_a_receipt_opens_with_the_build_wherever_that_is_kept_until_it_is_removed(tmp_path, name):
    build, user = tmp_path / name, tmp_path / "user"
    shutil.copytree(LINUX, build / "desktop")
    shutil.copy(LINUX / "add-to-desktop.sh", build)
    (build / "desktop" / "receipts.svg").touch()
    (build / "receipts").write_text('#!/bin/sh\necho "opened $1"\n')
    (build / "receipts").chmod(0o755)
    (receipt := tmp_path / "my check.receipt").write_bytes(b"PK\x03\x04")

    def run(*command):
        environment = {"HOME": str(user), "PATH": os.environ["PATH"], "LANG": "C.UTF-8"}
        return subprocess.run(command, env=environment, check=True, capture_output=True, encoding="utf-8").stdout

    run(build / "add-to-desktop.sh")
    assert "receipts.desktop" in run("gio", "mime", "application/x-receipt")
    assert run("gio", "launch", user / ".local/share/applications/receipts.desktop", receipt) == f"opened {receipt}\n"
    run(build / "add-to-desktop.sh", "--remove")
    assert list(user.rglob("*receipt*")) == []
