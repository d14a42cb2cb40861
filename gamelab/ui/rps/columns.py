"""A few shares as upright bars, against the line that chance would reach."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from gamelab.ui import theme
from gamelab.ui.widgets.painting import draw_box, draw_text, painting

_LINE = 18
"""The height of a line of text."""


class Column(NamedTuple):
    label: str
    share: float
    strong: bool = False
    ink: str = "accent"
    icon: str = ""
    """Drawn under the bar in place of the label."""


class Columns(QWidget):
    """With no columns it shows a `hint` that says why."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.columns: Sequence[Column] = ()
        self.hint = ""

    def show_columns(self, columns: Sequence[Column], hint: str = "") -> None:
        self.columns, self.hint = columns, hint
        shares = ", ".join(f"{column.label} {column.share:.0%}" for column in columns)
        self.setAccessibleDescription(shares or hint)
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(96, 66)

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            if not self.columns:
                box = QRectF(self.rect()).adjusted(1, 1, -1, -1)
                draw_box(painter, box, theme.colour("raised", 0.45), 8)
                draw_text(painter, box.adjusted(6, 0, -6, 0), self.hint, 11, "muted", wrap=True)
                return
            width = min(self.width() / len(self.columns), 96)
            left = (self.width() - width * len(self.columns)) / 2
            area = QRectF(left, _LINE, width * len(self.columns), self.height() - 2 * _LINE - 4)
            # Most odds are modest; a fixed half-way scale keeps their differences visible.
            full = max(0.6, *(column.share for column in self.columns))
            for place, column in enumerate(self.columns):
                slot = QRectF(left + place * width, area.top(), width, area.height())
                self._draw_column(painter, slot, column, column.share / full)
            chance = area.bottom() - area.height() / len(self.columns) / full
            painter.setPen(QPen(theme.colour("muted", 0.6), 1, Qt.PenStyle.DashLine))
            painter.drawLine(QPointF(area.left(), chance), QPointF(area.right(), chance))

    def _draw_column(self, painter: QPainter, slot: QRectF, column: Column, fill: float) -> None:
        track = slot.adjusted(slot.width() * 0.2, 0, -slot.width() * 0.2, 0)
        draw_box(painter, track, theme.colour("raised", 0.6), 5)
        track.setTop(track.bottom() - max(2, fill * track.height()))
        draw_box(painter, track, theme.colour(column.ink, 1 if column.strong else 0.45), 5)
        ink = "text" if column.strong else "muted"
        figure = QRectF(slot.left() - 4, 0, slot.width() + 8, _LINE - 2)
        draw_text(painter, figure, f"{column.share:.0%}", 11, ink, bold=column.strong)
        foot = QRectF(slot.left(), slot.bottom() + 4, slot.width(), _LINE)
        if column.icon:
            theme.icon(column.icon, ink).paint(painter, foot.toRect())
        else:
            draw_text(painter, foot, column.label, 12, ink, bold=column.strong)
