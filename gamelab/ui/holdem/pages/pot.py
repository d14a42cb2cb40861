"""Is a call worth its price?"""

from PySide6.QtWidgets import QDoubleSpinBox

from gamelab.holdem import report
from gamelab.holdem.study.pot_odds import Call
from gamelab.ui.holdem.calculator import Calculator, seat_colour, seats_own
from gamelab.ui.holdem.pages.page import Page
from gamelab.ui.widgets.bars import Bar, Bars
from gamelab.ui.widgets.controls import Label
from gamelab.ui.widgets.layout import STRETCH, column, row


class PotPage(Page):
    def __init__(self, calculator: Calculator) -> None:
        super().__init__(calculator)
        self.pot = self._amount("pot", "In the pot, with their bet", 150.0)
        self.cost = self._amount("cost", "To call", 50.0)
        self.verdict = Label(kind="hero")
        self.worth = Label(wrap=True)
        self.bars = Bars("Equity against the price", line_height=30)
        self._price = Label(wrap=True)
        amounts = (
            column(Label(box.accessibleName(), "muted"), box, gap=4)
            for box in (self.pot, self.cost)
        )
        caveat = (
            "This takes the call to end the betting, as an all-in does. With more to come, a draw "
            "can win more when it hits, or be made to pay again before it does."
        )
        small_print = Label(caveat, "small", wrap=True)
        self.content.setLayout(
            column(Label("Is it worth a call?", "title"), row(*amounts, gap=12), 12, self.verdict,
                   self.worth, 12, self.bars, self._price, STRETCH, small_print)
        )  # fmt: skip

    def missing(self) -> str:
        if self.calculator.is_blank:
            return "Pick your cards, then set the pot and the bet here to see if a call pays."
        return self.no_player()

    def refresh(self) -> None:
        seat = self.calculator.editor.seat
        call, odds = Call(self.pot.value(), self.cost.value()), self.calculator.odds(seat)
        self._price.setText(
            f"The pot offers {round(call.pot_odds, 2):,g} to 1, so a call needs "
            f"{report.percent(call.equity_needed)} to break even."
        )
        if odds is None:
            return
        value, error = call.value(odds.equity), call.value_error(odds.std_error)
        self.verdict.setText(call.verdict(odds.equity, odds.std_error))
        digits = report.places(error)
        amount = f"{abs(value):,.{digits}f}"
        amount += f" ± {max(error, 0.01):,.{digits}f}" if error else " (exact)"
        self.worth.setText(f"On average, calling {'gains' if value >= 0 else 'loses'} {amount}.")
        self.bars.show_bars(
            [
                Bar(
                    f"{seats_own(seat)} equity", odds.equity, report.equity(odds), seat_colour(seat)
                ),
                Bar("Needed", call.equity_needed, report.percent(call.equity_needed), "warning"),
            ]
        )

    def _amount(self, key: str, name: str, default: float) -> QDoubleSpinBox:
        settings = self.calculator.lab.settings
        box = QDoubleSpinBox()
        box.setAccessibleName(name)
        box.setRange(0.01, 1e9)
        box.setSingleStep(5)
        box.setValue(settings.get(f"holdem.{key}", default))
        box.valueChanged.connect(lambda amount: settings.set(f"holdem.{key}", amount))
        box.valueChanged.connect(self.follow)
        return box
