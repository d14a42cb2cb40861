"""A table with a column for each player, whose cells are also bars."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QFontMetrics, QPaintEvent
from PySide6.QtWidgets import QWidget

from gamelab.ui import theme
from gamelab.ui.holdem.calculator import seat_colour
from gamelab.ui.widgets.painting import LEFT, RIGHT, draw_text, painting

_GAP = 6


class SeatColumn(NamedTuple):
    title: str
    seat: int


class Line(NamedTuple):
    title: str
    cells: Sequence[tuple[float, str]]
    """How full each one is, and its figure."""


class Figures(QWidget):
    """The last `apart` lines stand a little below the others."""

    def __init__(self, name: str, apart: int = 0) -> None:
        super().__init__()
        self.columns: Sequence[SeatColumn] = ()
        self.lines: Sequence[Line] = ()
        self._apart = apart
        self.setAccessibleName(name)

    def sizeHint(self) -> QSize:
        return QSize(400, 23 * (len(self.lines) + 1) + _GAP)

    def minimumSizeHint(self) -> QSize:
        return QSize(400, 16 * (len(self.lines) + 1) + _GAP)

    def show_lines(self, columns: Sequence[SeatColumn], lines: Sequence[Line]) -> None:
        resized = len(lines) != len(self.lines)
        self.columns, self.lines = columns, lines
        spoken = (f"{title}: {', '.join(text for _, text in cells)}" for title, cells in lines)
        self.setAccessibleDescription("; ".join(spoken))
        if resized:
            self.updateGeometry()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.lines:
            return
        crowded = len(self.columns) > 6
        size = 9 if crowded else 12
        measure = QFontMetrics(theme.font(size + crowded)).horizontalAdvance
        titles = max(measure(line.title) for line in self.lines) + (2 if crowded else 14)
        width = (self.width() - titles) / len(self.columns)
        height = (self.height() - _GAP) / (len(self.lines) + 1)
        last = len(self.lines) - self._apart
        tops = [line * height + _GAP * (line > last) for line in range(1, len(self.lines) + 1)]
        with painting(self) as painter:
            for number, each in enumerate(self.columns):
                box = QRectF(titles + number * width, 0, width - 4, height)
                title = each.title.removeprefix("Seat ") if crowded else each.title
                draw_text(painter, box, title, size, seat_colour(each.seat), RIGHT, bold=True)
            for top, (title, _) in zip(tops, self.lines, strict=True):
                box = QRectF(0, top, titles, height)
                draw_text(painter, box, title, size + crowded, align=LEFT)
            # There may be 120 cells, so they share one font and one set of colours.
            painter.setFont(theme.font(size))
            track, inks = theme.colour("raised", 0.5), (theme.colour("muted"), theme.colour("text"))
            fills = [theme.colour(seat_colour(each.seat), 0.45) for each in self.columns]
            for top, (_, cells) in zip(tops, self.lines, strict=True):
                for number, (share, text) in enumerate(cells):
                    left = titles + number * width + 2
                    cell = QRectF(left, top + 1, width - 2, height - 2).toRect()
                    painter.fillRect(cell, track)
                    unfilled = round(cell.width() * (1 - share))
                    painter.fillRect(cell.adjusted(0, 0, -unfilled, 0), fills[number])
                    painter.setPen(inks[share > 0])
                    painter.drawText(cell.adjusted(-6, 0, -1 if crowded else -4, 0), RIGHT, text)
