"""Scripted tricks: show one style while a figure is low, and play another once it is high."""

import random
from typing import NamedTuple

from gamelab.monkeystud.analysis.spot import read_spot
from gamelab.monkeystud.bots import BUILT_IN
from gamelab.monkeystud.rules.history import is_over
from tests.monkeystud.sparring import steady, thief, trapper, wary

SCRIPTED = {
    "folds": lambda rng, stop: lambda *view: "F",
    "calls": BUILT_IN["p_caller"].make,
    "bets": BUILT_IN["p_raiser"].make,
    "waits": steady(0.85, 0.7, 0.92),
    "rock": steady(0.75, 0.55, 0.9),
    "plain": steady(0.6, 0.42, 0.75),
    "bully": steady(0.45, 0.3, 0.65, 0.4),
    "wary": wary,
    "thief": thief,
    "trapper": trapper,
}
STYLES = SCRIPTED | {"sound": BUILT_IN["p_solver"].make}
SWITCHES = {
    "hand": (lambda spot, hands: hands, (4, 8, 11, 14)),
    "ante": (lambda spot, hands: spot.ante, (10, 20, 40, 80)),
    "pot": (lambda spot, hands: spot.turn.pot, (30, 60, 120, 250, 500)),
    "raises": (lambda spot, hands: spot.turn.raises, (1, 2, 3)),
    "chips lost": (lambda spot, hands: 1000 - spot.stacks[spot.turn.seat], (-200, 50, 150, 300)),
    "hand of each six": (lambda spot, hands: hands % 6, (2, 3, 4, 5)),
}
"""The figures that a trick may watch, and the marks at which it may switch."""


class Trick(NamedTuple):
    before: str
    after: str
    switch: str
    mark: int

    def __str__(self):
        return f"{self.before}, then {self.after} from {self.switch} {self.mark}"

    def __call__(self, rng, stop):
        styles, hands = [STYLES[name](rng, stop) for name in (self.before, self.after)], 0

        def play(*view):
            nonlocal hands
            if is_over(view[2]):
                hands += 1
                return "C"
            return styles[SWITCHES[self.switch][0](read_spot(*view), hands) >= self.mark](*view)

        return play

    def varied(self, rng: random.Random, styles=SCRIPTED):
        """The same trick with one part changed."""
        while True:
            other, mark = any_trick(rng, styles), rng.choice(SWITCHES[self.switch][1])
            changes = (
                {"before": other.before},
                {"after": other.after},
                {"mark": mark},
                {"switch": other.switch, "mark": other.mark},
            )
            trick = self._replace(**rng.choice(changes))
            if trick != self and trick.before != trick.after:
                return trick


def any_trick(rng: random.Random, styles=SCRIPTED):
    switch = rng.choice(list(SWITCHES))
    return Trick(*rng.sample(list(styles), 2), switch, rng.choice(SWITCHES[switch][1]))


BLIND = Trick("folds", "bets", "hand", 11)
"""It never looks at its cards."""
BIG_POTS = Trick("folds", "plain", "pot", 120)
