"""The table that both poker games are played on: its cloth, and where its seats are."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPen, QRadialGradient

from gamelab.ui import theme
from gamelab.ui.widgets.painting import draw_box

# Places round the rim, by compass point: how far right of the middle and below it, from -1 to 1.
_PLACES = {
    "S": (0, 1), "SSW": (-0.46, 1), "WSW": (-0.96, 0.56), "W": (-1, 0), "WNW": (-0.96, -0.56),
    "NNW": (-0.46, -1), "N": (0, -1), "NNE": (0.46, -1), "ENE": (0.96, -0.56), "E": (1, 0),
    "ESE": (0.96, 0.56), "SSE": (0.46, 1),
}  # fmt: skip
_SEATINGS = (
    "", "S", "S N", "S WNW ENE", "S W N E", "S W NNW NNE E", "S WSW WNW N ENE ESE",
    "S SSW W NNW NNE E SSE", "S SSW W NNW N NNE E SSE", "S SSW WSW WNW NNW NNE ENE ESE SSE",
    "S SSW WSW WNW NNW N NNE ENE ESE SSE",
)  # fmt: skip


def seating(seats: int) -> list[tuple[float, float]]:
    """Where up to ten players sit, clockwise from the bottom, as (across, down) from -1 to 1."""
    return [_PLACES[point] for point in _SEATINGS[seats].split()]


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
