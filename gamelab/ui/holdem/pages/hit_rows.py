"""Made hands or draws, a row each, with buttons to keep and to drop them."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPainter

from gamelab.holdem import report
from gamelab.holdem.study.narrowing import Hit
from gamelab.ui import theme
from gamelab.ui.widgets.cells import Cells
from gamelab.ui.widgets.painting import LEFT, RIGHT, draw_box, draw_text

NAME, KEEP, DROP = range(3)
"""The columns."""
_BUTTON = 21


class HitRows(Cells):
    def __init__(self, name: str) -> None:
        super().__init__(name, 0, 3, gap=2)
        self.hits: Sequence[Hit] = ()
        self.has_buttons = True
        self._ink, self._lit = "accent", ""

    def sizeHint(self) -> QSize:
        return QSize(210, 21 * self.rows)

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 14 * self.rows)

    def show_hits(self, hits: Sequence[Hit], ink: str, lit: str) -> None:
        self.hits, self._ink, self._lit = hits, ink, lit
        if len(hits) != self.rows:
            self.rows, self.current, self.hovered = len(hits), 0, None
            self.updateGeometry()
        self.update()

    def box(self, cell: int) -> QRectF:
        row, column = divmod(cell, 3)
        button = _BUTTON if self.has_buttons else 0
        edges = (0, self.width() - 2 * button, self.width() - button, self.width())
        whole = QRectF(
            edges[column], row * self._line, edges[column + 1] - edges[column], self._line
        )
        return whole.adjusted(1, 1, -1, -1)

    def cell_at(self, point: QPointF) -> int | None:
        boxes = (self.box(cell).adjusted(-1, -1, 1, 1) for cell in range(3 * self.rows))
        return next((cell for cell, box in enumerate(boxes) if box.contains(point)), None)

    def draw_cell(self, painter: QPainter, cell: int, box: QRectF) -> None:
        hit, column = self.hits[cell // 3], cell % 3
        if column != NAME and not self.has_buttons:
            return
        if column != NAME:
            chosen, ink = hit.keeps == (column == KEEP), "good" if column == KEEP else "bad"
            draw_box(painter, box, ink if chosen else theme.colour("raised", 0.5), 4)
            sign = "fa6s.check" if column == KEEP else "fa6s.xmark"
            place = QRectF(box.center() - QPointF(5.5, 5.5), box.center() + QPointF(5.5, 5.5))
            theme.icon(sign, "panel" if chosen else "muted").paint(painter, place.toRect())
            return
        is_lit = hit.name == self._lit
        draw_box(painter, box, theme.colour("raised", 0.5), 3, "text" if is_lit else None)
        bar = QRectF(box.left(), box.top(), box.width() * hit.share, box.height())
        draw_box(painter, bar, theme.colour(self._ink, 0.45), 3)
        ink = "muted" if hit.keeps is False else "text"
        draw_text(painter, box.adjusted(5, 0, -44, 0), hit.name, 11, ink, LEFT)
        draw_text(painter, box.adjusted(0, 0, -4, 0), _share(hit), 11, ink, RIGHT)

    def describe(self, cell: int) -> str:
        if cell // 3 >= self.rows:
            return ""
        hit, column = self.hits[cell // 3], cell % 3
        if hit.weights is None or not self.has_buttons:
            return f"{hit.name}: {_share(hit)}"
        if column == NAME:
            count = round(float(hit.weights.sum()), 2)
            state = {True: ", kept", False: ", dropped", None: ""}[hit.keeps]
            return f"{hit.name}: {count:,g} combo{'s' if count != 1 else ''}, {_share(hit)}{state}"
        verb, undo = ("Keep", "Stop keeping") if column == KEEP else ("Drop", "Bring back")
        return f"{undo if hit.keeps == (column == KEEP) else verb} {hit.name.lower()}"

    @property
    def _line(self) -> float:
        return min(21, self.height() / max(1, self.rows))


def _share(hit: Hit) -> str:
    return report.percent(hit.share, most=1)
