"""Everyone's chips over a game. The total never changes, so the stacks are bands of one whole."""

from collections.abc import Mapping, Sequence
from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from gamelab.ui import theme
from gamelab.ui.monkeystud.felt.pieces import NIGHT
from gamelab.ui.widgets.painting import CENTRE, LEFT, RIGHT, draw_text, painting

_AXIS = 18


class StackPlot(QWidget):
    picked = Signal(int)
    """The place of a hand that was clicked."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Stacks over the game")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.stacks: Mapping[str, Sequence[int]] = {}
        self._edges: list[list[int]] = []
        """At each moment, the chips above each band, and last the total."""
        self._marked = -1

    def show_stacks(self, stacks: Mapping[str, Sequence[int]]) -> None:
        """By name: the chips before each hand, and after the last."""
        self.stacks = stacks
        moments = zip(*stacks.values(), strict=True)
        self._edges = [list(accumulate(chips, initial=0)) for chips in moments]
        self.setAccessibleDescription(
            ", ".join(f"{who} {chips[-1]}" for who, chips in stacks.items())
        )
        self.update()

    def mark(self, place: int) -> None:
        self._marked = place
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(160, 120)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (hands := len(self._edges) - 1) > 0:
            place = round(event.position().x() / self.width() * hands)
            self.picked.emit(min(max(place, 0), hands - 1))

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            if not self._edges:
                hint = "Play a hand to see how the chips move."
                draw_text(painter, QRectF(self.rect()), hint, ink="muted", wrap=True)
                return
            moments = range(len(self._edges))
            painter.setPen(Qt.PenStyle.NoPen)
            # Each band is painted down to the floor, so that no seam shows between two.
            floor = [self._point(moments[-1], -1), self._point(0, -1)]
            for band in range(len(self.stacks)):
                painter.setBrush(theme.colour(theme.DARK.series[band]))
                painter.drawPolygon(QPolygonF([*(self._point(at, band) for at in moments), *floor]))
            if self._marked >= 0:
                painter.setPen(QPen(theme.colour(NIGHT), 1.5, Qt.PenStyle.DashLine))
                painter.drawLine(self._point(self._marked, 0), self._point(self._marked, -1))
            for band, name in enumerate(self.stacks):
                # Everyone starts level, so at the left edge every band has room for its name.
                box = QRectF(self._point(0, band), self._point(0, band + 1)).adjusted(5, 0, 120, 0)
                draw_text(painter, box, name, 11, NIGHT, LEFT, bold=True)
            axis = QRectF(0, self.height() - _AXIS, self.width(), _AXIS)
            draw_text(painter, axis, "Hand 1", 11, "muted", LEFT)
            draw_text(painter, axis, f"{self._edges[0][-1]:,} chips in all", 11, "muted", CENTRE)
            draw_text(painter, axis, str(moments[-1]), 11, "muted", RIGHT)

    def _point(self, moment: int, edge: int) -> QPointF:
        edges = self._edges[moment]
        across = self.width() * moment / (len(self._edges) - 1)
        return QPointF(across, (self.height() - _AXIS) * edges[edge] / edges[-1])
