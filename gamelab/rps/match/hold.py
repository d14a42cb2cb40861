"""Tell a throw from a hand on its way to one."""

import math
from collections import Counter
from typing import NamedTuple

from gamelab.rps.match.gestures import Reading
from gamelab.rps.rules import Move
from gamelab.vision.tracking.hands import Hand

HOLD_SECONDS = 0.35
FEWEST_FRAMES = 3
AGREEMENT = 0.75
"""The share of a hold's frames that must show its move, so that one bad frame cannot spoil it."""
PATIENCE_SECONDS = 0.9
"""People count down with a fist and open it late, so an unchanged hand gets this long."""
DRIFT = 0.5
"""How many palm lengths a steady hand may travel during the hold."""


class _Glimpse(NamedTuple):
    time: float
    reading: Reading
    hand: Hand | None


class Hold:
    """Watches from just before the call to throw until one shape is held steady."""

    def __init__(self, call: float) -> None:
        self._call = call
        self._before: Move | None = None
        self._glimpses: list[_Glimpse] = []

    def see(self, time: float, reading: Reading, hand: Hand | None) -> Move | None:
        """The throw, if this frame completes it."""
        if time < self._call:
            self._before = reading.move
            return None
        self._glimpses.append(_Glimpse(time, reading, hand))
        if reading.move in (Move.ROCK, self._before) and time < self._call + PATIENCE_SECONDS:
            return None
        held = self._latest()
        agreeing = [each for each in held if each.reading.move == reading.move]
        is_held = bool(held) and held[0].reading.move == reading.move
        if is_held and len(agreeing) >= AGREEMENT * len(held) and _is_still(agreeing):
            return reading.move
        return None

    def why_not(self) -> str:
        """What was wrong, for most of the time, with what was seen."""
        if not self._glimpses:
            return "The camera showed nothing in time."
        reading, count = Counter(each.reading for each in self._glimpses).most_common(1)[0]
        if reading.move is None:
            return reading.why
        if count >= AGREEMENT * len(self._glimpses) and not _is_still(self._glimpses):
            return "Your hand kept moving. Hold it still for a moment."
        return "Your hand did not settle on one shape. Hold it for a moment."

    def _latest(self) -> list[_Glimpse]:
        """The fewest last frames that span a whole hold; none if there are too few."""
        glimpses = self._glimpses
        for first in range(len(glimpses) - FEWEST_FRAMES, -1, -1):
            if glimpses[-1].time - glimpses[first].time >= HOLD_SECONDS:
                return glimpses[first:]
        return []


def _is_still(glimpses: list[_Glimpse]) -> bool:
    hands = [each.hand for each in glimpses if each.hand is not None]
    return all(math.dist(hand.centre, hands[-1].centre) <= DRIFT * hands[-1].size for hand in hands)
