"""One decision explained: a reason, and the figures that it rests on."""

from collections.abc import Mapping

from PySide6.QtWidgets import QWidget

from gamelab.monkeystud.coaching.advice import Advice
from gamelab.monkeystud.coaching.reasons import basis, reason, worth_words
from gamelab.monkeystud.rules.hand_state import LAST_ROUND
from gamelab.monkeystud.rules.narration import percent
from gamelab.ui.monkeystud.coach.hole_grid import HoleGrid
from gamelab.ui.widgets.bars import Bar, Bars
from gamelab.ui.widgets.controls import Button, Label, set_tip
from gamelab.ui.widgets.layout import column, row

ODDS_TIP = """You win: your share of the pot if everyone who is still in stays to the showdown.
Price: the share that a call needs to pay for itself, if those same players call."""
WORTH_TIP = """The chips that each move gains, on average, over giving up the pot.
It includes the later betting, played well, so it can be far more than the pot."""


class AdviceView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.advice: Advice | None = None
        self._names: Mapping[str, str] = {}
        self._rival = 0
        self.reason = Label(kind="heading", wrap=True)
        self.odds = Bars("Your chances", line_height=17)
        self.worths = Bars("Each move’s worth in chips", line_height=17)
        self.basis, self.grid_title = Label(kind="small", wrap=True), Label(kind="small")
        self.grid_title.setMinimumWidth(1)
        self.grid = HoleGrid()
        self.next_rival = Button("Next rival", kind="quiet", action=self._turn_rival)
        self.next_rival.setStyleSheet(
            "QPushButton { padding: 0 4px; font-size: 11px; text-decoration: underline }"
        )
        set_tip(self.odds, ODDS_TIP)
        above_grid = row((self.grid_title, 1), self.next_rival)
        self.setLayout(
            column(
                self.reason,
                2,
                self.odds,
                2,
                self.basis,
                self.worths,
                2,
                above_grid,
                self.grid,
                gap=2,
            )
        )

    def show_advice(self, advice: Advice, names: Mapping[str, str]) -> None:
        self.advice, self._names, self._rival = advice, names, 0
        self.reason.setText(reason(advice, names))
        odds = [Bar("You win", advice.equity, percent(advice.equity))]
        if advice.turn.to_call:
            odds.append(Bar("Price", advice.price, percent(advice.price), "warning"))
        self.odds.show_bars(odds)
        self.basis.setText(f"Chips gained, later betting included.\n{basis(advice, names)}.")
        self._show_worths(advice)
        self.next_rival.setVisible(len(advice.rivals) > 1)
        self._show_rival()

    def _show_worths(self, advice: Advice) -> None:
        largest = max(abs(option.worth) for option in advice.options) or 1
        self.worths.show_bars(
            [
                Bar(
                    option.name,
                    abs(option.worth) / largest,
                    worth_words(option, advice.turn.pot),
                    "bad" if option.worth < 0 else "good" if advice.is_as_good(option) else "muted",
                    strong=advice.is_as_good(option),
                )
                for option in advice.options
            ]
        )
        mix = [
            f"{each.name}: {each.share:.0%}" for each in advice.options if each.share is not None
        ]
        heading = ["How often the solver makes each, with your cards:"] if mix else []
        set_tip(self.worths, "\n".join([WORTH_TIP, *heading, *mix]))

    def _turn_rival(self) -> None:
        self._rival += 1
        self._show_rival()

    def _show_rival(self) -> None:
        if (advice := self.advice) is None:
            return
        rival = advice.rivals[self._rival % len(advice.rivals)]
        name, is_flat = self._names[rival.player], advice.is_flat(rival)
        self.grid_title.setText(
            f"{name} could hold any unseen card" if is_flat else f"{name}’s likely hole card, in %"
        )
        self.grid.show_rival(rival, all_dealt=advice.turn.round == LAST_ROUND)
        self.grid.setVisible(not is_flat)
