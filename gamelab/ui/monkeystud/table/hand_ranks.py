"""What beats what, with the player's own hand picked out."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gamelab.monkeystud.rules.ranking import CLASS_NAMES
from gamelab.ui import theme
from gamelab.ui.settings import Settings
from gamelab.ui.widgets.cards import EDGE, FACE, draw_suit, suit_colour
from gamelab.ui.widgets.painting import LEFT, draw_box, draw_text, painting

_EXAMPLES = ("9c 7d 4h", "4c 4d 9h", "5c 6d 7h", "2h 5h 9h", "8c 8d 8h", "7s 8s 9s")
_LINE = 21


class HandRanks(QWidget):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.setAccessibleName(f"Hand ranks, best first: {', '.join(reversed(CLASS_NAMES))}")
        self.setToolTip("The best three of your four cards count. Trips beat a flush here.")
        self.setFixedHeight(_LINE * len(CLASS_NAMES))
        self.held: int | None = None
        self._settings = settings
        settings.changed.connect(self._refresh)

    def pick_out(self, hand_class: int | None) -> None:
        self.held = hand_class
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            for number, (name, cards) in enumerate(zip(CLASS_NAMES, _EXAMPLES, strict=True)):
                line = QRectF(0, self.height() - (number + 1) * _LINE, self.width(), _LINE)
                held = number == self.held
                if held:
                    draw_box(painter, line, theme.colour("accent", 0.24), 6)
                words = f"▸ {name}" if held else name
                draw_text(painter, line.adjusted(6, 0, -100, 0), words, align=LEFT, bold=held)
                for place, card in enumerate(cards.split()):
                    box = QRectF(line.right() - 96 + 31 * place, line.top() + 1.5, 29, _LINE - 3)
                    self._draw_tile(painter, box, card)

    def _refresh(self) -> None:
        self.update()

    def _draw_tile(self, painter: QPainter, box: QRectF, card: str) -> None:
        ink = suit_colour(card[1], self._settings.four_colours)
        draw_box(painter, box, FACE, 4, EDGE)
        draw_text(painter, box.adjusted(2, 0, -14, 0), card[0], 12, ink, bold=True)
        draw_suit(painter, QRectF(box.right() - 14, box.center().y() - 5.5, 11, 11), card[1], ink)
