"""The player's tells as they are gathered."""

from gamelab.rps.match.tells import SIGNS, Tells, clench_in_words
from gamelab.ui.widgets.bars import Bar, Bars
from gamelab.ui.widgets.panels import Panel

SIGN_NAMES = {
    "hand": "Clench",
    "mouth": "Mouth shut",
    "eyes": "Eyes shut",
    "brow": "Brow",
    "squint": "Squint",
    "press": "Lip press",
    "smile": "Smile",
}


class LiveTellsPanel(Panel):
    def __init__(self) -> None:
        hint = "With the camera on, it watches your hand and face until a round begins."
        self.bars = Bars("What it sees of you", hint, line_height=24)
        super().__init__("What it sees of you", (self.bars, 1))
        self.body.setSpacing(4)

    def show_tells(self, tells: Tells, usual_clench: float | None) -> None:
        bars = [
            Bar(SIGN_NAMES[sign], level or 0, "unseen" if level is None else "")
            for sign, level in ((sign, getattr(tells, sign)) for sign in SIGNS)
        ]
        if tells.hand is not None:
            bars[0] = bars[0]._replace(figure=clench_in_words(tells.hand, usual_clench))
        self.bars.show_bars([] if tells == Tells() else bars)
