"""Every layer's output for one picture: the feature maps, and then the dense layers' units."""

from functools import reduce
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QRegion,
    QResizeEvent,
)
from PySide6.QtWidgets import QWidget

from gamelab.ui import theme
from gamelab.ui.rpsls.inside.colours import AGAINST, FOR, strength_image
from gamelab.ui.rpsls.inside.words import STEPS
from gamelab.ui.rpsls.pictures import ARROWS
from gamelab.ui.widgets.painting import LEFT, draw_box, draw_text, painting
from gamelab.vision.cnn.inside import Inside

ACROSS, LINES = 8, 6
TITLE, GAP, SHARE, UNITS = 24, 4, 5, 10
"""Heights in pixels. `SHARE` is for the bar under a map, and `UNITS` for a line of units."""
UNITS_ACROSS = 64


class MapChoice(NamedTuple):
    layer: int = 0
    filter: int = 0
    cell: tuple[int, int] | None = None
    """The row and column under the pointer. Without one, the map's strongest is meant."""


class LayersView(QWidget):
    chosen = Signal(MapChoice)

    def __init__(self) -> None:
        super().__init__()
        self.inside: Inside | None = None
        self.choice = MapChoice()
        self.boxes: dict[tuple[int, int], QRect] = {}
        """Where each layer's each map is drawn."""
        self._titles: list[QRect] = []
        self.setAccessibleName("Feature maps")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMouseTracking(True)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # Spares repainting the panel.
        self.setMinimumSize(320, 380)

    def sizeHint(self) -> QSize:
        return QSize(480, 380)

    def show_inside(self, inside: Inside) -> None:
        is_first, self.inside = self.inside is None, inside
        if is_first:
            self._lay_out()
            self._choose(MapChoice(0, int(inside.map_shares[0].argmax())))
        # Text is slow to draw, and the titles have not changed.
        self.update(reduce(QRegion.subtracted, map(QRegion, self._titles), QRegion(self.rect())))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        for (layer, number), box in self.boxes.items():
            if self.inside and box.contains(point):
                within, cells = point - box.topLeft(), self.inside.maps[layer].shape[1]
                cell = within.y() * cells // box.height(), within.x() * cells // box.width()
                self._choose(MapChoice(layer, number, cell))

    def leaveEvent(self, event: object) -> None:
        self._choose(self.choice._replace(cell=None))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step, maps = ARROWS.get(Qt.Key(event.key())), list(self.boxes)
        if step and maps:
            place = maps.index(self.choice[:2]) + step[0] + ACROSS * step[1]
            self._choose(MapChoice(*maps[place % len(maps)]))
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            painter.setRenderHints(painter.renderHints(), False)  # Each cell is a sharp square.
            painter.fillRect(self.rect(), theme.colour("panel"))
            if self.inside:
                self._draw(painter, self.inside)
            for box, title in zip(self._titles, STEPS, strict=False):
                if event.region().intersects(box):
                    draw_text(painter, QRectF(box), title, 12, "muted", LEFT)

    def _lay_out(self) -> None:
        room = self.height() - len(STEPS) * TITLE - 3 * UNITS - 2 * GAP
        side = min((self.width() - 2) // ACROSS - GAP, room // LINES - GAP - SHARE)
        tops = [0]
        for layer, maps in enumerate(self.inside.maps if self.inside else ()):
            for number in range(len(maps)):
                line, place = divmod(number, ACROSS)
                corner = 2 + place * (side + GAP), tops[-1] + TITLE + line * (side + GAP + SHARE)
                self.boxes[layer, number] = QRect(*corner, side, side)
            tops.append(tops[-1] + TITLE + len(maps) // ACROSS * (side + GAP + SHARE))
        self._titles = [QRect(2, top, self.width(), TITLE) for top in tops]

    def _choose(self, choice: MapChoice) -> None:
        self.choice = choice
        self.chosen.emit(choice)
        self.update()

    def _draw(self, painter: QPainter, inside: Inside) -> None:
        boxes, inks = self.boxes, (QColor(AGAINST), QColor(FOR))
        for layer, (maps, shares) in enumerate(zip(inside.maps, inside.map_shares, strict=True)):
            cells = maps.shape[1]
            image = strength_image(maps.reshape(-1, cells))
            for number, share in enumerate((shares / max(abs(shares).max(), 1e-9)).tolist()):
                box = boxes[layer, number]
                painter.drawImage(box, image, QRect(0, number * cells, cells, cells))
                length = round(share * box.width() / 2)
                left = box.center().x() + min(length, 0)
                painter.fillRect(left, box.bottom() + 3, abs(length), 3, inks[share > 0])
        last = boxes[max(boxes)]
        top = self._titles[-1].top() + TITLE
        for units in inside.units:
            lines = np.reshape(units, (-1, UNITS_ACROSS))
            painter.drawImage(
                QRect(2, top, last.right() - 1, len(lines) * UNITS), strength_image(lines)
            )
            top += len(lines) * UNITS + GAP
        ring = QRectF(boxes[self.choice[:2]]).adjusted(-1, -1, 1, 1)
        draw_box(painter, ring, None, 0, "text" if self.hasFocus() else "good", 2)
