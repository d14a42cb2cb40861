"""Why the adaptive level cannot be farmed: it only stakes what it has won.

Random play breaks even against anyone. The guard keeps a purse of the points that following the
prediction has earned, and follows it less and less as the purse empties. So whatever the player
does, their expected lead is at most `ALLOWANCE` plus `SMALLEST / BOLD` a round.
"""

ALLOWANCE = 10.0
BOLD = 5.0
"""With this much in the purse, the prediction is always followed."""
SMALLEST = 0.04
"""The purse never falls below this, so that a player who turns predictable again is noticed."""
LARGEST = 30.0
"""The purse never grows past this, so a player who starts to read it cannot win everything back."""


class Guard:
    def __init__(self) -> None:
        self._purse = ALLOWANCE

    @property
    def trust(self) -> float:
        """The chance that the next move follows the prediction, and is not random."""
        return min(self._purse / BOLD, 1.0)

    def settle(self, points: float) -> None:
        """Count a round in which following the prediction would have scored `points`."""
        self._purse = min(max(self._purse + self.trust * points, SMALLEST), LARGEST)
