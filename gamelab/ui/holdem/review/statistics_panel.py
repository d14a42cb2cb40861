"""A player's statistics by position. Choosing a figure lists its hands."""

from PySide6.QtCore import QModelIndex, QRectF, Qt, Signal
from PySide6.QtGui import QPaintEvent

from gamelab.holdem.history.hands import Kind
from gamelab.holdem.history.statistics import ALL, RATES, WIN_RATES, Statistics
from gamelab.ui.widgets.controls import Label, Segmented
from gamelab.ui.widgets.figures import Column, Figure, FigureTable
from gamelab.ui.widgets.layout import column, row
from gamelab.ui.widgets.painting import draw_box, painting
from gamelab.ui.widgets.panels import Panel
from gamelab.words import counted

_FIGURES = RATES | WIN_RATES
_NAMES = ["", "", *_FIGURES]
"""The figure in each column."""
_HINT = "Click a figure to list its hands. The intervals are 95%."


class _Figures(FigureTable):
    def __init__(self) -> None:
        super().__init__("Statistics by position", "No hand fits these filters.")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setTabKeyNavigation(False)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.hasFocus() and self.currentIndex().isValid():
            with painting(self.viewport()) as painter:
                box = QRectF(self.visualRect(self.currentIndex())).adjusted(1, 1, -1, -1)
                draw_box(painter, box, None, 4, "accent", 1.5)


class StatisticsPanel(Panel):
    hands_wanted = Signal(str, object)
    """Carries a title, and a list of `OwnHand`."""

    def __init__(self) -> None:
        super().__init__()
        self._by_kind: dict[Kind, dict[str, Statistics]] = {}
        self.kinds = Segmented({kind: kind.words for kind in Kind})
        self.table, self.note = _Figures(), Label(_HINT, "muted", wrap=True)
        self.headlines = {name: (Label(kind="title"), Label(kind="small")) for name in _FIGURES}
        tiles = row(gap=16)
        for name, (figure, interval) in self.headlines.items():
            tiles.addLayout(column(Label(_FIGURES[name][0], "muted"), figure, interval, gap=0), 1)
        self.body.addLayout(tiles)
        self.body.addWidget(self.table, 1)
        self.body.addLayout(row((self.note, 1), self.kinds))
        self.kinds.chosen.connect(lambda: self._draw())
        self.table.clicked.connect(self._choose)
        self.table.activated.connect(self._choose)

    @property
    def _by_position(self) -> dict[str, Statistics]:
        return self._by_kind.get(Kind(self.kinds.value), {})

    def show_statistics(self, by_kind: dict[Kind, dict[str, Statistics]]) -> None:
        if by_kind and not (self._by_position and Kind(self.kinds.value) in by_kind):
            self.kinds.set_value(next(iter(by_kind)))
        self._by_kind = by_kind
        for kind, button in self.kinds.buttons.items():
            button.setVisible(kind in by_kind)
        self.kinds.setVisible(len(by_kind) > 1)
        self._draw()

    def _draw(self) -> None:
        overall = self._by_position.get(ALL)
        for name, labels in self.headlines.items():
            for label, text in zip(
                labels, overall.words(name) if overall else ("–", ""), strict=True
            ):
                label.setText(text)
        columns = [
            Column("Position", is_words=True, fits_text=True),
            Column("Hands", fits_text=True),
            *(Column(title) for title, _ in _FIGURES.values()),
        ]
        self.table.show_rows(columns, [_row(*each) for each in self._by_position.items()])
        self.note.setText(_HINT)

    def _choose(self, index: QModelIndex) -> None:
        position, statistics = list(self._by_position.items())[index.row()]
        name, hands = _NAMES[index.column()], statistics.hands
        title, where = "Hands", "" if position == ALL else f", {position}"
        self.note.setText(_HINT)
        if name:
            title, meaning = _FIGURES[name]
            count = counted(len(hands), "hand")
            if name in RATES:
                hands = statistics.rates[name].hands
                count = f"{len(hands):,} of {statistics.rates[name].chances:,}"
            self.note.setText(f"{meaning}: {count}.")
        self.table.viewport().update()
        self.hands_wanted.emit(title + where, hands)


def _row(position: str, statistics: Statistics) -> list[Figure]:
    strong = position == ALL
    cells = [Figure(position, strong=strong), Figure(f"{len(statistics.hands):,}", strong=strong)]
    for name, figure in statistics.figures.items():
        text, interval = statistics.words(name)
        if figure is None:
            cells.append(Figure(text, ink="muted"))
        elif name in RATES:
            cells.append(Figure(f"{figure.value:.0%} ({interval})", figure.value, strong=strong))
        else:  # Only a rate whose interval leaves out zero is shown as a win or a loss.
            ink = "good" if figure.low > 0 else "bad" if figure.high < 0 else ""
            margin = f" {interval}" if "±" in interval else ""
            cells.append(Figure(text + margin, ink=ink, strong=strong))
    return cells
