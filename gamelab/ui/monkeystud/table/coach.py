"""The coach beside the table: a person's chances, the price of a call, and the solver's mix."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt

from gamelab.monkeystud.rules.hand import View
from gamelab.ui.lab import Lab
from gamelab.ui.widgets.bars import Bar, Bars
from gamelab.ui.widgets.controls import Label, set_tip
from gamelab.ui.widgets.panels import Panel

if TYPE_CHECKING:
    from gamelab.monkeystud.coaching.coach import Advice, Coach

HEIGHT = 190
"""Fixed, so that nothing below jumps from turn to turn."""

WAITING = "On your turn, your chances and the price of a call appear here."
ODDS_TIP = """Equity: your share of the pot if nobody folds, against any hole cards.
Given bets: the same, against the cards that an ordinary player would bet this way.
Price: the share that a call must win to pay for itself, if no more is bet."""


class CoachPanel(Panel):
    def __init__(self, lab: Lab) -> None:
        super().__init__("Coach")
        self._coach: Coach | None = None
        self._job = lab.job()
        self._job.progressed.connect(self._show)
        self._job.failed.connect(self._say)
        self.odds = Bars("Your chances", line_height=18)
        self.mix = Bars("How often the solver makes each move", line_height=18)
        self.note = Label(kind="muted", wrap=True)
        self.note.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._caption = Label(kind="small")
        set_tip(self.odds, ODDS_TIP)
        self.body.setSpacing(5)
        for widget in (self.odds, self._caption, self.mix, self.note):
            self.body.addWidget(widget)
        self.body.addStretch(1)
        self.setFixedHeight(HEIGHT)
        self.advise(None)

    def advise(self, view: View | None) -> None:
        """Coach the person with this view, or nobody."""
        self._job.cancel()
        self.odds.show_bars(())
        self.odds.hide()
        self._say(WAITING if view is None else "Working out your chances…")
        if view is not None:
            self._job.start(lambda: self._think(view))

    def _think(self, view: View) -> Iterator[Advice | None]:
        from gamelab.monkeystud.coaching.coach import Coach

        self._coach = self._coach or Coach()
        return self._coach.advise(view)

    def _say(self, note: str) -> None:
        self.mix.show_bars(())
        self.mix.hide()
        self._caption.hide()
        self.note.setText(note)
        self.note.show()

    def _show(self, advice: Advice | None) -> None:
        if advice is None:
            return
        turn, options = advice.turn, advice.options
        price = Bar("Price", turn.price, "" if turn.to_call else "free", "warning")
        equity = Bar("Equity", advice.equity, strong=True)
        self.odds.show_bars([equity, Bar("Given bets", advice.read_equity), price])
        self.odds.show()
        if len(turn.moves) == 1:
            self._say("Someone is all in, so there is nothing to decide.")
        elif not options:
            self._say("Weighing your moves…")
        elif options[0].share is None:
            best = max(options, key=lambda option: option.worth)
            later = " The solver joins in when two are left." * (len(turn.live) > 2)
            self._say(f"{best.name} looks best against ordinary players.{later}")
        else:
            self._show_mix(advice)

    def _show_mix(self, advice: Advice) -> None:
        shares = [option.share or 0.0 for option in advice.options]
        self.mix.show_bars(
            [
                Bar(option.name, round(share, 2), ink="good", strong=share == max(shares))
                for option, share in zip(advice.options, shares, strict=True)
            ]
        )
        worths = [f"{option.name}: {option.worth:+,.1f}" for option in advice.options]
        set_tip(self.mix, "\n".join(["Chips gained, on average, over giving up:", *worths]))
        self._caption.setText(f"The solver’s {'' if advice.solved else 'rough '}mix for your hand")
        self.note.hide()
        self._caption.show()
        self.mix.show()
