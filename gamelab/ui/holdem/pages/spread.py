"""Two ranges side by side: each hand's equity, and how the equity is spread."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QWidget

from gamelab.holdem import report
from gamelab.holdem.engine.progress import Update
from gamelab.holdem.ranges import combos
from gamelab.holdem.study.distribution import BANDS, distribution, hand_by_hand
from gamelab.ui.holdem.calculator import seat_colour
from gamelab.ui.holdem.pages.figures import Figures, Line, SeatColumn
from gamelab.ui.holdem.pages.page import Page, Study
from gamelab.ui.holdem.pages.range_grid import RangeGrid, Shown
from gamelab.ui.widgets.controls import Label
from gamelab.ui.widgets.curve import Curve
from gamelab.ui.widgets.layout import column, row
from gamelab.ui.widgets.plot import Plot

_POINTS = 201
_PERCENT = {float(step): f"{step}%" for step in range(0, 101, 25)}


class Spread(QWidget):
    def __init__(self, page: Page) -> None:
        super().__init__()
        self.calculator = calculator = page.calculator
        self.grids = RangeGrid(least=(16, 13)), RangeGrid(least=(16, 13))
        self.plot = Plot(
            calculator.lab,
            "Equity from the best hand to the worst",
            "Working…",
            x_ticks={3: "Best", 25: "25%", 50: "50%", 75: "75%", 96: "Worst"},
            y_ticks=_PERCENT,
        )
        self.figures = Figures("How each range's equity is spread")
        self.key = Label(kind="small", wrap=True)
        self.study = Study[tuple[Update, ...]](page)
        self._drawn: object = None
        self.setLayout(
            column((row(*self.grids, gap=10), 6), self.key, (self.plot, 4), self.figures, gap=4)
        )

    def show_pair(self, seats: tuple[int, int]) -> None:
        calculator, spot = self.calculator, self.calculator.holdem_spot
        assert spot is not None
        players = [spot.seats.index(seat) for seat in seats]
        updates = self.study.ask((spot, seats), partial(hand_by_hand, spot, players, 1))
        columns = [SeatColumn(calculator.scenario.name(seat), seat) for seat in seats]
        if self._drawn == (drawn := (spot, columns, self.study.count)):
            return
        self._drawn, live = drawn, combos.free_of(spot.board + spot.dead).astype(float)
        for place, (grid, seat) in enumerate(zip(self.grids, seats, strict=True)):
            hands = updates[place].hands if updates else None
            grid.show_range(
                Shown(spot.weights[players[place]], live, seat_colour(seat), hands=hands)
            )
        if updates:
            self._show_spread(columns, players, updates)
        else:
            self.plot.show_curves([])
            blank = [(0.0, "…")] * 2
            self.figures.show_lines(columns, [Line(title, blank) for title in ("Equity", *BANDS)])
            self.key.setText(self.study.problem or " ")

    def _show_spread(
        self, columns: list[SeatColumn], players: list[int], updates: tuple[Update, ...]
    ) -> None:
        spreads, steps = [distribution(each) for each in updates], np.linspace(0, 100, _POINTS)
        self.plot.show_curves(
            [
                Curve(
                    steps.tolist(),
                    [100 * each for each in spread.curve(_POINTS)],
                    seat,
                    None,
                    dashed,
                )
                for spread, (_, seat), dashed in zip(spreads, columns, (False, True), strict=True)
            ]
        )
        odds = [updates[0].result.players[player] for player in players]
        lines = [Line("Equity", [(each.equity, report.equity(each)) for each in odds])]
        exact = all(update.result.method == "exact" for update in updates)
        for band in BANDS:
            shares = [round(spread.bands()[band], 12) for spread in spreads]
            cells = [
                (share, report.percent(share, most=1) if exact else f"about {share:.0%}")
                for share in shares
            ]
            lines.append(Line(f"Hands with {band.lower()}", cells))
        self.figures.show_lines(columns, lines)
        count = len(updates[0].result.players)
        how = ("Exact" if exact else "Sampled") + (
            f", among all {count} players" if count > 2 else ""
        )
        self.key.setText(
            f"{how}. Green hands beat their range’s average. Dashed: {columns[1].title}."
        )
