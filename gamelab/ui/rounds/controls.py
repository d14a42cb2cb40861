"""The stage's buttons and choices."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPaintEvent
from PySide6.QtWidgets import QComboBox, QSizePolicy

from gamelab.rps.rules import KEYS, Move
from gamelab.ui import theme
from gamelab.ui.rounds.icons import ICONS, move_ink
from gamelab.ui.widgets.controls import Button, set_tip
from gamelab.ui.widgets.painting import LEFT, draw_box, draw_text, painting

ICON, KEY, GAP = 22, 18, 6


class ThrowButton(Button):
    """A move's hand, its name where there is room, and its key."""

    def __init__(self, move: Move, action: Callable[[], object]) -> None:
        super().__init__(tip=f"Throw {move.word} ({KEYS[move]})", action=action)
        self._move = move
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(120, 38)

    def minimumSizeHint(self) -> QSize:
        return QSize(ICON + KEY + 2 * GAP, 38)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        name = self._move.capitalize()
        size = 13 if self.width() >= 136 else 11
        measure = QFontMetrics(theme.font(size, bold=True)).horizontalAdvance
        has_room = self.width() >= ICON + KEY + 4 * GAP + measure("Scissors")
        named = measure(name) + GAP if has_room else 0
        left, middle = (self.width() - ICON - GAP - named - KEY) // 2, self.height() // 2
        with painting(self) as painter:
            painter.setOpacity(1 if self.isEnabled() else 0.4)
            hand = QRect(left - 3, middle - ICON // 2, ICON + 6, ICON)
            theme.icon(ICONS[self._move], move_ink(self._move)).paint(painter, hand)
            left += ICON + GAP
            if has_room:
                draw_text(
                    painter, QRectF(left, 0, named, 2 * middle), name, size, align=LEFT, bold=True
                )
            key = QRectF(left + named, middle - KEY / 2, KEY, KEY)
            draw_box(painter, key, None, 4, theme.colour("muted", 0.6))
            draw_text(painter, key, KEYS[self._move], 11, "muted")


class NumberChoice(QComboBox):
    """A list of numbers to choose from. A spin box would swallow the keys R, P and S."""

    def __init__(self, name: str, titles: Mapping[int, str], value: int, usual: int) -> None:
        super().__init__()
        self.setAccessibleName(name)
        set_tip(self, name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for number, title in titles.items():
            self.addItem(title, number)
        self.set_value(value if value in titles else usual)

    @property
    def value(self) -> int:
        return int(self.currentData())

    def set_value(self, value: int) -> None:
        self.setCurrentIndex(self.findData(value))
