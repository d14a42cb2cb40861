"""The table that both poker games are played on."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPen, QRadialGradient

from gamelab.ui import theme
from gamelab.ui.widgets.painting import draw_box


def draw_table(painter: QPainter, rail: QRectF, ink: str, rim: float) -> None:
    """A cloth of `ink` inside a wooden rail that is `rim` wide."""
    radius = min(rail.height() * 0.42, 200)
    for spread in range(12, 0, -2):
        shadow = rail.adjusted(-spread, 5 - spread, spread, 5 + spread)
        draw_box(painter, shadow, QColor(0, 0, 0, 11), radius + spread)
    wood = QLinearGradient(rail.topLeft(), rail.bottomLeft())
    wood.setColorAt(0, QColor("#6b4630"))
    wood.setColorAt(1, QColor("#3a2419"))
    painter.setPen(QPen(QColor(255, 220, 170, 60), 1.2))
    painter.setBrush(wood)
    painter.drawRoundedRect(rail, radius, radius)

    cloth, felt = rail.adjusted(rim, rim, -rim, -rim), theme.colour(ink)
    light = QRadialGradient(cloth.center(), cloth.width() * 0.56)
    light.setColorAt(0, felt.lighter(135))
    light.setColorAt(0.55, felt)
    light.setColorAt(1, felt.darker(150))
    painter.setPen(QPen(QColor("#c9a25a"), 1.5))
    painter.setBrush(light)
    painter.drawRoundedRect(cloth, radius - rim, radius - rim)
    for inset in (2, 4, 6):
        edge = cloth.adjusted(inset, inset, -inset, -inset)
        draw_box(painter, edge, None, radius - rim - inset, QColor(0, 0, 0, 66 - 9 * inset), 2.2)
