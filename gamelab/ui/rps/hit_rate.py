"""How often the computer has won, against the third that luck gives it."""

from collections.abc import Sequence

from gamelab.rps.match.played import Played
from gamelab.rps.players.hit_rate import CHANCE, hits_so_far, verdict
from gamelab.stats import rate_interval
from gamelab.ui.lab import Lab
from gamelab.ui.widgets.controls import Label
from gamelab.ui.widgets.curve import Curve
from gamelab.ui.widgets.panels import Panel
from gamelab.ui.widgets.plot import Plot

MOST_POINTS = 100


class HitRatePanel(Panel):
    def __init__(self, lab: Lab) -> None:
        self.figure = Label(kind="heading")
        self.verdict = Label(kind="small")
        hint = "Play, and see whether it beats you more often than luck."
        ticks = {0: "0", CHANCE: "luck", 1: "100%"}
        self.plot = Plot(lab, "The computer's hit rate", hint, y_ticks=ticks)
        super().__init__("Its hit rate", (self.plot, 1), self.verdict)
        self.body.setSpacing(4)
        self.header.addWidget(self.figure)

    def show_rounds(self, rounds: Sequence[Played]) -> None:
        if not rounds:
            self.plot.show_curves([])
            self.figure.clear()
            self.verdict.clear()
            return
        hits = hits_so_far(rounds)
        numbers = range(len(hits), 0, -(1 + len(hits) // MOST_POINTS))[::-1]
        rates, lows, highs = zip(*(rate_interval(hits[x - 1], x) for x in numbers), strict=True)
        last = max(len(hits), 10)
        self.plot.show_curves(
            [
                Curve([1, last], [CHANCE, CHANCE], series=-1, dashed=True),
                Curve(list(numbers), rates, band=(lows, highs), dots=len(hits) == 1),
            ]
        )
        said = verdict(hits[-1], len(hits))
        self.figure.setText(f"{hits[-1]:,} of {len(hits):,} · {rates[-1]:.0%}")
        self.verdict.setText(f"95% interval {lows[-1]:.0%} to {highs[-1]:.0%}: {said}")
        self.plot.setAccessibleDescription(f"{self.figure.text()}. {self.verdict.text()}")
