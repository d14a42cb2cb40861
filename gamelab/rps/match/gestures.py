"""Rock, paper or scissors, read from the geometry of a hand."""

from typing import NamedTuple

import numpy as np

from gamelab.rps.rules import Move
from gamelab.vision.tracking.hands import Hand, bends, thumb_gap

STRAIGHT_DEGREES = 60
"""A finger bent less than this is extended."""
LEEWAY_DEGREES = 10
"""How far past that line the fingers of a loose fist or a lazy paper may stray, all told."""
THUMB_OUT = 0.58
"""A fist whose thumb stands this many palm lengths clear is a thumbs-up, not a rock."""

NO_HAND = "No hand was in view."
NO_THROW = "Your hand was not rock, paper or scissors."

_EXTENDED = {
    Move.ROCK: (False, False, False, False),
    Move.PAPER: (True, True, True, True),
    Move.SCISSORS: (True, True, False, False),
}


class Reading(NamedTuple):
    """What one frame shows: a move, or why there is none."""

    move: Move | None
    why: str = ""


def read_throw(hand: Hand | None) -> Reading:
    if hand is None:
        return Reading(None, NO_HAND)
    past = bends(hand) - STRAIGHT_DEGREES
    strays = {
        move: float(np.where(extended, past, -past).clip(0).sum())
        for move, extended in _EXTENDED.items()
    }
    move = min(strays, key=strays.__getitem__)
    if strays[move] > LEEWAY_DEGREES or (move is Move.ROCK and thumb_gap(hand) > THUMB_OUT):
        return Reading(None, NO_THROW)
    return Reading(move)
