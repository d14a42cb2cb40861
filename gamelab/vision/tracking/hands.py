"""A hand as 21 landmarks, and measures of it that ignore size, distance, side and rotation."""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float32]

WRIST = 0
THUMB = (1, 2, 3, 4)
FINGERS = ((5, 6, 7, 8), (9, 10, 11, 12), (13, 14, 15, 16), (17, 18, 19, 20))
"""Index to little finger, each as knuckle, middle joint, last joint and tip."""
PALM = (0, 1, 5, 9, 13, 17)
BONES = (
    *pairwise((*PALM, WRIST)),
    *(bone for finger in (THUMB, *FINGERS) for bone in pairwise(finger)),
)
PALM_ASPECT = 1.5
FIRST_BONE = 0.45
"""The length of a finger's first bone, in palm lengths."""
CLENCHED = 0.55
"""A hand is closed beyond this `clench`. Two fingers out come to a half at most."""


@dataclass(frozen=True, eq=False)
class Hand:
    points: Points
    """Each landmark's x, y and depth, all in the picture's pixels."""
    world: Points | None = None
    """The landmarks in metres from the hand's middle, along the picture's axes.

    MediaPipe estimates these apart from `points`, and they keep the depth that those flatten.
    """

    @property
    def centre(self) -> Points:
        """The middle of the palm, which stays put while the fingers move."""
        return np.asarray(self.points[PALM, :2].mean(axis=0))

    @property
    def droops(self) -> bool:
        """Whether the knuckles hang clearly below the wrist."""
        return bool(self.points[FINGERS[1][0], 1] - self.points[WRIST, 1] > self.size / 5)

    @property
    def size(self) -> float:
        """The palm's length in pixels. If it points at the camera, its width tells better."""
        index, middle, _, little = (self.points[finger[0]] for finger in FINGERS)
        length, width = math.dist(self.points[WRIST], middle), math.dist(index, little)
        return max(length, PALM_ASPECT * width, 1e-6)

    @property
    def span(self) -> float:
        """The longer side of the box around it, in pixels."""
        return max(float(np.ptp(self.points[:, :2], axis=0).max()), 1e-6)


def bends(hand: Hand) -> Points:
    """How far each finger is from straight, in degrees.

    A finger is straight when its first two bones line up. The tracker often misjudges the depth
    of a hidden middle joint, so that angle is averaged with a second view of the same thing:
    how far the finger's end has turned away from the palm's direction.
    """
    both = [hand.points] if hand.world is None else [hand.points, hand.world]
    return np.asarray(np.mean([_bends(points) for points in both], axis=0))


def _bends(points: Points) -> Points:
    knuckle, middle, last, tip = points[np.transpose(FINGERS)]
    at_joint = _angle(middle - knuckle, last - middle)
    overall = _angle(knuckle - points[WRIST], tip - middle)
    return (at_joint + overall) / 2


def fingers_out_of_view(hand: Hand, width: int, height: int) -> NDArray[np.bool]:
    """For each finger, whether it would leave the picture by its middle joint if it were straight.

    The tracker takes a finger that it cannot see for a folded one.
    """
    knuckles = hand.points[[finger[0] for finger in FINGERS], :2]
    joints = knuckles + FIRST_BONE * (knuckles - hand.points[WRIST, :2])
    return np.asarray(((joints < 0) | (joints > (width, height))).any(axis=1))


def thumb_gap(hand: Hand) -> float:
    """How far the thumb's tip is from the index finger, in palm lengths."""
    gaps = np.linalg.norm(hand.points[FINGERS[0], :] - hand.points[THUMB[-1]], axis=1)
    return float(gaps.min()) / hand.size


def clench(hand: Hand) -> float:
    """0 for a flat hand and 1 for a tight fist, by how near the fingertips are to the knuckles."""
    fingers = hand.points[np.array(FINGERS)]
    lengths = np.linalg.norm(np.diff(fingers, axis=1), axis=2).sum(axis=1)
    reaches = np.linalg.norm(fingers[:, -1] - fingers[:, 0], axis=1)
    return float(np.interp(reaches / lengths.clip(1e-6), (0.55, 0.98), (1, 0)).mean())


def _angle(one: Points, other: Points) -> Points:
    across = np.linalg.norm(np.cross(one, other), axis=-1)
    return np.asarray(np.degrees(np.arctan2(across, (one * other).sum(axis=-1))))
