"""Tell a throw from a hand on its way to one."""

import math
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from gamelab.rps.match.gestures import NO_HAND, Reading
from gamelab.rps.rules import Move
from gamelab.vision.tracking.hands import Hand

HOLD_SECONDS, FEWEST_FRAMES = 0.09, 3
"""How long one shape must be seen. Frames with no hand in them count neither way."""
LONGEST_HOLD = 0.45
DRIFT = 0.9
"""How many palm lengths a hand may travel during the hold. A thrown hand bounces."""
LIKE_A_FIST = (Move.ROCK, Move.LIZARD)

KEPT_MOVING = "Your hand kept moving. Hold your throw for a moment."
UNSETTLED = "Your hand did not settle on one shape. Hold it for a moment."
TOO_BRIEF = "Your hand was seen for only an instant. Hold your throw for a moment."


class _Glimpse(NamedTuple):
    time: float
    reading: Reading
    hand: Hand | None


class Landing:
    """Watches a hand from when it lands until one shape is held.

    A fist may yet open, or go up for another beat, so it counts only after `patience` seconds.
    So does any other shape that is named as `slow`.
    """

    def __init__(self, time: float, patience: float, slow: Collection[Move | None] = ()) -> None:
        self.time = time
        self.shown = time
        """When the throw could first be seen."""
        self._patience, self._slow = patience, (*LIKE_A_FIST, *slow)
        self._glimpses: list[_Glimpse] = []

    def see(self, time: float, reading: Reading, hand: Hand | None) -> Move | None:
        """The throw, if this frame completes it."""
        self._glimpses.append(_Glimpse(time, reading, hand))
        held = self._held()
        if not held or time - held[-1].time > LONGEST_HOLD:
            return None
        move = held[-1].reading.move
        if move in self._slow and time < self.time + self._patience:
            return None
        if move in LIKE_A_FIST and reading.move != move and time < held[-1].time + HOLD_SECONDS:
            return None  # Fingers that are opening are a blur.
        first = next(each for each in self._glimpses if each.reading.move == move)
        self.shown = self.time if first is self._seen()[0] else first.time
        return move

    def why_not(self) -> str:
        """What was wrong, for most of the time, with what was seen."""
        if not (seen := self._seen()):
            return NO_HAND
        reading, count = Counter(each.reading for each in seen).most_common(1)[0]
        if reading.move is None:
            return reading.why
        if len(seen) < 2 * FEWEST_FRAMES:
            return TOO_BRIEF
        return KEPT_MOVING if count >= 0.75 * len(seen) else UNSETTLED

    def _seen(self) -> list[_Glimpse]:
        return [each for each in self._glimpses if each.reading.why != NO_HAND]

    def _held(self) -> list[_Glimpse]:
        """The last frames, if they are enough of one shape in one place."""
        seen = self._seen()
        for first in range(len(seen) - FEWEST_FRAMES, -1, -1):
            if seen[-1].time - seen[first].time >= HOLD_SECONDS:
                held = seen[first:]
                moves = {each.reading.move for each in held}
                return held if len(moves) == 1 and None not in moves and _is_still(held) else []
        return []


def _is_still(glimpses: list[_Glimpse]) -> bool:
    hands = [each.hand for each in glimpses if each.hand is not None]
    return all(math.dist(hand.centre, hands[-1].centre) <= DRIFT * hands[-1].size for hand in hands)
