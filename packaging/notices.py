"""The licences of everything that a stand-alone build carries, gathered from what is installed."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path

PREFACE = """Receipts is shipped with the software below, each under its own licence.

Qt and PySide6 are used, unchanged, under the GNU Lesser General Public License, version 3. They are separate shared
libraries in the folder PySide6, which you may replace with your own build. Their source is at https://download.qt.io/,
and the notices for the code inside Qt are at https://doc.qt.io/qt-6/licenses-used-in-qt.html.
"""
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_COMMON = Path("/usr/share/common-licenses")

Notice = tuple[str, str]


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")


def _of_package(package: Distribution) -> Notice:
    about = package.metadata
    classified = [line.split(" :: ")[-1] for line in about.get_all("Classifier", []) if line.startswith("License")]
    named = about.get("License-Expression") or about.get("License") or ", ".join(classified)
    files = [
        Path(file.locate())
        for file in package.files or []
        if _LICENCE_FILE.search(str(file)) and file.suffix not in (".py", ".pyc", ".pyi")
    ]
    links = [*about.get_all("Home-page", []), *about.get_all("Project-URL", [])]
    return f"{package.name} {package.version}", "\n".join([f"Licence: {named}", *links[:3], "", *map(_text, files)])


def _of_python() -> Notice:
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    found = [place / "LICENSE.txt" for place in places if (place / "LICENSE.txt").is_file()]
    return f"Python {sys.version.split()[0]}", _text(found[0]) if found else "https://docs.python.org/3/license.html"


def _of_system(binaries: Iterable[Path]) -> Iterator[Notice]:
    """The libraries that were copied from the system. Only Debian and its relations say whose they are."""
    python = (Path(sys.prefix).resolve(), Path(sys.base_prefix).resolve() / "lib" / f"python3.{sys.version_info.minor}")
    names = {
        path.resolve().name
        for path in binaries
        if not any(map(path.resolve().is_relative_to, python)) and "python3" not in path.name
    }
    owners: set[str] = set()
    if names and shutil.which("dpkg-query"):
        query = ["dpkg-query", "--search", *(f"*/{name}" for name in names)]
        for line in subprocess.run(query, capture_output=True, text=True).stdout.splitlines():
            if (Path("/usr/share/doc") / (owner := line.partition(":")[0]) / "copyright").is_file():
                owners.add(owner)
                names.discard(line.rpartition("/")[2])
    for owner in sorted(owners):
        yield f"{owner} (system library)", _text(Path("/usr/share/doc") / owner / "copyright")
    if names:
        print(f"Add the licences of these libraries before you share the build: {', '.join(sorted(names))}")
        yield "Other system libraries", "\n".join(sorted(names))


def write_notices(path: Path, binaries: Iterable[Path]) -> None:
    """Run in the environment of the build, which holds what is shipped and the tool that packs it."""
    packages = sorted((each for each in distributions() if each.name != "receipts"), key=lambda each: each.name.lower())
    notices = [_of_python(), *map(_of_package, packages), *_of_system(binaries)]
    # Qt's wheels and Debian's notices name these licences without giving their text.
    notices += [(f"Text of {each.name}", _text(each)) for each in sorted(_COMMON.glob("*")) if not each.is_symlink()]
    rule = "=" * 80
    path.write_text(
        PREFACE + "".join(f"\n{rule}\n{name}\n{rule}\n{text}\n" for name, text in notices), encoding="utf-8"
    )
