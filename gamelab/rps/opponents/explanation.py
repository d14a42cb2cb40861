"""What an opponent shows of its reasoning after a round."""

from collections.abc import Mapping
from dataclasses import dataclass

from gamelab.rps.rules import Move

Odds = Mapping[Move, float]
"""The chance of each of the player's moves. They add up to 1."""


@dataclass(frozen=True)
class Thinking:
    """Why the computer chose its move. A view that had nothing to go on is None."""

    move: Move
    prediction: Move | None
    """The throw that it expected, or None when it played at random."""
    reason: str
    """One plain sentence."""
    odds: Odds
    win_stay: Odds | None = None
    habits: Odds | None = None
    tells: Odds | None = None
