"""A part of a page that can leave it to fill the screen."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QWidget


class FullScreen(QWidget):
    """Can fill the screen. It keeps its parent, and so its style, its keys and its place in the
    layout."""

    toggled = Signal(bool)

    def toggle(self) -> None:
        self.set_full(not self.isWindow())

    def set_full(self, is_full: bool) -> None:
        if is_full == self.isWindow():
            return
        screen = self.screen()
        self.setWindowFlag(Qt.WindowType.Window, is_full)
        self.toggled.emit(is_full)
        if is_full:
            self.setGeometry(screen.geometry())
            self.showFullScreen()
        else:
            self.setWindowState(Qt.WindowState.WindowNoState)
            self.show()
        self.activateWindow()
        self.setFocus()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
        self.set_full(False)
