"""Whether a hand is up to play, or only hangs, props a chin or scratches a head."""

from enum import Enum, auto

import numpy as np

from gamelab.vision.opencv import Image
from gamelab.vision.tracking.face import Face
from gamelab.vision.tracking.hands import FINGERS, WRIST, Hand
from gamelab.vision.tracking.landmarkers import is_idle

UPRIGHT = 0.6
"""A hand points up or down if its knuckles are this many palms above or below its wrist."""
HELD_OUT = 0.8
"""A palm that looks longer than this share of the face is well in front of it."""


class Posture(Enum):
    RAISED = auto()
    LOWERED = auto()
    AT_THE_HEAD = auto()


def posture(hand: Hand, is_a_fist: bool, face: Face | None, image: Image) -> Posture:
    rise = (hand.points[WRIST, 1] - hand.points[FINGERS[1][0], 1]) / hand.size
    stands_up = rise > UPRIGHT and hand.centre[1] < image.shape[0]
    if is_idle(hand, image) and not stands_up:
        return Posture.LOWERED
    if face is None:
        return Posture.RAISED
    if rise < -UPRIGHT and hand.centre[1] > face.points[:, 1].max():
        return Posture.LOWERED
    reach = (0.35, 0.35, 0.9) if is_a_fist else (0, 0, 0)
    return Posture.AT_THE_HEAD if _is_within(hand, face, *reach) else Posture.RAISED


def scratches(hand: Hand, face: Face | None) -> bool:
    """Whether a fist that went up and down did so on the head, with its hair and ears."""
    return face is not None and _is_within(hand, face, beside=0.75, above=1.5, below=0.5)


def _is_within(hand: Hand, face: Face, beside: float, above: float, below: float) -> bool:
    """Whether the palm is as far from the camera as the face, and within so many palms of it."""
    low, high = face.points[:, :2].min(axis=0), face.points[:, :2].max(axis=0)
    if hand.size > HELD_OUT * (high - low)[1]:
        return False
    low, high = (
        low - hand.size * np.array([beside, above]),
        high + hand.size * np.array([beside, below]),
    )
    return bool(((low <= hand.centre) & (hand.centre <= high)).all())
