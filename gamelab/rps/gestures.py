"""Rock, paper or scissors, read from the geometry of a hand."""

from typing import NamedTuple

from gamelab.rps.rules import Move
from gamelab.vision.hands import Hand, bends, thumb_gap

STRAIGHT_DEGREES = 62
"""A finger bent less than this is extended."""
THUMB_OUT = 0.6
"""A fist whose thumb stands this many palm lengths clear is a thumbs-up, not a rock."""

NO_HAND = "No hand was in view."
NO_THROW = "Your hand was not rock, paper or scissors."

_THROWS = {
    (False, False, False, False): Move.ROCK,
    (True, True, True, True): Move.PAPER,
    (True, True, False, False): Move.SCISSORS,
}


class Reading(NamedTuple):
    """What one frame shows: a move, or why there is none."""

    move: Move | None
    why: str = ""


def read_throw(hand: Hand | None) -> Reading:
    if hand is None:
        return Reading(None, NO_HAND)
    move = _THROWS.get(tuple(bends(hand) < STRAIGHT_DEGREES))
    if move is None or (move is Move.ROCK and thumb_gap(hand) > THUMB_OUT):
        return Reading(None, NO_THROW)
    return Reading(move)
