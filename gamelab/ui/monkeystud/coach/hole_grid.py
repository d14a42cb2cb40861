"""A rival's likely hole cards: a row for each suit, and a column for each rank."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPainterPath

from gamelab.monkeystud.coaching.advice import Rival
from gamelab.monkeystud.rules.narration import percent
from gamelab.monkeystud.rules.ranking import CARD_TEXT, DECK, RANKS, SUITS
from gamelab.ui import theme
from gamelab.ui.widgets.cards import draw_suit
from gamelab.ui.widgets.cells import Cells
from gamelab.ui.widgets.painting import LEFT, draw_box, draw_text

_SIDE, _HEAD, _LEGEND = 18, 15, 17


class HoleGrid(Cells):
    """Its cells are in the order of `DECK`. A card that is in sight leaves a gap."""

    def __init__(self) -> None:
        super().__init__("Likely hole cards", len(SUITS), len(RANKS), gap=2)
        self.setContentsMargins(_SIDE, _HEAD, 0, _LEGEND)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.unsetCursor()
        self.rival: Rival | None = None
        self.marks_winners = False

    def show_rival(self, rival: Rival, all_dealt: bool) -> None:
        """The cards that beat the player are marked only once no card is to come."""
        self.rival, self.marks_winners = rival, all_dealt
        likeliest = sorted(zip(rival.chances, DECK, strict=True), reverse=True)[:5]
        likeliest = [(chance, card) for chance, card in likeliest if chance]
        cards = ", ".join(f"{CARD_TEXT[card]} {percent(chance)}" for chance, card in likeliest)
        self.setAccessibleDescription(f"{cards}. {_legend(rival)}" if all_dealt else cards)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(240, _HEAD + _LEGEND + 19 * len(SUITS))

    def minimumSizeHint(self) -> QSize:
        return QSize(200, _HEAD + _LEGEND + 14 * len(SUITS))

    def describe(self, cell: int) -> str:
        chance = self.rival.chances[cell] if self.rival else 0
        return f"{CARD_TEXT[DECK[cell]]}: {percent(chance)}" if chance else ""

    def draw_cell(self, painter: QPainter, cell: int, box: QRectF) -> None:
        if self.rival is None or not (chance := self.rival.chances[cell]):
            return
        is_ahead = self.marks_winners and self.rival.ahead[cell]
        heat = chance / max(self.rival.chances)
        draw_box(painter, box, theme.colour("bad" if is_ahead else "accent", 0.07 + 0.45 * heat), 3)
        if is_ahead:
            _draw_corner(painter, box.topLeft(), 6)
        if points := round(100 * chance):
            draw_text(painter, box, str(points), 11, bold=heat > 0.5)

    def draw_margins(self, painter: QPainter) -> None:
        if self.rival is None:
            return
        for place, rank in enumerate(RANKS):
            under = self.box(place)
            draw_text(painter, QRectF(under.left(), 0, under.width(), _HEAD), rank, 11, bold=True)
        for place, suit in enumerate(SUITS):
            middle = self.box(place * len(RANKS)).center().y()
            draw_suit(painter, QRectF(1, middle - 6, 12, 12), suit, theme.colour("text"))
        if not self.marks_winners:
            return
        legend = QRectF(_SIDE, self.height() - _LEGEND + 2, self.width(), _LEGEND - 2)
        _draw_corner(painter, QPointF(3, legend.top() + 3), 9)
        draw_text(painter, legend, _legend(self.rival), 11, "muted", LEFT)


def _legend(rival: Rival) -> str:
    return f"Beats you: {percent(rival.chance_ahead)}"


def _draw_corner(painter: QPainter, at: QPointF, side: float) -> None:
    corner = QPainterPath(at)
    corner.lineTo(at + QPointF(side, 0))
    corner.lineTo(at + QPointF(0, side))
    painter.fillPath(corner, theme.colour("bad"))
