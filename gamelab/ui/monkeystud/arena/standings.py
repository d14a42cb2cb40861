"""A tournament's standings, drawn: a bar for each win rate, with its 95% interval."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from gamelab.monkeystud.arena.standings import Row, Standings, duration
from gamelab.ui import theme
from gamelab.ui.widgets.painting import LEFT, RIGHT, draw_box, draw_text, painting

_HEADER = 24
_FIGURES = {"Win rate": 72, "95% interval": 110, "Wins": 110, "Per decision": 96, "Faults": 84}
"""The columns right of the bars, and their widths."""


class StandingsChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Standings")
        self.standings = Standings([])

    def show_standings(self, standings: Standings) -> None:
        self.standings = standings
        self.setMinimumHeight(_HEADER + 28 * len(standings.rows))
        self.setAccessibleDescription(
            ", ".join(f"{row.entrant.name} {row.wins} of {row.games}" for row in standings.rows)
        )
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        rows = self.standings.rows
        if not rows:
            return
        height = min(44, (self.height() - _HEADER) / len(rows))
        with painting(self) as painter:
            self._draw_figures(
                painter, QRectF(0, 0, self.width(), _HEADER), list(_FIGURES), 11, "muted"
            )
            for place, row in enumerate(rows):
                line = QRectF(0, _HEADER + place * height, self.width(), height)
                if line.intersects(QRectF(event.rect())):
                    self._draw_row(painter, line, row)

    def _draw_row(self, painter: QPainter, line: QRectF, row: Row) -> None:
        rows, rate = self.standings.rows, row.win_rate
        rank = 1 + sum(other.wins > row.wins and not other.sitting_out for other in rows)
        leads = rank == 1 and row.wins > 0 and not row.sitting_out
        painter.setPen(theme.colour("line"))
        painter.drawLine(line.topLeft(), line.topRight())
        medal = QRectF(2, line.center().y() - 11, 22, 22)
        draw_box(painter, medal, "warning" if leads else "raised", 11)
        draw_text(
            painter,
            medal,
            "–" if row.sitting_out else str(rank) if row.games else "",
            12,
            "panel" if leads else "text",
            bold=True,
        )
        name = QRectF(34, line.top(), 140, line.height())
        draw_text(painter, name, row.entrant.name, 14, align=LEFT, bold=leads)

        width = line.width() - name.right() - sum(_FIGURES.values()) - 12
        track = QRectF(name.right() + 8, line.center().y() - 7, width, 14)
        draw_box(painter, track, "raised", 4)
        if not row.games:
            self._draw_figures(painter, line, ["–"] * len(_FIGURES), 13, "muted")
            return
        if row.wins:
            bar = QRectF(track.left(), track.top(), width * rate.value, track.height())
            draw_box(painter, bar, theme.colour("accent", 1 if leads else 0.6), 4)
        low, high = (QPointF(track.left() + width * end, track.center().y()) for end in rate[1:])
        painter.setPen(QPen(theme.colour("text"), 1.5))
        painter.drawLine(low, high)
        for end in (low, high):
            painter.drawLine(end - QPointF(0, 4), end + QPointF(0, 4))
        figures = [
            f"{rate.value:.1%}",
            f"{rate.low * 100:.1f}–{rate.high:.1%}",
            f"{row.wins:,} of {row.games:,}",
            duration(row.seconds_per_decision),
            row.faults_in_words,
        ]
        self._draw_figures(painter, line, figures, 13, "text")

    def _draw_figures(
        self, painter: QPainter, line: QRectF, figures: list[str], size: int, ink: str
    ) -> None:
        left = line.right() - sum(_FIGURES.values()) - 4
        for figure, width in zip(figures, _FIGURES.values(), strict=True):
            draw_text(
                painter, QRectF(left, line.top(), width, line.height()), figure, size, ink, RIGHT
            )
            left += width
