"""The default input: the tracked hand, turned upright, scaled, and drawn from two sides.

The left of the picture shows the hand palm on, where the gaps between fingers part Spock from
paper. The right shows it edge on, where their curve parts lizard from rock. So neither skin,
background, side nor the camera's angle reaches the network.
"""

import numpy as np
from numpy.typing import NDArray

from gamelab.vision.opencv import cv2
from gamelab.vision.pictures import SIDE, Pictures
from gamelab.vision.tracking.hands import FINGERS, THUMB, WRIST

Joints = NDArray[np.floating]
"""21 landmarks in three dimensions, or a stack of such hands."""

KNUCKLES = [finger[0] for finger in FINGERS]

_FINE = 4  # Drawn this many times too large and then shrunk, so a shift of a quarter pixel shows.
_PALM_PIXELS = 23
_ACROSS = ((-32, -13, 13, 22), (1, 6, 30, 32))  # Squeezed at the sides, to fit a thumb held out.
_DIGITS = np.array([THUMB, *FINGERS])
_CHAINS = np.array([(WRIST, *finger) for finger in FINGERS])
# Brighter towards the tips, so that a folded finger shows on top of its own first bone.
_STROKES = (
    (np.array([[WRIST, 1], [WRIST, 5], [5, 9], [9, 13], [13, 17], [17, WRIST]]), 60, 5),
    (_DIGITS[:, [0, 1]], 105, 6),
    (_DIGITS[:, [1, 2]], 150, 6),
    (_DIGITS[:, [2, 3]], 195, 6),
    (_DIGITS[:, [3, 3]], 255, 10),
)


def draw_hands(hands: Joints) -> Pictures:
    """A picture for each of a stack of hands."""
    x, y, z = np.moveaxis(upright(np.nan_to_num(hands)), -1, 0)
    scale = (SIDE - 4) / np.maximum(y.max(axis=1, keepdims=True), (SIDE - 4) / _PALM_PIXELS)
    down = np.clip(SIDE - 2 - y * scale, 1, SIDE - 1)
    palm_on = np.stack([np.interp(x * scale, *_ACROSS), down], axis=-1)
    edge_on = np.stack([np.clip(35 + 0.6 * z * scale, 33, SIDE - 1), down], axis=-1)
    views = np.rint(np.stack([palm_on, edge_on], axis=1) * _FINE).astype(np.int32)
    pictures = np.empty((len(hands), SIDE, SIDE), np.uint8)
    for picture, both in zip(pictures, views, strict=True):
        canvas = np.zeros((SIDE * _FINE, SIDE * _FINE), np.uint8)
        for bones, shade, width in _STROKES:
            cv2.polylines(canvas, list(both[:, bones].reshape(-1, 2, 2)), False, shade, width)
        picture[:] = cv2.resize(canvas, (SIDE, SIDE), interpolation=cv2.INTER_AREA)
    return pictures


def upright(hands: Joints) -> Joints:
    """Hands in their own frame: x towards the little finger, y up the palm, z out of it.

    The wrist is at 0 and the knuckles near y = 1. Left and right hands come out alike.
    """
    hands = hands - hands[..., WRIST, None, :]
    knuckles = hands[..., KNUCKLES, :]
    up = unit(knuckles.mean(axis=-2))
    across = np.array([-0.9, -0.3, 0.3, 0.9]) @ knuckles
    # The palm's length sets the scale, or its width if the hand points at the camera.
    length = np.linalg.norm(knuckles, axis=-1).mean(axis=-1)
    size = np.maximum(length, 1.25 * np.linalg.norm(across, axis=-1))[..., None] + 1e-9
    # Seen edge on, the knuckles hide each other, but the fingers bend about the same line.
    bones = np.diff(hands[..., _CHAINS, :], axis=-2)
    hinge = np.cross(bones[..., :-1, :], bones[..., 1:, :]).sum(axis=-2).mean(axis=-2) / size
    across += hinge * np.where((hinge * across).sum(axis=-1, keepdims=True) < 0, -1, 1)
    across = unit(across - up * (across * up).sum(axis=-1, keepdims=True))
    turned = hands @ np.stack([across, up, np.cross(across, up)], axis=-1)
    # Fingers and thumb only bend towards the palm, which is surer than the tracker's left or right.
    lean = turned[..., [2, 3, 4, 6, 7, 8, 10, 11, 12, 14, 15, 16, 18, 19, 20], 2].sum(axis=-1)
    turned[..., 2] *= np.where(lean < 0, -1, 1)[..., None]
    return np.asarray(turned / size[..., None])


def unit(vectors: Joints) -> Joints:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9))
