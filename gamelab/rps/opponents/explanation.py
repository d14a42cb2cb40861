"""What an opponent shows of its reasoning after a round."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from gamelab.rps.rules import Move

Odds = Mapping[Move, float]
"""The chance of each of the player's moves. They add up to 1."""


class Read(NamedTuple):
    """How the player's tells changed the computer's choice."""

    instead_of: Move | None
    """What habit alone would have played, or None if it was not going by habits."""
    sign: str | None = None
    """The sign that spoke most clearly, if any one did."""
    is_high: bool = False
    seen: str = ""
    """What that sign did, such as "you were not smiling"."""


@dataclass(frozen=True)
class Thinking:
    """Why the computer chose its move. A view that had nothing to go on is None."""

    move: Move
    prediction: Move | None
    """The throw that it expected, or None when it played at random."""
    reason: str
    """One plain sentence."""
    odds: Odds

    habits: Odds | None = None
    tells: Odds | None = None
    read: Read | None = None
    """None unless the tells changed its move."""

    @property
    def before_tells(self) -> Odds:
        """The odds that the habits gave, or even ones if they gave none."""
        return self.habits or dict.fromkeys(self.odds, 1 / len(self.odds))

    def verdict(self, thrown: Move) -> str:
        """Whether it guessed the throw, or nothing if it made no guess."""
        if self.prediction is None:
            return ""
        mark = "✓" if self.prediction == thrown else "✗"
        likeliest = max(self.odds, key=self.odds.__getitem__)
        if likeliest == self.move:  # Beating the likeliest throw risked too much from the next.
            return f"{mark} It bet on {self.prediction.word}, with {likeliest.word} covered."
        return f"{mark} It expected {self.prediction.word}."
