"""Set Receipts up from a checkout and run it. Needs nothing but Python.

    python3 packaging/launch.py              opens the window
    python3 packaging/launch.py ARGUMENTS    runs `receipts ARGUMENTS`
    python3 packaging/launch.py --test       runs the tests; further arguments go to pytest

The first run downloads uv into .uv/ and the locked libraries into .venv/. Later runs need no network.
"""

import os
import signal
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

OLDEST_PYTHON = (3, 11)
UV = "uv>=0.13,<0.14"
ROOT = Path(__file__).resolve().parents[1]
WINDOWS = os.name == "nt"

NO_VENV = (
    "This Python cannot make a virtual environment. "
    "On Debian or Ubuntu, run `sudo apt install python3-venv`, then try again."
)
NO_DOWNLOAD = "The first run needs the network to download its libraries; see the message above, then try again."


def program(environment: Path, name: str) -> Path:
    return environment / "Scripts" / f"{name}.exe" if WINDOWS else environment / "bin" / name


def private_uv() -> Path:
    """uv, in an environment of its own so that the user's Python is left as it was."""
    environment = ROOT / ".uv"
    uv = program(environment, "uv")
    if uv.is_file():
        return uv
    if not (find_spec("venv") and find_spec("ensurepip")):
        sys.exit(NO_VENV)
    if not os.access(ROOT, os.W_OK):
        sys.exit(f"Cannot write to {ROOT}; copy it to a folder of your own and run it from there.")
    print("Setting Receipts up. This happens once and downloads a few hundred megabytes.", file=sys.stderr)
    # Standard output is kept for the command itself, which may be asked for JSON.
    if subprocess.call([sys.executable, "-m", "venv", "--clear", environment], stdout=sys.stderr):
        sys.exit(NO_VENV)
    install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--only-binary", ":all:", UV]
    if subprocess.call([program(environment, "python"), *install], stdout=sys.stderr):
        sys.exit(NO_DOWNLOAD)
    return uv


def uv_arguments(arguments: list) -> list:
    run = ["run", "--locked", "--project", str(ROOT)]
    if arguments[:1] == ["--test"]:
        return [*run, "--directory", str(ROOT), "python", "-m", "pytest", *arguments[1:]]
    # The working folder stays the caller's, so that relative paths mean what they typed.
    return [*run, "--no-dev", "python", "-P", "-m", "app", *arguments]


def main() -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Receipts needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    command = [str(private_uv()), *uv_arguments(sys.argv[1:])]
    # Whatever environment is active is not ours, and uv would warn about it.
    os.environ.pop("VIRTUAL_ENV", None)
    if not (ROOT / ".venv").is_dir():
        # Otherwise uv picks a Python by itself, and may download one.
        os.environ.setdefault("UV_PYTHON", sys.executable)
    if WINDOWS:
        # Windows has no true exec. Ctrl+C reaches the child too, which decides what it means.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    main()
