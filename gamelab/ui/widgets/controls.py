"""Labels and buttons in the house style."""

import html
from collections.abc import Callable, Mapping
from typing import Literal

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QButtonGroup, QFrame, QLabel, QPushButton, QSizePolicy, QWidget

from gamelab.ui import theme
from gamelab.ui.keys import with_native_keys
from gamelab.ui.widgets.layout import row

LabelKind = Literal["body", "hero", "title", "heading", "muted", "small", "key"]
ButtonKind = Literal["plain", "primary", "quiet"]

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
"""The keys that press the focused control. Space cannot, since it is each game's main action."""
ICON_SIZE = QSize(22, 16)
"""The room for a button's icon. It is wider than the icon, since Qt leaves no gap before the text.
"""


class Label(QLabel):
    """A label that never reads markup, so that a name like <b> shows as it was typed."""

    def __init__(self, text: str = "", kind: LabelKind = "body", wrap: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("kind", kind)
        self.setWordWrap(wrap)
        self.setText(text)


class Button(QPushButton):
    """A button whose icon follows the theme. One with no text needs a `tip` to name it."""

    def __init__(
        self,
        text: str = "",
        icon: str = "",
        kind: ButtonKind = "plain",
        tip: str = "",
        action: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(text)
        self._icon = icon
        self.setProperty("kind", kind)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keyboard where it was.
        self.setAutoDefault(False)
        self.setIconSize(ICON_SIZE)
        self.set_icon(icon)
        if tip := with_native_keys(tip):
            set_tip(self, tip)
            self.setAccessibleName(text or tip)
        if action is not None:
            self.clicked.connect(lambda: action())

    def set_icon(self, name: str) -> None:
        self._icon = name
        if name:
            on_accent = self.property("kind") == "primary"
            self.setIcon(theme.icon(name, "on_accent" if on_accent else "text"))

    def set_kind(self, kind: ButtonKind) -> None:
        restyle(self, "kind", kind)
        self.set_icon(self._icon)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            if not event.isAutoRepeat():
                self.click()
        else:
            super().keyPressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self.set_icon(self._icon)
        super().changeEvent(event)


class Segmented(QFrame):
    """One choice out of a few, all in view. `chosen` fires only when the user picks."""

    chosen = Signal(str)

    def __init__(self, titles: Mapping[str, str], icons: Mapping[str, str] | None = None) -> None:
        super().__init__()
        self.buttons = {
            value: Button(title, icons[value] if icons else "") for value, title in titles.items()
        }
        self._group = QButtonGroup(self)
        for button in self.buttons.values():
            button.setCheckable(True)
            self._group.addButton(button)
        self._group.buttons()[0].setChecked(True)
        self._group.buttonClicked.connect(self._announce)
        self.setLayout(row(*self.buttons.values(), gap=0, margin=2))
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    @property
    def value(self) -> str:
        return next(value for value, button in self.buttons.items() if button.isChecked())

    def set_value(self, value: str) -> None:
        """Show `value` as the choice. An unknown one, as from old settings, changes nothing."""
        if value in self.buttons:
            self.buttons[value].setChecked(True)

    def turn(self, steps: int) -> None:
        """Pick a neighbouring choice, going round."""
        values = [value for value, button in self.buttons.items() if not button.isHidden()]
        self.buttons[values[(values.index(self.value) + steps) % len(values)]].click()

    def _announce(self) -> None:
        self.chosen.emit(self.value)


def set_tip(widget: QWidget, text: str) -> None:
    """Give a widget a tooltip of plain text; Qt would read a name like <b> as markup."""
    widget.setToolTip(f"<qt>{html.escape(text)}</qt>".replace("\n", "<br>") if text else "")


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Set a property that the style sheet selects on, such as `wrong` on a text field."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)
