"""The advised seat against one rival: on this board, or on every flop."""

from PySide6.QtWidgets import QStackedWidget

from gamelab.ui.holdem.calculator import Calculator
from gamelab.ui.holdem.pages.flops import EveryFlop
from gamelab.ui.holdem.pages.page import Page
from gamelab.ui.holdem.pages.spread import Spread
from gamelab.ui.holdem.seats import SeatPicker
from gamelab.ui.widgets.controls import Label, Segmented
from gamelab.ui.widgets.layout import STRETCH, column, row


class ComparePage(Page):
    def __init__(self, calculator: Calculator) -> None:
        super().__init__(calculator)
        self.whose = SeatPicker(calculator, calculator.advise)
        self.rival = SeatPicker(calculator, calculator.select, self._rivals)
        self.view = Segmented({"hands": "Hands", "flops": "Flops"})
        self.view.chosen.connect(self._choose)
        self.spread, self.flops = Spread(self), EveryFlop(self)
        self._views = QStackedWidget()
        self._views.addWidget(self.spread)
        self._views.addWidget(self.flops)
        heading = row(self.whose, Label("against", "muted"), self.rival, STRETCH, self.view, gap=4)
        self.content.setLayout(column(heading, (self._views, 1), gap=4))

    def missing(self) -> str:
        if not any(seat.text.strip() for seat in self.calculator.scenario.seats):
            return "Give two seats a range or a hand, to see who is stronger, and on which flops."
        return self.no_player()

    def refresh(self) -> None:
        seat, rival = self.calculator.editor.advised, self.calculator.rival_among(self._rivals())
        self.whose.show_seat(seat)
        self.rival.show_seat(rival)
        shown = self.flops if self.view.value == "flops" else self.spread
        self._views.setCurrentWidget(shown)
        shown.show_pair((seat, rival))

    def _choose(self) -> None:
        self.left.emit()  # The view that is hidden stops its work.
        self.follow()

    def _rivals(self) -> list[int]:
        return [seat for seat in self.calculator.playing if seat != self.calculator.editor.advised]
