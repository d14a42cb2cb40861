"""The main answer: equity, win, tie and lose, the hand ranks, and a sample settling."""

import math

from PySide6.QtCore import QTimer

from gamelab.holdem import report
from gamelab.holdem.engine.progress import Update
from gamelab.holdem.ranking.classes import Category
from gamelab.stats import Z95
from gamelab.ui.holdem.calculator import Calculator
from gamelab.ui.holdem.pages.figures import Figures, Line, SeatColumn
from gamelab.ui.holdem.pages.headline import Headline
from gamelab.ui.holdem.pages.page import Page
from gamelab.ui.holdem.pages.welcome import Welcome
from gamelab.ui.widgets.controls import Label, Segmented, set_tip
from gamelab.ui.widgets.curve import Curve, Ticks
from gamelab.ui.widgets.layout import STRETCH, column, row
from gamelab.ui.widgets.plot import Plot

REPLOT_MS = 120
_TICKS: Ticks = dict(
    enumerate(("1,000", "10,000", "100,000", "1 million", "10 million", "100 million"), 3)
)


class OddsPage(Page):
    def __init__(self, calculator: Calculator) -> None:
        super().__init__(calculator)
        self.headline = Headline(calculator)
        self.chances = Figures("Chances for each player", totals=3)
        self.reading = Segmented({"exactly": "Exactly", "at_least": "At least"})
        set_tip(self.reading, "The chance of ending with just that rank, or with that or better")
        self.reading.set_value(calculator.lab.settings.get("holdem.ranks", "exactly"))
        self.reading.chosen.connect(self._choose_reading)
        self.method = Segmented({"auto": "Auto", "exact": "Exact", "sample": "Sample"})
        set_tip(self.method, "Auto counts every deal when that is quick, and else samples")
        self.method.chosen.connect(calculator.set_method)
        self.status = Label(kind="small", wrap=True)
        self._margin = Label(kind="small")
        self.plot = Plot(
            calculator.lab,
            "Equity as the sample grows",
            "Every deal is counted, so there is no error.\nChoose Sample to watch an estimate.",
            x_ticks=_TICKS,
        )
        # Plotting is the slowest drawing here, so the figures do not wait for it.
        self._replot = QTimer(self, singleShot=True, interval=REPLOT_MS)
        self._replot.timeout.connect(lambda: self.plot.show_curves(self._settling()))
        self.content.setLayout(
            column(
                self.headline,
                row(Label("Hand by the river", "heading"), self._margin, STRETCH, self.reading),
                (self.chances, 5),
                row((self.status, 1), self.method),
                (self.plot, 2),
                gap=5,
            )
        )
        self.welcome = Welcome(calculator)
        self.empty_body.insertWidget(1, self.welcome)

    def follow(self) -> None:
        self.welcome.setVisible(self.calculator.is_blank)
        self.hint.setVisible(not self.calculator.is_blank)
        super().follow()

    def missing(self) -> str:
        if self.calculator.is_blank:
            return "Click your cards in the deck to see your odds."
        if self.calculator.compiling:
            return "Your odds will be here in a few seconds."
        # With a spot, the problem may be the chosen method, and the way out of that is here.
        return (
            ""
            if self.calculator.spot
            and self.calculator.problem
            and self.calculator.method == "exact"
            else self.no_player()
        )

    def refresh(self) -> None:
        calculator, update = self.calculator, self.calculator.update
        self.headline.refresh()
        if update is None:
            if calculator.problem:
                self.status.clear()
                self.chances.show_lines([], [])
            return  # Otherwise the answer is moments away, and blanking it would flicker.
        self._show_chances(update)
        self._margin.setText(report.widest_margin(update))
        how = report.method(update.result)
        self.status.setText(how if update.done == 1 else f"{int(100 * update.done)}% done. {how}")
        if not self._replot.isActive():
            self._replot.start()

    def _show_chances(self, update: Update) -> None:
        """Opponents with any hand all fare alike, so one column speaks for them."""
        scenario, spot = self.calculator.scenario, self.calculator.spot
        assert spot is not None
        alike = [each for each in spot.blind if spot.seats[each] != self.calculator.editor.advised]
        shown = [player for player in range(len(spot.seats)) if player not in alike[1:]]
        together = "Each opponent" if len(shown) == 2 else "Others"
        columns = [
            SeatColumn(together if alike[1:] and player in alike else scenario.name(seat), seat)
            for player, seat in enumerate(spot.seats)
            if player in shown
        ]
        at_least, most = self.reading.value == "at_least", 2 if len(shown) <= 6 else 1
        odds, lines = update.result.players, []
        ranks = [report.rank_chances(each, at_least) for each in odds]
        for rank in reversed(Category):
            cells = [
                (
                    ranks[player][rank],
                    report.rank_chance(spot, update, player, rank, at_least, most),
                )
                for player in shown
            ]
            lines.append(Line(rank.words, cells))
        for word in ("Win", "Tie", "Lose"):
            chances = [getattr(odds[player], word.lower()) for player in shown]
            lines.append(
                Line(word, [(each, report.chance(each, update, most)) for each in chances])
            )
        self.chances.show_lines(columns, lines)

    def _settling(self) -> list[Curve]:
        """The advised seat's equity and its 95% interval, by the number of deals."""
        seat = self.calculator.editor.advised
        results = [update.result for update in self.calculator.updates]
        sizes = {result.trials for result in results}  # An exact answer's preview has only one.
        player = self.calculator.player(seat)
        if player is None or len(sizes) < 2 or results[-1].method == "exact":
            return []
        odds = [result.players[player] for result in results]
        low, equity, high = (
            [100 * (each.equity + side * Z95 * each.std_error) for each in odds]
            for side in (-1, 0, 1)
        )
        deals = [math.log10(result.trials) for result in results]
        return [Curve(deals, equity, series=seat, band=(low, high))]

    def _choose_reading(self, reading: str) -> None:
        self.calculator.lab.settings.set("holdem.ranks", reading)
        self.refresh()
