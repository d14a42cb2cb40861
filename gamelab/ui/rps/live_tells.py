"""The player's tells as they are gathered."""

from gamelab.rps.match.tells import SIGNS, Tells
from gamelab.rps.rules import THREE
from gamelab.ui.widgets.bars import Bar, Bars
from gamelab.ui.widgets.controls import Label, set_tip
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
_LEAN = (
    "The usual reading: closed leans to rock, open to paper, mixed to scissors. "
    "The adaptive level learns what they mean for you."
)


class LiveTellsPanel(Panel):
    def __init__(self) -> None:
        hint = "Start a round with the camera on. It watches your hand and face while you think."
        self.bars = Bars("Your tells", hint, line_height=24)
        self.lean = Label(kind="muted")
        set_tip(self.lean, _LEAN)
        super().__init__("Your tells", (self.bars, 1))
        self.header.addWidget(self.lean)

    def show_tells(self, tells: Tells) -> None:
        bars = [
            Bar(SIGN_NAMES[sign], level or 0, "unseen" if level is None else "")
            for sign, level in ((sign, getattr(tells, sign)) for sign in SIGNS)
        ]
        self.bars.show_bars([] if tells == Tells() else bars)
        weight, move = max(zip(tells.weights or (0, 0, 0), THREE, strict=True))
        self.lean.setText(f"lean to {move} {weight:.0%}" if weight else "")
