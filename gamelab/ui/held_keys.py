"""Keeps a held key from acting as if it were pressed again and again.

X11 repeats a key as a release and a press with one timestamp. Qt marks the pair as a repeat only
if the press has arrived by the time that it reads the release, which often it has not.
"""

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent

_MAY_REPEAT = (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Down)


class HeldKeys(QObject):
    """Marks repeats as such. Install it on a QWindow, which sees each key before any shortcut."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._released: tuple[int, int] | None = None

    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.isAutoRepeat() or event.key() in _MAY_REPEAT:
            return False
        if event.type() == QEvent.Type.KeyRelease:
            self._released = event.key(), event.timestamp()
            return False
        if self._released != (event.key(), event.timestamp()):
            return False
        if event.type() == QEvent.Type.KeyPress:
            repeat = QKeyEvent(event.type(), event.key(), event.modifiers(), event.text(), True)
            QCoreApplication.sendEvent(window, repeat)
        event.accept()  # Accepting the offer to override a shortcut keeps it from firing.
        return True
