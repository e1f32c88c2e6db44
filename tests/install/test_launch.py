"""The launcher, in a checkout of its own whose uv only says what it was asked."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for uv is a script")


@pytest.fixture
def checkout(tmp_path):
    root = tmp_path.resolve() / "my checkout"
    (root / "packaging").mkdir(parents=True)
    shutil.copy(Path(__file__).parents[2] / "packaging" / "launch.py", root / "packaging")
    return root


def asked_of_uv(checkout, *arguments):
    uv = checkout / ".uv" / "bin" / "uv"
    uv.parent.mkdir(parents=True)
    uv.write_text("#!/usr/bin/env python3\nimport json, sys\nprint(json.dumps(sys.argv[1:]))\nsys.exit(3)\n")
    uv.chmod(0o755)
    done = subprocess.run([sys.executable, checkout / "packaging/launch.py", *arguments], capture_output=True)
    assert done.returncode == 3
    return json.loads(done.stdout)


def test_arguments_and_exit_status_pass_through_and_the_folder_stays_the_callers(checkout):
    asked = asked_of_uv(checkout, "log", "a $b.log", "--test")
    assert asked[-4:] == ["app", "log", "a $b.log", "--test"]
    assert "--locked" in asked
    assert "--directory" not in asked


def test_the_tests_run_in_the_checkout(checkout):
    asked = asked_of_uv(checkout, "--test", "-k", "tides")
    assert asked[-6:] == [str(checkout), "python", "-m", "pytest", "-k", "tides"]


def test_a_python_without_ensurepip_is_told_what_to_install(checkout):
    hidden = "import runpy, sys; sys.modules['ensurepip'] = None; runpy.run_path(sys.argv[1], run_name='__main__')"
    done = subprocess.run([sys.executable, "-c", hidden, checkout / "packaging/launch.py"], capture_output=True)
    assert done.returncode == 1
    assert b"python3-venv" in done.stderr
    assert not (checkout / ".uv").exists()
