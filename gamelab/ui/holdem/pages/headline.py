"""The advised seat's equity, in large figures."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gamelab.holdem import report
from gamelab.holdem.engine.progress import Update
from gamelab.holdem.results import Odds
from gamelab.ui.holdem.calculator import Calculator
from gamelab.ui.holdem.seats import SeatPicker
from gamelab.ui.widgets.controls import set_tip
from gamelab.ui.widgets.layout import STRETCH, column, row
from gamelab.ui.widgets.painting import CENTRE, LEFT, RIGHT, draw_box, draw_text, painting


class Headline(QWidget):
    """The advised seat's equity in large figures, over a bar of win, tie and lose."""

    def __init__(self, calculator: Calculator) -> None:
        super().__init__()
        self._calculator = calculator
        self.setAccessibleName("Equity")
        self.setFixedHeight(98)
        set_tip(self, "Equity is the share of the pot that a hand wins on average")
        self.whose = SeatPicker(calculator, calculator.advise)
        self.setLayout(column(row(self.whose, STRETCH), STRETCH))

    def refresh(self) -> None:
        seat = self._calculator.editor.advised
        self.whose.show_seat(seat, "equity")
        if odds := self._calculator.odds(seat):
            self.setAccessibleDescription(report.equity(odds))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        calculator, seat, width = self._calculator, self._calculator.editor.advised, self.width()
        odds, made = calculator.odds(seat), calculator.made(seat)
        with painting(self) as painter:
            if made:
                words = QRectF(230, 0, width - 230, 58)
                draw_text(painter, words, made.words, 13, align=RIGHT, bold=True, wrap=True)
            if odds is None or calculator.update is None:
                return
            figure = report.percent(odds.equity, odds.std_error)
            draw_text(painter, QRectF(0, 20, 230, 40), figure, 38, align=LEFT, bold=True)
            after = painter.fontMetrics().horizontalAdvance(figure) + 8
            margin = report.margin(odds.std_error)
            draw_text(painter, QRectF(after, 39, 70, 18), margin, 13, "muted", LEFT)
            self._draw_outcomes(painter, odds, calculator.update)

    def _draw_outcomes(self, painter: QPainter, odds: Odds, update: Update) -> None:
        left, room = 0.0, self.width() - 4
        for word, chance, ink, side in (
            ("Win", odds.win, "good", LEFT),
            ("Tie", odds.tie, "warning", CENTRE),
            ("Lose", odds.lose, "bad", RIGHT),
        ):
            if chance:
                draw_box(painter, QRectF(left, 64, max(2, room * chance), 10), ink, 3)
                left += room * chance + 2
            words = f"{word} {report.marked(chance, update)}"
            draw_text(painter, QRectF(0, 78, self.width(), 18), words, 12, ink, side, bold=True)
