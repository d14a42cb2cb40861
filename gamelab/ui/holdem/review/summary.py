"""The views of many hands at once, under the filters that they share."""

from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from gamelab.holdem.history.hands import Kind
from gamelab.holdem.history.listing import Filter, Listing, OwnHand
from gamelab.holdem.history.statistics import Statistics, statistics_of
from gamelab.holdem.history.winnings import Winnings, by_kind, winnings_of
from gamelab.ui.holdem.review.filter_bar import FilterBar
from gamelab.ui.holdem.review.mistakes_panel import MistakesPanel
from gamelab.ui.holdem.review.statistics_panel import StatisticsPanel
from gamelab.ui.holdem.review.winnings_plot import WinningsPanel
from gamelab.ui.lab import Lab
from gamelab.ui.widgets.layout import column


class _Counted(NamedTuple):
    hands: list[OwnHand]
    winnings: dict[str, Winnings]
    statistics: dict[Kind, dict[str, Statistics]]


class Summary(QWidget):
    hands_wanted = Signal(str, object)
    """Carries a title and the hands to list. With no title, it is every hand."""

    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self._played: list[OwnHand] = []
        self.filters = FilterBar()
        self.winnings, self.statistics = WinningsPanel(lab), StatisticsPanel()
        self.mistakes = MistakesPanel(lab)
        self.panels = {
            "winnings": self.winnings,
            "statistics": self.statistics,
            "mistakes": self.mistakes,
        }
        self._stack = QStackedWidget()
        for panel in self.panels.values():
            self._stack.addWidget(panel)
        self.setLayout(column(self.filters, (self._stack, 1)))
        self.job = lab.job()
        self.job.finished.connect(self._show_counted)
        self.job.failed.connect(lab.warn)
        self.filters.changed.connect(self._count)
        self.statistics.hands_wanted.connect(self.hands_wanted)

    def show_listing(self, listing: Listing | None) -> None:
        self._played = listing.played if listing else []
        self.filters.offer(self._played)
        self.mistakes.set_hands(self._played)
        self._count()

    def show_panel(self, name: str) -> None:
        self._stack.setCurrentWidget(self.panels[name])
        if name == "mistakes":
            self.mistakes.search()

    def _count(self) -> None:
        hands, wanted = self._played, self.filters.value
        self.mistakes.set_filter(wanted)
        self.job.call(lambda: _counted(hands, wanted))

    def _show_counted(self, counted: _Counted) -> None:
        self.winnings.show_winnings(counted.winnings)
        self.statistics.show_statistics(counted.statistics)
        self.hands_wanted.emit("Filtered" if any(self.filters.value) else "", counted.hands)


def _counted(played: list[OwnHand], wanted: Filter) -> _Counted:
    hands = list(filter(wanted.passes, played))
    statistics = {kind: statistics_of(each) for kind, each in by_kind(hands).items()}
    return _Counted(hands, winnings_of(hands), statistics)
