"""Where a sign divides a player's rounds in two, and true words for each side."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamelab.arrays import Floats

FAINT, PLAIN = 0.2, 0.3
"""On average, a face that is not making an expression is below the first level, and one that is
making it is above the second."""
STATES = ("hand", "mouth", "eyes")
"""These signs are a share of the time spent closed. The others are a movement away from rest."""

# For each sign: low, high, lower and higher.
_WORDS = {
    "hand": ("your hand was open", "your hand was clenched",
             "your hand was looser", "your hand was tighter"),
    "mouth": ("your mouth was open", "your mouth was shut",
              "your mouth was open more", "your mouth was shut more"),
    "eyes": ("your eyes were open", "your eyes were shut",
             "your eyes were open more", "your eyes were shut more"),
    "brow": ("your brow was at rest", "your brow was raised or knitted",
             "your brow moved less", "your brow moved more"),
    "squint": ("you were not squinting", "you were squinting",
               "you squinted less", "you squinted more"),
    "press": ("your lips were relaxed", "your lips were pressed",
              "you pressed your lips less", "you pressed your lips more"),
    "smile": ("you were not smiling", "you were smiling", "you smiled less", "you smiled more"),
}  # fmt: skip
PARTS = {sign: sign for sign in _WORDS} | {"press": "lips"}
"""What each sign is called after "your"."""


class Split(NamedTuple):
    """A level of one sign, and the sign's mean below it and above it."""

    sign: str
    cut: float
    low: float
    high: float

    @property
    def gap(self) -> float:
        """How far the sign moves. Lips that barely part swing the mouth from 1 to 0, as they do in
        most smiles, so its swing counts for less."""
        return (self.high - self.low) * (0.7 if self.sign == "mouth" else 1)

    def words(self, is_high: bool) -> str:
        """Such as "you were smiling", or "you smiled more" if both sides smile or neither does."""
        below, above = (0.4, 0.6) if self.sign in STATES else (FAINT, PLAIN)
        plain, comparative = _WORDS[self.sign][:2], _WORDS[self.sign][2:]
        return (plain if self.low < below and self.high > above else comparative)[is_high]


def best_split(sign: str, levels: Floats, thrown: Floats | NDArray[np.bool_]) -> Split | None:
    """The cut that best sorts the throws, by Gini's measure, or None if the sign never moved.

    `thrown` has a row for each round and a column for each move that matters. A wide gap between
    two levels is preferred to a narrow one that sorts a round or so better.
    """
    order = np.argsort(levels)
    levels, counts = levels[order], np.cumsum(thrown[order], axis=0, dtype=float)
    steps = np.diff(levels)
    if not steps.any():
        return None
    below = np.arange(1, len(levels))
    lower, upper = counts[:-1], counts[-1] - counts[:-1]
    purity = (lower**2).sum(1) / below + (upper**2).sum(1) / (len(levels) - below)
    place = 1 + int(np.where(steps > 0, purity + 2 * steps / steps.sum(), -np.inf).argmax())
    cut = (float(levels[place - 1]) + float(levels[place])) / 2
    return Split(sign, cut, float(levels[:place].mean()), float(levels[place:].mean()))
