"""How far the master may stray from sound play against one rival.

A *stray* is measured in chips: the chance that is moved from sound play's moves to others, times
the pot. The master may stray only as far as the rival has been seen to. So weakness that was shown
for small stakes buys only small risks, whatever the model of the rival has come to believe.
"""

import math

from gamelab.arrays import Floats
from gamelab.monkeystud.analysis.spot import Spot
from gamelab.monkeystud.master.rival_model import Verdict
from gamelab.monkeystud.rules.hand_state import Turn

OPENING_BUDGET = 100
"""The chips that it may risk on a stranger."""
CREDITED = 0.5
"""The part of a rival's strays that is added to the budget."""
MOST_BUDGET = 2000
"""No decision stakes more in a usual game, and any more would only delay the charges."""
BAD_LUCK = 3
"""How many standard deviations of losses may be put down to the cards."""


class Guard:
    def __init__(self) -> None:
        self._budget = float(OPENING_BUDGET)
        self._strays: dict[Turn, float] = {}
        """Those of this hand."""
        self._won = self._squares = 0
        """The sum of the chips won in each hand, and of their squares."""

    def allowance(self, spot: Spot, verdict: Verdict) -> float:
        """The largest stray for this turn. There is none while the rival wins beyond luck.

        It grows on a line that the rival often takes and others seldom do, since few hole cards
        could spring a trap there.
        """
        before_luck = OPENING_BUDGET + self._won + BAD_LUCK * math.sqrt(self._squares)
        return max(min(self._left(spot, verdict), before_luck), 0) * max(verdict.typical, 1)

    def limit(self, turn: Turn, sound: Floats, wanted: Floats, allowance: float) -> Floats:
        """The mix that goes from the `sound` one as far towards the `wanted` as is allowed."""
        stray = float(abs(wanted - sound).sum()) / 2 * (turn.pot + turn.to_call)
        self._strays[turn] = min(stray, allowance)
        return wanted if stray <= allowance else sound + (wanted - sound) * allowance / stray

    def settle(self, spot: Spot, verdict: Verdict) -> None:
        """After a hand: credit the rival's strays as far as their habits are trusted, and charge
        the master's own as far as they are not. A change of style forfeits all earlier credit."""
        budget = self._left(spot, verdict) + CREDITED * verdict.trust * verdict.strayed
        self._budget, self._strays = min(max(budget, 0), MOST_BUDGET), {}
        self._won += spot.gain
        self._squares += spot.gain**2

    def _left(self, spot: Spot, verdict: Verdict) -> float:
        strayed = sum(self._strays.get(turn, 0) for turn, _ in spot.moves)
        return self._budget * verdict.kept - (1 - verdict.trust) * strayed
