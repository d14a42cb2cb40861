"""The boxes that a tab is made of, and messages shown in place."""

from typing import Literal

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QSizePolicy

from gamelab.errors import GameLabError
from gamelab.ui import theme
from gamelab.ui.widgets.controls import Button, Label, restyle
from gamelab.ui.widgets.layout import STRETCH, Item, column, row

Level = Literal["accent", "warning", "bad"]

_ICONS = {
    "accent": "fa6s.circle-info",
    "warning": "fa6s.triangle-exclamation",
    "bad": "fa6s.circle-exclamation",
}


class Panel(QFrame):
    """A rounded box. Its `body` is a column; controls added to `header` sit right of the title."""

    def __init__(self, title: str = "", *items: Item) -> None:
        super().__init__()
        self.title = Label(title, "heading")
        self.header = row(self.title, STRETCH)
        self.body = column(*items, margin=theme.GAP)
        if title:
            self.body.insertLayout(0, self.header)
            self.setAccessibleName(title)
        self.setLayout(self.body)


class Notice(QFrame):
    """Says what happened and what to do. Takes no room while it has nothing to say."""

    dismissed = Signal()

    def __init__(self, *buttons: Button, closable: bool = False) -> None:
        super().__init__()
        self._icon = Label()
        self._words = Label(wrap=True)
        self._words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        # A long path must not widen the window.
        self._words.setMinimumWidth(1)
        layout = row(self._icon, (self._words, 1), *buttons)
        layout.setContentsMargins(10, 6, 8, 6)
        if closable:
            layout.addWidget(Button("", "fa6s.xmark", "quiet", "Dismiss", self._dismiss))
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.hide()

    @property
    def text(self) -> str:
        return self._words.text()

    def say(self, text: str, level: Level = "accent") -> None:
        """Show a note ("accent"), a "warning" or an error ("bad"). Empty text hides it."""
        self._words.setText(text)
        self.setAccessibleName(text)
        if text:
            self._icon.setPixmap(theme.icon(_ICONS[level], level).pixmap(16, 16))
            restyle(self, "level", level)
        self.setVisible(bool(text))

    def complain(self, trouble: str | GameLabError) -> None:
        self.say(str(trouble), "bad")

    def clear(self) -> None:
        self.say("")

    def _dismiss(self) -> None:
        self.clear()
        self.dismissed.emit()
