"""The pieces that the table is drawn from."""

import math
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetrics,
    QImage,
    QPainter,
    QPen,
    QPixmap,
    QPixmapCache,
)

from gamelab.holdem.ranges import combos
from gamelab.holdem.ranges.combos import Range
from gamelab.ui import theme
from gamelab.ui.widgets.painting import LEFT, draw_box, draw_text, painting
from gamelab.ui.widgets.poker_table import draw_table

_BLEED = 3
"""Room for a frame or a shadow outside a stamp's box."""


def stamp(painter: QPainter, box: QRectF, draw: Callable[..., None], *details: object) -> None:
    """Do `draw(painter, box, *details)` through a cached picture, as the table repaints often."""
    zoom = painter.deviceTransform().m11()
    key = repr((draw.__name__, box.width(), box.height(), zoom, details))
    picture = QPixmap()
    if not QPixmapCache.find(key, picture):
        width, height = (
            math.ceil((side + 2 * _BLEED) * zoom) for side in (box.width(), box.height())
        )
        picture = QPixmap(width, height)
        picture.fill(Qt.GlobalColor.transparent)
        with painting(picture) as own:
            own.scale(zoom, zoom)
            draw(own, QRectF(QPointF(_BLEED, _BLEED), box.size()), *details)
        QPixmapCache.insert(key, picture)
    # Pixel for pixel, so that it stays crisp.
    corner = painter.deviceTransform().map(box.topLeft() - QPointF(_BLEED, _BLEED)).toPoint()
    painter.save()
    painter.setTransform(painter.deviceTransform().inverted()[0], combine=True)
    painter.drawPixmap(corner, picture)
    painter.restore()


def draw_felt(painter: QPainter, area: QRectF, ink: str) -> None:
    draw_table(painter, area.adjusted(44, 36, -44, -26), ink, rim=11)


def draw_slot(painter: QPainter, box: QRectF, is_next: bool) -> None:
    """An empty place for a card. The one that fills next is solid and has a plus in it."""
    pen = (
        QPen(QColor("white"), 2)
        if is_next
        else QPen(QColor(255, 255, 255, 80), 1, Qt.PenStyle.DashLine)
    )
    painter.setPen(pen)
    painter.setBrush(QColor(0, 0, 0, 35))
    painter.drawRoundedRect(box, box.width() * 0.12, box.width() * 0.12)
    if is_next:
        draw_text(painter, box, "+", box.height() * 0.36, QColor("white"))


def draw_tag(
    painter: QPainter, corner: QPointF, text: str, fill: str, side: Qt.AlignmentFlag
) -> None:
    """A small label, such as a position, that stands on the left or right corner of a plate."""
    if text:
        width = QFontMetrics(theme.font(9, bold=True)).horizontalAdvance(text) + 10
        left = corner.x() - 2 if side == LEFT else corner.x() + 2 - width
        tag = QRectF(left, corner.y() - 11, width, 13)
        draw_box(painter, tag, fill, 7, QColor(0, 0, 0, 110))
        draw_text(painter, tag, text, 9, "#1b1f2a", bold=True)


def draw_range(painter: QPainter, top: QPointF, weights: Range, ink: str) -> None:
    """The grid in miniature, a pixel to a hand."""
    grid = QRectF(top.x() - 24, top.y() + 3, 48, 48)
    draw_box(painter, grid.adjusted(-4, -3, 4, 7), "panel", 5, "line")
    filled = combos.by_cell(weights) / combos.CELL_SIZES
    pixels = np.full((169, 4), theme.colour(ink).getRgb(), np.uint8)
    pixels[:, 3] = np.where(filled > 0, 90 + 165 * filled, 25)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
    painter.drawImage(grid, QImage(pixels.data, 13, 13, QImage.Format.Format_RGBA8888))
