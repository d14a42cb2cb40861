"""Two seats on every flop at once."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QComboBox, QProgressBar, QWidget

from gamelab import cards
from gamelab.holdem.scenario import Scenario
from gamelab.ui.holdem.pages.flop_list import FlopList
from gamelab.ui.holdem.pages.page import Page, Study
from gamelab.ui.widgets.controls import Label
from gamelab.ui.widgets.curve import Curve
from gamelab.ui.widgets.layout import column, row
from gamelab.ui.widgets.plot import Plot

if TYPE_CHECKING:
    from gamelab.holdem.study.flop_table import FlopTable


class EveryFlop(QWidget):
    def __init__(self, page: Page) -> None:
        super().__init__()
        self.calculator = calculator = page.calculator
        self.grouping = QComboBox()
        self.grouping.setAccessibleName("Group the flops")
        self.grouping.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.grouping.addItem("No groups", "")
        self.grouping.activated.connect(self._regroup)

        self.summary = Label(wrap=True)
        self.summary.setMinimumHeight(34)
        self.progress = QProgressBar()
        self.plot = Plot(
            calculator.lab,
            "Equity from the best flop to the worst",
            x_ticks={6: "Best flops", 25: "25%", 50: "50%", 75: "75%", 96: "Worst"},
        )
        self.plot.setFixedHeight(96)
        self.list = FlopList(calculator.lab.settings)
        self.list.picked.connect(self._lay)
        self.study: Study[float | FlopTable] = Study(page)
        self._key = Label(kind="small", wrap=True)
        self._table: FlopTable | None = None
        self.setLayout(
            column(row((self.summary, 1), self.grouping), self.progress, self.plot, (self.list, 1),
                   self._key, gap=4)
        )  # fmt: skip

    def show_pair(self, seats: tuple[int, int]) -> None:
        scenario = self.calculator.scenario
        # The board is no part of the question, so that picking a flop leaves the list as it is.
        question = seats, scenario.dead, [seat.text for seat in scenario.seats]
        record = self.study.ask(question, partial(_flop_table, replace(scenario, board=""), *seats))
        table = None if record is None or isinstance(record, float) else record
        self.progress.setVisible(table is None and not self.study.problem)
        if table is None:
            self.progress.setValue(round(100 * record) if isinstance(record, float) else 0)
        words = table and f"{scenario.whose(seats[0])} equity is {table.words}"
        self.summary.setText(words or self.study.problem or "Counting every flop…")
        key = "Click a flop to put it on the table. Bars run from the overall equity."
        if len(self.calculator.playing) > 2:
            key += " Of the other seats, only known cards count."
        if any(scenario.seats[seat].filters for seat in seats):
            key += " Kept and dropped hits count on the table, but not here."
        self._key.setText(key)
        if table is not self._table:
            self._table = table
            self._show_table(seats[0])

    def _show_table(self, seat: int) -> None:
        if (table := self._table) is None:
            self.plot.show_curves([])
            self.list.clear()
            return
        if self.grouping.count() == 1:
            for title in table.groups:
                self.grouping.addItem(f"By {title.lower()}", title)
            chosen = self.calculator.lab.settings.get("holdem.flops", "High card")
            self.grouping.setCurrentIndex(max(0, self.grouping.findData(chosen)))
        shares, equities = ([100 * each for each in axis] for axis in table.curve())
        overall = Curve([0, 100], [100 * table.whole.equity] * 2, -1, dashed=True)
        self.plot.show_curves([overall, Curve(shares, equities, seat)])
        self.list.scale_to(table.whole)
        self._regroup()

    def _regroup(self) -> None:
        title = self.grouping.currentData()
        self.calculator.lab.settings.set("holdem.flops", title)
        if self._table and title:
            self.list.show_groups(self._table.groups[title])
        elif self._table:
            self.list.show_flops(self._table.whole.flops)

    def _lay(self, flop: str) -> None:
        with self.calculator.editing() as editor:
            editor.lay_flop(cards.read_cards(flop))


def _flop_table(scenario: Scenario, seat: int, rival: int) -> Iterator[float | FlopTable]:
    from gamelab.holdem.study.flop_table import flop_table

    return flop_table(scenario, seat, rival, spare_cores=1)
