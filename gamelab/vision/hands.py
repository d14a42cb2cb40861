"""A hand as 21 landmarks, and measures of it that ignore size, distance, side and rotation."""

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


@dataclass(frozen=True, eq=False)
class Hand:
    points: Points
    """Each landmark's x, y and depth, all in the picture's pixels."""
    world: Points
    """The same landmarks in metres, around the middle of the hand."""
    right: bool
