"""Every turn as a tree: each first shove, the calls of it, and the calls after those."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from gamelab.holdem.pushfold.solution import Solution
from gamelab.holdem.pushfold.table import Turn
from gamelab.ui import theme
from gamelab.ui.widgets.painting import RIGHT


class TurnTree(QTreeWidget):
    chosen = Signal(object)
    """Carries the `Turn` that the user has moved to."""

    def __init__(self) -> None:
        super().__init__()
        self.items_by_turn: dict[Turn, QTreeWidgetItem] = {}
        self.setAccessibleName("Turns")
        self.setColumnCount(2)
        self.setHeaderHidden(True)
        self.setIndentation(16)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setStyleSheet(
            "QTreeView { border: none; background: transparent; padding: 0 }"
            "QTreeView::item { padding: 4px 2px }"
        )
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.currentItemChanged.connect(self._announce)

    def show_solution(self, solution: Solution, current: Turn) -> None:
        with QSignalBlocker(self):
            if [spot.turn for spot in solution.spots] != list(self.items_by_turn):
                self._build(solution)
            for spot in solution.spots:
                item, position = self.items_by_turn[spot.turn], solution.table.positions[spot.seat]
                item.setText(0, f"{position} {spot.action.lower()}s")
                item.setText(1, f"{spot.share:.1%}")
                item.setToolTip(0, solution.table.describe(spot.turn))
                item.setIcon(0, theme.icon("fa6s.lock", "accent") if spot.locked else QIcon())
            self.setCurrentItem(self.items_by_turn[current])
            self.items_by_turn[current].setExpanded(True)

    def _build(self, solution: Solution) -> None:
        self.clear()
        self.items_by_turn = {}
        for spot in solution.spots:
            item = QTreeWidgetItem()
            item.setTextAlignment(1, RIGHT)
            # A seat that was all in by posting has no row, so the shove before it is the parent.
            shoves = (Turn(seat, spot.after[:at]) for at, seat in enumerate(spot.after))
            parents = [self.items_by_turn[turn] for turn in shoves if turn in self.items_by_turn]
            (parents[-1] if parents else self.invisibleRootItem()).addChild(item)
            self.items_by_turn[spot.turn] = item

    def _announce(self, current: QTreeWidgetItem) -> None:
        for turn, item in self.items_by_turn.items():
            if item is current:
                item.setExpanded(True)
                self.chosen.emit(turn)
