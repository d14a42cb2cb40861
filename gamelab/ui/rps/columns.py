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
            box = QRectF(self.rect())
            draw_box(painter, box, "window", 8)
            box.adjust(6, 4, -6, -4)
            if not self.columns:
                draw_text(painter, box, self.hint, 11, "muted", wrap=True)
                return
            area = box.adjusted(0, _LINE, 0, -_LINE - 3)
            # Most odds are modest, so the scale reaches 100% only when it must.
            scale = area.height() / max(0.6, *(column.share for column in self.columns))
            chance = area.bottom() - scale / len(self.columns)
            painter.setPen(QPen(theme.colour("muted", 0.5), 1, Qt.PenStyle.DashLine))
            painter.drawLine(QPointF(area.left(), chance), QPointF(area.right(), chance))
            width = area.width() / len(self.columns)
            for place, column in enumerate(self.columns):
                height = max(2, scale * column.share)
                slot = QRectF(area.left() + place * width, area.bottom() - height, width, height)
                _draw_column(painter, slot, column)


def _draw_column(painter: QPainter, slot: QRectF, column: Column) -> None:
    bar = slot.adjusted(slot.width() * 0.18, 0, -slot.width() * 0.18, 0)

    # The chance line passes behind the bar and its figure.
    draw_box(painter, bar.adjusted(0, 2 - _LINE, 0, 0), "window", 0)
    draw_box(painter, bar, theme.colour("accent", 1 if column.strong else 0.5), 4)
    ink = "text" if column.strong else "muted"
    figure = QRectF(slot.left() - 4, slot.top() - _LINE + 2, slot.width() + 8, _LINE - 3)
    size = 11 if slot.width() > 30 else 9
    draw_text(painter, figure, f"{column.share:.0%}", size, ink, bold=column.strong)
    foot = QRectF(slot.left(), slot.bottom() + 3, slot.width(), _LINE)
    draw_text(painter, foot, column.label, 11, ink, bold=column.strong)
