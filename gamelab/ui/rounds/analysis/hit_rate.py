"""How often the computer has won, against the share that luck gives it."""

from collections.abc import Sequence

from gamelab.rps.match.played import Played
from gamelab.rps.players.hit_rate import CONFIDENCE, hit_rates
from gamelab.rps.rules import Move
from gamelab.ui.lab import Lab
from gamelab.ui.widgets.controls import Label, set_tip
from gamelab.ui.widgets.curve import Curve
from gamelab.ui.widgets.panels import Panel
from gamelab.ui.widgets.plot import Plot

MOST_POINTS = 60


class HitRatePanel(Panel):
    def __init__(self, lab: Lab) -> None:
        self.figure = Label(kind="heading")
        self.verdict = Label(kind="small")
        set_tip(
            self.verdict,
            f"The band holds its true rate at every round at once, {CONFIDENCE * 100:.0f} times "
            "in 100, so looking often does not mislead you. The dashed line is luck.",
        )
        hint = "Play, and see whether it beats you more often than luck."
        ticks = {0: "0", 0.5: "50%", 1: "100%"}
        self.plot = Plot(lab, "The computer's hit rate", hint, y_ticks=ticks)
        super().__init__("Rounds it won", (self.plot, 1), self.verdict)
        self.body.setSpacing(4)
        self.header.addWidget(self.figure)

    def show_rounds(self, rounds: Sequence[Played], moves: Sequence[Move]) -> None:
        if not rounds:
            self.plot.show_curves([])
            self.figure.clear()
            self.verdict.clear()
            return
        shown = hit_rates(rounds, moves)[:: -(1 + len(rounds) // MOST_POINTS)][::-1]
        numbers, rates, lows, highs = zip(
            *((each.rounds, each.rate, each.low, each.high) for each in shown), strict=True
        )
        now = shown[-1]
        self.plot.show_curves(
            [
                Curve([1, max(now.rounds, 10)], [now.luck, now.luck], series=-1, dashed=True),
                Curve(numbers, rates, band=(lows, highs), dots=now.rounds == 1),
            ]
        )
        self.figure.setText(f"{now.hits:,} of {now.rounds:,} · {now.rate:.0%}")
        self.verdict.setText(
            f"{now.low:.0%} to {now.high:.0%}, where luck is {now.luck:.0%}: {now.verdict}"
        )
        self.plot.setAccessibleDescription(f"{self.figure.text()}. {self.verdict.text()}")
