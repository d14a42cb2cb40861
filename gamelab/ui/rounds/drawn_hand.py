"""A cartoon hand that can take any shape between a fist and a throw.

It points right, with the thumb up and the palm towards us. The palm is one unit high, about the
origin. A finger is three points, written as complex numbers: its root, its bend and its tip.
"""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QPen

from gamelab.rps.rules import Move
from gamelab.ui.widgets.painting import draw_box

Finger = tuple[complex, ...]

FINGER_WIDTH, THUMB_WIDTH, OUTLINE = 0.225, 0.26, 0.045
PALM = QRectF(-0.58, -0.5, 1.08, 1.0)
ELBOW = -2.6
"""The arm swings about this point."""


class Glove(NamedTuple):
    fill: str
    outline: str
    sleeve: str


GOLD = Glove("#ffcf5c", "#a8641a", "#e8833a")
STEEL = Glove("#c3d0f2", "#39457f", "#5f68e0")
MINT = Glove("#9be8c8", "#1c6b52", "#27a57b")


def _out(row: int, spread: float) -> Finger:
    root = complex(0.3, (row - 1.5) * 0.25)
    way = complex((1.0, 1.1, 1.02, 0.8)[row], spread)
    return root, root + way / 2, root + way


def _curled(row: int) -> Finger:
    level = (row - 1.5) * 0.25j
    return 0.3 + level, (0.6, 0.64, 0.61, 0.54)[row] + level, 0.2 + level


def _arched(row: int) -> Finger:
    return 0.1 - 0.36j + row * 0.07j, 0.85 - 0.72j + row * 0.1j, 1.3 - 0.22j + row * (0.04j - 0.06)


_THUMB_UP = (-0.22 - 0.2j, -0.12 - 0.66j, 0.22 - 0.88j)
_THUMB_IN = (-0.22 - 0.2j, 0.26 - 0.66j, 0.3 - 0.04j)
_THUMB_ACROSS = (-0.22 - 0.2j, 0.0 - 0.32j, 0.26 + 0.16j)
_JAW = (0.0 + 0.3j, 0.7 + 0.6j, 1.1 + 0.3j)

SHAPES: dict[Move, tuple[Finger, ...]] = {
    Move.ROCK: (*map(_curled, range(4)), _THUMB_IN),
    Move.PAPER: (*map(_out, range(4), (-0.1, -0.03, 0.04, 0.11)), _THUMB_UP),
    Move.SCISSORS: (_out(0, -0.32), _out(1, 0.2), _curled(2), _curled(3), _THUMB_ACROSS),
    Move.LIZARD: (*map(_arched, range(4)), _JAW),
    Move.SPOCK: (*map(_out, range(4), (-0.26, -0.27, 0.27, 0.24)), _THUMB_UP),
}


def draw_hand(
    painter: QPainter, glove: Glove, move: Move = Move.ROCK, opened: float = 1.0, arm: float = 1.6
) -> None:
    """`opened` runs from 0, a fist, to 1, the move. The sleeve fades out over `arm` units."""
    fingers = [
        tuple(start + (end - start) * opened for start, end in zip(fist, thrown, strict=True))
        for fist, thrown in zip(SHAPES[Move.ROCK], SHAPES[move], strict=True)
    ]
    widths = (*[FINGER_WIDTH] * 4, THUMB_WIDTH)
    draw_box(painter, QRectF(-0.9, -0.33, 0.6, 0.66), glove.fill, 0, glove.outline, OUTLINE)
    draw_box(painter, PALM, glove.fill, 0.4, glove.outline, 2 * OUTLINE)
    for finger, width in zip(fingers, widths, strict=True):
        _draw_finger(painter, glove, finger, width)
    draw_box(painter, PALM, glove.fill, 0.4)  # It hides the fingers' roots.
    draw_box(painter, QRectF(-0.9, -0.3, 0.6, 0.6), glove.fill, 0)
    for (_, bend, tip), width in zip(fingers[:4], widths, strict=False):
        if tip.real < bend.real:
            _draw_finger(painter, glove, (bend, bend, tip), width)
    thumb = fingers[4]
    if PALM.contains(_point(thumb[2])):
        _draw_finger(painter, glove, thumb, THUMB_WIDTH)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(glove.fill))
        painter.drawEllipse(_point(thumb[0]), 0.2, 0.2)
    _draw_sleeve(painter, glove, arm)


def _draw_finger(painter: QPainter, glove: Glove, finger: Finger, width: float) -> None:
    root, bend, tip = map(_point, finger)
    path = QPainterPath(root)
    path.quadTo(bend, tip)
    for ink, extra in ((glove.outline, 2 * OUTLINE), (glove.fill, 0)):
        pen = QPen(QColor(ink), width + extra, c=Qt.PenCapStyle.RoundCap)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        painter.strokePath(path, pen)


def _draw_sleeve(painter: QPainter, glove: Glove, length: float) -> None:
    clear = QColor(glove.sleeve)
    clear.setAlpha(0)
    fading = QLinearGradient(-0.9 - length * 0.3, 0, -0.9 - length, 0)
    fading.setStops([(0.0, QColor(glove.sleeve)), (1.0, clear)])
    painter.fillRect(QRectF(-0.9 - length, -0.41, length, 0.82), fading)
    cuff = QRectF(-1.0, -0.46, 0.26, 0.92)
    draw_box(painter, cuff, QColor(glove.sleeve).lighter(118), 0.09, glove.outline, OUTLINE)


def _point(place: complex) -> QPointF:
    return QPointF(place.real, place.imag)
