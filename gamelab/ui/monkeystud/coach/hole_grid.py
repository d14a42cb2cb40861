"""A rival's likely hole cards: a row for each suit, and a column for each rank."""

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QWidget

from gamelab.monkeystud.coaching.advice import Rival
from gamelab.monkeystud.rules.narration import percent
from gamelab.monkeystud.rules.ranking import CARD_TEXT, DECK, RANKS, SUITS
from gamelab.ui import theme
from gamelab.ui.widgets.cards import draw_suit
from gamelab.ui.widgets.painting import LEFT, draw_box, draw_text, painting

_SIDE, _HEAD, _LEGEND = 18, 15, 17


class HoleGrid(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Likely hole cards")
        self.rival: Rival | None = None

    def show_rival(self, rival: Rival) -> None:
        self.rival = rival
        likeliest = sorted(zip(rival.chances, DECK, strict=True), reverse=True)[:5]
        cards = ", ".join(f"{CARD_TEXT[card]} {percent(chance)}" for chance, card in likeliest)
        self.setAccessibleDescription(f"{cards}. {_legend(rival)}")
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(240, _HEAD + _LEGEND + 19 * len(SUITS))

    def minimumSizeHint(self) -> QSize:
        return QSize(200, _HEAD + _LEGEND + 14 * len(SUITS))

    def paintEvent(self, event: QPaintEvent) -> None:
        if (rival := self.rival) is None:
            return
        width = (self.width() - _SIDE) / len(RANKS)
        height = (self.height() - _HEAD - _LEGEND) / len(SUITS)
        with painting(self) as painter:
            for place, rank in enumerate(RANKS):
                box = QRectF(_SIDE + place * width, 0, width, _HEAD)
                draw_text(painter, box, rank, 11, bold=True)
            for place, suit in enumerate(SUITS):
                box = QRectF(1, _HEAD + (place + 0.5) * height - 6, 12, 12)
                draw_suit(painter, box, suit, theme.colour("text"))
            for index in range(len(DECK)):
                down, across = divmod(index, len(RANKS))
                cell = QRectF(_SIDE + across * width, _HEAD + down * height, width, height)
                _draw_cell(painter, cell.adjusted(1, 1, -1, -1), rival, index)
            legend = QRectF(_SIDE, self.height() - _LEGEND + 2, self.width(), _LEGEND - 2)
            _draw_corner(painter, QPointF(3, legend.top() + 3), 9)
            draw_text(painter, legend, _legend(rival), 11, "muted", LEFT)


def _legend(rival: Rival) -> str:
    return f"Beats you as the cards lie: {percent(rival.chance_ahead)}"


def _draw_cell(painter: QPainter, cell: QRectF, rival: Rival, index: int) -> None:
    """A card that is in sight leaves a gap."""
    if not (chance := rival.chances[index]):
        return
    ink, heat = "bad" if rival.ahead[index] else "accent", chance / max(rival.chances)
    draw_box(painter, cell, theme.colour(ink, 0.07 + 0.45 * heat), 3)
    if rival.ahead[index]:
        _draw_corner(painter, cell.topLeft(), 6)
    if points := round(100 * chance):
        draw_text(painter, cell, str(points), 11, bold=heat > 0.5)


def _draw_corner(painter: QPainter, at: QPointF, side: float) -> None:
    corner = QPainterPath(at)
    corner.lineTo(at + QPointF(side, 0))
    corner.lineTo(at + QPointF(0, side))
    painter.fillPath(corner, theme.colour("bad"))
