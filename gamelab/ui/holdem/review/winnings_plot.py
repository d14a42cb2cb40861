"""Actual winnings against all-in-adjusted ones, hand by hand."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QComboBox

from gamelab.holdem.history.winnings import Winnings
from gamelab.ui import theme
from gamelab.ui.lab import Lab
from gamelab.ui.widgets.controls import Label
from gamelab.ui.widgets.curve import Curve
from gamelab.ui.widgets.layout import STRETCH, column, row
from gamelab.ui.widgets.panels import Panel
from gamelab.ui.widgets.plot import Plot

MOST_POINTS = 500
"""The most points that are plotted. More than the eye can tell apart would only be slow to paint.
"""
_NOTHING = Winnings("", [], [0], [0], 0)
_TITLES = ("━━ Won", "╍╍ All-in adjusted", "Luck in the all-ins")


class WinningsPanel(Panel):
    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self.figures = [Label(kind="title") for _ in _TITLES]
        self._titles = [Label(title) for title in _TITLES]
        self.note = Label("", "muted", wrap=True)
        self.plot = Plot(lab, "Winnings, hand by hand")
        self._by_unit: dict[str, Winnings] = {}
        self.units = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.units.setAccessibleName("Unit")
        self.units.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.units.activated.connect(lambda: self._draw())
        totals = row(gap=40)
        for title, figure in zip(self._titles, self.figures, strict=True):
            totals.addLayout(column(title, figure, gap=2))
        self.body.addLayout(row(totals, STRETCH, self.units))
        self.body.addWidget(self.plot, 1)
        self.body.addWidget(self.note)
        self._colour_titles()

    def show_winnings(self, by_unit: dict[str, Winnings]) -> None:
        self._by_unit = by_unit
        self.units.clear()
        self.units.addItems(list(by_unit))
        self.units.setVisible(bool(by_unit))
        self._draw()

    def _draw(self) -> None:
        winnings = self._by_unit.get(self.units.currentText(), _NOTHING)
        for label, text in zip(self.figures, winnings.totals(), strict=True):
            label.setText(text)
        count = len(winnings.hands)
        self.note.setText(
            f"Hands: {count:,}. All-ins adjusted: {winnings.all_ins:,}. "
            "The adjusted line takes each all-in whose cards were shown at its average over the "
            "cards still to come. All other luck is in both lines."
        )
        x = [*range(0, count, max(1, count // MOST_POINTS)), count]
        actual, adjusted = winnings.actual, winnings.adjusted
        self.plot.show_curves(
            [
                Curve(x, [actual[at] for at in x], series=0),
                Curve(x, [adjusted[at] for at in x], series=1, dashed=True),
            ]
        )

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._colour_titles()
        super().changeEvent(event)

    def _colour_titles(self) -> None:
        for title, ink in zip(self._titles[:2], theme.colours().series, strict=False):
            title.setStyleSheet(f"color: {ink}")
