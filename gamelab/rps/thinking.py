"""What an opponent is given before a round, and what it shows after."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from gamelab.rps.rules import Move

Odds = Mapping[Move, float]
"""The chance of each of the player's moves. They add up to 1."""

CUES = ("clench", "mouth", "eyes", "brow", "squint", "lip_press", "smile")


@dataclass(frozen=True)
class Tells:
    """How the player looked while thinking, frozen before the count-down."""

    cues: Mapping[str, float] = field(default_factory=dict)
    """From 0 to 1 for each of `CUES` that was seen. Hand, mouth and eyes: 1 is closed."""
    weights: Odds | None = None
    """The fixed reading (closed leans rock, open paper, mixed scissors), if anything was seen."""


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
    strikes: int | None = None
    """The classic level's strikes against whichever view leads."""
    tells_lead: bool = False
