"""The theme in use: applies the palette and style sheet, light or dark, at any scale."""

from dataclasses import asdict
from functools import cache
from string import Template

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

from app.ui.theme.tokens import DARK, LIGHT, MONO, SANS, SERIF, TYPE
from receipts_core.bundled import RESOURCES

_Role = QPalette.ColorRole
_PALETTE = {
    "page": (_Role.Window, _Role.AlternateBase),
    "surface": (_Role.Base, _Role.Button, _Role.ToolTipBase),
    "ink": (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText, _Role.HighlightedText),
    "faint": (_Role.PlaceholderText,),
    "selection": (_Role.Highlight,),
    "accent": (_Role.Link, _Role.LinkVisited, _Role.Accent),
    "line": (_Role.Light, _Role.Midlight),
    "edge": (_Role.Mid, _Role.Dark),
}


class Theme(QObject):
    changed = Signal()

    def __init__(self, app: QApplication) -> None:
        super().__init__(app)
        self._app = app
        self._dark: bool | None = None
        self.scale = 1.0
        app.setStyle("Fusion")
        font = app.font()
        font.setFamily(_installed(SANS, font.family()))
        app.setFont(font)
        app.styleHints().colorSchemeChanged.connect(self._apply)
        self._apply()

    def set_scale(self, scale: float) -> None:
        """Make all type larger or smaller: 1 is usual, and about 1.4 suits a projector."""
        if scale != self.scale:
            self.scale = scale
            self._apply()

    def set_dark(self, dark: bool | None) -> None:
        """Choose dark or light. With None, the theme follows the system."""
        if dark != self._dark:
            self._dark = dark
            self._apply()

    def _apply(self) -> None:
        system_dark = self._app.styleHints().colorScheme() == Qt.ColorScheme.Dark
        self.colours = DARK if (system_dark if self._dark is None else self._dark) else LIGHT
        palette = QPalette()
        for name, roles in _PALETTE.items():
            for role in roles:
                palette.setColor(role, QColor(getattr(self.colours, name)))
        # Replacing a sheet restyles each widget once for every ancestor. Removing it first does so twice in all.
        self._app.setStyleSheet("")
        self._app.setPalette(palette)
        self._app.setStyleSheet(self._sheet())
        self.changed.emit()

    def _sheet(self) -> str:
        folder = RESOURCES / "theme"
        fixed = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
        return Template((folder / "receipts.qss").read_text(encoding="utf-8")).substitute(
            asdict(self.colours),
            **{name: f"{round(size * self.scale)}px" for name, size in TYPE.items()},
            serif=f'"{_installed(SERIF, "serif")}"',
            mono=f'"{_installed(MONO, fixed)}"',
            nested=f"{round(26 * self.scale) + 12}px",
            images=folder.as_posix(),
        )


def _installed(families: tuple[str, ...], otherwise: str) -> str:
    return next(filter(QFontDatabase.hasFamily, families), otherwise)


@cache
def theme() -> Theme:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    return Theme(app)


def colour(name: str) -> QColor:
    """A field of `Colours`, as it is now. Ask each time you paint."""
    return QColor(getattr(theme().colours, name))


def scaled(pixels: float) -> int:
    return round(pixels * theme().scale)
