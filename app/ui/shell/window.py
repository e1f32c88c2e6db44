"""The main window."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from pkgutil import resolve_name

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QMainWindow, QMenu, QStackedWidget

from app.ui.shell.base_screen import BaseScreen
from app.ui.shell.mode import Mode, ModeBadge, SampleBanner, read_mode
from app.ui.shell.preferences import Preferences
from app.ui.shell.screens import SCREENS, screens_for
from app.ui.shell.sidebar import Sidebar
from app.ui.shell.toast import Toast
from app.ui.theme.current import theme
from app.ui.theme.icons import icon
from app.ui.widgets.files import choose_files, dropped_paths
from app.ui.widgets.jobs import Job
from app.ui.widgets.layout import boxed, column, row
from receipts_core.workspace.workspace import Workspace

_ZOOM_STEP = 0.1


class Shell(QMainWindow):
    record_changed = Signal()
    settings_changed = Signal()
    runs_changed = Signal()
    guide_changed = Signal()

    def __init__(self, workspace: Workspace, first: str = "promises") -> None:
        self.preferences = Preferences(workspace.home)
        super().__init__()
        self.workspace = workspace
        self.current = first
        self._screens: dict[str, BaseScreen] = {}
        self._visited: list[str] = []
        self.setWindowIcon(icon("app"))
        self.setAcceptDrops(True)

        self.mode_badge, self.banner = ModeBadge(self.show_screen), SampleBanner(self.show_screen)
        self.sidebar = Sidebar(self.mode_badge)
        self.sidebar.chosen.connect(self.show_screen)
        self._stack = QStackedWidget()
        content = boxed(column(self.banner, self._stack, gap=0))
        self.setCentralWidget(boxed(row(self.sidebar, content, gap=0)))
        self.last_toast = Toast(content)
        self.setMinimumSize(640, 360)
        self.resize(self.screen().availableSize().boundedTo(QSize(1280, 820)))
        self.restoreGeometry(self.preferences.geometry)

        self._mode: Mode | None = None
        self._mode_job = Job(self)
        self._mode_job.failed.connect(self.toast)
        self.record_changed.connect(self._refresh_mode)
        self.settings_changed.connect(self._refresh_mode)
        theme().changed.connect(self._fit)
        self._add_shortcuts()
        self.show_screen(first)
        self._refresh_mode()

    def show_screen(self, name: str) -> BaseScreen:
        if name not in self._screens:
            self._screens[name] = resolve_name(SCREENS[name].screen)(self)
            self._stack.addWidget(self._screens[name])
        if name != self.current:
            self._visited.append(self.current)
        self.current, screen = name, self._screens[name]
        left_at = screen.focusWidget()
        self._stack.setCurrentWidget(screen)
        # Otherwise Qt hands the focus, and its ring, to whichever control happens to be first.
        (left_at if left_at and left_at.isVisibleTo(screen) else screen).setFocus()
        self.sidebar.highlight(name)
        self.setWindowTitle(f"{SCREENS[name].title} – Receipts")
        self._show_banner()
        screen.shown()
        return screen

    @property
    def previous(self) -> BaseScreen | None:
        """The screen that Back leads to."""
        return self._screens[self._visited[-1]] if self._visited else None

    def go_back(self) -> None:
        if self._visited:
            *earlier, last = self._visited
            self.show_screen(last)
            self._visited = earlier

    def open_run(self, run_id: str, ref: str | None = None) -> None:
        """Show a saved run's result, at the item or claim `ref`."""
        self.show_screen("run").open_run(run_id, ref)

    def open_step(self, run_id: str, ref: str | None = None) -> None:
        """Step through a saved run, from the step that is about `ref`."""
        self.show_screen("stepper").open_run(run_id, ref)

    def open_files(self, paths: Sequence[Path]) -> None:
        if not paths:
            return
        match screens_for(paths, self.current):
            case []:
                self.toast(f"Receipts has no screen that opens “{paths[0].name}”.")
            case [name]:
                self._open_in(name, paths)
            case names:
                menu = QMenu(self)
                menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
                for name in names:
                    menu.addAction(f"Open in {SCREENS[name].title}", partial(self._open_in, name, paths))
                menu.popup(self.mapToGlobal(self.rect().center()))

    def toast(self, words: str, action: str = "", on_action: Callable[[], object] | None = None) -> None:
        self.last_toast.say(words, action, on_action)

    def _open_in(self, name: str, paths: Sequence[Path]) -> None:
        self.show_screen(name).open_files(list(paths))

    def _refresh_mode(self) -> None:
        self._mode_job.start(lambda _: read_mode(self.workspace), self._on_mode)

    def _on_mode(self, mode: Mode) -> None:
        self._mode = mode
        self.mode_badge.show_mode(mode)
        self._show_banner()

    def _show_banner(self) -> None:
        self.banner.setVisible(bool(self._mode and self._mode.sample and SCREENS[self.current].reads_record))

    def _add_shortcuts(self) -> None:
        def zoom(step: float) -> None:
            self.preferences.set_scale(round(theme().scale + step, 1))

        shortcuts: dict[str, Callable[[], object]] = {
            "Ctrl+O": lambda: choose_files(self, "Open", "", self.open_files, many=True),
            "Ctrl+Q": self.close,
            "Alt+Left": lambda: self._screens[self.current].go_back(),
            "Ctrl+=": lambda: zoom(_ZOOM_STEP),
            "Ctrl++": lambda: zoom(_ZOOM_STEP),
            "Ctrl+-": lambda: zoom(-_ZOOM_STEP),
            "Ctrl+0": lambda: self.preferences.set_scale(1),
        }
        for keys, action in shortcuts.items():
            QShortcut(QKeySequence(keys), self, action)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if dropped_paths(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.open_files(dropped_paths(event.mimeData()))

    def changeEvent(self, event: QEvent) -> None:
        # Another window may have changed the settings, and the sidebar must not say "Network: off" when it is on.
        activated = event.type() == QEvent.Type.ActivationChange and self.isActiveWindow()
        if activated and self._mode and self._mode.settings != self.workspace.settings:
            self.settings_changed.emit()
            self._screens[self.current].shown()
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.preferences.set_geometry(self.saveGeometry())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        self.sidebar.fit(self.width())
        self.last_toast.place()
