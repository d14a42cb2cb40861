"""The needle at the foot of a landmark drawing, which shows which way the hand points.

A drawing is turned upright, so a thumbs-up and a thumbs-down differ only in their needles. The
convolutions never see it: from a few samples they would learn directions that mean nothing.
"""

from collections.abc import Callable

import numpy as np

from gamelab.arrays import Floats
from gamelab.vision.inputs.landmarks import Joints, draw_hands, unit
from gamelab.vision.pictures import Pictures
from gamelab.vision.tracking.hands import FINGERS, PALM, THUMB

_DIAL = np.s_[..., 43:50, 25:32]
"""The 7×7 pixels between the two views, which hardly any hand reaches."""
_LENGTH, _WIDTH = 3.0, 1.3
_TIPS = [digit[-1] for digit in (THUMB, *FINGERS)]
_PIXELS = np.stack(np.meshgrid(np.arange(-3.0, 4), np.arange(-3.0, 4)), axis=-1)
"""Each of the dial's pixels, as x and y from its middle."""


def draw_hand(hand: Joints) -> Pictures:
    """The picture of one tracked hand: its two views and its needle."""
    flat = np.nan_to_num(hand[:, :2]) * (-1, 1)  # Mirrored, as the player sees themselves.
    reach = flat[_TIPS] - flat[list(PALM)].mean(axis=0)
    # The digits that stick out furthest decide.
    pointing = np.linalg.norm(reach, axis=1) ** 4 @ reach
    return np.asarray(with_needles(draw_hands(hand[None]), pointing[None])[0])


def with_needles(pictures: Pictures, directions: Floats) -> Pictures:
    """Copies of a stack of drawings, each with a needle that points along its x and y."""
    ways = (directions / (np.linalg.norm(directions, axis=1, keepdims=True) + 1e-30))[:, None, None]
    along = np.clip((_PIXELS * ways).sum(axis=-1, keepdims=True), 0, _LENGTH)
    aside = np.linalg.norm(_PIXELS - along * ways, axis=-1)
    drawn = pictures.copy()
    drawn[_DIAL] = 255 * np.clip(_WIDTH - aside, 0, 1) * (0.4 + 0.6 * along[..., 0] / _LENGTH)
    return drawn


def without_needles(pictures: Pictures) -> Pictures:
    bare = pictures.copy()
    bare[_DIAL] = 0
    return bare


def move_around_needles(pictures: Pictures, move: Callable[[Pictures], Pictures]) -> Pictures:
    """Change the hands in a stack of drawings, and leave their needles as they are."""
    moved = move(without_needles(pictures))
    moved[_DIAL] = pictures[_DIAL]
    return moved


def directions(pictures: Pictures) -> Floats:
    """Which way each needle points, as a unit vector. It is zero for a drawing that has none."""
    dials = pictures[_DIAL].astype(float)
    has_needle = dials[:, 3, 3, None] > 0
    return np.where(has_needle, unit(np.tensordot(dials, _PIXELS, 2)), 0)
