"""Start the program, and end it cleanly however it is asked to stop."""

import ctypes
import os
import signal
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib import resources

from PySide6.QtCore import QSocketNotifier, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from gamelab import crashes, system, terminal
from gamelab.ui.lab import Lab
from gamelab.ui.theme import apply_theme
from gamelab.ui.window import Window


def open_window(tab: str | None, source: str | None) -> int:
    app = start_qt()
    with _quitting_on_signals(app), closing(Lab(source)) as lab:
        sys.excepthook = lambda kind, error, trace: lab.warn(crashes.explain(error))
        threading.excepthook = lambda thread: lab.warn(
            crashes.explain(thread.exc_value or thread.exc_type())
        )
        follow_theme(app, lab)
        window = Window(lab, tab)
        window.show()
        return app.exec()


def follow_theme(app: QApplication, lab: Lab) -> None:
    """Apply the chosen theme now, and again when the choice or the system's changes."""

    def refresh() -> None:
        apply_theme(app, lab.settings.theme)

    refresh()
    app.styleHints().colorSchemeChanged.connect(refresh)
    lab.settings.changed.connect(lambda key: refresh() if key == "theme" else None)


def start_qt() -> QApplication:
    complaints: list[str] = []

    def listen(kind: QtMsgType, context: object, message: str) -> None:
        # Qt aborts when it cannot reach the display, so leave first, with a message that helps.
        complaints.append(message.strip())
        if kind == QtMsgType.QtFatalMsg:
            terminal.warn(f"Error: {system.why_no_window(complaints[0])}")
            os._exit(1)

    qInstallMessageHandler(listen)
    app = QApplication(["gamelab"])
    qInstallMessageHandler(None)  # type: ignore[arg-type, unused-ignore]
    app.setApplicationName("Game Lab")
    app.setDesktopFileName("GameLab")  # Wayland takes the icon from the menu entry.
    app.setWindowIcon(QIcon(str(resources.files("gamelab") / "icon.png")))
    if sys.platform == "win32":  # Or the taskbar shows Python's icon.
        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID("GameLab")
    return app


@contextmanager
def _quitting_on_signals(app: QApplication) -> Iterator[None]:
    """Python handles a signal only once it runs again, so a socket pair wakes Qt's loop."""
    reader, writer = socket.socketpair()
    with reader, writer:
        writer.setblocking(False)
        signal.set_wakeup_fd(writer.fileno())
        notifier = QSocketNotifier(reader.fileno(), QSocketNotifier.Type.Read)
        notifier.activated.connect(lambda: reader.recv(64))
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: QTimer.singleShot(0, app.closeAllWindows))
        try:
            yield
        finally:
            notifier.setEnabled(False)
            signal.set_wakeup_fd(-1)
