"""The advised seat's equity, in large figures."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from gamelab.holdem import report
from gamelab.ui.holdem.calculator import Calculator
from gamelab.ui.holdem.seats import SeatPicker
from gamelab.ui.widgets.controls import set_tip
from gamelab.ui.widgets.layout import STRETCH, column, row
from gamelab.ui.widgets.painting import LEFT, RIGHT, draw_text, painting


class Headline(QWidget):
    """The advised seat's equity in large figures, beside the hand that it has made."""

    def __init__(self, calculator: Calculator) -> None:
        super().__init__()
        self._calculator = calculator
        self.setAccessibleName("Equity")
        self.setFixedHeight(62)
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
            if odds is None:
                return
            figure = report.percent(odds.equity, odds.std_error)
            draw_text(painter, QRectF(0, 20, 230, 40), figure, 38, align=LEFT, bold=True)
            after = painter.fontMetrics().horizontalAdvance(figure) + 8
            margin = report.margin(odds.std_error)
            draw_text(painter, QRectF(after, 39, 70, 18), margin, 13, "muted", LEFT)
