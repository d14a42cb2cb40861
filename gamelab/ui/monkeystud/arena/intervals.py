"""A comparison, drawn: the interval of the gain as it narrows, beside plain play's."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from gamelab.monkeystud.arena.heads_up import signed
from gamelab.stats import Interval
from gamelab.ui import theme
from gamelab.ui.widgets.painting import LEFT, RIGHT, draw_box, draw_text, painting

if TYPE_CHECKING:
    from gamelab.monkeystud.arena.compare.verdict import BotComparison

_HEADER, _LABELS, _FIGURES = 34, 150, 130
_LOWEST_LINE, _HIGHEST_LINE = 24, 72
_INKS = {"better": "good", "worse": "bad", "unclear": "accent"}
_HINT = "The gain and its 95% interval appear here, and narrow as more hands are played."


class IntervalChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The gain and its interval")
        self.setMinimumHeight(_HEADER + 3 * _LOWEST_LINE)
        self.comparisons: list[BotComparison] = []

    def clear(self) -> None:
        self.comparisons = []
        self.setAccessibleDescription("")
        self.update()

    def add(self, found: BotComparison) -> None:
        self.comparisons = [each for each in self.comparisons if each.hands < found.hands] + [found]
        self.setAccessibleDescription(found.figures)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            if self.comparisons:
                self._draw(painter)
            else:
                draw_text(painter, QRectF(self.rect()), _HINT, ink="muted", wrap=True)

    def _draw(self, painter: QPainter) -> None:
        *earlier, last = self.comparisons[1 - (self.height() - _HEADER) // _LOWEST_LINE :]
        mean, reach = last.gain.value, last.plain_reach
        lines = [(f"{each.hands:,} hands", each.gain, "muted") for each in earlier]
        lines.append((f"{last.hands:,} hands", last.gain, _INKS[last.verdict]))
        lines.append(("With the luck left in", Interval(mean, mean - reach, mean + reach), "line"))
        height = min(_HIGHEST_LINE, (self.height() - _HEADER) / len(lines))
        plot = QRectF(
            _LABELS, 4, self.width() - _LABELS - _FIGURES, _HEADER + height * len(lines) - 4
        )
        farthest = max(abs(end) for _, gain, _ in lines for end in gain) or 1
        scale = (plot.width() / 2 - 16) / farthest
        self._draw_sides(painter, plot, last.setup.entrants[0].name)
        for place, (label, gain, ink) in enumerate(lines):
            line, is_last = (
                QRectF(0, _HEADER + place * height, self.width(), height),
                place == len(earlier),
            )
            words, thick = ("text", 14) if is_last else ("muted", 6)
            draw_text(painter, line, label, 13, words, LEFT, bold=is_last)
            centre, low, high = (plot.center().x() + scale * each for each in gain)
            bar = QRectF(low, line.center().y() - thick / 2, max(high - low, 2), thick)
            draw_box(painter, bar, theme.colour("muted", 0.4) if ink == "line" else ink, 3)
            reach_in_words = f"± {gain.high - gain.value:.3f}"
            if place <= len(earlier):
                draw_box(painter, QRectF(centre - 1, bar.top() - 4, 2, thick + 8), words, 1)
                reach_in_words = f"{signed(gain.value)} {reach_in_words}"
            draw_text(painter, line, reach_in_words, 13, words, RIGHT, bold=is_last)

    def _draw_sides(self, painter: QPainter, plot: QRectF, name: str) -> None:
        half = plot.width() / 2
        for left, word, align in (
            (plot.left(), "worse", LEFT),
            (plot.center().x(), "better", RIGHT),
        ):
            side = QRectF(left, plot.top(), half, plot.height())
            draw_box(painter, side, theme.colour(_INKS[word], 0.07), 0)
            title = QRectF(left + 10, plot.top(), half - 30, _HEADER - 8).translated(
                10 if align == RIGHT else 0, 0
            )
            draw_text(painter, title, f"{name} is {word}", 12, _INKS[word], align, bold=True)
        painter.setPen(QPen(theme.colour("muted"), 1, Qt.PenStyle.DashLine))
        zero = plot.center().x()
        painter.drawLine(QPointF(zero, _HEADER - 6), QPointF(zero, plot.bottom()))
        draw_text(painter, QRectF(zero - 10, plot.top(), 20, _HEADER - 8), "0", 12, "muted")
        header = QRectF(0, plot.top(), self.width(), _HEADER - 8)
        draw_text(painter, header, "Antes a hand", 11, "muted", RIGHT)
