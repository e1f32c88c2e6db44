"""Where the files that ship with Receipts are, in a checkout, a wheel or a frozen build."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

RESOURCES = _ROOT / "resources"
FIXTURES = _ROOT / "fixtures"
