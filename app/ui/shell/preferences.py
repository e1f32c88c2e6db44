"""The window's theme, type size and position. No answer depends on them, so a damaged file is ignored."""

from contextlib import suppress

from PySide6.QtCore import QByteArray, QSettings

from app.ui.theme.current import theme
from receipts_core.disk.home import Home

APPEARANCES = {"system": None, "light": False, "dark": True}
"""Whether each is dark. Not every Linux desktop tells Qt which it is, and a projector wants light."""
_SMALLEST, _LARGEST = 0.8, 2.0


class Preferences:
    def __init__(self, home: Home) -> None:
        self._file = QSettings(str(home.folder / "window.ini"), QSettings.Format.IniFormat)
        theme().set_dark(APPEARANCES[self.appearance])
        with suppress(ValueError):
            theme().set_scale(_within_bounds(float(str(self._file.value("scale", 1)))))

    @property
    def appearance(self) -> str:
        saved = str(self._file.value("appearance"))
        return saved if saved in APPEARANCES else "system"

    def set_appearance(self, name: str) -> None:
        self._keep("appearance", name)
        theme().set_dark(APPEARANCES[name])

    def set_scale(self, scale: float) -> None:
        theme().set_scale(_within_bounds(scale))
        self._keep("scale", theme().scale)

    @property
    def geometry(self) -> QByteArray:
        saved = self._file.value("geometry")
        return saved if isinstance(saved, QByteArray) else QByteArray()

    def set_geometry(self, geometry: QByteArray) -> None:
        self._keep("geometry", geometry)

    def _keep(self, name: str, value: object) -> None:
        self._file.setValue(name, value)
        self._file.sync()


def _within_bounds(scale: float) -> float:
    return min(_LARGEST, max(_SMALLEST, scale))
