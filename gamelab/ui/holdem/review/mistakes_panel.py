"""The list of mistakes, costliest first, which fills as they are found."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QProgressBar, QTreeWidget, QTreeWidgetItem

from gamelab import cards
from gamelab.holdem.history.listing import Filter, OwnHand
from gamelab.ui import theme
from gamelab.ui.lab import Lab
from gamelab.ui.widgets.controls import Label
from gamelab.ui.widgets.layout import row
from gamelab.ui.widgets.painting import RIGHT
from gamelab.ui.widgets.panels import Panel
from gamelab.words import counted

if TYPE_CHECKING:
    from gamelab.holdem.history.mistakes import Mistake

MOST_LISTED = 300
COST, CARDS, BOARD, SEAT, DEED = range(5)
_ABOUT = (
    "Only what is known is listed: short-stack decisions that the solver settles, and Hold'em "
    "calls or folds that end the betting and are wrong against any plausible range. Cards that "
    "were shown later never count. Click one to see it."
)


class MistakesPanel(Panel):
    moment_wanted = Signal(object, int)
    """Carries an `OwnHand`, and the moment in it."""

    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self.listed: list[Mistake] = []
        self._found: list[Mistake] = []
        self._unsearched: list[OwnHand] = []
        self._filter = Filter()
        self.job = lab.job()
        self.job.gathered.connect(self._receive)
        self.job.finished.connect(lambda: self._draw())
        self.job.failed.connect(lab.warn)
        self.count, self._progress = Label(kind="heading"), QProgressBar(textVisible=False)
        self.list = QTreeWidget()
        self.list.setAccessibleName("Mistakes")
        self.list.setHeaderLabels(["Cost", "Cards", "Board", "Seat", "What was wrong"])
        self.list.setRootIsDecorated(False)
        self.list.setUniformRowHeights(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.list.headerItem().setTextAlignment(COST, RIGHT)
        self.list.itemClicked.connect(self._open)
        self.list.itemActivated.connect(self._open)
        self.body.addLayout(row((self.count, 1), (self._progress, 1)))
        self.body.addWidget(self.list, 1)
        self.body.addWidget(Label(_ABOUT, "muted", wrap=True))

    def set_hands(self, hands: list[OwnHand]) -> None:
        """They are searched once `search` is called, since solving takes a while."""
        self.job.cancel()
        self._unsearched, self._found = hands, []
        self._draw()

    def search(self) -> None:
        if hands := self._unsearched:
            self._unsearched = []
            self._progress.setValue(0)
            self.job.start(lambda: find_mistakes(hands))
            self._draw()

    def set_filter(self, wanted: Filter) -> None:
        self._filter = wanted
        self._draw()

    def _receive(self, records: list[float | Mistake]) -> None:
        found = [each for each in records if not isinstance(each, float)]
        if isinstance(records[-1], float):
            self._progress.setValue(round(100 * records[-1]))
        if found:
            self._found += found
            self._draw()

    def _draw(self) -> None:
        fitting = [each for each in self._found if self._filter.passes(each.own)]
        count = counted(len(fitting), "mistake") if fitting else "No known mistake"
        more = f", of which the {MOST_LISTED} costliest are listed" if fitting[MOST_LISTED:] else ""
        self.count.setText(count + (" so far" if self.job.running else "") + more)
        self._progress.setVisible(self.job.running)
        self.listed = sorted(fitting, key=lambda each: -each.cost)[:MOST_LISTED]
        scrolled = self.list.verticalScrollBar().value()
        self.list.clear()
        self.list.addTopLevelItems([_item(mistake) for mistake in self.listed])
        self.list.verticalScrollBar().setValue(scrolled)

    def _open(self, item: QTreeWidgetItem) -> None:
        mistake = self.listed[self.list.indexOfTopLevelItem(item)]
        self.moment_wanted.emit(mistake.own, mistake.moment)


def _item(mistake: Mistake) -> QTreeWidgetItem:
    own = mistake.own
    held = cards.names(sorted(own.hand.players[own.player].cards, key=cards.rank_of)[::-1], " ")
    board, story = cards.names(mistake.board, " "), f"{mistake.deed}\n{mistake.why}"
    item = QTreeWidgetItem([f"{mistake.cost:,.1f} bb", held, board, own.position, story])
    item.setTextAlignment(COST, RIGHT)
    item.setForeground(COST, theme.colour("bad"))
    item.setToolTip(DEED, mistake.why)
    item.setSizeHint(DEED, QSize(0, 46))
    for column in range(item.columnCount()):
        item.setFont(column, theme.font(12, bold=column in (COST, CARDS)))
    return item


def find_mistakes(hands: list[OwnHand]) -> Iterator[float | Mistake]:
    """The engine is imported here, by the job."""
    from gamelab.holdem.history import mistakes

    return mistakes.find_mistakes(hands)
