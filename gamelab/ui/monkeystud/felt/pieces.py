"""The things that a table is drawn from: cloth, chips, plates and labels."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QPainter,
    QPainterPath,
    QPen,
)

from gamelab.ui import theme
from gamelab.ui.monkeystud.felt.faces import Mood, draw_face
from gamelab.ui.widgets.cards import BACK, MARK
from gamelab.ui.widgets.painting import LEFT, RIGHT, Ink, draw_box, draw_text
from gamelab.ui.widgets.poker_table import draw_table

# The felt is dark in both themes, so what lies on it keeps one set of colours.
GOLD, CHALK, FADED, SLATE, NIGHT = MARK, "#f4f7fb", "#a9b6c9", "#1c2230", "#10131a"
CRIMSON = "#6b1528"
_MOVE_INKS = {"Bet": "#ffb070", "Raise": "#ffb070", "Call": "#7fe3b5", "Won": GOLD, "All": GOLD}
_CHIPS = ((500, "#8a55d9"), (100, "#2b3040"), (25, "#2f7fe0"), (5, "#dc3d48"), (1, "#e4e7ee"))


class Plate(NamedTuple):
    name: str
    bot: str
    series: int
    chips: str = ""
    status: str = ""
    order: str = ""
    """When it acts in this hand, such as "acts first"."""
    mood: Mood = "calm"
    lit: bool = False
    faded: bool = False


def draw_cloth(painter: QPainter, rail: QRectF, all_in: bool) -> None:
    draw_table(painter, rail, CRIMSON if all_in else "felt", rim=16)
    box = QRectF(rail.left(), rail.center().y() + 18, rail.width(), 40)
    if all_in:
        draw_text(painter, box, " ".join("ALL IN"), 28, GOLD, bold=True)
    else:
        box.translate(0, 26)  # Clear of the words that the middle of the table may hold.
        draw_text(painter, box, " ".join("MONKEYSTUD"), 15, QColor(255, 255, 255, 30), bold=True)


def draw_chips(painter: QPainter, base: QPointF, amount: int, size: float = 26) -> float:
    """Stacks worth about `amount`, ending at `base` on the right. Returns their width."""
    stacks = []
    for worth, ink in _CHIPS:
        count, amount = divmod(amount, worth)
        if count:
            stacks.append((min(count, 7), QColor(ink)))
    stacks = stacks[:3]
    step = size * 0.78
    for number, (count, colour) in enumerate(stacks):
        x = base.x() - size / 2 - (len(stacks) - 1 - number) * step
        for level in range(count):
            _draw_chip(
                painter, QPointF(x, base.y() + (number * 2 - level * 3.4) * size / 26), size, colour
            )
    return size + (len(stacks) - 1) * step


def draw_wager(
    painter: QPainter, middle: QPointF, amount: int, words: str = "", size: float = 13
) -> None:
    """Chips with their amount beside them."""
    words = words or f"{amount:,}"
    width = _pill_width(words, size)
    join = middle.x() - width / 2 + size * 1.6
    draw_chips(painter, QPointF(join - 4, middle.y() + 1), amount, size * 2)
    draw_pill(painter, QPointF(join + width / 2, middle.y()), words, size)


def draw_pill(
    painter: QPainter,
    middle: QPointF,
    words: str,
    size: float = 12,
    fill: Ink | None = None,
    ink: Ink = CHALK,
) -> None:
    box = QRectF(0, 0, _pill_width(words, size), size * 1.6)
    box.moveCenter(middle)
    draw_box(painter, box, fill or QColor(6, 18, 16, 170), box.height() / 2)
    draw_text(painter, box, words, size, ink, bold=True)


def draw_plate(painter: QPainter, box: QRectF, plate: Plate) -> None:
    radius = box.height() / 2
    if plate.lit:
        for spread in (7, 5, 3):
            glow = box.adjusted(-spread, -spread, spread, spread)
            draw_box(painter, glow, theme.colour(GOLD, 0.13), radius + spread)
    draw_box(painter, box, SLATE, radius, GOLD if plate.lit else "#46516b", 2 if plate.lit else 1)
    painter.save()
    painter.setOpacity(0.55 if plate.faded else 1)
    face = QRectF(box.left() - 2, box.center().y() - 30, 60, 60)
    line = QRectF(face.right() + 7, box.top() + 5, box.right() - face.right() - 21, 18)
    order = QFontMetricsF(theme.font(10)).horizontalAdvance(plate.order)
    draw_text(painter, line.adjusted(0, 0, -order, 0), plate.name, 13, CHALK, LEFT, bold=True)
    draw_text(painter, line, plate.order, 10, FADED, RIGHT)
    line.translate(0, 18)
    draw_text(painter, line, plate.chips, 13, CHALK, LEFT)
    ink = _MOVE_INKS.get(plate.status.partition(" ")[0], FADED)
    draw_text(painter, line.adjusted(42, 0, 0, 0), plate.status, 12, ink, RIGHT, bold=True)
    painter.restore()
    draw_face(painter, face, plate.bot, plate.mood, plate.series)
    veil = theme.colour(SLATE, 0.6) if plate.faded else None
    draw_box(painter, face, veil, face.width() / 2, GOLD if plate.lit else "#46516b", 2)


def draw_chance(painter: QPainter, middle: QPointF, words: str, share: float, best: bool) -> None:
    """A player's chance of the pot, as a bar that fills."""
    box = QRectF(0, 0, 116, 28)
    box.moveCenter(middle)
    draw_box(painter, box, QColor(6, 8, 14, 190), 14, GOLD if best else None)
    painter.save()
    painter.setClipRect(QRectF(box.left(), box.top(), box.width() * share, box.height()))
    draw_box(painter, box, theme.colour(GOLD if best else FADED, 0.4), 14)
    painter.restore()
    draw_text(painter, box, words, 17, CHALK, bold=True)


def draw_turned_corner(painter: QPainter, card: QRectF) -> None:
    """Marks a hole card that only its owner can see."""
    side = card.width() * 0.34
    corner = QPainterPath(card.topRight())
    corner.lineTo(card.right() - side, card.top())
    corner.lineTo(card.right(), card.top() + side)
    outline = QPainterPath()
    outline.addRoundedRect(card, card.width() * 0.12, card.width() * 0.12)
    painter.fillPath(corner.intersected(outline), QColor(BACK))


def _pill_width(words: str, size: float) -> float:
    return QFontMetricsF(theme.font(size, bold=True)).horizontalAdvance(words) + size * 1.4


def _draw_chip(painter: QPainter, middle: QPointF, size: float, colour: QColor) -> None:
    across, down = size / 2, size * 0.29
    stripe = QColor("#5b68e6") if colour.lightness() > 200 else QColor(CHALK)
    painter.setPen(QPen(colour.darker(220), 0.6))
    painter.setBrush(colour.darker(135))
    painter.drawEllipse(middle + QPointF(0, size * 0.13), across, down)
    painter.setBrush(colour)
    painter.drawEllipse(middle, across, down)
    painter.setPen(QPen(stripe, size * 0.09, Qt.PenStyle.CustomDashLine, Qt.PenCapStyle.FlatCap))
    pen = painter.pen()
    pen.setDashPattern([1.7, 2.0])
    painter.setPen(pen)
    painter.drawEllipse(middle, across * 0.78, down * 0.74)
