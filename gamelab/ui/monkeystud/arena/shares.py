"""Where a bot's chips go, drawn: a bar to the left for a loss, and to the right for a gain."""

from collections.abc import Mapping

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gamelab.monkeystud.arena.heads_up import signed
from gamelab.ui.widgets.painting import LEFT, RIGHT, draw_box, draw_text, painting

_LINE, _GAP, _LABELS, _FIGURES = 18, 28, 100, 46


class SharesChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Antes won a hand")
        self.tables: Mapping[str, Mapping[str, float]] = {}

    def show_tables(self, tables: Mapping[str, Mapping[str, float]]) -> None:
        """Antes a hand by name, under each title. All share one scale."""
        self.tables = tables
        self.setFixedHeight(_LINE * (1 + max(map(len, tables.values()), default=0)) + 4)
        figures = (f"{name} {signed(x, 2)}" for each in tables.values() for name, x in each.items())
        self.setAccessibleDescription(", ".join(figures))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.tables:
            return
        width = (self.width() + _GAP) / len(self.tables) - _GAP
        most = max(abs(antes) for each in self.tables.values() for antes in each.values()) or 1
        with painting(self) as painter:
            for place, (title, table) in enumerate(self.tables.items()):
                line = QRectF(place * (width + _GAP), 0, width, _LINE)
                draw_text(painter, line, title, 13, align=LEFT, bold=True)
                draw_text(painter, line, "antes a hand", 11, "muted", RIGHT)
                line.translate(0, 4)
                for name, antes in table.items():
                    line.translate(0, _LINE)
                    _draw_line(painter, line, name, antes, most)


def _draw_line(painter: QPainter, line: QRectF, name: str, antes: float, most: float) -> None:
    draw_text(painter, line, name, 12, align=LEFT)
    draw_text(painter, line, signed(antes, 2), 12, align=RIGHT)
    track = line.adjusted(_LABELS, 5, -_FIGURES, -5)
    draw_box(painter, track, "raised", 3)
    bar = QRectF(track.center().x(), track.top(), antes / most * track.width() / 2, track.height())
    draw_box(painter, bar.normalized(), "good" if antes > 0 else "bad", 2)
    draw_box(painter, QRectF(track.center().x() - 0.5, line.top(), 1, _LINE), "muted", 0)
