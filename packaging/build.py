"""Build the stand-alone Receipts for this system, in dist/.

uv run --locked --isolated --no-dev --group build python packaging/build.py
"""

import ast
import shutil
import sys
from pathlib import Path

import PyInstaller.__main__
from notices import write_notices
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

PACKAGING = Path(__file__).resolve().parent
BUILD, DIST = PACKAGING.parent / "build", PACKAGING.parent / "dist"
ICON = PACKAGING.parent / "resources" / "icons" / "app.svg"


def draw_icon() -> None:
    """PyInstaller makes the .ico or .icns from this."""
    reader = QImageReader(str(ICON))
    reader.setScaledSize(QSize(1024, 1024))
    BUILD.mkdir(exist_ok=True)
    if not reader.read().save(str(BUILD / "receipts.png")):
        sys.exit(f"Cannot draw {ICON}: {reader.errorString()}")


def add_desktop_files(folder: Path) -> None:
    if sys.platform == "linux":
        (folder / "desktop").mkdir()
        shutil.copy(ICON, folder / "desktop" / "receipts.svg")
        shutil.copy(PACKAGING / "linux" / "receipts.desktop", folder / "desktop")
        shutil.copy(PACKAGING / "linux" / "receipts.xml", folder / "desktop")
        shutil.copy(PACKAGING / "linux" / "add-to-desktop.sh", folder)
    elif sys.platform == "win32":
        shutil.copy(PACKAGING / "windows" / "add-file-type.cmd", folder)


def shipped_binaries() -> list[Path]:
    """Where each library in the build was copied from, by PyInstaller's own list."""
    (entries,) = ast.literal_eval((BUILD / "receipts" / "COLLECT-00.toc").read_text(encoding="utf-8"))
    return [Path(source) for _, source, kind in entries if kind == "BINARY"]


def main() -> None:
    folder = DIST / "Receipts"
    if (folder / "Receipts Data").exists():
        sys.exit(f"{folder} holds someone's data, which a new build would delete; move it away first.")
    draw_icon()
    places = ["--workpath", str(BUILD), "--distpath", str(DIST)]
    PyInstaller.__main__.run([str(PACKAGING / "receipts.spec"), "--noconfirm", "--log-level", "WARN", *places])
    add_desktop_files(folder)
    write_notices((DIST if sys.platform == "darwin" else folder) / "THIRD-PARTY-NOTICES.txt", shipped_binaries())
    print(f"Built in {DIST}")


if __name__ == "__main__":
    main()
