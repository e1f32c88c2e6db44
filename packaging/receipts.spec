"""The PyInstaller recipe for Linux, macOS and Windows. packaging/build.py draws the icon and then runs it."""

import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

ROOT = Path(SPECPATH).parent
ICON = None if sys.platform == "linux" else str(ROOT / "build" / "receipts.png")
# Packages whose modules are imported by name, which PyInstaller cannot follow, and packages that read their own files.
IMPORTED_BY_NAME = ("app", "receipts_core", "anthropic", "openai", "pinecone", "anyascii")
WITH_DATA = ("anyascii", "font_source_sans_pro", "lemminflect")

analysis = Analysis(
    [str(ROOT / "app" / "__main__.py")],
    pathex=[str(ROOT)],
    hiddenimports=[name for package in IMPORTED_BY_NAME for name in collect_submodules(package)],
    datas=[
        *((str(ROOT / name), f"receipts_core/_bundled/{name}") for name in ("resources", "fixtures")),
        *(file for package in WITH_DATA for file in collect_data_files(package)),
        *copy_metadata("receipts", recursive=True),
    ],
    # Other libraries import these if they can. readline is under the GPL, and so is not ours to ship.
    excludes=["tkinter", "readline", "setuptools", "pytest", "mypy", "rapidocr"],
    module_collection_mode={"docx": "pyz+py"},  # It finds its templates by a path through its own source folders.
)
archive = PYZ(analysis.pure)


def program(name, console):
    return EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=ICON, upx=False)


programs = [program("receipts", console=sys.platform != "darwin")]
if sys.platform == "win32":
    # A Windows program either has a terminal or has none, so there is one of each.
    programs.append(program("receipts-window", console=False))
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="Receipts", upx=False)

if sys.platform == "darwin":
    file_type = {
        "CFBundleTypeName": "Receipts check",
        "CFBundleTypeExtensions": ["receipt"],
        "CFBundleTypeRole": "Viewer",
    }
    BUNDLE(
        folder,
        name="Receipts.app",
        icon=ICON,
        bundle_identifier="app.receipts.desktop",
        version=version("receipts"),
        info_plist={"CFBundleDocumentTypes": [file_type]},
    )
