"""The five throws, and the ten rules as a star and in words."""

import cmath
import math
from itertools import permutations

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from gamelab.rps.rules import FIVE, Move, beats, rule
from gamelab.ui import theme
from gamelab.ui.rounds.drawn_hand import GOLD, draw_hand
from gamelab.ui.rpsls.pictures import draw_icon
from gamelab.ui.widgets.painting import LEFT, draw_box, draw_text, painting

CIRCLE = (Move.SCISSORS, Move.PAPER, Move.ROCK, Move.LIZARD, Move.SPOCK)
"""The order round the star: each move beats the next, and the one three places on."""
WINS = sorted(
    (pair for pair in permutations(FIVE, 2) if beats(*pair)), key=lambda pair: FIVE.index(pair[0])
)
NODE = 16
SHAPES = {
    Move.ROCK: "A fist",
    Move.PAPER: "Flat and open",
    Move.SCISSORS: "Two fingers in a V",
    Move.LIZARD: "A sock puppet’s mouth",
    Move.SPOCK: "Open, parted in the middle",
}


class ThrowsView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The five throws")
        self.setAccessibleDescription(". ".join(f"{x.word}: {how}" for x, how in SHAPES.items()))
        self.setMinimumWidth(500)

    def paintEvent(self, event: QPaintEvent) -> None:
        width, size = self.width() / len(SHAPES), self.height() * 0.29
        with painting(self) as painter:
            for place, (move, how) in enumerate(SHAPES.items()):
                name = QRectF(place * width, self.height() - 52, width, 18)
                draw_text(painter, name, move.capitalize(), bold=True)
                draw_text(painter, name.adjusted(4, 18, -4, 32), how, 11, "muted", wrap=True)
                painter.save()
                painter.translate(name.center().x(), name.top() - 0.9 * size)
                painter.scale(size, size)
                draw_hand(painter, GOLD, move, arm=0.4)
                painter.restore()


class RulesView(QWidget):
    """The ten rules. The one that settled the last round stands out."""

    def __init__(self) -> None:
        super().__init__()
        self.thrown: set[Move] = set()
        self.setAccessibleName("The rules")
        self.setAccessibleDescription(". ".join(rule(*pair) for pair in WINS))
        self.setMinimumSize(320, 132)

    def sizeHint(self) -> QSize:
        return QSize(360, 160)

    def show_round(self, *moves: Move) -> None:
        self.thrown = set(moves)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        side = min(self.height(), self.width() - 180)
        centre, radius = complex(side / 2, self.height() / 2 + side / 26), side / 2 - NODE
        places = {
            move: centre + cmath.rect(radius, math.tau * (n / 5 - 0.25))
            for n, move in enumerate(CIRCLE)
        }
        line = self.height() / len(WINS)
        with painting(self) as painter:
            for n, pair in enumerate(WINS):
                won = set(pair) == self.thrown
                _draw_arrow(painter, places[pair[0]], places[pair[1]], won)
                box = QRectF(side + 14, n * line, self.width() - side - 14, line)
                draw_text(painter, box, rule(*pair), 11, "accent" if won else "muted", LEFT, won)
            for move, place in places.items():
                disc = QRectF(place.real - NODE, place.imag - NODE, 2 * NODE, 2 * NODE)
                ring = "accent" if move in self.thrown else None
                draw_box(painter, disc.adjusted(1, 1, -1, -1), "raised", NODE - 1, ring, 2)
                draw_icon(painter, disc.adjusted(7, 7, -7, -7), move)


def _draw_arrow(painter: QPainter, start: complex, end: complex, strong: bool) -> None:
    way = (end - start) / abs(end - start)
    tip, head = end - way * (NODE + 1), 9 if strong else 6
    ink = theme.colour("accent") if strong else theme.colour("muted", 0.5)
    painter.setPen(QPen(ink, 2.5 if strong else 1))
    painter.drawLine(_point(start + way * NODE), _point(tip - way * head))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(ink)
    painter.drawPolygon([_point(tip - way * head * wing) for wing in (0, 1 + 0.5j, 1 - 0.5j)])


def _point(place: complex) -> QPointF:
    return QPointF(place.real, place.imag)
