"""Playing cards, drawn as paths so that they are crisp at any size and need no font of suits."""

from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QTransform

from gamelab.ui.widgets.painting import draw_box, draw_text

ASPECT = 0.72
"""A card's width over its height."""

FACE, EDGE, BACK, MARK = "#fdfdfb", "#b9bfcc", "#4149a8", "#f5b82e"
_FOUR_COLOURS = {"c": "#13823f", "d": "#1765d1", "h": "#d3222f", "s": "#1b1f2a"}
_TWO_COLOURS = _FOUR_COLOURS | {"c": _FOUR_COLOURS["s"], "d": _FOUR_COLOURS["h"]}


def suit_colour(suit: str, four_colours: bool) -> QColor:
    """The ink of "c", "d", "h" or "s" on a card's face."""
    return QColor((_FOUR_COLOURS if four_colours else _TWO_COLOURS)[suit])


def draw_card(
    painter: QPainter,
    box: QRectF,
    card: str | None,
    four_colours: bool = True,
    marked: bool = False,
    dimmed: bool = False,
) -> None:
    """Draw a card such as "Ah", or its back for None. A marked card gets a gold frame."""
    radius = box.width() * 0.12
    painter.save()
    if dimmed:
        painter.setOpacity(painter.opacity() * 0.4)
    draw_box(painter, box.translated(0, 1.5), QColor(0, 0, 0, 45), radius)
    draw_box(painter, box, FACE, radius, MARK if marked else EDGE, 3 if marked else 1)
    if card is None:
        _draw_back(painter, box)
    else:
        _draw_face(painter, box, card[0], card[1], suit_colour(card[1], four_colours))
    painter.restore()


def draw_suit(painter: QPainter, box: QRectF, suit: str, ink: QColor) -> None:
    place = QTransform().translate(box.left(), box.top()).scale(box.width(), box.height())
    painter.fillPath(place.map(_suit_path(suit)), ink)


def _draw_face(painter: QPainter, box: QRectF, rank: str, suit: str, ink: QColor) -> None:
    width, height = box.width(), box.height()
    text = "10" if rank == "T" else rank
    corner = QRectF(box.left(), box.top(), width * (0.9 if rank == "T" else 0.66), height * 0.5)
    draw_text(painter, corner, text, height * 0.39, ink, bold=True)
    side = width * 0.54
    pip = QRectF(box.right() - side * 1.18, box.bottom() - side * 1.2, side, side)
    draw_suit(painter, pip, suit, ink)


def _draw_back(painter: QPainter, box: QRectF) -> None:
    border = box.width() * 0.07
    inner = box.adjusted(border, border, -border, -border)
    draw_box(painter, inner, BACK, border)
    painter.setClipRect(inner.adjusted(1, 1, -1, -1), Qt.ClipOperation.IntersectClip)
    painter.setPen(QPen(QColor(255, 255, 255, 55), 1))
    for step in range(-7, 6):
        x = inner.left() + step * inner.width() / 4
        across = x + inner.height()
        painter.drawLine(QPointF(x, inner.top()), QPointF(across, inner.bottom()))
        painter.drawLine(QPointF(across, inner.top()), QPointF(x, inner.bottom()))


@cache
def _suit_path(suit: str) -> QPainterPath:
    """The suit inside the unit square."""
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    if suit == "d":
        path.moveTo(0.5, 0)
        for bend, point in (((0.68, 0.28), (0.9, 0.5)), ((0.68, 0.72), (0.5, 1)),
                            ((0.32, 0.72), (0.1, 0.5)), ((0.32, 0.28), (0.5, 0))):  # fmt: skip
            path.quadTo(*bend, *point)
    elif suit == "h":
        path.moveTo(0.5, 0.98)
        path.cubicTo(0.36, 0.76, 0.02, 0.56, 0.02, 0.3)
        path.cubicTo(0.02, 0.0, 0.42, -0.05, 0.5, 0.25)
        path.cubicTo(0.58, -0.05, 0.98, 0.0, 0.98, 0.3)
        path.cubicTo(0.98, 0.56, 0.64, 0.76, 0.5, 0.98)
    else:
        if suit == "s":
            path.addPath(QTransform(0.96, 0, 0, -0.84, 0.02, 0.83).map(_suit_path("h")))
        else:
            for x, y in ((0.5, 0.24), (0.25, 0.58), (0.75, 0.58)):
                path.addEllipse(QPointF(x, y), 0.23, 0.23)
            path.addEllipse(QPointF(0.5, 0.5), 0.12, 0.12)
        path.moveTo(0.5, 0.5)
        path.quadTo(0.52, 0.86, 0.68, 1)
        path.lineTo(0.32, 1)
        path.quadTo(0.48, 0.86, 0.5, 0.5)
    return path
