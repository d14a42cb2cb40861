"""What the window asks of a tab: its help and its keys."""

from collections.abc import Callable

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from gamelab.ui.lab import Lab
from gamelab.ui.widgets.controls import Segmented


class Tab(QWidget):
    HELP = ""
    """Markdown that explains the game to someone who has never played it."""

    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self.lab = lab
        self.keys: list[tuple[str, str]] = []
        """What `?` lists: each key and what it does."""

    def bind(
        self, key: str, does: str, action: Callable[[], object], page: QWidget | None = None
    ) -> QShortcut:
        """Make `key` work while this tab, or one page of it, is showing."""
        shortcut = QShortcut(QKeySequence(key), page or self)
        shortcut.setAutoRepeat(key in ("Left", "Right", "Up", "Down"))
        shortcut.activated.connect(action)
        self.keys.append((shortcut.key().toString(QKeySequence.SequenceFormat.NativeText), does))
        return shortcut

    def bind_pages(self, pages: Segmented) -> None:
        """The same keys turn the pages of every tab."""
        self.bind("Ctrl+PgDown", "Next page", lambda: pages.turn(1))
        self.bind("Ctrl+PgUp", "Page before", lambda: pages.turn(-1))
