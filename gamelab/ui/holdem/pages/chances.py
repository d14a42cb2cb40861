"""Every player's chances, side by side."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from gamelab.holdem import report
from gamelab.holdem.engine.progress import Update
from gamelab.holdem.ranking.classes import Category
from gamelab.holdem.results import Odds
from gamelab.ui import theme
from gamelab.ui.holdem.calculator import seat_colour
from gamelab.ui.widgets.painting import LEFT, RIGHT, draw_text, painting


class Column(NamedTuple):
    title: str
    seat: int
    odds: Odds


class Chances(QWidget):
    """A column for each player: the nine hand ranks, then how the pot goes."""

    def __init__(self) -> None:
        super().__init__()
        self.columns: list[Column] = []
        self.rows: list[tuple[str, list[tuple[float, str]]]] = []
        self.setAccessibleName("Chances for each player")

    def minimumSizeHint(self) -> QSize:
        return QSize(400, 14 * 15)

    def show_columns(self, columns: list[Column], update: Update | None, at_least: bool) -> None:
        self.columns, self.rows = columns, []
        if update is not None:
            most = 2 if len(columns) <= 6 else 1
            ranks = [report.rank_chances(each.odds, at_least) for each in columns]
            lines = {rank.words: [own[rank] for own in ranks] for rank in reversed(Category)}
            for word in ("Win", "Tie", "Lose"):
                lines[word] = [getattr(each.odds, word.lower()) for each in columns]
            self.rows = [
                (title, [(chance, report.chance(chance, update, most)) for chance in chances])
                for title, chances in lines.items()
            ]
        spoken = (f"{title}: {', '.join(text for _, text in line)}" for title, line in self.rows)
        self.setAccessibleDescription("; ".join(spoken))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.rows:
            return
        crowded = len(self.columns) > 6
        size, titles = (9, 78) if crowded else (12, 110)
        width, height = (self.width() - titles) / len(self.columns), (self.height() - 6) / 13
        with painting(self) as painter:
            for number, each in enumerate(self.columns):
                box = QRectF(titles + number * width, 0, width - 4, height)
                title = each.title.removeprefix("Seat ") if crowded else each.title
                draw_text(painter, box, title, size, seat_colour(each.seat), RIGHT, bold=True)
            tops = [line * height + 6 * (line > len(Category)) for line in range(1, 13)]
            for top, (title, _) in zip(tops, self.rows, strict=True):
                draw_text(
                    painter, QRectF(0, top, titles, height), title, size + crowded, align=LEFT
                )
            # There may be 120 cells, so they share one font and one set of colours.
            painter.setFont(theme.font(size))
            track, inks = theme.colour("raised", 0.5), (theme.colour("muted"), theme.colour("text"))
            fills = [theme.colour(seat_colour(each.seat), 0.45) for each in self.columns]
            for top, (_, cells) in zip(tops, self.rows, strict=True):
                for number, (chance, text) in enumerate(cells):
                    cell = QRectF(
                        titles + number * width + 2, top + 1, width - 2, height - 2
                    ).toRect()
                    painter.fillRect(cell, track)
                    unfilled = round(cell.width() * (1 - chance))
                    painter.fillRect(cell.adjusted(0, 0, -unfilled, 0), fills[number])
                    painter.setPen(inks[chance > 0])
                    painter.drawText(cell.adjusted(-6, 0, -1 if crowded else -4, 0), RIGHT, text)
