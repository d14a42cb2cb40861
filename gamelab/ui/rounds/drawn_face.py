"""A cartoon face that shows one sign, with that part lit. No picture of the player is used.

The head is a circle of radius 1 about the origin.
"""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QRadialGradient

from gamelab.rps.rules import Move
from gamelab.ui.rounds.drawn_hand import GOLD, draw_hand
from gamelab.ui.widgets.painting import draw_box

INK = "#5a3410"
_EYES, _LIPS = QRectF(-0.72, -0.38, 1.44, 0.52), QRectF(-0.68, 0.14, 1.36, 0.66)
_PARTS = {
    "brow": QRectF(-0.72, -0.8, 1.44, 0.5),
    **dict.fromkeys(("eyes", "squint"), _EYES),
    **dict.fromkeys(("mouth", "press", "smile"), _LIPS),
}


def draw_sign(painter: QPainter, box: QRectF, sign: str | None, is_high: bool = True) -> None:
    """Draw the face, or the hand, with `sign` high or low. With no sign it is a face at rest."""
    painter.save()
    painter.translate(box.center())
    radius = min(box.width(), box.height()) / 2.1
    painter.scale(radius, radius)
    if sign == "hand":
        painter.rotate(-90)
        painter.scale(*[1.05 if is_high else 0.8] * 2)
        painter.translate(0.15 if is_high else -0.15, 0)
        draw_hand(painter, GOLD, Move.ROCK if is_high else Move.PAPER, arm=0.1)
    else:
        draw_box(painter, QRectF(-1, -1, 2, 2), GOLD.fill, 1, GOLD.outline, 0.06)
        if sign:
            _light(painter, _PARTS[sign])
        made = sign if is_high != (sign == "mouth") else None  # A high mouth is a shut one.
        for side in (-1, 1):
            _draw_eye(painter, 0.36 * side, made)
        _draw_mouth(painter, made)

    painter.restore()


def _light(painter: QPainter, part: QRectF) -> None:
    glow = QRadialGradient(0.5, 0.5, 0.5)
    glow.setCoordinateMode(QRadialGradient.CoordinateMode.ObjectMode)
    glow.setStops([(0.55, QColor(255, 255, 255, 235)), (1.0, QColor(255, 255, 255, 0))])
    painter.fillRect(part.adjusted(-0.08, -0.1, 0.08, 0.1), glow)


def _draw_eye(painter: QPainter, x: float, made: str | None) -> None:
    brow = -0.52 if made == "brow" else -0.43
    _draw_curve(painter, x, brow, 0.17, -0.24 if made == "brow" else -0.04, 0.07)
    if made == "eyes":
        _draw_curve(painter, x, -0.15, 0.17, 0.16)
    else:
        width, height = (0.18, 0.045) if made == "squint" else (0.1, 0.14)
        _draw_oval(painter, QPointF(x, -0.12), width, height)


def _draw_mouth(painter: QPainter, made: str | None) -> None:
    if made == "mouth":
        _draw_oval(painter, QPointF(0, 0.47), 0.2, 0.23)
    elif made == "smile":
        _draw_curve(painter, 0, 0.32, 0.47, 0.58, 0.1)
    elif made == "press":
        _draw_curve(painter, 0, 0.47, 0.36, -0.05, 0.06)
        for side in (-0.4, 0.4):
            _draw_oval(painter, QPointF(side, 0.47), 0.035, 0.12)
    else:
        _draw_curve(painter, 0, 0.46, 0.3, 0)


def _draw_curve(
    painter: QPainter, x: float, y: float, reach: float, sag: float, width: float = 0.08
) -> None:
    path = QPainterPath(QPointF(x - reach, y))
    path.quadTo(x, y + sag, x + reach, y)
    painter.strokePath(path, QPen(QColor(INK), width, c=Qt.PenCapStyle.RoundCap))


def _draw_oval(painter: QPainter, centre: QPointF, across: float, down: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(INK))
    painter.drawEllipse(centre, across, down)
