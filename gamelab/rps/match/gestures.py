"""Rock, paper or scissors, read from the geometry of a hand."""

from typing import NamedTuple

import numpy as np

from gamelab.rps.rules import Move
from gamelab.vision.cnn.geometry import shape_odds
from gamelab.vision.opencv import Image
from gamelab.vision.tracking.hands import Hand, bends, clench, fingers_out_of_view, thumb_gap

LEAST_ODDS = 0.55
"""A move with lower odds than this is void: a throw is never guessed."""
STRAY_SHAPE, STRAY_LIZARD = 0.5, 0.15
"""How often a player shows another shape, or a lizard, for each time that they show one move."""
LOOSE_FIST = 0.45
"""In a game with no lizard, a lizard that is clenched beyond this is a rock."""
ANGLES_WEIGHT = 0.2
"""The weight of the finger angles in the odds. They settle shapes that the network never saw."""
STRAIGHT_DEGREES = 60
"""A finger bent less than this is extended."""
LEEWAY_DEGREES = 10
"""How far past that line the fingers of a loose fist or a lazy paper may stray, all told."""
THUMB_OUT = 0.58
"""A fist whose thumb stands this many palm lengths clear is a thumbs-up, not a rock."""

NO_HAND = "No hand was in view."
NO_THROW = "Your hand was not rock, paper or scissors."
UNCLEAR = "Your fingers could not be made out. Turn the flat of your hand to the camera."
CUT_OFF = "Your fingers were out of the picture. Throw nearer its middle."

_EXTENDED = {
    Move.ROCK: (False, False, False, False),
    Move.PAPER: (True, True, True, True),
    Move.SCISSORS: (True, True, False, False),
}
_MUST_BE_SEEN: dict[Move | None, slice] = {Move.ROCK: slice(0, 2), Move.SCISSORS: slice(2, 4)}
"""For a move, the two fingers that must be in view: were they straight, it would be another move.
"""


class Reading(NamedTuple):
    """What one frame shows: a move, or why there is none."""

    move: Move | None
    why: str = ""


def read_throw(hand: Hand | None) -> Reading:
    if hand is None:
        return Reading(None, NO_HAND)
    odds = {move: (1 - ANGLES_WEIGHT) * share for move, share in _by_network(hand).items()}
    odds[_by_angles(hand)] += ANGLES_WEIGHT
    move = max(odds, key=odds.__getitem__)
    if odds[move] < LEAST_ODDS:
        return Reading(None, UNCLEAR)
    return Reading(move) if move else Reading(None, NO_THROW)


def unless_cut_off(reading: Reading, hand: Hand | None, image: Image) -> Reading:
    """Void a reading, of either game, that rests on fingers beyond the picture's edge."""
    height, width = image.shape[:2]
    fingers = _MUST_BE_SEEN.get(reading.move)
    if hand and fingers and fingers_out_of_view(hand, width, height)[fingers].all():
        return Reading(None, CUT_OFF)
    return reading


def _by_network(hand: Hand) -> dict[Move | None, float]:
    """The odds of each move. The network knows five shapes, so its odds are merged into three."""
    odds = shape_odds(hand)
    loose_fist = odds["lizard"] if clench(hand) > LOOSE_FIST else 0
    weights = {
        Move.ROCK: odds["rock"] + loose_fist,
        Move.PAPER: odds["paper"] + odds["spock"],
        Move.SCISSORS: odds["scissors"],
        None: STRAY_SHAPE * odds["none"] + STRAY_LIZARD * (odds["lizard"] - loose_fist),
    }
    return {move: weight / sum(weights.values()) for move, weight in weights.items()}


def _by_angles(hand: Hand) -> Move | None:
    past = bends(hand) - STRAIGHT_DEGREES
    strays = {
        move: float(np.where(extended, past, -past).clip(0).sum())
        for move, extended in _EXTENDED.items()
    }
    move = min(strays, key=strays.__getitem__)
    if strays[move] > LEEWAY_DEGREES or (move is Move.ROCK and thumb_gap(hand) > THUMB_OUT):
        return None
    return move
